"""What a table's application and the hub's share: assets, access, limits, errors and streams."""

import json
import logging
import mimetypes
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from flask import Flask, Response, abort, current_app, jsonify, request
from flask.json.provider import DefaultJSONProvider
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from tableside.common.errors import SettingsError
from tableside.common.text import nests_deeper_than
from tableside.common.validation import explain
from tableside.web.access import Access, View, protect, still_signed_in

MOST_REQUEST_BYTES = 64 * 1024
MOST_UPLOAD_BYTES = 32 * 2**20  # no route takes more
MOST_NESTING = 16
HEARTBEAT_SECONDS = 1.0
_SIGN_IN_TRUSTED_SECONDS = 0.5  # checking it reads a file, and a hub sends many messages a second

_MOST_BYTES: dict[Callable[..., object] | None, int] = {}

_log = logging.getLogger(__name__)


class _GuardedJson(DefaultJSONProvider):
    def loads(self, s: str | bytes, **kwargs: Any) -> Any:
        too_deep = f"The request is nested more than {MOST_NESTING} deep."
        try:
            value = json.loads(s, parse_constant=int, **kwargs)  # int() refuses NaN and Infinity
            json.dumps(value, ensure_ascii=False).encode()  # and this, half a surrogate pair
        except RecursionError:
            abort(400, too_deep)
        except ValueError as error:
            abort(400, f"The request is not valid JSON: {error}.")
        return abort(400, too_deep) if nests_deeper_than(value, MOST_NESTING) else value


def refuse_invalid(error: ValidationError) -> NoReturn:
    """Answer with the first field that is wrong, and why."""
    abort(400, explain(error))


def takes_upload(most_bytes: int) -> Callable[[View], View]:
    """Let a route take a larger body than the others. It is held in memory, and never on disk."""

    def mark(view: View) -> View:
        _MOST_BYTES[view] = most_bytes
        return view

    return mark


def _most_bytes() -> int:
    view = current_app.view_functions.get(request.endpoint or "")
    return _MOST_BYTES.get(view, MOST_REQUEST_BYTES)


def _refuse_long_requests() -> None:
    request.max_content_length = _most_bytes() + 1
    # A request in chunks names no length, and Werkzeug cuts it off at its limit without a word.
    if len(request.get_data()) > _most_bytes():
        abort(413)


def _discard_unread_body(response: Response) -> Response:
    # Before it sends a refusal, cheroot would read the whole of the body into memory.
    if (request.content_length or 0) > MOST_REQUEST_BYTES:
        while request.input_stream.read(MOST_REQUEST_BYTES):
            pass
    return response


def _add_headers(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Content-Security-Policy"] = (
        "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'"
    )
    return response


def _explain(error: HTTPException) -> tuple[Response, int, list[tuple[str, str]]]:
    text = error.description
    if isinstance(error, RequestEntityTooLarge):
        kilobytes = _most_bytes() // 1024
        limit = f"{kilobytes} KB" if kilobytes < 1024 else f"{kilobytes // 1024} MB"
        text = f"A request may be at most {limit}."
    headers = [(name, value) for name, value in error.get_headers() if name != "Content-Type"]
    return jsonify(error=text), error.code or 500, headers


def _explain_settings(error: SettingsError) -> tuple[Response, int]:
    _log.error("%s", error)
    return jsonify(error="A settings or PIN file cannot be read. The log says which."), 503


def new_app(access: Access) -> Flask:
    """An application with this package's static files and templates, and no pages of its own."""
    # Windows may have scripts registered as plain text, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    app.json = _GuardedJson(app)
    app.after_request(_discard_unread_body)
    app.after_request(_add_headers)
    app.register_error_handler(HTTPException, _explain)
    app.register_error_handler(SettingsError, _explain_settings)
    protect(app, access)
    app.before_request(_refuse_long_requests)
    return app


def event_stream(states: Iterator[str], places: threading.Semaphore) -> Response:
    """Server-sent events, in one of `places`. `states` yields JSON at least once a heartbeat."""
    allowed = still_signed_in()
    if not places.acquire(blocking=False):
        abort(503, "Too many screens are open here already. Close one.")

    def messages() -> Iterator[str]:
        sent, checked_at = None, time.monotonic()
        for text in states:
            if time.monotonic() - checked_at > _SIGN_IN_TRUSTED_SECONDS:
                if not allowed():
                    return
                checked_at = time.monotonic()
            # The heartbeat lets a page tell a quiet table from a dead connection.
            yield "event: heartbeat\ndata:\n\n" if text == sent else f"data: {text}\n\n"
            sent = text

    response = Response(messages(), mimetype="text/event-stream")
    response.call_on_close(places.release)
    return response
