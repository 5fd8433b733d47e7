"""After every event, work out the prompt and the result from the sightings and the taps."""

from dataclasses import replace

from tableside.play.accidents.early_cards import may_be_dealing_again, rounds_behind
from tableside.play.bets_only.following import follow_bets
from tableside.play.betting.awards import pay_as_awarded, pot_to_award
from tableside.play.betting.rounds import follow_betting, mark_seats, pay_out
from tableside.play.dealing import follower_of, waits
from tableside.play.dealing.checks import duplicate
from tableside.play.dealing.showdown import BUTTON_DRAW
from tableside.play.dealing.waits import Timer
from tableside.play.hand import Hand
from tableside.play.lineup import arrange
from tableside.rules.sightings import Sighting, View


def _cards_out(hand: Hand) -> list[int]:
    """Counts that rise when a card is dealt or turned up."""
    return [
        count
        for each in (*hand.seats.values(), *hand.piles.values())
        for count in (
            len(each.slots),
            len(each.dealt_at) + each.had_backs,
            bool(each.hole_cards) and not each.face_down,
        )
    ]


def _seat_players(hand: Hand, *, corrected: bool) -> Hand:
    if not (hand.under_way and hand.seating):
        return replace(hand, seating=follower_of(hand.game).seating(hand))
    if not (corrected and hand.lineup.button):
        return hand
    # Only the button can still be put right; who was dealt in cannot.
    dealt_in = hand.lineup.but(players={})
    seating = arrange(dealt_in, hand.settings, hand.game, hand.seating.players)
    return replace(hand, seating=seating and replace(seating, absent=hand.absent))


def _follow_deal(before: Hand, hand: Hand, timer: Timer, *, corrected: bool) -> Hand:
    follower = follower_of(hand.game)
    hand = follower.review(before, hand, timer.now, corrected=corrected)
    if problem := duplicate(hand) or follower.wrong_deal(hand):
        certain = hand.blind or timer.elapsed(hand.deal.last_card_at, waits.NEXT_CARD)
        return replace(hand, check=problem if certain else None, result=None)
    return follower.follow(hand, timer)


def _with_winners_paid(hand: Hand, timer: Timer) -> Hand:
    if hand.record and hand.record.awards:
        return pay_as_awarded(hand, hand.record)
    return pay_out(follower_of(hand.game).decide(hand, timer))


def _follow_every_action(before: Hand, hand: Hand, timer: Timer, *, corrected: bool) -> Hand:
    now = timer.now
    hand = _seat_players(mark_seats(hand, now) if hand.keyed else hand, corrected=corrected)
    dealt = _follow_deal(before, hand, timer, corrected=corrected)
    hand = follow_betting(dealt, now)
    if not hand.keyed and hand.seats != dealt.seats:  # an ante or a blind has put someone all-in
        hand = follow_betting(_follow_deal(hand, hand, timer, corrected=True), now)
    return _with_winners_paid(hand, timer)


def _follow_bets_only(before: Hand, hand: Hand, timer: Timer, *, corrected: bool) -> Hand:
    dealt = _follow_deal(
        before, _seat_players(hand, corrected=corrected), timer, corrected=corrected
    )
    hand = follow_bets(dealt, timer.now)
    # A post, or a call that the new street has shown, may have put its opener all-in.
    if hand.seats != dealt.seats and not (hand.record and hand.record.this_round):
        hand = follow_bets(_follow_deal(hand, hand, timer, corrected=True), timer.now)
    decided = _with_winners_paid(hand, timer)
    if decided.result == hand.result:
        return decided
    return _with_winners_paid(follow_bets(decided, timer.now), timer)  # a winner has not folded


def is_on_a_break(hand: Hand) -> bool:
    """In a pause between hands the deck is spread face up to be checked, and that is no deal."""
    return hand.lineup.paused and not hand.under_way


def settle(before: Hand, hand: Hand, now: float, *, corrected: bool = False) -> Hand:
    if not is_on_a_break(hand):
        return _settle(before, hand, now, corrected=corrected)
    unseen = {
        zone: sighting if sighting.view is View.STALE else Sighting(zone, View.COVERED)
        for zone, sighting in hand.sightings.items()
    }
    settled = _settle(before, replace(hand, sightings=unseen), now, corrected=corrected)
    return replace(settled, sightings=hand.sightings)


def _waits_for_the_dealer(hand: Hand) -> bool:
    """A pot that cannot be paid yet waits for the dealer, or for the next deal."""
    if not (hand.keyed and hand.record):
        return False
    unpaid = hand.record.doubts or pot_to_award(hand) or (hand.result and rounds_behind(hand))
    return bool(unpaid) or may_be_dealing_again(hand)


def _settle(before: Hand, hand: Hand, now: float, *, corrected: bool) -> Hand:
    timer, follower = Timer(now), follower_of(hand.game)
    hand = replace(follower.update_ledger(hand, now), check=None, waiting=None)
    if any(new > old for old, new in zip(_cards_out(before), _cards_out(hand), strict=False)):
        hand = replace(hand, deal=replace(hand.deal, last_card_at=now))
    drawn = (
        hand.result if hand.result and hand.result.rule == BUTTON_DRAW and not corrected else None
    )
    if drawn := follower.button_draw(hand, timer) or drawn:
        hand = replace(hand, result=drawn)
    elif not hand.chopped:
        follow = _follow_bets_only if hand.bets_only else _follow_every_action
        hand = follow(before, hand, timer, corrected=corrected)
    cleared = follower.is_cleared(hand, timer) and not _waits_for_the_dealer(hand)
    if cleared and hand.result and hand.result != before.result:
        cleared = timer.elapsed(now, waits.QUIET)  # so that the winner is seen
    return replace(hand, cleared=cleared, wake_at=timer.wake_at)
