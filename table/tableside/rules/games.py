"""Games and house rules, as data."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

SEATS = range(1, 9)  # S1
UPCARDS = 4
HOLE_CARDS = 3


class Ranking(StrEnum):
    """A way to rank hands. The value is its rule."""

    HIGH = "H1"
    LOW = "H2"
    EIGHT_OR_BETTER = "H3"


@dataclass(frozen=True, slots=True)
class Game:
    """`rankings` has one entry for each share of the pot; the first also sets the order of play."""

    title: str
    rankings: tuple[Ranking, ...]

    @property
    def plays_low(self) -> bool:
        return self.rankings[0] is Ranking.LOW


GAMES = {
    "stud": Game("Seven-card stud", (Ranking.HIGH,)),
    "stud8": Game("Stud eight-or-better", (Ranking.HIGH, Ranking.EIGHT_OR_BETTER)),
    "razz": Game("Razz", (Ranking.LOW,)),
}

TiedBoards = Literal["position", "suit"]
CommonCardOpener = Literal["best-board", "as-sixth"]


@dataclass(frozen=True, slots=True)
class House:
    """The rules on which card rooms differ."""

    tied_boards: TiedBoards  # S8
    common_card_opener: CommonCardOpener  # S11
    may_skip_last_burn: bool  # S11


HOUSES = {
    "roberts": House("position", "best-board", may_skip_last_burn=True),
    "tda": House("suit", "as-sixth", may_skip_last_burn=False),
}
