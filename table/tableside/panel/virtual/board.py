"""The board's side of the protocol, in Python. It behaves as the firmware does."""

from tableside.panel.messages import MOST_TAGS, Key, Lamps, Scan, Status
from tableside.panel.protocol.channel import Receiver, Sender, acknowledgement
from tableside.panel.protocol.frames import NO_SESSION, VERSION, Frame, Kind
from tableside.rules.games import SEATS

_HELLO_SECONDS = 0.25
_HOST_SILENT_SECONDS = 5.0
_SWEEP_SECONDS = 0.05
_REPEATS = 3
_MOST_KEYS_WAITING = 64


class VirtualBoard:
    """What the firmware does, with no port or clock of its own."""

    def __init__(self) -> None:
        self.tags: dict[int, frozenset[str]] = dict.fromkeys(SEATS, frozenset())
        self.faults: dict[int, Status] = {}
        self.reset()

    def reset(self, session: int = NO_SESSION) -> None:
        self.session, self.lamps = session, Lamps()
        self._keys, self._scans = Sender(session, Kind.KEY), Sender(session, Kind.SCAN)
        self._lamps = Receiver()
        self._reported: dict[int, tuple[Scan, int]] = {}
        self._replies: list[Frame] = []
        self._heard_at = self._next_hello = self._next_sweep = 0.0

    @property
    def keys_waiting(self) -> int:
        return len(self._keys.waiting)

    def press(self, key: Key) -> None:
        self._keys.waiting.append(key.pack())
        if self.keys_waiting > _MOST_KEYS_WAITING:
            self.reset()

    def receive(self, frame: Frame, now: float) -> None:
        if frame.version != VERSION or frame.session == NO_SESSION:
            return
        if frame.kind == Kind.CONNECT and frame.session != self.session:
            self.reset(frame.session)
        if frame.session != self.session:
            return
        self._heard_at = now
        if frame.kind == Kind.CONNECT:
            self._replies.append(acknowledgement(frame))
        elif frame.kind == Kind.ACK:
            self._keys.take_ack(frame)
            self._scans.take_ack(frame)
        elif frame.kind == Kind.LAMPS and (lamps := Lamps.unpack(frame.payload)):
            new, replies = self._lamps.take(frame)
            self._replies += replies
            self.lamps = lamps if new else self.lamps

    def _scan(self, seat: int) -> Scan:
        tags = self.tags[seat]
        status = self.faults.get(seat, Status(len(tags) > MOST_TAGS))
        readable = status in (Status.COMPLETE, Status.INCOMPLETE)
        return Scan(seat, status, frozenset(sorted(tags)[: MOST_TAGS * readable]))

    def _sweep(self) -> None:
        for scan in map(self._scan, SEATS):
            last, times = self._reported.get(scan.seat, (None, 0))
            times = times + 1 if scan == last else 1
            self._reported[scan.seat] = scan, times
            self._scans.waiting.extend(scan.pack() if times <= _REPEATS else ())

    def to_send(self, now: float) -> list[Frame]:
        if self.session and now > self._heard_at + _HOST_SILENT_SECONDS:
            self.reset()
        if not self.session:
            if now < self._next_hello:
                return []
            self._next_hello = now + _HELLO_SECONDS
            return [Frame(NO_SESSION, Kind.HELLO, payload=b"\0")]
        if now >= self._next_sweep and not self._scans.waiting:
            self._next_sweep = now + _SWEEP_SECONDS
            self._sweep()
        replies, self._replies = self._replies, []
        return replies + self._keys.due(now) + self._scans.due(now)
