"""The set-up page's routes. They name no role, so all of them are the floor's."""

import json
import re
import uuid
import zlib
from contextlib import suppress
from pathlib import Path

from flask import Blueprint, Response, abort, current_app, jsonify, render_template, request

from tableside.common.errors import SettingsError
from tableside.common.types import Json
from tableside.play.events import NextHand
from tableside.play.taps import RefusedError
from tableside.settings.file import change_settings
from tableside.settings.stakes import stakes_faults
from tableside.settings.values import Settings
from tableside.settings.variants import Variant, parse_variant
from tableside.settings.zone_checks import renumbers_seats, zone_warnings
from tableside.web import setup_form as form
from tableside.web.dashboard import Dashboard, current_dashboard, current_video

_SCHEME = re.compile(r"\s*(\w+)://")
_ZONES_CHANGED = (
    "Nothing was saved: the zones have been changed on another screen. "
    "Reload this page to see them, or save again to replace them."
)
_SEATS_RENUMBERED = (
    "Nothing was saved: these zones give the seats other numbers, and a hand is being bet. "
    "Save again when it is over."
)

setup = Blueprint("setup", __name__)


def frame_response(picture: bytes | None) -> Response:
    return Response(picture or abort(503, "No frame has come yet."), mimetype="image/jpeg")


def _next_game(dashboard: Dashboard) -> Variant:
    lineup = dashboard.table.hand.lineup
    return parse_variant(lineup.next_variant or lineup.variant)


def _zones_version(dashboard: Dashboard) -> str:
    return str(zlib.crc32(json.dumps(dashboard.settings.zones, sort_keys=True).encode()))


def _description(dashboard: Dashboard) -> Json:
    video, panel, hand = dashboard.video, dashboard.settings.panel, dashboard.table.hand
    values, game = form.form_values(dashboard.settings), _next_game(dashboard)
    if len(dashboard.settings.variants) == 1:  # the dealer may have changed it
        values |= {"game": game.name, "betting": game.structure.value}
    # After a bump, the zones in use have moved with the table. With none drawn, they were found.
    drawn, in_use = dashboard.settings.zones, dict(video.zones) if video else {}
    zones = (drawn and in_use) or drawn
    return form.form_layout() | {
        "values": values,
        "file": dashboard.config and dashboard.config.name,
        "is_demo": dashboard.demo is not None,
        "has_devices": "devices" in current_app.blueprints,
        "has_tools": "setup_tools" in current_app.blueprints,
        "waits": bool(hand.lineup.next_settings or hand.lineup.next_variant),
        "stakes_faults": stakes_faults(dashboard.settings.stakes, dashboard.settings.variants),
        "own_stakes": sorted(dashboard.settings.stakes.by_game),
        "camera": video.source_name if video else None,
        "taught": bool(video and video.taught),
        "port": panel and panel.port,
        "ports": dashboard.ports(),
        "zones": zones,
        "found_zones": {} if drawn else in_use,
        "zones_moved": json.dumps(zones, sort_keys=True) != json.dumps(drawn, sort_keys=True),
        "zone_warnings": zone_warnings(dashboard.settings),
        "zones_version": _zones_version(dashboard),
    }


def _refuse_other_keys(changes: object) -> Json:
    if not isinstance(changes, dict):
        abort(400, 'Send the settings to change, such as {"game": "razz"}.')
    if unknown := form.first_unknown(changes):
        abort(400, f"The set-up page does not change {unknown}. Edit the settings file.")
    # Some of pyserial's other addresses write to any file that they name.
    scheme = isinstance(panel := changes.get("panel"), dict) and _SCHEME.match(
        str(panel.get("port"))
    )
    if scheme and scheme[1].lower() not in ("socket", "rfc2217"):
        abort(400, "Key panel: name a serial port, or a socket:// or rfc2217:// address.")
    return changes


def _renumbers_a_hand(dashboard: Dashboard, saved: Settings) -> bool:
    """Whether the cards of the hand in play would be read at other seats under these zones."""
    video = dashboard.video
    # After a hard knock, the old zones no longer say where the seats are.
    if video is None or video.status()["bumped"] or not dashboard.table.hand.begun:
        return False
    return renumbers_seats(video.zones, saved)


def _end_hand(dashboard: Dashboard) -> None:
    with suppress(RefusedError):  # it has just ended by itself
        turn = dashboard.table.hand.turn
        dashboard.table.submit(NextHand(id=uuid.uuid4().hex, turn=turn, by="floor"))


def save_settings(changes: Json) -> None:
    """Write the changes to the settings file and put them to work, or refuse the request."""
    dashboard = current_dashboard()
    config: Path = dashboard.config or abort(409, "This demo's settings cannot be changed.")

    def put_to_work(saved: Settings) -> None:
        # The camera in use may not be the file's: a demo has its video, and files get edited.
        if dashboard.demo or "camera" not in changes:
            saved = saved.model_copy(update={"camera": dashboard.settings.camera})
        renumbered = "zones" in changes and _renumbers_a_hand(dashboard, saved)
        if renumbered and dashboard.table.hand.keyed:
            raise SettingsError(_SEATS_RENUMBERED)
        (dashboard.video or dashboard.table).configure(saved)
        if renumbered:
            _end_hand(dashboard)
        dashboard.settings, (game, *others) = saved, saved.variants
        if {"game", "betting"} & changes.keys() and not others and game != _next_game(dashboard):
            dashboard.table.choose_game(str(game))
        dashboard.table.touch()

    try:
        with dashboard.saving:
            drawn_over = request.args.get("zones_version")
            if "zones" in changes and drawn_over not in (None, _zones_version(dashboard)):
                abort(409, _ZONES_CHANGED)
            change_settings(config, changes, put_to_work)
    except SettingsError as error:
        abort(400, form.in_the_forms_words(str(error).replace(f"{config}: ", "")))


@setup.get("/setup")
def page() -> str:
    return render_template("setup.html", dashboard=current_dashboard())


@setup.get("/setup/frame.jpg")
def frame() -> Response:
    video = current_video()
    return frame_response(video.jpeg(marked=False) if "bare" in request.args else video.jpeg())


@setup.get("/api/setup")
def describe() -> Response:
    return jsonify(_description(current_dashboard()))


@setup.post("/api/setup")
def change() -> Response:
    save_settings(_refuse_other_keys(request.get_json()))
    return describe()


@setup.get("/api/setup/cameras")
def cameras() -> Response:
    """This is asked for apart, because outside Linux it opens each camera, which takes seconds."""
    video = current_dashboard().video
    return jsonify(video.cameras() if video else [])


@setup.get("/api/setup/checks")
def checks() -> Response:
    return jsonify(current_video().checks())


@setup.post("/api/setup/play-again")
def play_again() -> Response:
    """For a table whose camera is a recording that has ended."""
    request.get_json()
    current_video().set_paused(False)
    return jsonify(paused=False)


@setup.get("/api/zones")
def zones() -> Response:
    return jsonify(current_dashboard().settings.zones)


@setup.post("/api/zones")
def set_zones() -> Response:
    save_settings({"zones": request.get_json()})
    return zones()
