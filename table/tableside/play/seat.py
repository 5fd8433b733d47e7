"""What is known about the cards at one seat. Every value here is immutable."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from tableside.rules.cards import Card, Read

LONG_AGO = -1e9


class Role(Enum):
    UP = auto()
    HOLE = auto()
    STRUCK = auto()  # the dealer says it is no card; remembered so that it is not read again


@dataclass(frozen=True, slots=True)
class Slot:
    """One card at a seat. A card that the dealer names (`fixed`) overrides the camera's (`seen`).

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
    """What the evidence says of a seat's cards. Each value is worded for the log."""

    EMPTY = "was not dealt in"
    HOLDING = "holds cards"
    LIFTED = "has picked its cards up"
    DOUBTFUL = "may have folded: its cards are turned down or out of sight"
    MUCKED = "has folded: its cards went to the middle"
    PASSED = "has folded: the dealer passed it by"


@dataclass(frozen=True, slots=True)
class Seat:
    """A seat's entry in the ledger; also that of the board, or of one Open-Face row.

    `since` is when it came to hold cards, or when it stopped.
    """

    slots: tuple[Slot, ...] = ()
    presence: Presence = Presence.EMPTY
    since: float = LONG_AGO
    face_down: bool = False
    showing: int = 0  # face-up cards in view
    had_backs: bool = False
    had_faces: bool = False
    dealt_at: tuple[float, ...] = ()  # when each face-down card was seen to come
    mucked_at: float | None = None  # when cards were seen to leave it for the middle
    out_of_sight_since: float | None = None  # its cards have been covered or missing since then
    dealer_says_live: bool | None = None
    all_in: bool = False
    marked_all_in: bool = False  # by the dealer, and not yet as an action

    def _reads(self, role: Role) -> tuple[Read, ...]:
        return tuple(slot.read for slot in self.slots if slot.role is role)

    @property
    def upcards(self) -> tuple[Read, ...]:
        return self._reads(Role.UP)

    @property
    def hole_cards(self) -> tuple[Read, ...]:
        return self._reads(Role.HOLE)

    def upcards_after(self, count: int) -> list[Slot]:
        return [slot for slot in self.slots if slot.role is Role.UP][count:]

    def keeping(self, upcards: int) -> "Seat":
        """The seat with this many of its upcards, from the first, marked as kept."""
        places = [place for place, slot in enumerate(self.slots) if slot.role is Role.UP][:upcards]
        slots = (replace(s, kept=True) if p in places else s for p, s in enumerate(self.slots))
        return replace(self, slots=tuple(slots))

    @property
    def gone(self) -> bool:
        return self.presence in (Presence.MUCKED, Presence.PASSED)

    @property
    def live(self) -> bool:
        if self.dealer_says_live is not None:
            return self.dealer_says_live
        return self.presence is not Presence.EMPTY and not self.gone

    @property
    def doubtful(self) -> bool:
        return self.presence is Presence.DOUBTFUL and self.dealer_says_live is None

    @property
    def folded(self) -> bool:
        return not self.live and (self.gone or self.dealer_says_live is False)

    def now(self, presence: Presence, t: float) -> "Seat":
        """A fold dates from when the cards left the seat, however much later it is confirmed."""
        holding = (Presence.HOLDING, Presence.LIFTED)
        same_side = (presence in holding) == (self.presence in holding)
        return replace(self, presence=presence, since=self.since if same_side else t)
