"""Keeping a hand's betting in step with its cards. If the cards outrun it, it is dropped."""

from dataclasses import replace
from fractions import Fraction
from math import gcd

from tableside.play.betting.marks import act_on_marks, bring_in_is_gone
from tableside.play.dealing.button_order import record_next_street, straddler
from tableside.play.dealing.openers import opener_of_round
from tableside.play.dealing.showdown import after_mucks, known_board, tabled_hands
from tableside.play.hand import BettingRecord, Hand
from tableside.play.lineup import Seating, Sitter
from tableside.rules.button import late_post
from tableside.rules.games import Ranking
from tableside.rules.opening import Post, Stakes
from tableside.rules.order import has_open_pair
from tableside.rules.wagers import Wagers

_KILL_STAKES = {"none": Fraction(1), "half": Fraction(3, 2), "full": Fraction(2)}


def _post(hand: Hand, seating: Seating, bets: Stakes, seat: int) -> Post:
    stakes, positions = hand.stakes, seating.positions
    ante = stakes.ante + stakes.big_blind_ante * (seat == positions.big_seat)
    player = hand.lineup.players.get(seat, Sitter())
    if seat == hand.lineup.killer:
        is_blind = seat in positions.big_blinds
        return Post(ante, bets.small_bet, in_turn=not is_blind)
    if seat in positions.big_blinds:
        return Post(ante, stakes.big_blind)
    if seat == straddler(hand, seating):
        return Post(ante, 2 * stakes.big_blind)
    lowball = hand.game.rankings[0] is Ranking.DEUCE_TO_SEVEN
    debt = "entry" if player.waits else player.debt
    live, dead = late_post(debt, stakes.small_blind, stakes.big_blind, lowball=lowball)
    if player.posts and (live or dead):
        return Post(ante + dead, live, in_turn=True)
    return Post(ante, stakes.small_blind * (seat in positions.small_blinds))


def _open(hand: Hand) -> BettingRecord | None:
    bets, seating, seats = hand.stakes.bets, hand.seating, hand.streets[0].seats
    if bets is None or len(seats) < 2:
        return None
    if hand.game.is_stud or seating is None:
        posts = (Post(hand.stakes.ante),) * len(seats)
    else:
        if hand.lineup.killer in seats:
            times = _KILL_STAKES[hand.house.kill]
            small, big = int(bets.small_bet * times), int(bets.big_bet * times)
            bets = replace(bets, small_bet=small, big_bet=big, chip=gcd(bets.chip, small, big))
        if not seating.positions.small_blinds:
            bets = replace(bets, dead_small_blind=hand.stakes.small_blind)
        posts = tuple(_post(hand, seating, bets, seat) for seat in seats)
    known = (hand.lineup.stack_of(seat) for seat in seats)
    stacks = [None if stack is None else stack - stack % bets.chip for stack in known]  # A12
    marked = (p for p, seat in enumerate(seats) if hand.seats[seat].marked_all_in)
    for_the_ante = [place for place in marked if stacks[place] is None and hand.game.is_stud]
    for place in for_the_ante:
        stacks[place] = posts[place].ante
    wagers = Wagers.open(
        hand.game, hand.house, bets, stacks, posts, antes_make_side_pots=hand.game.is_stud
    )
    if for_the_ante and wagers.betting_over:
        return None  # no action is left to show that the mark did not follow unkeyed bets
    return BettingRecord(seats, tuple(stacks), posts, wagers)


def mark_seats(hand: Hand, now: float) -> Hand:
    """Keyed folds and all-ins are the dealer's word on those seats."""
    tracking, keyed, seats = hand.tracking, hand.keyed, dict(hand.seats)
    dead = set(hand.absent) if hand.absent and hand.streets and hand.begun else set()
    players = zip(tracking.seats, tracking.wagers.betting.players, strict=True) if tracking else ()
    # An absent player's bring-in must not pass for being all-in for the ante (S5).
    acted_for = {tracking.seats[m.place] for m in tracking.moves} if tracking and not keyed else ()
    for number, player in players:
        seat, no_chips = seats[number], player.stack == 0 and number not in acted_for
        all_in = no_chips or seat.marked_all_in or (seat.all_in and keyed)
        seats[number] = seat if all_in == seat.all_in else replace(seat, all_in=all_in)
        dead |= {number} if player.folded and keyed else set()
    for number in dead:
        if seats[number].dealer_says_live is not False:
            seats[number] = replace(seats[number], dealer_says_live=False, since=now)
    return replace(hand, seats=seats)


