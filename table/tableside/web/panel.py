"""The panel's pages: enrolling chips, working the virtual panel, and the demo's hand on it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from flask import Blueprint, Response, abort, jsonify, render_template, request, send_file
from pydantic import ValidationError

from tableside.common.types import Json
from tableside.web.access import needs
from tableside.web.dashboard import current_dashboard
from tableside.web.shell import refuse_invalid, takes_upload

_MOST_UPLOAD_BYTES = 11 * 2**20  # a chip list of 8 MB, in base64


class Controls(Protocol):
    def view(self) -> Json: ...
    def work(self, request: object) -> None: ...


class Enrolment(Protocol):
    path: Path

    def view(self) -> Json: ...
    def enrol(self, body: object) -> str: ...


@contextmanager
def _refusing_bad_requests() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        refuse_invalid(error)
    except ValueError as error:
        abort(400, str(error))


def enrolment_pages(find_enrolment: Callable[[], Enrolment | None]) -> Blueprint:
    """These routes are the floor's. `find_enrolment` gives None while there is no panel."""
    pages = Blueprint("chips", __name__)

    def enrolment() -> Enrolment:
        why = "This table has no panel of its own. Choose one on the set-up page."
        return find_enrolment() or abort(404, why)

    @pages.get("/panel/chips")
    def page() -> str:
        enrolment()
        return render_template("chips.html", dashboard=current_dashboard())

    @pages.get("/api/panel/chips")
    def state() -> Response:
        return jsonify(enrolment().view() | {"panel": current_dashboard().reports["panel"]()})

    @pages.post("/api/panel/chips")
    @takes_upload(_MOST_UPLOAD_BYTES)
    def enrol() -> Response:
        with _refusing_bad_requests():
            return jsonify(done=enrolment().enrol(request.get_json()))

    @pages.get("/panel/chips.csv")
    def export() -> Response:
        if not (path := enrolment().path).is_file():
            abort(404, "No chip has been enrolled yet.")
        return send_file(path.absolute(), "text/csv", as_attachment=True)

    return pages


def panel_pages(
    find_controls: Callable[[], Controls | None], play_demo: Callable[[], None] | None = None
) -> Blueprint:
    """`find_controls` gives None while the table has a real panel, or none."""
    pages = Blueprint("panel", __name__)

    def controls() -> Controls:
        why = 'This table has no virtual panel. Set port = "virtual" under [panel].'
        return find_controls() or abort(404, why)

    @pages.get("/panel")
    @needs("dealer")
    def page() -> str:
        controls()
        return render_template("panel.html")

    @pages.get("/api/panel")
    @needs("dealer")
    def state() -> Response:
        return jsonify(controls().view())

    @pages.post("/api/panel")
    @needs("dealer")
    def work() -> Response:
        with _refusing_bad_requests():
            controls().work(request.get_json())
        return state()

    @pages.post("/api/panel/demo")
    @needs("dealer")
    def demo() -> Response:
        (play_demo or abort(404, "This table is not the demo."))()
        return state()

    return pages
