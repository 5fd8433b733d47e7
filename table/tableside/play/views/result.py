"""A hand's result as the dealer's screen shows it: who takes each pot, and with which cards."""

from collections.abc import Collection, Iterator

from tableside.common.types import Json
from tableside.play.betting.awards import pot_name
from tableside.play.hand import Hand, Result
from tableside.play.views.outputs import result_json
from tableside.rules.cards import Card
from tableside.rules.money import show_money

Shares = dict[int, int]  # what each seat takes from one pot


def _paid_pots(hand: Hand) -> list[Shares]:
    """The main pot first."""
    record = hand.record
    if not (record and record.payouts):
        return []
    return [{record.seats[place]: chips for place, chips in pot.items()} for pot in record.payouts]


def _seats_in_words(seats: Collection[int]) -> str:
    *others, last = map(str, sorted(seats))
    return f"seats {', '.join(others)} and {last}" if others else f"seat {last}"


def _with_side_pots(result: Result, pots: list[Shares]) -> Json:
    """The words for a hand whose side pots go to seats that have no share of the main pot."""
    main, *sides = pots
    others = {seat for pot in sides for seat in pot}
    if others <= main.keys() or not main:  # the drop may have taken all of a small main pot
        return {}
    wins = "share" if len(main) > 1 else "wins"
    side_pots = f"{_seats_in_words(others)} the side pot{'s' * (len(sides) > 1)}"
    return {
        "headline": f"{_seats_in_words(main)} {wins} the main pot, {side_pots}".capitalize(),
        "winners": sorted({*main, *others}),
        "why": f"{result.why}. Pay the last side pot first",
    }


def _winning_hands(result: Result, seats: Collection[int]) -> Iterator[tuple[int, set[Card]]]:
    """For each share of a pot that these seats take, its winners and the cards that they play."""
    for standing in result.standings:
        ranked = [(seat, best) for seat, best in standing.hands if seat in seats]
        for seat, best in ranked:
            if best.strength == ranked[0][1].strength:
                yield seat, set(best.cards)


def result_view(hand: Hand, result: Result) -> Json:
    """`plays` has each winner's best cards, and `board_plays` those that win the main pot."""
    pots = _paid_pots(hand)
    takers = [tuple(pot) for pot in pots] or [result.winners]
    winning = [list(_winning_hands(result, seats)) for seats in takers]
    plays: dict[int, set[Card]] = {}
    for seat, cards in (each for pot in winning for each in pot):
        plays[seat] = plays.get(seat, set()) | cards
    paid = sorted({seat for pot in pots for seat in pot})
    view = result_json(hand, result) | {
        "pots": [
            {
                "name": pot_name(number),
                "amount": show_money(sum(pot.values())),
                "shares": [{"seat": seat, "amount": show_money(pot[seat])} for seat in sorted(pot)],
            }
            for number, pot in enumerate(pots)
            if pot
        ],
        "won": {str(seat): show_money(sum(pot.get(seat, 0) for pot in pots)) for seat in paid},
        "plays": {str(seat): sorted(map(str, cards)) for seat, cards in plays.items()},
        "board_plays": sorted({str(card) for _, cards in winning[0] for card in cards}),
    }
    return view | (_with_side_pots(result, pots) if pots else {})