def _next_round(hand: Hand, tracking: BettingRecord) -> BettingRecord:
    wagers = tracking.wagers
    open_pair = has_open_pair(hand.seats[tracking.seats[place]].upcards for place in wagers.live)
    wagers = wagers.next_round(open_pair=open_pair)
    draws = hand.game.rounds[wagers.round].draw and not tracking.awards
    to_draw = tuple(wagers.live) if draws else ()
    return replace(tracking, wagers=wagers, to_draw=to_draw, early={})


def _round_closed(tracking: BettingRecord) -> bool:
    wagers = tracking.wagers
    return wagers.betting.actor is None and not tracking.to_draw and len(wagers.live) > 1


def _follow_cards(hand: Hand, tracking: BettingRecord, now: float) -> tuple[Hand, BettingRecord]:
    last_round = len(hand.game.rounds) - 1
    while _round_closed(tracking) and tracking.wagers.round < last_round and hand.begun:
        # Seventh street's cards cannot be seen, and outside stud the order needs no cards.
        seventh = tracking.wagers.round + 1 == last_round
        if tracking.wagers.round >= hand.round:
            if hand.game.is_stud and not seventh:
                break
            if not hand.game.is_stud:
                hand = record_next_street(hand, now)
        tracking = _next_round(hand, tracking)
    return hand, tracking


def _with_stud_opener(hand: Hand, tracking: BettingRecord) -> BettingRecord:
    ruling, wagers = opener_of_round(hand, tracking), tracking.wagers
    if tracking.this_round or ruling is None or ruling.seat not in tracking.seats:
        return tracking
    betting = wagers.betting._replace(first=tracking.seats.index(ruling.seat))
    if wagers.round == 0:
        betting = betting._replace(bring_in="optional" if ruling.rule == "S5" else "due")
    elif wagers.round == 1:  # a correction can make or break the open pair
        again = _next_round(hand, replace(tracking, wagers=wagers._replace(round=0)))
        betting = betting._replace(big_step=again.wagers.betting.big_step)
    return replace(tracking, wagers=wagers._replace(betting=betting))


def _in_step(hand: Hand, now: float) -> Hand:
    assert hand.tracking
    keyed = hand.keyed
    hand, tracking = _follow_cards(mark_seats(hand, now), hand.tracking, now)
    # Once the betting is over, a hand that is dealt no more cards has been mucked.
    betting = () if tracking.wagers.betting_over else tracking.wagers.live
    still_in = {tracking.seats[place] for place in betting}
    dealt = set(hand.streets[-1].seats)
    if hand.game.is_stud:
        tracking = _with_stud_opener(hand, tracking)
    hand = replace(hand, tracking=tracking, dropped=None)
    outrun = hand.round > tracking.wagers.round or not still_in <= dealt <= set(tracking.seats)
    if outrun or (bring_in_is_gone(hand) and not hand.older_format):
        return replace(hand, tracking=None, dropped=tracking, betting_dropped=keyed, disputed=None)
    return hand


def follow_betting(hand: Hand, now: float) -> Hand:
    tracking = None
    if hand.streets and not (hand.betting_dropped or hand.game.is_open_face):
        tracking = hand.tracking if hand.keyed else _open(hand)
    if tracking is None:
        return mark_seats(replace(hand, tracking=None, disputed=None), now)
    if hand.tracking and hand.tracking.seats != tracking.seats:
        hand = replace(hand, disputed=None)
    hand = _in_step(replace(hand, tracking=tracking), now)
    while acted := act_on_marks(hand):
        hand = _in_step(acted, now)
    return hand


def pay_out(hand: Hand) -> Hand:
    """Once the betting is over and the cards have spoken, who takes each pot."""
    tracking = hand.tracking
    if tracking is None:
        return hand
    wagers, payouts, tabled = tracking.wagers, None, tabled_hands(hand)
    if hand.result and (wagers.betting_over or len(wagers.live) == 1) and not tracking.to_draw:
        hands = {place: tabled[seat] for place, seat in enumerate(tracking.seats) if seat in tabled}
        payouts = after_mucks(hand, tracking).payouts(hands, known_board(hand))
    return replace(hand, tracking=replace(tracking, payouts=tuple(payouts) if payouts else None))
