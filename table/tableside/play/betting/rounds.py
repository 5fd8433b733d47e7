"""Keeping a hand's betting in step with its cards. If they outrun it, the keys catch up."""

from dataclasses import replace
from fractions import Fraction
from math import gcd

from tableside.play.betting.marks import act_on_marks, bring_in_is_gone
from tableside.play.betting_record import BettingRecord
from tableside.play.cash_game.straddles import straddles
from tableside.play.dealing import follower_of
from tableside.play.dealing.showdown import after_mucks, known_boards, tabled_hands
from tableside.play.hand import Hand
from tableside.play.lineup import SeatedPlayer, Seating
from tableside.rules.button import late_post
from tableside.rules.games import Ranking
from tableside.rules.opening import Post, Stakes
from tableside.rules.order import has_open_pair
from tableside.rules.wagers import Wagers

_KILL_STAKES = {"none": Fraction(1), "half": Fraction(3, 2), "full": Fraction(2)}


def _post(hand: Hand, seating: Seating, bets: Stakes, seat: int) -> Post:
    stakes, positions = hand.stakes, seating.positions
    ante = stakes.ante + stakes.big_blind_ante * (seat == positions.big_seat)
    player = hand.lineup.players.get(seat, SeatedPlayer())
    if seat == hand.lineup.killer:
        is_blind = seat in positions.big_blinds
        return Post(ante, bets.small_bet, in_turn=not is_blind)
    if seat in positions.big_blinds:
        return Post(ante, stakes.big_blind)
    if straddle := straddles(hand, seating).get(seat):
        return Post(ante, straddle)
    lowball = hand.game.rankings[0] is Ranking.DEUCE_TO_SEVEN
    debt = "entry" if player.waits else player.debt
    live, dead = late_post(debt, stakes.small_blind, stakes.big_blind, lowball=lowball)
    if player.posts and (live or dead):
        return Post(ante + dead, live, in_turn=True)
    return Post(ante, stakes.small_blind * (seat in positions.small_blinds))


def open_record(hand: Hand) -> BettingRecord | None:
    """The betting with the antes and blinds posted, or None if it cannot be followed."""
    bets, seating, seats = hand.stakes.bets, hand.seating, hand.streets[0].seats
    if bets is None or len(seats) < 2:
        return None
    tournament = hand.house.tournament or hand.lineup.level.tournament
    if not tournament and (rake := hand.settings.rake.terms(bets.chip)):
        bets = replace(bets, rake=rake)
    if bomb_pot := hand.lineup.bomb_pot:
        bets, posts = replace(bets, bomb_pot=True), (Post(bomb_pot.amount),) * len(seats)
    elif not hand.game.family.has_blinds or seating is None:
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
    all_ante = hand.game.family.has_bring_in
    for_the_ante = [
        place for place in marked if stacks[place] is None and all_ante and posts[place].ante
    ]
    for place in for_the_ante:
        stacks[place] = posts[place].ante
    wagers = Wagers.open(hand.game, hand.house, bets, stacks, posts, antes_make_side_pots=all_ante)
    if for_the_ante and wagers.betting_over:
        return None  # no action is left to show that the mark did not follow unkeyed bets
    return BettingRecord(seats, tuple(stacks), posts, wagers)


def mark_seats(hand: Hand, now: float) -> Hand:
    """Keyed folds and all-ins are the dealer's word on those seats."""
    record, keyed, seats = hand.record, hand.keyed, dict(hand.seats)
    dead = set(hand.absent) if hand.absent and hand.streets and hand.begun else set()
    players = zip(record.seats, record.wagers.betting.players, strict=True) if record else ()
    # An absent player's bring-in must not pass for being all-in for the ante (S5).
    acted_for = {record.seats[m.place] for m in record.moves} if record and not keyed else ()
    for number, player in players:
        seat, no_chips = seats[number], player.stack == 0 and number not in acted_for
        all_in = no_chips or seat.marked_all_in or (seat.all_in and keyed)
        seats[number] = seat if all_in == seat.all_in else replace(seat, all_in=all_in)
        dead |= {number} if player.folded and keyed else set()
    for number in dead:
        if seats[number].dealer_says_live is not False:
            seats[number] = replace(seats[number], dealer_says_live=False, since=now)
    return replace(hand, seats=seats)


def _next_round(hand: Hand, record: BettingRecord) -> BettingRecord:
    wagers = record.wagers
    open_pair = has_open_pair(hand.seats[record.seats[place]].upcards for place in wagers.live)
    wagers = wagers.next_round(open_pair=open_pair)
    draws = hand.game.rounds[wagers.round].draw and not record.awards
    to_draw = tuple(wagers.live) if draws else ()
    return replace(record, wagers=wagers, to_draw=to_draw, early={})


