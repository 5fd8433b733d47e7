"""The drop: the rake and the jackpot that the house takes from a hand (P10)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tableside.rules.pots import Pot

HUNDRED_PERCENT = 100 * 100


class Drop(NamedTuple):
    rake: int = 0
    jackpot: int = 0

    @property
    def total(self) -> int:
        return self.rake + self.jackpot


@dataclass(frozen=True, slots=True)
class Rake:
    """A house's terms. `percent` is in hundredths, so 10% is 1000."""

    percent: int
    step: int
    cap: int | None = None
    no_flop_no_drop: bool = True
    jackpot: int = 0
    jackpot_from: int = 0

    def drop_from(self, pot: int, *, saw_flop: bool) -> Drop:
        """`pot` is the sum of all the pots, without any uncalled bet."""
        if self.no_flop_no_drop and not saw_flop:
            return Drop()
        rake = pot * self.percent // (HUNDRED_PERCENT * self.step) * self.step
        rake = rake if self.cap is None else min(rake, self.cap)
        return Drop(rake, min(self.jackpot, pot - rake) if pot >= self.jackpot_from else 0)


def after_drop(pots: Sequence[Pot], drop: int) -> list[Pot]:
    """The drop comes out of the main pot, and what that cannot cover out of the next."""
    left = []
    for pot in pots:
        taken = min(drop, pot.amount)
        left.append(replace(pot, amount=pot.amount - taken))
        drop -= taken
    return left
