"""What the camera reports about one zone of the table."""

from dataclasses import dataclass
from enum import StrEnum

from tableside.rules.cards import Read

BOARD_ZONE = "board"


class View(StrEnum):
    CLEAR = "clear"
    COVERED = "covered"  # something may hide cards, so a card's absence means nothing
    STALE = "stale"  # the camera gives no picture


@dataclass(frozen=True, slots=True)
class Sighting:
    """A whole zone: a seat's number as text, or `board`.

    `reads` are the face-up cards in the order they came, with those now under a hand kept in.
    `turned` gives the places in `reads` of cards that took the place of a face-down one.
    """

    zone: str
    view: View = View.CLEAR
    face_down: bool = False
    reads: tuple[Read, ...] = ()
    turned: tuple[int, ...] = ()

    @property
    def holds_cards(self) -> bool:
        return self.face_down or bool(self.reads)
