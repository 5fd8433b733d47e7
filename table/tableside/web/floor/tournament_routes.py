"""The routes that read a tournament's structure, and that give a stored tournament for editing."""

from contextlib import suppress

from flask import Blueprint, Response, abort, jsonify, render_template, request
from pydantic import Base64Bytes, BaseModel, ConfigDict, ValidationError

from tableside.common.text import TextError
from tableside.common.types import Json
from tableside.floor.hub import Hub
from tableside.floor.tournament.orders import TournamentChange, find_tournament
from tableside.floor.tournament.sheets.cells import MOST_FILE_BYTES, StructureError, sheets_in
from tableside.floor.tournament.sheets.reading import read_structure
from tableside.play.taps import RefusedError
from tableside.web.access import needs
from tableside.web.shell import refuse_invalid, takes_upload


class _Sheet(BaseModel):
    """A structure's text, or its file in base64."""

    model_config = ConfigDict(extra="forbid")

    text: str = ""
    file: Base64Bytes | None = None


def _reading(text: str) -> Json:
    """A fault is no error of the request's, as the page asks while the director is still typing."""
    try:
        return {"structure": read_structure(text).view(), "fault": None}
    except StructureError as error:
        return {"structure": None, "fault": str(error)}


def _first_structure(sheets: dict[str, str]) -> str:
    """A workbook may begin with a cover, or with the prizes."""
    for text in sheets.values():
        with suppress(StructureError):
            read_structure(text)
            return text
    return max(sheets.values(), key=lambda text: "blind" in text.lower(), default="")


def add_tournament_routes(floor: Blueprint, hub: Hub) -> None:
    @floor.get("/floor/wall")
    @needs("view")
    def wall_page() -> str:
        return render_template("floor/wall.html")

    @floor.get("/api/floor/tournament")
    def stored_tournament() -> Response:
        with hub.store.reading() as database:
            try:
                tournament = find_tournament(database, request.args.get("id", ""))
            except RefusedError as error:
                abort(404, str(error))
        return jsonify(TournamentChange.fields_of(tournament))

    @floor.post("/api/floor/structure")
    @takes_upload(2 * MOST_FILE_BYTES)
    def structure() -> Response:
        try:
            asked = _Sheet.model_validate(request.get_json())
            sheets = {"": asked.text} if asked.file is None else sheets_in(asked.file)
        except ValidationError as error:
            refuse_invalid(error)
        except (StructureError, TextError) as error:
            abort(400, str(error))
        if asked.file is None:
            return jsonify(_reading(asked.text))
        text = _first_structure(sheets)
        listed = [{"name": name, "text": each} for name, each in sheets.items() if each]
        return jsonify(_reading(text) | {"text": text, "sheets": listed})
