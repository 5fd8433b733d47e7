"""What the camera reports about one zone of the table. It is evidence, and draws no conclusion."""

from dataclasses import dataclass
from enum import StrEnum

from tableside.rules.cards import Read

BOARD_ZONE = "board"


class View(StrEnum):
    CLEAR = "clear"
    COVERED = "covered"  # something lies where cards were, so their absence means nothing
    STALE = "stale"  # the camera gives no picture


class Passage(StrEnum):
    """Which way face-down cards have just been seen to go."""

    DEALT = "dealt"  # from the middle of the table to the seat
    MUCKED = "mucked"  # from the seat to the middle
    LIFTED = "lifted"  # from the seat towards its player
    JOINED = "joined"  # dealt to a new seat; the seats from this number on have moved up by one


@dataclass(frozen=True, slots=True)
class Sighting:
    """A whole zone: a seat's number as text, a row such as `1.front`, or `board`.

    `reads` are the face-up cards in the order they came, with those now under a hand kept in.
    `dealt`, `turned` and `uncovered` are places in `reads`: of cards that were seen to come from
    the dealer, of cards that showed where face-down ones lay, and of cards that showed as a hand
    left, and so may have come long before.
    `second_row` are the places of board cards that lie above or below the row of the first card.
    `private` are faces that their player may only be looking at.
    """

    zone: str
    view: View = View.CLEAR
    face_down: bool = False
    reads: tuple[Read, ...] = ()
    turned: tuple[int, ...] = ()
    uncovered: tuple[int, ...] = ()
    passage: Passage | None = None
    private: tuple[Read, ...] = ()
    dealt: tuple[int, ...] = ()
    second_row: tuple[int, ...] = ()

    @property
    def holds_cards(self) -> bool:
        return self.face_down or bool(self.reads)
