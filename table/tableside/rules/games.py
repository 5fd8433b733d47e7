"""Games and house rules, as data."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate
from typing import Literal

from tableside.rules.structures import Structure

SEATS = range(1, 11)
MOST_STUD_PLAYERS = 8  # S1
UPCARDS = 4


class Ranking(StrEnum):
    """A way to rank hands. The value is its rule."""

    HIGH = "H1"
    LOW = "H2"
    EIGHT_OR_BETTER = "H3"
    DEUCE_TO_SEVEN = "H4"
    BADUGI = "H5"


@dataclass(frozen=True, slots=True)
class Round:
    """What is dealt, to each player or the board, before one round of betting."""

    name: str
    cards: int = 0
    board: int = 0
    draw: bool = False
    big_bet: bool = False


@dataclass(frozen=True, slots=True)
class Family:
    """Games that are dealt alike. Each family has a follower in `play.dealing`."""

    name: str
    has_blinds: bool = False
    has_bring_in: bool = False  # antes and a bring-in start the betting, and there is no button
    has_upcards: bool = False  # seats show cards, which decide who opens and who gets an odd chip
    has_draws: bool = False
    has_rows: bool = False  # cards are set in rows and scored in points, with no betting
    first_street: int = 1  # the number by which its first round is known
    structures: tuple[Structure, ...] = tuple(Structure)


STUD = Family(
    "stud",
    has_bring_in=True,
    has_upcards=True,
    first_street=3,
    structures=(Structure.LIMIT, Structure.SPREAD_LIMIT),
)
FLOP = Family("flop", has_blinds=True)
DRAW = Family("draw", has_blinds=True, has_draws=True)
OPEN_FACE = Family("open-face", has_rows=True)


@dataclass(frozen=True, slots=True)
class Game:
    """`rankings` has one entry for each share of the pot; the first also sets stud's order."""

    title: str
    family: Family
    rankings: tuple[Ranking, ...]
    rounds: tuple[Round, ...]
    plays_exactly_two: bool = False  # H6
    sets_a_turn: int = 0  # Open-Face: the cards placed in each turn after the first five

    @property
    def is_open_face(self) -> bool:
        return self.family is OPEN_FACE

    @property
    def board_cards(self) -> int:
        return sum(each.board for each in self.rounds)

    @property
    def board_sizes(self) -> list[int]:
        """How many cards the board has in each round."""
        return list(accumulate(each.board for each in self.rounds))

    @property
    def hand_cards(self) -> int:
        return sum(each.cards for each in self.rounds)

    @property
    def plays_low(self) -> bool:
        return self.rankings[0] is Ranking.LOW

    @property
    def is_stud(self) -> bool:
        return self.family is STUD

    def shows_no_card(self, round_: int) -> bool:
        """Whether nothing is turned up for this later round: a draw, or stud's seventh street."""
        last = round_ + 1 == len(self.rounds)
        return self.rounds[round_].draw or (self.family.has_upcards and last)

    def open_pair_counts(self, dealt: Round) -> bool:
        """S10: an open pair allows a big bet only on fourth street, in stud high."""
        return self.is_stud and self.rankings == (Ranking.HIGH,) and dealt is self.rounds[1]


_STUD = (
    Round("third street", cards=3),
    Round("fourth street", cards=1),
    *(Round(f"{name} street", cards=1, big_bet=True) for name in ("fifth", "sixth", "seventh")),
)
_FLOP = (
    Round("the flop", board=3),
    Round("the turn", board=1, big_bet=True),
    Round("the river", board=1, big_bet=True),
)
_THREE_DRAWS = (
    Round("the first draw", draw=True),
    Round("the second draw", draw=True, big_bet=True),
    Round("the third draw", draw=True, big_bet=True),
)
_ONE_DRAW = (Round("the draw", draw=True, big_bet=True),)
_HIGH, _HIGH_LOW = (Ranking.HIGH,), (Ranking.HIGH, Ranking.EIGHT_OR_BETTER)
_DEUCE = (Ranking.DEUCE_TO_SEVEN,)


def _deal(cards: int, then: tuple[Round, ...]) -> tuple[Round, ...]:
    return (Round("the deal", cards=cards), *then)


