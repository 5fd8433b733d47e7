"""Numbered messages of one kind in one direction, each sent until it is acknowledged."""

from collections import deque

from tableside.panel.protocol.frames import Frame, Kind

RESEND_SECONDS = 0.04
_NUMBERS = 256


def acknowledgement(frame: Frame) -> Frame:
    return Frame(frame.session, Kind.ACK, frame.number, bytes([frame.kind]))


class Sender:
    """Only the first of `waiting` is ever in flight."""

    def __init__(self, session: int, kind: Kind) -> None:
        self._session, self._kind = session, kind
        self._number = 0
        self._sent_at: float | None = None
        self.waiting: deque[bytes] = deque()

    def due(self, now: float) -> list[Frame]:
        if not self.waiting or (self._sent_at is not None and now < self._sent_at + RESEND_SECONDS):
            return []
        self._sent_at = now
        return [Frame(self._session, self._kind, self._number, self.waiting[0])]

    def take_ack(self, ack: Frame) -> None:
        in_flight = self._sent_at is not None
        if in_flight and (ack.number, ack.payload) == (self._number, bytes([self._kind])):
            self.waiting.popleft()
            self._number, self._sent_at = (self._number + 1) % _NUMBERS, None


class Receiver:
    def __init__(self) -> None:
        self._expected = 0

    def take(self, frame: Frame) -> tuple[bool, list[Frame]]:
        """Whether the frame is new, and the reply. A repeat is acknowledged again."""
        new = frame.number == self._expected
        self._expected = (self._expected + new) % _NUMBERS
        answered = (frame.number + 1) % _NUMBERS == self._expected
        return new, [acknowledgement(frame)] * answered
