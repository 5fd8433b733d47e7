"""The set-up page's routes. They name no role, so all of them are the floor's."""

import re
from pathlib import Path

from flask import Blueprint, Response, abort, jsonify, render_template, request

from tableside.play.errors import SettingsError
from tableside.play.outputs import Json
from tableside.play.settings import Settings
from tableside.play.settings_file import change_settings
from tableside.rules.betting import Structure
from tableside.rules.games import SEATS
from tableside.web import setup_form as form
from tableside.web.site import Site, current_site, current_video

_SCHEME = re.compile(r"\s*(\w+)://")

setup = Blueprint("setup", __name__)


def frame_response(picture: bytes | None) -> Response:
    return Response(picture or abort(503, "No frame has come yet."), mimetype="image/jpeg")


def _description(site: Site) -> Json:
    video, panel = site.video, site.settings.panel
    return form.form_hints() | {
        "values": form.form_values(site.settings),
        "own_stakes": sorted(site.settings.stakes.by_game),
        "camera": video.source_name if video else None,
        "cameras": video.cameras() if video else [],
        "taught": bool(video and video.taught),
        "port": panel and panel.port,
        "ports": site.ports(),
        # After a bump, the zones in use have moved with the table.
        "zones": (video and dict(video.zones)) or site.settings.zones,
    }


def _refuse_other_keys(changes: object) -> Json:
    if not isinstance(changes, dict):
        abort(400, 'Send the settings to change, such as {"game": "razz"}.')
    unknown = sorted(changes.keys() - form.CHANGEABLE)
    for section, keys in form.SECTIONS.items():
        if isinstance(changes.get(section), dict):
            unknown += [f"{section}.{key}" for key in changes[section].keys() - keys]
    if unknown:
        abort(400, f"The set-up page does not change {unknown[0]}. Edit the settings file.")
    # Some of pyserial's other addresses write to any file that they name.
    scheme = isinstance(panel := changes.get("panel"), dict) and _SCHEME.match(
        str(panel.get("port"))
    )
    if scheme and scheme[1].lower() not in ("socket", "rfc2217"):
        abort(400, "panel.port: name a serial port, or a socket:// or rfc2217:// address.")
    return changes


def _save(changes: Json) -> None:
    site = current_site()
    config: Path = site.config or abort(409, "The bundled demo's settings cannot be changed.")

    def put_to_work(saved: Settings) -> None:
        # The camera in use may not be the file's: a demo's video, or none if that one failed.
        if site.demo or "camera" not in changes:
            saved = saved.model_copy(update={"camera": site.settings.camera})
        (site.video or site.table).configure(saved)
        site.settings = saved
        site.table.touch()

    try:
        with site.saving:
            change_settings(config, changes, put_to_work)
    except SettingsError as error:
        abort(400, str(error).replace(f"{config}: ", ""))


@setup.get("/setup")
def page() -> str:
    choices = {"form": form, "structures": list(Structure), "seat_counts": SEATS[1:]}
    return render_template("setup.html", site=current_site(), **choices)


@setup.get("/setup/frame.jpg")
def frame() -> Response:
    video = current_video()
    return frame_response(video.jpeg(marked=False) if "bare" in request.args else video.jpeg())


@setup.get("/api/setup")
def describe() -> Response:
    return jsonify(_description(current_site()))


@setup.post("/api/setup")
def change() -> Response:
    _save(_refuse_other_keys(request.get_json()))
    return describe()


@setup.get("/api/setup/checks")
def checks() -> Response:
    return jsonify(current_video().checks())


@setup.get("/api/zones")
def zones() -> Response:
    return jsonify(current_site().settings.zones)


@setup.post("/api/zones")
def set_zones() -> Response:
    _save({"zones": request.get_json()})
    return zones()
