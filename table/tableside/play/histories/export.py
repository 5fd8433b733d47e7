"""A tracked hand as PHH. Amounts stay text until they are written, so that none becomes a float."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from tableside.play.dealing.showdown import tabled_hands
from tableside.play.hand import Hand, Tracking
from tableside.play.histories.phh import VARIANTS
from tableside.rules.betting import Structure
from tableside.rules.cards import Read, read_name
from tableside.rules.money import as_decimal

_VERBS = {"fold": "f", "check": "cc", "call": "cc", "bring-in": "pb"}
_TEXT_FIELDS = ("variant", "actions", "table", "_game")


def _money(hundredths: int | None) -> str:
    return "inf" if hundredths is None else str(as_decimal(hundredths))


def _names(reads: Sequence[Read]) -> str:
    return "".join(map(read_name, reads))


def _variant_code(hand: Hand) -> str:
    """PHH has no code for some structures; then the loosest that it has for the game."""
    codes = {kind: code for code, (name, kind) in VARIANTS.items() if name == hand.variant.name}
    return codes.get(hand.variant.structure) or codes.get(Structure.NO_LIMIT) or codes.popitem()[1]


def _deal(hand: Hand, tracking: Tracking, number: int, live: list[int]) -> Iterator[str]:
    """Hole cards go down unknown, as the table saw them; a showdown reveals them."""
    dealt, board = hand.game.rounds[number], hand.board.upcards
    earlier = sum(each.board for each in hand.game.rounds[:number])
    if dealt.board or (hand.game.is_stud and board and number + 1 == len(hand.game.rounds)):
        count = dealt.board or 1
        yield f"d db {_names(board[earlier : earlier + count]).ljust(2 * count, '?')}"
    elif dealt.draw:
        draws = [move for move in tracking.moves if move.round == number and move.verb == "draw"]
        yield from (f"p{move.place + 1} sd {'??' * move.total}".strip() for move in draws)
        yield from (f"d dh p{m.place + 1} {'??' * m.total}" for m in draws if m.total)
    else:
        for place in live:
            upcard = _names(hand.seats[tracking.seats[place]].upcards[number : number + 1])
            yield f"d dh p{place + 1} {upcard.rjust(2 * dealt.cards, '?')}"


def _showdown(hand: Hand, tracking: Tracking, live: list[int]) -> Iterator[str]:
    tabled, seats = tabled_hands(hand), tracking.seats
    for place in sorted(live, key=lambda p: (seats[p] not in tabled, hand.seats[seats[p]].since)):
        seat = hand.seats[seats[place]]
        if seats[place] in tabled:
            cards = seat.hole_cards[:2] + seat.upcards + seat.hole_cards[2:]
            yield f"p{place + 1} sm {_names(cards)}"
        elif not seat.live:
            yield f"p{place + 1} sm"


def _actions(hand: Hand, tracking: Tracking) -> Iterator[str]:
    live = list(range(len(tracking.seats)))
    for number in range(len(hand.game.rounds)):
        yield from _deal(hand, tracking, number, live)
        for move in tracking.moves:
            if move.round == number and move.verb != "draw":
                yield f"p{move.place + 1} {_VERBS.get(move.verb) or f'cbr {_money(move.total)}'}"
                live = [place for place in live if move.verb != "fold" or place != move.place]
        if len(live) == 1:
            return
    yield from _showdown(hand, tracking, live)


def hand_history(hand: Hand) -> dict[str, Any] | None:
    tracking = hand.tracking
    if tracking is None or tracking.payouts is None:
        return None
    stakes, code = tracking.wagers.stakes, _variant_code(hand)
    posts = tracking.posts[:: -1 if len(tracking.posts) == 2 else 1]
    fields: dict[str, Any] = {"variant": code, "ante_trimming_status": hand.game.is_stud}
    fields["antes"] = [_money(post.ante) for post in posts]
    if hand.game.is_stud:
        fields["bring_in"] = _money(stakes.bring_in)
    else:
        fields["blinds_or_straddles"] = [_money(-p.blind if p.in_turn else p.blind) for p in posts]
    if VARIANTS[code][1] is Structure.LIMIT:
        fields |= {"small_bet": _money(stakes.small_bet), "big_bet": _money(stakes.big_bet)}
    else:
        fields["min_bet"] = _money(stakes.small_bet)
    fields["starting_stacks"] = list(map(_money, tracking.stacks))
    fields["actions"] = list(_actions(hand, tracking))
    fields |= {"hand": hand.number, "seats": list(tracking.seats), "table": hand.settings.name}
    if None not in tracking.stacks:
        finishing = tracking.wagers.finishing_stacks(tracking.payouts)
        fields["finishing_stacks"] = list(map(_money, finishing))
    return fields | {"_game": str(hand.variant)}


def as_toml(fields: dict[str, Any]) -> str:
    def written(name: str, value: object) -> str:
        text = json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
        return text if name in _TEXT_FIELDS else text.replace('"', "")

    return "".join(f"{name} = {written(name, value)}\n" for name, value in fields.items())
