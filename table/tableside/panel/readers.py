"""Works out which tags lie at each seat, from scans that may miss one or catch one in passing."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from tableside.panel.messages import Scan, Status
from tableside.rules.games import SEATS

_SCANS_TO_ARRIVE = 2
_MISSES_TO_LEAVE = 3


class Stack(NamedTuple):
    """The tags on one reader. It is `steady` if the last scan read exactly these."""

    tags: frozenset[str]
    complete: bool
    steady: bool


@dataclass(slots=True)
class _Reader:
    status: Status | None = None
    seen: dict[str, int] = field(default_factory=dict)  # in how many scans running
    missed: dict[str, int] = field(default_factory=dict)  # of the tags that have arrived

    def take(self, scan: Scan) -> None:
        self.status = scan.status
        self.seen = {tag: self.seen.get(tag, 0) + 1 for tag in scan.tags}
        # Only a complete scan can show that a tag is not there.
        miss = scan.status is Status.COMPLETE
        missed = {t: 0 if t in scan.tags else n + miss for t, n in self.missed.items()}
        missed |= {tag: 0 for tag, times in self.seen.items() if times >= _SCANS_TO_ARRIVE}
        self.missed = {tag: times for tag, times in missed.items() if times < _MISSES_TO_LEAVE}


class Readers:
    def __init__(self) -> None:
        self._readers = {seat: _Reader() for seat in SEATS}

    def take(self, scan: Scan) -> None:
        self._readers[scan.seat].take(scan)
        # A tag that has arrived here, and that its old seat no longer reads, has moved.
        for reader in self._readers.values():
            for tag in (self.tags(scan.seat) & scan.tags) - reader.seen.keys():
                reader.missed.pop(tag, None)

    def status(self, seat: int) -> Status | None:
        """None until the reader has been heard from."""
        return self._readers[seat].status

    def tags(self, seat: int) -> frozenset[str]:
        return frozenset(self._readers[seat].missed)

    def arriving(self, seat: int) -> bool:
        """Whether a tag has been read there only once."""
        return not self._readers[seat].seen.keys() <= self.tags(seat)

    def leaving(self, seat: int) -> bool:
        """Whether a tag that lay there has been missed, but not yet often enough to be gone."""
        return any(self._readers[seat].missed.values())

    def steady(self, seat: int) -> bool:
        """Whether the last scan was complete, and read exactly the tags that lie there."""
        reader = self._readers[seat]
        return reader.status is Status.COMPLETE and reader.seen.keys() == self.tags(seat)

    def stack(self, seat: int) -> Stack:
        return Stack(self.tags(seat), self.status(seat) is Status.COMPLETE, self.steady(seat))

    def doubled(self) -> dict[str, list[int]]:
        """The tags that lie at more than one seat, with those seats."""
        counts = Counter(tag for reader in self._readers.values() for tag in reader.missed)
        return {
            tag: [seat for seat, reader in self._readers.items() if tag in reader.missed]
            for tag, count in counts.items()
            if count > 1
        }
