"""Checking the deck that is spread under the camera, and teaching it to the table."""

from flask import Blueprint, Response, abort, jsonify

from tableside.common.errors import SettingsError
from tableside.web.access import needs
from tableside.web.dashboard import current_video

deck = Blueprint("deck", __name__, url_prefix="/api/deck")


def _show_deck(*, check_only: bool) -> Response:
    video = current_video()
    try:
        lesson = video.teach(check_only)
    except SettingsError as error:
        abort(409, str(error))
    return jsonify(
        summary=lesson.summary,
        found=lesson.found,
        missing=list(map(str, lesson.missing)),
        doubled=list(map(str, lesson.doubled)),
        taught=video.taught,
    )


@deck.post("/check")
@needs("dealer")
def check() -> Response:
    return _show_deck(check_only=True)


@deck.post("/teach")
def teach() -> Response:
    return _show_deck(check_only=False)


@deck.post("/forget")
def forget() -> Response:
    try:
        current_video().forget_deck()
    except SettingsError as error:
        abort(409, str(error))
    return jsonify(summary="The taught deck is forgotten.", taught=False)
