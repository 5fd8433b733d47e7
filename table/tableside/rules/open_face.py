"""Open-Face Chinese and Pineapple: fouls, royalties, points and Fantasyland (O1-O6)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from tableside.rules.cards import ACE, Card
from tableside.rules.games import Game, House
from tableside.rules.ranks import Category, Strength, board_strength, high_strength

ROWS = {"front": 3, "middle": 5, "back": 5}
FIRST_SET, FULL_SET = 5, 13
_QUEEN, _SCOOP, _FOUL = 12, 3, 6
_BACK_ROYALTIES = {
    Category.STRAIGHT: 2,
    Category.FLUSH: 4,
    Category.FULL_HOUSE: 6,
    Category.QUADS: 10,
    Category.STRAIGHT_FLUSH: 15,
}
_ROYAL = 25


@dataclass(frozen=True, slots=True)
class Setting:
    """A player's three finished rows."""

    front: Strength
    middle: Strength
    back: Strength

    @classmethod
    def of(cls, rows: Mapping[str, Sequence[Card]]) -> "Setting":
        front = board_strength(rows["front"], low=False)
        return cls(front, high_strength(rows["middle"]), high_strength(rows["back"]))

    @property
    def fouled(self) -> bool:
        return not self.front <= self.middle <= self.back

    @property
    def royalties(self) -> int:
        if self.fouled:
            return 0
        category, rank = self.front[:2]
        front = {Category.PAIR: max(0, rank - 5), Category.TRIPS: rank + 8}.get(
            Category(category), 0
        )
        middle = 2 if self.middle[0] == Category.TRIPS else 2 * _five_card_royalty(self.middle)
        return front + middle + _five_card_royalty(self.back)


def _five_card_royalty(row: Strength) -> int:
    if row == (Category.STRAIGHT_FLUSH, ACE):
        return _ROYAL
    return _BACK_ROYALTIES.get(Category(row[0]), 0)


def points(one: Setting, other: Setting) -> int:
    """What `other` pays `one`; negative if it is the other way round."""
    if one.fouled or other.fouled:
        rows = _FOUL * (other.fouled - one.fouled)
    else:
        pairs = ((one.front, other.front), (one.middle, other.middle), (one.back, other.back))
        rows = sum((ours > theirs) - (ours < theirs) for ours, theirs in pairs)
        rows += _SCOOP * ((rows == len(ROWS)) - (rows == -len(ROWS)))
    return rows + one.royalties - other.royalties


def debts(settings: Mapping[int, Setting]) -> list[tuple[int, int, int]]:
    """(Payer, payee, points) for each pair of players who are not level."""
    owed = [(b, a, points(settings[a], settings[b])) for a, b in combinations(sorted(settings), 2)]
    return [(b, a, due) if due > 0 else (a, b, -due) for b, a, due in owed if due]


def payments(
    owed: Sequence[tuple[int, int, int]], point: int, stacks: Mapping[int, int | None]
) -> list[int]:
    """The chips that pay each debt. No one loses more than their stack (B6).

    A player who cannot pay everyone pays their debts in the order given.
    """
    paid = [due * point for _, _, due in owed]

    def shortfall(seat: int) -> int:
        net = net_by_seat(owed, paid).get(seat, 0)
        return 0 if (stack := stacks[seat]) is None else max(0, -stack - net)

    while short := next(filter(shortfall, stacks), None):
        last = max(n for n, (payer, _, _) in enumerate(owed) if payer == short and paid[n])
        paid[last] -= min(paid[last], shortfall(short))
    return paid


def net_by_seat(owed: Sequence[tuple[int, int, int]], paid: Sequence[int]) -> dict[int, int]:
    """What each player gains or loses, if these amounts are paid for these debts."""
    net: dict[int, int] = {}
    for (payer, payee, _), amount in zip(owed, paid, strict=True):
        net |= {payer: net.get(payer, 0) - amount, payee: net.get(payee, 0) + amount}
    return net


def fantasyland_cards(game: Game, house: House, setting: Setting, *, staying: bool) -> int:
    """How many cards this player is dealt at once next hand, or 0 if not in Fantasyland."""
    trips = setting.front[0] == Category.TRIPS
    if staying:
        earned = (
            trips or setting.middle[0] >= Category.FULL_HOUSE or setting.back[0] >= Category.QUADS
        )
    else:
        earned = setting.front >= (Category.PAIR, _QUEEN)
    if setting.fouled or not earned:
        return 0
    if game.sets_a_turn == 1:
        return FULL_SET
    if staying or not house.progressive_fantasyland:
        return 14
    return 17 if trips else 14 + setting.front[1] - _QUEEN


def next_to_set(game: Game, counts: Mapping[int, int]) -> int | None:
    """Whose turn it is, from the cards that each has set, given from the button's left."""

    def turns_taken(seat: int) -> int:
        return max(0, (counts[seat] - FIRST_SET) // game.sets_a_turn + 1)

    return min((seat for seat in counts if counts[seat] < FULL_SET), key=turns_taken, default=None)


def most_players(game: Game) -> int:
    return 4 if game.sets_a_turn == 1 else 3
