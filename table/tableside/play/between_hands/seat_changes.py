"""The dealer's changes to who is at the table, and to their chips."""

from dataclasses import replace

from tableside.play.betting import accounts
from tableside.play.betting.kills import has_kills
from tableside.play.events import LineupCommand, SeatTap, SetHandsLeft
from tableside.play.hand import Hand
from tableside.play.lineup import Leaver, Lineup
from tableside.play.taps import RefusedError
from tableside.rules.button import hands_to_wait
from tableside.rules.conduct import RATHOLE_SECONDS
from tableside.rules.games import Ranking
from tableside.rules.money import show_money


def may_change_kill(hand: Hand) -> bool:
    return has_kills(hand) and not (hand.keyed or hand.lineup.bomb_pot) and hand.round <= 0


def recent_leavers(hand: Hand, now: float) -> dict[int, int]:
    """D9: the stack that each must bring back, by the seat that they left."""
    if hand.variant.structure.rules.fixed_sizes:
        return {}
    leavers = hand.lineup.leavers.items()
    return {seat: left.stack for seat, left in leavers if now - left.t < RATHOLE_SECONDS}


def _with_lineup(hand: Hand, lineup: Lineup) -> Hand:
    return replace(hand, lineup=lineup)


def _sit_in(hand: Hand, tap: SeatTap) -> Hand:
    lineup, stack = hand.lineup, tap.amount
    if tap.seat in lineup.players:
        hand = _with_lineup(hand, lineup.with_player(tap.seat, out=False))
        return hand if stack is None else accounts.with_count(hand, tap.seat, stack)
    if tap.other and (owed := recent_leavers(hand, tap.t).get(tap.other)):
        if stack is not None and stack < owed:
            raise RefusedError(f"Back within the hour, a player brings {show_money(owed)} (D9).")
        stack = stack or owed
        lineup = lineup.but(leavers={s: x for s, x in lineup.leavers.items() if s != tap.other})
    free = lineup.last is None or hand.house.tournament or tap.seat in lineup.last_players
    lineup = lineup.with_player(tap.seat, debt="nothing" if free else "entry")
    return accounts.with_new_player(_with_lineup(hand, lineup), tap.seat, stack)


def _vacate(hand: Hand, seat: int, moved_to: int | None = None) -> tuple[Hand, int | None]:
    """The hand with the seat empty, and the stack that its player takes along."""
    if accounts.has_chips_in_play(hand, seat):
        raise RefusedError(f"Seat {seat} is still in this hand. Key its fold, or pay the pot.")
    stack = (accounts.stack_at_end if hand.under_way else accounts.stack_if_void)(hand, seat)
    lineup = hand.lineup
    marks = {name: moved_to for name in ("killer", "last_winner") if getattr(lineup, name) == seat}
    playing = hand.under_way and seat in hand.dealt_in
    others = {other: player for other, player in lineup.players.items() if other != seat}
    scores = {other: points for other, points in lineup.scores.items() if other != seat}
    scores |= {moved_to: lineup.scores[seat]} if moved_to and seat in lineup.scores else {}
    lineup = lineup.but(players=others, scores=scores, **({} if playing else marks))
    hand = _with_lineup(hand, lineup)
    return accounts.with_new_player(hand, seat, None, moved_to), stack


def _move(hand: Hand, tap: SeatTap) -> Hand:
    if tap.other not in hand.seats or tap.other is None or tap.other in hand.lineup.players:
        raise RefusedError("Choose an empty seat to move to.")
    player = hand.lineup.players[tap.seat]
    hand, stack = _vacate(hand, tap.seat, tap.other)
    lineup, lowball = hand.lineup, hand.game.rankings[0] is Ranking.DEUCE_TO_SEVEN
    waits = 0
    if lineup.last and not (lowball or hand.house.tournament):
        waits = hands_to_wait(tap.seat, tap.other, lineup.last.big_seat, lineup.players)
    lineup = lineup.with_player(tap.other, **player.model_dump() | {"waits": waits})
    return accounts.with_new_player(_with_lineup(hand, lineup), tap.other, stack)


def _leave(hand: Hand, tap: SeatTap) -> Hand:
    hand, stack = _vacate(hand, tap.seat)
    left = {tap.seat: Leaver(stack=stack, t=tap.t)} if stack else {}
    return _with_lineup(hand, hand.lineup.but(leavers=hand.lineup.leavers | left))


def with_players_seen(hand: Hand) -> Hand:
    """From now on the dealer says who is in, starting from those whom the camera has seen."""
    lineup = hand.lineup
    if lineup.players:
        return hand
    for seat in hand.streets[0].seats if hand.streets else lineup.last_players:
        lineup = lineup.with_player(seat, stack=hand.lineup.stack_of(seat))
    return _with_lineup(hand, lineup.but(unseated_stacks={}))


def _change_seat(hand: Hand, tap: SeatTap) -> Hand:
    if tap.do == "button":
        if hand.keyed:
            raise RefusedError("The betting has begun. Call a misdeal to move the button.")
        return _with_lineup(hand, hand.lineup.but(button=tap.seat))
    if tap.do == "kill":
        if not may_change_kill(hand):
            raise RefusedError("A kill is posted before the betting, in a game with kills (D10).")
        killer = None if hand.lineup.killer == tap.seat else tap.seat
        return _with_lineup(hand, hand.lineup.but(killer=killer, straddles=()))
    hand = with_players_seen(hand)
    if tap.do == "sit-in":
        return _sit_in(hand, tap)
    if tap.seat not in hand.lineup.players:
        raise RefusedError(f"No one is in seat {tap.seat}. Sit a player in first.")
    match tap.do:
        case "sit-out":
            return _with_lineup(hand, hand.lineup.with_player(tap.seat, out=True))
        case "post":
            return _with_lineup(hand, hand.lineup.with_player(tap.seat, posts=True))
        case "move":
            return _move(hand, tap)
        case "leave":
            return _leave(hand, tap)
    if tap.amount is None:
        raise RefusedError("Give the amount.")
    change = accounts.with_rebuy if tap.do == "rebuy" else accounts.with_count
    return change(hand, tap.seat, tap.amount)


def change_lineup(hand: Hand, tap: LineupCommand) -> Hand:
    match tap:
        case SetHandsLeft():
            return _with_lineup(hand, hand.lineup.but(hands_left=tap.hands))
        case SeatTap():
            hand = _change_seat(hand, tap)
            if hand.before_format_4:
                return hand
            return _with_lineup(hand, hand.lineup.dealing(hand.settings))
