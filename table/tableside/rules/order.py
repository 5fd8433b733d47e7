"""Who brings in and who acts first in the stud games (S2, S5, S7-S9), even with cards in doubt."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from math import prod

from tableside.rules.cards import SUIT_NAMES, SUITS, Card, Read, sure_card
from tableside.rules.games import Game, House
from tableside.rules.ranks import Strength, board_strength, describe, in_ranking_order

Boards = Mapping[int, Sequence[Read]]

# Past two unread cards a board could be nearly anything, and trying each would be slow.
_MOST_BOARDS_TRIED = 52 * 52
_WEAKEST, _STRONGEST = (-100,), (100,)


class Kind(StrEnum):
    BRING_IN = "bring-in"
    FIRST_TO_ACT = "first-to-act"
    CHECK_SEAT = "check-seat"
    CHECK_DEAL = "check-deal"  # about no one seat

    @property
    def is_check(self) -> bool:
        return self in (Kind.CHECK_SEAT, Kind.CHECK_DEAL)


@dataclass(frozen=True, slots=True)
class Ruling:
    """`cites` are the seats whose cards `why` gives away."""

    kind: Kind
    seat: int
    rule: str
    headline: str
    why: str
    cites: frozenset[int] = frozenset()

    @property
    def reason(self) -> str:
        """The whole ruling in one sentence."""
        return f"{self.headline}: {self.why}"


def check_seat(seat: int, rule: str, why: str, cites: Collection[int] = ()) -> Ruling:
    return Ruling(Kind.CHECK_SEAT, seat, rule, f"Check seat {seat}", why, frozenset(cites))


def check_deal(rule: str, why: str) -> Ruling:
    return Ruling(Kind.CHECK_DEAL, 0, rule, "Check the deal", why)


def has_open_pair(boards: Iterable[Sequence[Read]]) -> bool:
    """S10: whether any board's first two cards pair. A card in doubt may make one."""
    ranks = ([{card.rank for card in read} for read in board[:2]] for board in boards)
    return any(len(two) == 2 and two[0] & two[1] for two in ranks)


def _top_card(game: Game, board: Sequence[Card]) -> Card:
    return max(board, key=lambda card: (card.low_rank if game.plays_low else card.rank, card.suit))


def _claim(game: Game, house: House, position: int, board: Sequence[Card]) -> Strength:
    """The greatest claim opens. Its last part breaks ties in rank."""
    suit = SUITS.index(_top_card(game, board).suit)
    if len(board) == 1:
        return (board[0].low_rank, suit) if game.plays_low else (-board[0].rank, -suit)
    # A common card can be everyone's top card, so position backs the suit up.
    tie_break = -position + (100 * suit if house.tied_boards == "suit" else 0)
    return (*board_strength(board, low=game.plays_low), tie_break)


def _claim_range(
    game: Game, house: House, position: int, board: Sequence[Read]
) -> tuple[Strength, Strength]:
    if prod(map(len, board)) > _MOST_BOARDS_TRIED:
        return _WEAKEST, _STRONGEST
    claims = [_claim(game, house, position, cards) for cards in product(*board)]
    return min(claims), max(claims)


def _without_seen_cards(boards: Boards) -> Boards:
    """A deck has each card once, so a doubtful card is none of the sure ones."""
    seen = {card for board in boards.values() for read in board if (card := sure_card(read))}
    return {seat: [read - seen or read for read in board] for seat, board in boards.items()}


