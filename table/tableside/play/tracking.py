"""Keeping a hand's betting in step with its cards. If the cards outrun it, it is dropped."""

from dataclasses import replace
from fractions import Fraction

from tableside.play.dealing.button_order import record_next_street, straddler
from tableside.play.dealing.openers import opener_of_round
from tableside.play.dealing.showdown import after_mucks, known_board, tabled_hands
from tableside.play.hand import Hand, Tracking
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


def _open(hand: Hand) -> Tracking | None:
    bets, seating, seats = hand.stakes.bets, hand.seating, hand.streets[0].seats
    if bets is None or len(seats) < 2:
        return None
    if hand.game.is_stud or seating is None:
        posts = (Post(hand.stakes.ante),) * len(seats)
    else:
        if hand.lineup.killer in seats:
            times = _KILL_STAKES[hand.house.kill]
            bets = replace(
                bets, small_bet=int(bets.small_bet * times), big_bet=int(bets.big_bet * times)
            )
        if not seating.positions.small_blinds:
            bets = replace(bets, dead_small_blind=hand.stakes.small_blind)
        posts = tuple(_post(hand, seating, bets, seat) for seat in seats)
    known = (hand.lineup.players.get(seat, Sitter()).stack for seat in seats)
    stacks = [None if stack is None else stack - stack % bets.chip for stack in known]  # A12
    for place, seat in enumerate(seats):
        if stacks[place] is None and hand.seats[seat].all_in and hand.game.is_stud:
            stacks[place] = posts[place].ante
    wagers = Wagers.open(
        hand.game, hand.house, bets, stacks, posts, antes_make_side_pots=hand.game.is_stud
    )
    return Tracking(seats, tuple(stacks), posts, wagers)


def mark_seats(hand: Hand, now: float) -> Hand:
    """Keyed folds and all-ins are the dealer's word on those seats."""
    if hand.tracking:
        for number, player in zip(
            hand.tracking.seats, hand.tracking.wagers.betting.players, strict=True
        ):
            seat = hand.seats[number]
            if player.folded and seat.dealer_says_live is not False:
                seat = replace(seat, dealer_says_live=False, since=now)
            hand = hand.with_seat(number, replace(seat, all_in=seat.all_in or player.stack == 0))
    return hand


def _next_round(hand: Hand, tracking: Tracking) -> Tracking:
    wagers = tracking.wagers
    open_pair = has_open_pair(hand.seats[tracking.seats[place]].upcards for place in wagers.live)
    wagers = wagers.next_round(open_pair=open_pair)
    to_draw = tuple(wagers.live) if hand.game.rounds[wagers.round].draw else ()
    return replace(tracking, wagers=wagers, to_draw=to_draw, early={})


def _round_closed(tracking: Tracking) -> bool:
    wagers = tracking.wagers
    return wagers.betting.actor is None and not tracking.to_draw and len(wagers.live) > 1


def _follow_cards(hand: Hand, tracking: Tracking, now: float) -> tuple[Hand, Tracking]:
    last_round = len(hand.game.rounds) - 1
    while _round_closed(tracking) and tracking.wagers.round < last_round:
        # Seventh street's cards cannot be seen, and outside stud the order needs no cards.
        seventh = tracking.wagers.round + 1 == last_round
        if tracking.wagers.round >= hand.round:
            if hand.game.is_stud and not seventh:
                break
            if not hand.game.is_stud:
                hand = record_next_street(hand, now)
        tracking = _next_round(hand, tracking)
    return hand, tracking


def _with_stud_opener(hand: Hand, tracking: Tracking) -> Tracking:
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


def follow_betting(hand: Hand, now: float) -> Hand:
    if hand.betting_dropped or not hand.streets or hand.game.is_open_face:
        return replace(hand, tracking=None, disputed=None)
    tracking = hand.tracking if hand.keyed else _open(hand)
    if tracking is None:
        return replace(hand, tracking=None, disputed=None)
    if hand.tracking and hand.tracking.seats != tracking.seats:
        hand = replace(hand, disputed=None)
    hand = mark_seats(replace(hand, tracking=tracking), now)
    hand, tracking = _follow_cards(hand, tracking, now)
    still_in = {tracking.seats[place] for place in tracking.wagers.live}
    dealt = hand.streets[-1].seats
    outrun = hand.round > tracking.wagers.round or not still_in <= set(dealt)
    if outrun or not set(dealt) <= set(tracking.seats):
        return replace(hand, tracking=None, betting_dropped=bool(tracking.moves), disputed=None)
    return replace(
        hand, tracking=_with_stud_opener(hand, tracking) if hand.game.is_stud else tracking
    )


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