GAMES = {
    "stud": Game("Seven-card stud", STUD, _HIGH, _STUD),
    "stud8": Game("Stud eight-or-better", STUD, _HIGH_LOW, _STUD),
    "razz": Game("Razz", STUD, (Ranking.LOW,), _STUD),
    "holdem": Game("Hold'em", FLOP, _HIGH, _deal(2, _FLOP)),
    "omaha": Game("Omaha", FLOP, _HIGH, _deal(4, _FLOP), plays_exactly_two=True),
    "omaha8": Game(
        "Omaha eight-or-better", FLOP, _HIGH_LOW, _deal(4, _FLOP), plays_exactly_two=True
    ),
    "omaha5": Game("Five-card Omaha", FLOP, _HIGH, _deal(5, _FLOP), plays_exactly_two=True),
    "big-o": Game("Big O", FLOP, _HIGH_LOW, _deal(5, _FLOP), plays_exactly_two=True),
    "27-triple-draw": Game("2-7 triple draw", DRAW, _DEUCE, _deal(5, _THREE_DRAWS)),
    "27-single-draw": Game("2-7 single draw", DRAW, _DEUCE, _deal(5, _ONE_DRAW)),
    "badugi": Game("Badugi", DRAW, (Ranking.BADUGI,), _deal(4, _THREE_DRAWS)),
    "ofc": Game("Open-Face Chinese", OPEN_FACE, _HIGH, _deal(5, ()), sets_a_turn=1),
    "pineapple": Game("Pineapple Open-Face", OPEN_FACE, _HIGH, _deal(5, ()), sets_a_turn=2),
}
_HORSE = ("holdem", "omaha8", "razz", "stud", "stud8")
ROTATIONS = {  # X1
    "horse": tuple(f"limit {name}" for name in _HORSE),
    "8-game": (
        *(f"limit {name}" for name in ("27-triple-draw", *_HORSE)),
        *("no-limit holdem", "pot-limit omaha"),
    ),
}
STUD_GAMES = tuple(name for name, game in GAMES.items() if game.is_stud)


def clockwise_from(seat: int, seats: Iterable[int]) -> list[int]:
    """The seats in order, starting on the left of `seat` and ending with it."""
    return sorted(seats, key=lambda other: (other <= seat, other))


@dataclass(frozen=True, slots=True)
class House:
    """The rules on which card rooms differ. Each field is also a setting under [rules]."""

    tied_boards: Literal["position", "suit"]  # S8
    common_card_opener: Literal["best-board", "as-sixth"]  # S11
    may_skip_last_burn: bool  # S11
    open_pair_big_bet: bool  # S10
    raises: int  # B3
    raises_in_two_round_games: int  # B3
    uncapped: Literal["heads-up", "last-two"]  # B4
    odd_chip_by: Literal["all-seven", "five-played"]  # P2
    tournament: bool  # A7, A9, A10, M1, N6, P5, P6, P7, P10, P11, S12, S13, D5, D14, D15
    bare_raise: Literal["several-motions", "one-motion"]  # A6
    clock_seconds: int  # A13
    straddle: Literal["never", "not-in-limit", "always"]  # D8
    button: Literal["dead", "moving"] = "dead"  # D3
    small_blind_counts_as_big: bool = False  # N5
    kill: Literal["none", "half", "full"] = "none"  # D10
    progressive_fantasyland: bool = False  # O6


HOUSES = {
    "roberts": House(
        tied_boards="position",
        common_card_opener="best-board",
        may_skip_last_burn=True,
        open_pair_big_bet=True,
        raises=3,
        raises_in_two_round_games=4,
        uncapped="heads-up",
        odd_chip_by="all-seven",
        tournament=False,
        bare_raise="several-motions",
        clock_seconds=60,
        straddle="not-in-limit",
    ),
    "tda": House(
        tied_boards="suit",
        common_card_opener="as-sixth",
        may_skip_last_burn=False,
        open_pair_big_bet=False,
        raises=4,
        raises_in_two_round_games=4,
        uncapped="last-two",
        odd_chip_by="five-played",
        tournament=True,
        bare_raise="one-motion",
        clock_seconds=30,
        straddle="never",
    ),
}
