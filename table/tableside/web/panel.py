"""The virtual panel's page, and the demo's key that plays a hand on it."""

from collections.abc import Callable
from typing import Protocol

from flask import Blueprint, Response, abort, jsonify, render_template, request
from pydantic import ValidationError

from tableside.common.types import Json
from tableside.web.access import needs
from tableside.web.shell import refuse_invalid


class Controls(Protocol):
    def view(self) -> Json: ...
    def work(self, request: object) -> None: ...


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
        return render_template("panel.html", panel=controls().view())

    @pages.get("/api/panel")
    @needs("dealer")
    def state() -> Response:
        return jsonify(controls().view())

    @pages.post("/api/panel")
    @needs("dealer")
    def work() -> Response:
        try:
            controls().work(request.get_json())
        except ValidationError as error:
            refuse_invalid(error)
        except ValueError as error:
            abort(400, str(error))
        return state()

    @pages.post("/api/panel/demo")
    @needs("dealer")
    def demo() -> Response:
        (play_demo or abort(404, "This table is not the demo."))()
        return state()

    return pages
