"""What the set-up page can do besides saving: find the seats, rule on a picture, record hands."""

import threading

from tableside.app.camera_feed import CameraFeed
from tableside.app.hand_recording import HandRecording
from tableside.common.errors import InputError
from tableside.common.types import Json
from tableside.journal.reader import JournalReader
from tableside.vision.capture.pictures import decode_picture
from tableside.vision.reading.annotate import annotate_table, to_jpeg
from tableside.vision.reading.networks import Networks
from tableside.vision.seating.face_up_seats import FaceUpSeatFinder

_SHOWN_WIDTH = 1600
_FINDING = "Hands are not followed while the seats are being found on the set-up page."
_UNATTENDED_SECONDS = 10.0


class SetupTools:
    def __init__(self, feed: CameraFeed, networks: Networks, journal: JournalReader) -> None:
        self._feed, self._networks = feed, networks
        self._finder = FaceUpSeatFinder(networks)
        self._reading = threading.Lock()
        self.recording = HandRecording(journal)

    def start_finding_seats(self) -> None:
        self._finder = FaceUpSeatFinder(self._networks)
        self._feed.lend(self._finder.see, _FINDING, _UNATTENDED_SECONDS)

    def stop_finding_seats(self) -> None:
        self._feed.extend_loan(0)

    def found_seats(self) -> Json:
        """Finding goes on only while this is asked for, so a closed page cannot blind the table."""
        return {"on": self._feed.extend_loan(_UNATTENDED_SECONDS), "zones": self._finder.zones}

    def rule_on_photo(self, content: bytes | None, game: str, house: str) -> tuple[Json, bytes]:
        """The ruling on a file, or else on the camera's picture; and a JPEG of its grouping."""
        # Imported here because it loads scipy, which would double the time of every table's start.
        from tableside.app.photo_ruling import rule_on_photo

        if not self._reading.acquire(blocking=False):  # each may take hundreds of megabytes
            raise InputError("Another picture is being read. Wait for that to finish.")
        try:
            picture = self._feed.picture() if content is None else decode_picture(content)
            ruling = rule_on_photo(self._networks, picture, game, house)
            return ruling.as_json(), to_jpeg(annotate_table(ruling.marked, None, _SHOWN_WIDTH))
        finally:
            self._reading.release()
