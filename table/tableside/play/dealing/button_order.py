"""Who opens each round of a game with a button, and who has the button."""

from dataclasses import replace

from tableside.play.cash_game.straddles import straddles
from tableside.play.dealing import waits
from tableside.play.dealing.showdown import BUTTON_DRAW
from tableside.play.dealing.waits import Timer
from tableside.play.hand import Hand, Result, Street
from tableside.play.lineup import Seating
from tableside.rules.button import draw_for_button
from tableside.rules.cards import sure_card
from tableside.rules.games import clockwise_from
from tableside.rules.order import Kind, Ruling, check_seat


def opener(hand: Hand, seating: Seating, number: int, seats: tuple[int, ...]) -> Ruling | None:
    positions, heads_up = seating.positions, len(seating.players) == 2
    with_chips = [seat for seat in seats if not hand.seats[seat].all_in]
    no_betting = hand.run_twice_after is not None or (number == 1 and hand.lineup.bomb_pot)
    if len(with_chips) < 2 or no_betting:
        return None
    if number > 1:
        after, rule = (
            positions.button,
            "X3" if hand.game.family.has_draws else "D4" if heads_up else "D1",
        )
        name = hand.game.rounds[number - 1].name
        why = f"after {name}, the first seat in play left of the button at seat {after} opens"
    elif straddlers := list(straddles(hand, seating)):
        after = straddlers[-1]
        rule = "D8" if straddlers == clockwise_from(positions.big_seat, seats)[:1] else "D13"
        why = f"it is left of the {'last ' * (len(straddlers) > 1)}straddle at seat {after}"
    elif heads_up:
        after, rule = positions.big_seat, "D4"
        why = "heads-up, the button posts the small blind and opens the first round"
    else:
        after, rule = positions.big_seat, "D1"
        why = f"it is left of the big blind at seat {after}, with the button at {positions.button}"
    seat = clockwise_from(after, set(with_chips) - seating.absent or with_chips)[0]
    if number > 1 and hand.seats[seat].doubtful:
        why = "it is first unless it has folded, and its cards are not in sight. Mark it if it has"
        return check_seat(seat, rule, why)
    return Ruling(Kind.FIRST_TO_ACT, seat, rule, f"Seat {seat} acts first", why)


def record_next_street(hand: Hand, now: float) -> Hand:
    assert hand.seating
    number = len(hand.streets) + 1
    seats = tuple(seat for seat in hand.seating.players if number == 1 or hand.seats[seat].live)
    street = Street(number, seats, now, opener(hand, hand.seating, number, seats))
    deal = replace(hand.deal, all_dealt=False)
    return replace(hand, streets=(*hand.streets, street), deal=deal, interrupted=False)


def button_by_deal(hand: Hand, players: list[int]) -> int | None:
    """The seat that got the last card, if every card of the deal was seen to go round in order."""
    came = sorted((t, number) for number in players for t in hand.seats[number].dealt_at)
    order = [number for _, number in came]
    whole = order and order == clockwise_from(order[-1], players) * hand.game.hand_cards
    return order[-1] if whole else None


def button_draw(hand: Hand, timer: Timer) -> Result | None:
    """One card face up at every seat and none down, before a hand."""
    seats = hand.live_seats
    cards = {n: sure_card(s.hole_cards[0]) for n, s in seats.items() if len(s.hole_cards) == 1}
    drawn = {number: card for number, card in cards.items() if card}
    if len(drawn) < max(2, len(seats)) or any(seat.had_backs for seat in seats.values()):
        return None
    if hand.under_way or not (hand.blind or timer.elapsed(hand.deal.last_card_at, waits.QUIET)):
        return None
    seat = draw_for_button(drawn)
    why = f"{drawn[seat].label} is the highest card"
    return Result(f"Seat {seat} has the button", why, BUTTON_DRAW, (seat,))
