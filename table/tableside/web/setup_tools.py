"""The routes of the set-up page's tools. They name no role, so all of them are the floor's."""

import base64
from typing import Protocol

from flask import Blueprint, Response, abort, jsonify, request

from tableside.common.errors import InputError, JournalError
from tableside.common.types import Json
from tableside.rules.games import HOUSES
from tableside.web.shell import MOST_UPLOAD_BYTES, takes_upload


class Recording(Protocol):
    def start(self, hands: int) -> None: ...
    def stop(self) -> None: ...
    def status(self) -> Json: ...
    def text(self) -> str: ...


class Tools(Protocol):
    @property
    def recording(self) -> Recording: ...
    def start_finding_seats(self) -> None: ...
    def stop_finding_seats(self) -> None: ...
    def found_seats(self) -> Json: ...
    def rule_on_photo(self, content: bytes | None, game: str, house: str) -> tuple[Json, bytes]: ...


def _switched_on() -> bool:
    body = request.get_json()
    if not (isinstance(body, dict) and isinstance(body.get("on"), bool)):
        abort(400, 'Send {"on": true} or {"on": false}.')
    return bool(body["on"])


def tool_pages(tools: Tools) -> Blueprint:
    pages = Blueprint("setup_tools", __name__)

    @pages.errorhandler(InputError)
    @pages.errorhandler(JournalError)
    def explain(error: Exception) -> tuple[Response, int]:
        return jsonify(error=str(error)), 400 if isinstance(error, InputError) else 503

    @pages.get("/api/setup/find-seats")
    def found_seats() -> Response:
        return jsonify(tools.found_seats())

    @pages.post("/api/setup/find-seats")
    def find_seats() -> Response:
        (tools.start_finding_seats if _switched_on() else tools.stop_finding_seats)()
        return found_seats()

    @pages.post("/api/setup/photo")
    @takes_upload(MOST_UPLOAD_BYTES)
    def photo() -> Response:
        """The body is a picture's file, unless `from` is `camera`."""
        if request.mimetype != "application/octet-stream":
            abort(415, "Send the picture as application/octet-stream.")
        game, house = request.args.get("game", ""), request.args.get("house", "roberts")
        if house not in HOUSES:
            abort(400, f"The house is one of: {', '.join(HOUSES)}.")
        content = None if request.args.get("from") == "camera" else request.get_data()
        ruling, jpeg = tools.rule_on_photo(content, game, house)
        return jsonify(
            ruling | {"picture": f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"}
        )

    @pages.get("/api/setup/recording")
    def recording() -> Response:
        return jsonify(tools.recording.status())

    @pages.post("/api/setup/recording")
    def record() -> Response:
        if not _switched_on():
            tools.recording.stop()
        elif type(hands := request.get_json().get("hands")) is int:
            tools.recording.start(hands)
        else:
            abort(400, "Give the number of hands to record, such as 10.")
        return recording()

    @pages.get("/setup/recording.jsonl")
    def recorded_file() -> Response:
        attachment = {"Content-Disposition": 'attachment; filename="hands.jsonl"'}
        return Response(tools.recording.text(), mimetype="application/jsonl", headers=attachment)

    return pages
