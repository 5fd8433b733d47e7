"""A table's Flask application."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from flask import Blueprint, Flask, Response, abort, jsonify, render_template, request
from pydantic import ValidationError

from tableside.play.events import COMMANDS
from tableside.play.settings import Settings, row_zone
from tableside.play.settings_file import SettingsError, save_zones
from tableside.play.taps import RefusedError
from tableside.play.variants import parse_variant
from tableside.rules.ask import ask
from tableside.rules.games import GAMES
from tableside.rules.open_face import ROWS
from tableside.rules.rulebook import RULES
from tableside.rules.sightings import BOARD_ZONE
from tableside.web.access import Access, needs
from tableside.web.shell import HEARTBEAT_SECONDS, event_stream, new_app
from tableside.web.site import MOST_STREAMS, Site, Video, current_site

__all__ = ["MOST_STREAMS", "Site", "Video", "create_app"]

pages = Blueprint("pages", __name__)


def _jpeg(video: Video | None) -> Response:
    picture = video.jpeg() if video else abort(404, "There is no picture to show here.")
    return Response(picture or abort(503, "No frame has come yet."), mimetype="image/jpeg")


def _zone_names(settings: Settings) -> list[str]:
    seats = settings.seat_numbers
    open_face = any(variant.game.is_open_face for variant in settings.variants)
    rows = [row_zone(seat, row) for seat in seats for row in ROWS if open_face]
    return [*map(str, seats), BOARD_ZONE, *rows]


@pages.get("/")
@needs("view")
def dealer() -> str:
    settings = current_site().settings
    others = (parse_variant(name, settings.betting) for name in GAMES)
    games = dict.fromkeys(settings.variants if len(settings.variants) > 1 else others)
    return render_template("dealer.html", site=current_site(), games=games)


@pages.get("/floor")
def floor() -> str:
    return render_template("floor.html", site=current_site())


@pages.get("/setup")
def setup() -> str:
    return render_template(
        "setup.html", site=current_site(), zone_names=_zone_names(current_site().settings)
    )


@pages.get("/healthz")
@needs(None)
def health() -> Response:
    view = current_site().table.view()
    return jsonify(ok=True, camera=view["camera"], recording=view["recording"])


@pages.get("/api/state")
@needs("view")
def state() -> Response:
    return jsonify(current_site().state())


@pages.get("/api/stream")
@needs("view")
def stream() -> Response:
    site = current_site()

    def states() -> Iterator[str]:
        version = None
        while not site.closing.is_set():
            version = site.table.wait_for_change(version, HEARTBEAT_SECONDS)
            yield json.dumps(site.state())

    return event_stream(states(), site.streams)


@pages.post("/api/command")
@needs("dealer")
def command() -> Response:
    try:
        current_site().table.submit(COMMANDS.validate_python(request.get_json()))
    except ValidationError as error:
        problem = error.errors()[0]
        abort(400, f"{'.'.join(map(str, problem['loc'])) or 'The command'}: {problem['msg']}")
    except RefusedError as error:
        abort(409, str(error))
    return state()


@pages.post("/api/ask")
@needs("view")
def ask_one() -> Response:
    """A query: it changes nothing, and is not recorded."""
    question = request.get_json()
    try:
        answer = ask(**question, house=current_site().settings.house_rules)
    except ValueError as error:
        abort(400, f"{error}.")
    except (TypeError, AttributeError):
        abort(400, "Send the arguments of `ask`, such as betting, size and bets.")
    return jsonify(asdict(answer))


@pages.get("/api/rules")
@needs("view")
def rules() -> Response:
    house = current_site().settings.house_rules
    return jsonify([{"rule": rule.id, "text": rule.wording(house)} for rule in RULES])


@pages.get("/api/history")
def history() -> Response:
    return jsonify(current_site().table.past_rulings())


@pages.get("/demo/frame.jpg")
@needs("view")
def demo_frame() -> Response:
    return _jpeg(current_site().demo)


@pages.post("/api/demo")
@needs("dealer")
def control_demo() -> Response:
    demo, body = current_site().demo or abort(404, "This table is not a demo."), request.get_json()
    if not isinstance(body, dict) or not isinstance(body.get("paused"), bool):
        abort(400, 'Send {"paused": true} or {"paused": false}.')
    demo.set_paused(body["paused"])
    return state()


@pages.get("/setup/frame.jpg")
def setup_frame() -> Response:
    site = current_site()
    return _jpeg(site.video)


@pages.get("/api/zones")
def zones() -> Response:
    return jsonify(current_site().settings.zones)


@pages.post("/api/zones")
def set_zones() -> Response:
    site = current_site()
    if site.config is None or site.video is None:
        abort(409, "Zones can be saved only for a table with a camera and its own settings file.")
    try:
        saved = save_zones(site.config, request.get_json())
    except SettingsError as error:
        abort(400, str(error))
    site.settings = site.settings.model_copy(update={"zones": saved.zones})
    site.video.configure(site.settings)
    return zones()


def create_app(site: Site, *, local_only: bool = True, access: Access | None = None) -> Flask:
    app = new_app(access or Access(local_only=local_only))
    app.extensions["site"] = site
    for blueprint in (pages, *site.blueprints):
        app.register_blueprint(blueprint)
    return app
