"""The Flask application."""

import json
import threading
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Protocol
from urllib.parse import urlsplit

from flask import Blueprint, Flask, Response, abort, current_app, jsonify, render_template, request
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException

from tableside.play.events import COMMANDS
from tableside.play.outputs import Json
from tableside.play.settings import Settings, row_zone
from tableside.play.settings_file import SettingsError, save_zones
from tableside.play.table import Table
from tableside.play.taps import RefusedError
from tableside.play.variants import parse_variant
from tableside.rules.ask import ask
from tableside.rules.games import GAMES
from tableside.rules.open_face import ROWS
from tableside.rules.rulebook import RULES
from tableside.rules.sightings import BOARD_ZONE

MOST_STREAMS = 32
_HEARTBEAT_SECONDS = 1.0
_LOCAL_NAMES = ("localhost", "127.0.0.1", "::1")


class Video(Protocol):
    ended: bool

    @property
    def paused(self) -> bool: ...
    def set_paused(self, paused: bool) -> None: ...
    def configure(self, settings: Settings) -> None: ...
    def jpeg(self) -> bytes | None: ...


@dataclass
class Site:
    """What the pages show. `config` is the file that set-up may write; a demo has a `caption`."""

    table: Table
    settings: Settings
    video: Video | None = None
    config: Path | None = None
    caption: str | None = None
    closing: threading.Event = field(default_factory=threading.Event)
    streams: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(MOST_STREAMS))

    @property
    def demo(self) -> Video | None:
        return self.video if self.caption else None

    def state(self) -> Json:
        playback = self.demo and {"paused": self.demo.paused, "ended": self.demo.ended}
        return self.table.view() | {"demo": playback}


pages = Blueprint("pages", __name__)


def _site() -> Site:
    site: Site = current_app.extensions["site"]
    return site


def _jpeg(video: Video | None) -> Response:
    picture = video.jpeg() if video else abort(404, "There is no picture to show here.")
    return Response(picture or abort(503, "No frame has come yet."), mimetype="image/jpeg")


def _zone_names(settings: Settings) -> list[str]:
    seats = settings.seat_numbers
    open_face = any(variant.game.is_open_face for variant in settings.variants)
    rows = [row_zone(seat, row) for seat in seats for row in ROWS if open_face]
    return [*map(str, seats), BOARD_ZONE, *rows]


@pages.get("/")
def dealer() -> str:
    settings = _site().settings
    others = (parse_variant(name, settings.betting) for name in GAMES)
    games = dict.fromkeys(settings.variants if len(settings.variants) > 1 else others)
    return render_template("dealer.html", site=_site(), games=games)


@pages.get("/floor")
def floor() -> str:
    return render_template("floor.html", site=_site())


@pages.get("/setup")
def setup() -> str:
    return render_template("setup.html", site=_site(), zone_names=_zone_names(_site().settings))


@pages.get("/healthz")
def health() -> Response:
    view = _site().table.view()
    return jsonify(ok=True, camera=view["camera"], recording=view["recording"])


@pages.get("/api/state")
def state() -> Response:
    return jsonify(_site().state())


@pages.get("/api/stream")
def stream() -> Response:
    site = _site()
    if not site.streams.acquire(blocking=False):
        abort(503, f"{MOST_STREAMS} screens are open on this table already. Close one.")

    def messages() -> Iterator[str]:
        version, sent = None, None
        while not site.closing.is_set():
            version = site.table.wait_for_change(version, _HEARTBEAT_SECONDS)
            text = json.dumps(site.state())
            # The heartbeat lets a page tell a quiet table from a dead connection.
            yield "event: heartbeat\ndata:\n\n" if text == sent else f"data: {text}\n\n"
            sent = text

    response = Response(messages(), mimetype="text/event-stream")
    response.call_on_close(site.streams.release)
    return response


@pages.post("/api/command")
def command() -> Response:
    try:
        _site().table.submit(COMMANDS.validate_python(request.get_json()))
    except ValidationError as error:
        problem = error.errors()[0]
        abort(400, f"{'.'.join(map(str, problem['loc'])) or 'The command'}: {problem['msg']}")
    except RefusedError as error:
        abort(409, str(error))
    return state()


@pages.post("/api/ask")
def ask_one() -> Response:
    """A query: it changes nothing, and is not recorded."""
    question = request.get_json()
    try:
        answer = ask(**question, house=_site().settings.house_rules)
    except ValueError as error:
        abort(400, f"{error}.")
    except (TypeError, AttributeError):
        abort(400, "Send the arguments of `ask`, such as betting, size and bets.")
    return jsonify(asdict(answer))


@pages.get("/api/rules")
def rules() -> Response:
    house = _site().settings.house_rules
    return jsonify([{"rule": rule.id, "text": rule.wording(house)} for rule in RULES])


@pages.get("/api/history")
def history() -> Response:
    return jsonify(_site().table.past_rulings())


@pages.get("/demo/frame.jpg")
def demo_frame() -> Response:
    return _jpeg(_site().demo)


@pages.post("/api/demo")
def control_demo() -> Response:
    demo, body = _site().demo or abort(404, "This table is not a demo."), request.get_json()
    if not isinstance(body, dict) or not isinstance(body.get("paused"), bool):
        abort(400, 'Send {"paused": true} or {"paused": false}.')
    demo.set_paused(body["paused"])
    return state()


@pages.get("/setup/frame.jpg")
def setup_frame() -> Response:
    site = _site()
    # A live picture could show a player's hole cards, so only the table's own computer gets it.
    if not site.demo and request.remote_addr not in _LOCAL_NAMES:
        abort(403, "Open the set-up page on the table's own computer.")
    return _jpeg(site.video)


@pages.get("/api/zones")
def zones() -> Response:
    return jsonify(_site().settings.zones)


@pages.post("/api/zones")
def set_zones() -> Response:
    site = _site()
    if site.config is None or site.video is None:
        abort(409, "Zones can be saved only for a table with a camera and its own settings file.")
    if request.remote_addr not in _LOCAL_NAMES:
        abort(403, "Open the set-up page on the table's own computer.")
    try:
        saved = save_zones(site.config, request.get_json())
    except SettingsError as error:
        abort(400, str(error))
    site.settings = site.settings.model_copy(update={"zones": saved.zones})
    site.video.configure(site.settings)
    return zones()


def create_app(site: Site, *, local_only: bool = True) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = 64 * 1024
    app.extensions["site"] = site
    app.register_blueprint(pages)

    @app.before_request
    def refuse_other_sites() -> None:
        # Commands must be JSON, which other sites' pages cannot send; this stops DNS rebinding.
        if local_only and urlsplit(f"//{request.host}").hostname not in _LOCAL_NAMES:
            abort(403, "This table answers only to localhost. Start it with --host to share it.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers["Cache-Control"] = "no-store"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Content-Security-Policy"] = (
            "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"
        )
        return response

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException) -> tuple[Response, int]:
        return jsonify(error=error.description), error.code or 500

    return app