def _round_closed(record: BettingRecord) -> bool:
    wagers = record.wagers
    return wagers.betting.actor is None and not record.to_draw and len(wagers.live) > 1


def _with_street_caught_up(hand: Hand, record: BettingRecord) -> Hand:
    """Rule again on a street that was dealt before a fold or an all-in had been keyed."""
    number = hand.game.family.first_street + record.wagers.round
    live = {record.seats[place] for place in record.wagers.live}
    streets = list(hand.streets)
    for place, street in enumerate(streets):
        if street.number != number or not street.ruling or hand.before_format_5:
            continue
        seats = tuple(seat for seat in street.seats if seat in live or seat not in record.seats)
        if seats != street.seats or hand.seats[street.ruling.seat].all_in:
            ruling = follower_of(hand.game).ruling_on(hand, replace(street, seats=seats))
            streets[place] = replace(street, seats=seats, ruling=ruling)
    return replace(hand, streets=tuple(streets))


def _follow_cards(hand: Hand, record: BettingRecord, now: float) -> tuple[Hand, BettingRecord]:
    """Open each next round of betting that needs no more cards."""
    last_round = len(hand.game.rounds) - 1
    if record.wagers.stakes.bomb_pot:
        # Its betting opens on the flop, but the hole cards may be going round until some is keyed.
        record = record if record.wagers.round else _next_round(hand, record)
        if hand.keyed and hand.round == 0:
            hand = follower_of(hand.game).with_street_unseen(hand, 1, now) or hand
    while _round_closed(record) and record.wagers.round < last_round and hand.begun:
        if record.wagers.round >= hand.round:
            dealt = follower_of(hand.game).with_street_unseen(hand, record.wagers.round + 1, now)
            if dealt is None:
                break
            hand = dealt
        record = _next_round(hand, record)
        hand = _with_street_caught_up(hand, record)
    return hand, record


def without_betting(hand: Hand) -> Hand:
    """The rest of the hand is followed by its cards alone."""
    return replace(
        hand, record=None, dropped_record=hand.record, betting_dropped=True, disputed=None
    )


def _cannot_be_followed(hand: Hand) -> bool:
    """Whether play has gone on with nothing keyed, or keys and cards disagree on who is in."""
    record, dealt = hand.record, set(hand.streets[-1].seats)
    assert record
    if not dealt <= set(record.seats) or (bring_in_is_gone(hand) and not hand.before_format_4):
        return True
    if hand.round > record.wagers.round:
        return not hand.keyed or hand.before_format_5
    # Once the betting is over, a hand that is dealt no more cards has been mucked.
    still_in = () if record.wagers.betting_over else record.wagers.live
    return not {record.seats[place] for place in still_in} <= dealt


def _in_step(hand: Hand, now: float) -> Hand:
    assert hand.record
    keyed = hand.keyed
    hand, record = _follow_cards(mark_seats(hand, now), hand.record, now)
    if not record.this_round:
        follower, round_ = follower_of(hand.game), record.wagers.round
        record = follower.with_opener(hand, record, ruling := follower.opener(hand, round_))
        if ruling:
            openers = {**hand.clues.openers, round_: ruling}
            hand = replace(hand, clues=replace(hand.clues, openers=openers))
    hand = replace(hand, record=record, dropped_record=None)
    if _cannot_be_followed(hand):
        return replace(without_betting(hand), betting_dropped=keyed)
    return hand


def follow_betting(hand: Hand, now: float) -> Hand:
    record = None
    if hand.streets and not (hand.betting_dropped or hand.game.family.has_rows):
        record = hand.record if hand.keyed else open_record(hand)
    if record is None:
        return mark_seats(replace(hand, record=None, disputed=None), now)
    if hand.record and hand.record.seats != record.seats:
        hand = replace(hand, disputed=None)
    hand = _in_step(replace(hand, record=record), now)
    while acted := act_on_marks(hand):
        hand = _in_step(acted, now)
    return hand


def pay_out(hand: Hand) -> Hand:
    """Once the betting is over and the cards have spoken, who takes each pot."""
    record = hand.record
    if record is None:
        return hand
    wagers, payouts, tabled = record.wagers, None, tabled_hands(hand)
    over = (wagers.betting_over or len(wagers.live) == 1) and not (record.to_draw or record.doubts)
    if hand.result and over:
        hands = {place: tabled[seat] for place, seat in enumerate(record.seats) if seat in tabled}
        payouts = after_mucks(hand, record).payouts(hands, known_boards(hand))
    return replace(hand, record=replace(record, payouts=tuple(payouts) if payouts else None))
