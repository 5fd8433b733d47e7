"""What is known about the hand being dealt. Every value here is immutable."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from tableside.play.settings import Settings
from tableside.rules.cards import Card, Read
from tableside.rules.games import SEATS, UPCARDS
from tableside.rules.order import Ruling
from tableside.rules.showdown import Standing
from tableside.rules.sightings import Sighting, View

LONG_AGO = -1e9


class Role(Enum):
    UP = auto()
    HOLE = auto()
    STRUCK = auto()  # the dealer says it is no card; remembered so that it is not read again


@dataclass(frozen=True, slots=True)
class Slot:
    """One card at a seat. The dealer's `fixed` lies over the camera's `seen`.

    A slot is `kept` once it is part of a street or a person has touched it. Until then it lasts
    only while the camera sees it, so a card shown by mistake leaves no trace.
    """

    seen: Read = frozenset()
    fixed: Card | None = None
    role: Role = Role.UP
    kept: bool = False

    @property
    def read(self) -> Read:
        return frozenset({self.fixed}) if self.fixed else self.seen


class Presence(Enum):
    EMPTY = auto()  # not dealt in
    HOLDING = auto()
    TURNED_DOWN = auto()  # cards but no board: a fold once the next street passes it by
    GONE = auto()


@dataclass(frozen=True, slots=True)
class Seat:
    slots: tuple[Slot, ...] = ()
    presence: Presence = Presence.EMPTY
    since: float = LONG_AGO
    face_down: bool = False
    had_backs: bool = False
    had_upcard: bool = False
    dealer_says_live: bool | None = None
    all_in: bool = False

    def _reads(self, role: Role) -> tuple[Read, ...]:
        return tuple(slot.read for slot in self.slots if slot.role is role)

    @property
    def upcards(self) -> tuple[Read, ...]:
        return self._reads(Role.UP)

    @property
    def hole_cards(self) -> tuple[Read, ...]:
        return self._reads(Role.HOLE)

    @property
    def live(self) -> bool:
        if self.dealer_says_live is not None:
            return self.dealer_says_live
        return self.presence in (Presence.HOLDING, Presence.TURNED_DOWN)

    @property
    def turned_down(self) -> bool:
        return self.presence is Presence.TURNED_DOWN and self.dealer_says_live is None

    @property
    def folded(self) -> bool:
        return not self.live and (self.had_upcard or self.dealer_says_live is False)


@dataclass(frozen=True, slots=True)
class Street:
    """A street once dealt. It has no ruling if no one can bet, or it was seen too late."""

    number: int
    seats: tuple[int, ...]
    dealt_at: float = LONG_AGO
    ruling: Ruling | None = None
    missed: bool = False

    @property
    def upcards(self) -> int:
        return min(self.number - 2, UPCARDS)


@dataclass(frozen=True, slots=True)
class Result:
    headline: str
    why: str
    rule: str
    winners: tuple[int, ...]
    standings: tuple[Standing, ...] = ()


@dataclass(frozen=True, slots=True)
class Deal:
    """How the dealing of the next street has gone so far."""

    last_card_at: float = LONG_AGO
    # Seats seen empty after the first upcard. Hole cards come first, so these are not dealt in.
    seen_empty: frozenset[int] = frozenset()
    all_dealt: bool = False
    stalled_at: float | None = None
    skipped_a_seat: bool = False
    betting_began: bool = False


@dataclass(frozen=True, slots=True)
class Hand:
    settings: Settings
    number: int = 1
    sightings: Mapping[str, Sighting] = field(default_factory=dict)
    # Zones that still show the last hand's cards, after the dealer moved on.
    leftovers: frozenset[str] = frozenset()
    last_players: frozenset[int] = frozenset()
    seats: Mapping[int, Seat] = field(default_factory=lambda: dict.fromkeys(SEATS, Seat()))
    common: Slot | None = None
    streets: tuple[Street, ...] = ()
    deal: Deal = Deal()
    interrupted: bool = False  # the camera has been out since the last street
    check: Ruling | None = None
    result: Result | None = None
    wake_at: float | None = None

    @property
    def street(self) -> Street | None:
        return self.streets[-1] if self.streets else None

    @property
    def upcards_dealt(self) -> int:
        return self.street.upcards if self.street else 0

    @property
    def live_seats(self) -> dict[int, Seat]:
        return {number: seat for number, seat in self.seats.items() if seat.live}

    @property
    def boards_in_play(self) -> dict[int, Seat]:
        return {number: seat for number, seat in self.live_seats.items() if not seat.turned_down}

    @property
    def blind(self) -> bool:
        """Whether cards have to be tapped in."""
        return all(sighting.view is View.STALE for sighting in self.sightings.values())

    @property
    def turn(self) -> str:
        return f"{self.number}.{self.street.number if self.street else 0}"

    def with_seat(self, number: int, seat: Seat) -> "Hand":
        return replace(self, seats={**self.seats, number: seat})


class Timer:
    """Answers whether waits have run out, and notes when the first unfinished one will."""

    def __init__(self, now: float) -> None:
        self.now = now
        self.wake_at: float | None = None

    def elapsed(self, since: float, seconds: float) -> bool:
        deadline = since + seconds
        if deadline > self.now and (self.wake_at is None or deadline < self.wake_at):
            self.wake_at = deadline
        return deadline <= self.now
