"""The floor's pages and routes, on the hub or on a single table."""

import sqlite3
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

from flask import Blueprint, Flask, Response, abort, jsonify, redirect, render_template, request
from pydantic import BaseModel, ValidationError
from werkzeug import Response as AnyResponse

from tableside.common.types import Json
from tableside.floor.hub import Hub
from tableside.floor.orders import Acknowledgement, Ruling, StakesChange
from tableside.floor.reports import past_hands
from tableside.floor.reports.exports import EXPORTS
from tableside.floor.reports.hand_steps import steps_of
from tableside.floor.reports.past_hands import Search, TimeSpan
from tableside.floor.reports.shift import MOST_DAYS, shift_report
from tableside.floor.store import StoreError
from tableside.floor.tournament.orders import ClockChange, TournamentChange
from tableside.floor.tournament.sheets.cells import StructureError, samples
from tableside.play.taps import RefusedError
from tableside.web.access import Access, may, needs
from tableside.web.dashboard import Dashboard
from tableside.web.floor.tournament_routes import add_tournament_routes
from tableside.web.shell import HEARTBEAT_SECONDS, event_stream, new_app, refuse_invalid

MOST_SCREENS = 100
_HAND = "hands/<int(max=9007199254740991):journal>/<int(max=9007199254740991):number>"
_ORDERS: dict[
    str, type[Acknowledgement | Ruling | StakesChange | TournamentChange | ClockChange]
] = {
    "acknowledge": Acknowledgement,
    "ruling": Ruling,
    "stakes": StakesChange,
    "tournament": TournamentChange,
    "clock": ClockChange,
}

Model = TypeVar("Model", bound=BaseModel)


def _checked(model: type[Model], values: object) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        refuse_invalid(error)


def _asked(model: type[Model]) -> Model:
    return _checked(model, {key: value for key, value in request.args.items() if value.strip()})


@dataclass(frozen=True)
class FloorPages:
    """The floor's routes. With a `dashboard`, that table serves them beside its own pages."""

    hub: Hub
    closing: threading.Event
    streams: threading.Semaphore
    dashboard: Dashboard | None = None

    def _page(self, script: str, title: str, **values: object) -> str:
        """`script` names the page's module and style sheet, and the module is given `values`."""
        page = {"script": script, "title": title, "values": values, "dashboard": self.dashboard}
        return render_template("floor/page.html", **page)

    def _tables(self) -> list[Json]:
        with self.hub.store.reading() as database:
            return past_hands.table_names(database)

    def _hand(self, journal: int, number: int) -> Json:
        with self.hub.store.reading() as database:
            database.execute("BEGIN")
            summary = past_hands.hand_summary(database, journal, number)
            if summary is None:
                abort(404, f"The hub has no hand {number} from that table.")
            records = past_hands.hand_records(database, journal, number)
        return summary | {"steps": steps_of(number, records, in_play=summary["ended"] is None)}

    def _add_pages(self, floor: Blueprint) -> None:
        @floor.get("/floor")
        @needs("view")
        def room_page() -> str:
            return self._page(
                "room/room", "Floor", isOwnTable=bool(self.dashboard), isFloor=may("floor")
            )

        @floor.get("/floor/hands")
        def hands_page() -> str:
            return self._page("history/hands", "Hands", tables=self._tables())

        @floor.get(f"/floor/{_HAND}")
        def hand_page(journal: int, number: int) -> str:
            return self._page("history/hand", f"Hand {number}", journal=journal, number=number)

        @floor.get("/floor/report")
        def report_page() -> str:
            return self._page("history/report", "Shift report", tables=self._tables())

        @floor.get("/floor/tournament")
        def tournament_page() -> str:
            return self._page(
                "tournament/tournament", "Tournament", samples=list(samples().items())
            )

    def _add_live_routes(self, floor: Blueprint) -> None:
        @floor.get("/api/floor/state")
        @needs("view")
        def state() -> Response:
            return jsonify(self.hub.screens.room())

        @floor.get("/api/floor/stream")
        @needs("view")
        def stream() -> Response:
            return event_stream(
                self.hub.screens.follow(self.closing, HEARTBEAT_SECONDS), self.streams
            )

        @floor.post(f"/api/floor/<any({', '.join(_ORDERS)}):kind>")
        def order(kind: str) -> Response:
            try:
                answer = _checked(_ORDERS[kind], request.get_json()).carry_out(self.hub)
            except StructureError as error:
                abort(400, str(error))
            except RefusedError as error:
                abort(409, str(error))
            except StoreError as error:
                abort(503, str(error))
            return jsonify(ok=True, **answer or {})

    def _add_history_routes(self, floor: Blueprint) -> None:
        @floor.get("/api/floor/hands")
        def hands() -> Response:
            with self.hub.store.reading() as database:
                found = past_hands.find_hands(database, _asked(Search))
            return jsonify(hands=found, more=len(found) >= past_hands.PAGE)

        @floor.get(f"/api/floor/{_HAND}")
        def hand(journal: int, number: int) -> Response:
            return jsonify(self._hand(journal, number))

        @floor.get("/api/floor/report")
        def report() -> Response:
            span = _asked(TimeSpan)
            if not 0 < span.until - span.since <= MOST_DAYS * 24 * 3600:
                abort(400, f"Give a start and a later end, at most {MOST_DAYS} days apart.")
            with self.hub.store.reading() as database:
                return jsonify(shift_report(database, span))

        @floor.get("/api/floor/export/<name>")
        def export(name: str) -> Response:
            write = EXPORTS.get(name) or abort(404, f"The exports are {', '.join(EXPORTS)}.")
            asked = _asked(Search if name.startswith("hands") else TimeSpan)

            def pieces() -> Iterator[str]:
                with self.hub.store.reading() as database:
                    yield from write(database, asked)

            kind = "text/csv" if name.endswith(".csv") else "text/plain"
            headers = {"Content-Disposition": f"attachment; filename={name}"}
            return Response(pieces(), mimetype=kind, headers=headers)

    def blueprint(self) -> Blueprint:
        floor = Blueprint("floor", __name__, "static", "/floor/static", "templates")
        self._add_pages(floor)
        self._add_live_routes(floor)
        self._add_history_routes(floor)
        add_tournament_routes(floor, self.hub)

        @floor.errorhandler(sqlite3.Error)
        def unreadable(error: sqlite3.Error) -> tuple[Response, int]:
            return jsonify(error=f"The floor's store cannot be read ({error})."), 503

        return floor


def create_hub_app(hub: Hub, access: Access, closing: threading.Event) -> Flask:
    app = new_app(access)
    app.register_blueprint(FloorPages(hub, closing, threading.Semaphore(MOST_SCREENS)).blueprint())

    @app.get("/")
    @needs("view")
    def home() -> AnyResponse:
        return redirect("/floor")

    @app.get("/healthz")
    @needs(None)
    def health() -> Response:
        return jsonify(ok=True, broker=hub.trouble() is None, recording=hub.recording)

    return app
