"""A table's Flask application."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from flask import Blueprint, Flask, Response, abort, jsonify, render_template, request
from pydantic import BaseModel, ValidationError

from tableside.play.events import COMMANDS, CardText, Command, Misdeal, Resolve
from tableside.play.taps import RefusedError
from tableside.play.views.asking import who_wins
from tableside.rules.ask import ask
from tableside.rules.games import GAMES
from tableside.rules.rulebook import RULES
from tableside.settings.values import SeatNumber
from tableside.settings.variants import parse_variant
from tableside.web.access import Access, needs, require
from tableside.web.dashboard import MOST_STREAMS, Dashboard, Video, current_dashboard
from tableside.web.deck import deck
from tableside.web.setup import frame_response, setup
from tableside.web.shell import HEARTBEAT_SECONDS, event_stream, new_app, refuse_invalid

__all__ = ["MOST_STREAMS", "Dashboard", "Video", "create_app"]

pages = Blueprint("pages", __name__)


def _demo() -> Video:
    return current_dashboard().demo or abort(404, "This table is not a demo.")


def _tap(body: object) -> Command:
    """The command that a screen sent. Who it is from goes by the PIN, never by its own word."""
    if isinstance(body, dict) and "by" in body:
        abort(400, "by: the table records who sent a command. Leave it out.")
    try:
        tap = COMMANDS.validate_python(body)
    except ValidationError as error:
        refuse_invalid(error)
    match tap:
        case Resolve(how="floor") | Misdeal(floor=True):
            require("floor")
            return tap.model_copy(update={"by": "floor"})
    return tap


@pages.get("/")
@needs("view")
def dealer() -> str:
    return render_template("dealer.html", dashboard=current_dashboard())


@pages.get("/api/games")
@needs("view")
def games() -> Response:
    """The games that the dealer may change to: those of the rotation, or else all of them."""
    settings = current_dashboard().settings
    others = (parse_variant(name, settings.betting) for name in GAMES)
    offered = dict.fromkeys(settings.variants if len(settings.variants) > 1 else others)
    return jsonify([{"game": str(variant), "title": variant.title} for variant in offered])


@pages.get("/healthz")
@needs(None)
def health() -> Response:
    view = current_dashboard().table.view()
    return jsonify(ok=True, camera=view["camera"], recording=view["recording"])


@pages.get("/api/state")
@needs("view")
def state() -> Response:
    return jsonify(current_dashboard().state())


@pages.get("/api/stream")
@needs("view")
def stream() -> Response:
    dashboard = current_dashboard()

    def states() -> Iterator[str]:
        version = None
        while not dashboard.closing.is_set():
            version = dashboard.table.wait_for_change(version, HEARTBEAT_SECONDS)
            yield json.dumps(dashboard.state())

    return event_stream(states(), dashboard.streams)


@pages.post("/api/command")
@needs("dealer")
def command() -> Response:
    try:
        current_dashboard().table.submit(_tap(request.get_json()))
    except RefusedError as error:
        abort(409, str(error))
    return state()


@pages.post("/api/ask")
@needs("view")
def ask_one() -> Response:
    """A query: it changes nothing, and is not recorded."""
    question = request.get_json()
    try:
        answer = ask(**question, house=current_dashboard().table.hand.house)
    except ValueError as error:
        abort(400, f"{error}.")
    except (TypeError, AttributeError):
        abort(400, "Send the arguments of `ask`, such as betting, size and bets.")
    return jsonify(asdict(answer))


class _Showdown(BaseModel, extra="forbid"):
    hands: dict[SeatNumber, list[CardText]]
    board: list[CardText] = []


@pages.post("/api/who-wins")
@needs("view")
def ask_who_wins() -> Response:
    """Rank some hands in the game being played. It changes nothing, and is not recorded."""
    try:
        shown = _Showdown.model_validate(request.get_json())
        return jsonify(who_wins(current_dashboard().table.hand.game, shown.hands, shown.board))
    except ValidationError as error:
        refuse_invalid(error)
    except ValueError as error:
        abort(400, f"{error}.")


@pages.get("/api/rules")
@needs("view")
def rules() -> Response:
    house = current_dashboard().table.hand.house
    return jsonify([{"rule": rule.id, "text": rule.wording(house)} for rule in RULES])


@pages.get("/api/history")
def history() -> Response:
    return jsonify(current_dashboard().table.past_rulings())


@pages.get("/demo/frame.jpg")
@needs("view")
def demo_frame() -> Response:
    return frame_response(_demo().jpeg())


@pages.post("/api/demo")
@needs("dealer")
def control_demo() -> Response:
    demo, body = _demo(), request.get_json()
    if not isinstance(body, dict) or not isinstance(body.get("paused"), bool):
        abort(400, 'Send {"paused": true} or {"paused": false}.')
    demo.set_paused(body["paused"])
    return state()


def create_app(
    dashboard: Dashboard, *, local_only: bool = True, access: Access | None = None
) -> Flask:
    app = new_app(access or Access(local_only=local_only))
    app.extensions["dashboard"] = dashboard
    for blueprint in (pages, setup, deck, *dashboard.blueprints):
        app.register_blueprint(blueprint)
    return app
