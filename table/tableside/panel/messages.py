"""What the frames carry: keys and scans from the board, and lamps from the host."""

import struct
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from tableside.rules.games import SEATS

# Row by row, from the top left.
KEYS = (
    *("1", "2", "3", "fold"),
    *("4", "5", "6", "call"),
    *("7", "8", "9", "raise"),
    *("undo", "0", "confirm", "all-in"),
)
MOST_TAGS = 30

_HELD = 0x80
_TAGS_A_FRAME = 6
_SCAN_HEADER = struct.Struct("<4B")
_UID = struct.Struct("<Q")
_LAMPS = struct.Struct("<HH")


class Status(IntEnum):
    COMPLETE = 0
    INCOMPLETE = 1
    NO_READER = 2
    FAULT = 3


@dataclass(frozen=True, slots=True)
class Key:
    """A key that stays down comes a second time, `held`."""

    name: str
    held: bool = False

    def pack(self) -> bytes:
        return bytes([KEYS.index(self.name) | _HELD * self.held])

    @classmethod
    def unpack(cls, payload: bytes) -> "Key | None":
        if len(payload) != 1 or payload[0] & ~_HELD >= len(KEYS):
            return None
        return cls(KEYS[payload[0] & ~_HELD], bool(payload[0] & _HELD))


@dataclass(frozen=True, slots=True)
class Scan:
    """One look at one reader. A tag is its UID in 16 capital hex digits, E0 first."""

    seat: int
    status: Status
    tags: frozenset[str] = frozenset()

    def pack(self) -> list[bytes]:
        uids = [_UID.pack(int(tag, 16)) for tag in sorted(self.tags)]
        return [
            _SCAN_HEADER.pack(self.seat, self.status, len(uids), first)
            + b"".join(uids[first : first + _TAGS_A_FRAME])
            for first in range(0, len(uids) or 1, _TAGS_A_FRAME)
        ]


class ScanJoiner:
    """Puts a scan together from its parts. Parts that do not fit give no scan."""

    def __init__(self) -> None:
        self._heading: list[int] = []
        self._tags: list[str] = []

    def add(self, payload: bytes) -> Scan | None:
        uids = payload[_SCAN_HEADER.size :]
        if len(payload) < _SCAN_HEADER.size or len(uids) % _UID.size:
            return None
        *heading, first = _SCAN_HEADER.unpack_from(payload)
        if first == 0:
            self._heading, self._tags = heading, []
        if (heading, first) != (self._heading, len(self._tags)):
            return None
        self._tags += [f"{uid:016X}" for (uid,) in _UID.iter_unpack(uids)]
        seat, status, count = heading
        if len(self._tags) != count or seat not in SEATS or status >= len(Status):
            return None
        return Scan(seat, Status(status), frozenset(self._tags))


def _bits(seats: Iterable[int]) -> int:
    return sum(1 << (seat - 1) for seat in set(seats))


def _seats(bits: int) -> tuple[int, ...]:
    return tuple(seat for seat in SEATS if bits >> (seat - 1) & 1)


@dataclass(frozen=True, slots=True)
class Lamps:
    steady: tuple[int, ...] = ()
    blinking: tuple[int, ...] = ()

    def pack(self) -> bytes:
        return _LAMPS.pack(_bits(self.steady), _bits(self.blinking))

    @classmethod
    def unpack(cls, payload: bytes) -> "Lamps | None":
        return cls(*map(_seats, _LAMPS.unpack(payload))) if len(payload) == _LAMPS.size else None