def _explain(game: Game, house: House, boards: Boards, seat: int) -> tuple[str, str, set[int]]:
    """The rule and the words for why this seat's board is first, and the seats they cite."""
    sure = {
        other: [min(read) for read in board]
        for other, board in boards.items()
        if all(len(read) == 1 for read in board)
    }
    bring_in, low = len(boards[seat]) == 1, game.plays_low
    extreme = "highest" if low else "lowest"
    if seat not in sure:
        what = f"its card is the {extreme}" if bring_in else "its board is the best"
        return "S2" if bring_in else "S7", f"{what}, whatever its unclear card is", {seat}
    claims = {other: _claim(game, house, at, sure[other]) for at, other in enumerate(sure)}
    tied = [other for other in sure if other != seat and claims[other][:-1] == claims[seat][:-1]]
    top = _top_card(game, sure[seat])
    rival = max(tied, key=claims.__getitem__, default=seat)
    rival_top = _top_card(game, sure[rival])
    ours, theirs = SUIT_NAMES[top.suit], SUIT_NAMES[rival_top.suit]
    if bring_in:
        by_suit = f", and {ours} {'outrank' if low else 'rank below'} {theirs}" if tied else ""
        return "S2", f"{top.label} is the {extreme} card{by_suit}", {seat, rival}
    cards = " ".join(card.label for card in in_ranking_order(sure[seat], ace_low=low))
    strength = board_strength(sure[seat], low=low)
    shown = cards if low and not strength[0] else f"{cards} ({describe(strength, low=low)})"
    if not tied:
        return "S7", f"{shown} is the {'lowest' if low else 'highest'} board", {seat}
    if house.tied_boards == "suit" and top != rival_top:
        decider = f"{top.label} outranks {rival_top.label} by suit"
    else:
        decider = f"seat {seat} is nearer the dealer's left"
    return "S8", f"{shown} ties with seat {rival}, and {decider}", {seat, rival}


def _contenders(game: Game, house: House, boards: Boards) -> list[int]:
    """The seats that may have the first claim, the one surest to have it first."""
    ranges = {seat: _claim_range(game, house, at, boards[seat]) for at, seat in enumerate(boards)}
    surest, *others = sorted(ranges, key=lambda seat: ranges[seat][0], reverse=True)
    return [surest, *sorted(seat for seat in others if ranges[seat][1] >= ranges[surest][0])]


def _pass_left(seat: int, all_in: Collection[int], can_act: Collection[int]) -> int:
    return min(can_act, key=lambda other: (other < seat, other)) if seat in all_in else seat


def possible_openers(
    game: Game, house: House, boards: Boards, all_in: Collection[int]
) -> list[int]:
    """Every seat that could be first, whatever the doubtful cards are."""
    contenders = _contenders(game, house, _without_seen_cards(boards))
    return sorted({_pass_left(seat, all_in, set(boards) - set(all_in)) for seat in contenders})


def first_to_act(
    game: Game,
    house: House,
    boards: Boards,
    all_in: Collection[int] = (),
    folded_since: Collection[int] = (),
) -> Ruling | None:
    """Rule on boards of equal length, given from the dealer's left. One card each is the bring-in.

    The ruling is "check seat" if a doubtful card could change it, and None if fewer than two
    players can still bet. Seats that are all-in, or have folded since the street was dealt, keep
    their boards in the comparison, but the action is never passed to them.
    """
    with_chips = set(boards) - set(all_in)
    can_act = with_chips - set(folded_since)
    if len(with_chips) < 2 or not can_act:
        return None
    boards = _without_seen_cards(boards)
    bring_in = all(len(board) == 1 for board in boards.values())
    contenders = _contenders(game, house, boards)
    opener, *rivals = {_pass_left(seat, all_in, can_act) for seat in contenders}
    if rivals:
        unclear = [seat for seat in contenders if any(len(read) > 1 for read in boards[seat])]
        question = "brings in" if bring_in else "acts first"
        why = f"a card there is unclear, and it could change who {question}"
        return check_seat(min(unclear or contenders), "S2" if bring_in else "S7", why)
    kind = Kind.BRING_IN if bring_in else Kind.FIRST_TO_ACT
    headline = f"Seat {opener} {'brings in' if bring_in else 'acts first'}"
    if contenders == [opener]:
        rule, why, cites = _explain(game, house, boards, opener)
        return Ruling(kind, opener, rule, headline, why, frozenset(cites))
    holder = next(seat for seat in contenders if seat != opener)
    has = "has" if len(contenders) == 1 else "may have"
    if bring_in:
        why = (
            f"seat {holder} {has} the bring-in card but is all-in, "
            "so the next player may fold, post the bring-in or complete"
        )
        return Ruling(kind, opener, "S5", f"Seat {opener} acts first", why)
    why = f"seat {holder} {has} the best board but is all-in, so the next player with chips opens"
    return Ruling(kind, opener, "S9", headline, why)
