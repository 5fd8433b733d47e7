"""The tagged button: it places the first hand's blinds, and is checked in every later hand."""

from tableside.common.types import Json
from tableside.play.events import Reported
from tableside.play.hand import Hand


class ButtonWatch:
    def __init__(self) -> None:
        self._hand: int | None = None
        self._placed_at: int | None = None
        self._was_right = self._reported = False
        self._lies_at: int | None = None
        self.belongs_at: int | None = None  # set only while the button lies elsewhere

    @property
    def warning(self) -> str | None:
        if self.belongs_at is None:
            return None
        return f"The button is at seat {self._lies_at}. It belongs at seat {self.belongs_at} (D3)."

    def follow(self, hand: Hand, seat: int | None) -> Json | Reported | None:
        """`seat` is where the button lies, if that is known. Gives what the table should hear."""
        if hand.number != self._hand:
            self._hand, self._placed_at = hand.number, None
            self._was_right = self._reported = False
        self._lies_at, self.belongs_at = seat, None
        has_button = not hand.game.family.has_bring_in or hand.settings.rotating_deal
        if seat is None or not has_button or hand.result:
            return None
        lineup = hand.lineup
        free = lineup.last is None and lineup.button in (None, self._placed_at)
        # Once for each move of the tag, so that Undo can take it back.
        if free and not hand.under_way and seat != self._placed_at:
            self._placed_at = seat
            return {"type": "seat", "do": "button", "seat": seat}
        # While a camera watches the deal, who is in the hand is not settled.
        if hand.seating is None or not (lineup.ready or hand.streets):
            return None
        right = hand.seating.positions.button
        # A dealer may move the button on before the hand has quite ended.
        self._was_right = seat == right or (self._was_right and hand.under_way)
        if self._was_right:
            return None
        self.belongs_at = right
        if self._reported or not hand.under_way:
            return None
        self._reported = True
        return Reported(kind="misplaced-button", text=self.warning or "", source="panel")
