"""After every event: from the sightings and the dealer's marks to the prompt and the result."""

from dataclasses import replace

from tableside.play import button_games, open_face, stud
from tableside.play.awards import pay_as_awarded
from tableside.play.boards import take_stock
from tableside.play.checks import duplicate, wrong_game
from tableside.play.ending import BUTTON_DRAW, button_draw, find_winner
from tableside.play.hand import Hand
from tableside.play.lineup import arrange
from tableside.play.openers import with_named_opener
from tableside.play.timer import Timer
from tableside.play.tracking import follow_betting, mark_seats, pay_out
from tableside.rules.sightings import Sighting, View

_CARD_MAY_BE_SLIDING = 0.7


def _cards_out(hand: Hand) -> list[int]:
    seats = [len(s.slots) + (s.face_down and not hand.game.is_stud) for s in hand.seats.values()]
    turning_up = [bool(seat.hole_cards) and not seat.face_down for seat in hand.seats.values()]
    return [*seats, *turning_up, sum(len(pile.slots) for pile in hand.piles.values())]


def _seat_players(hand: Hand, *, corrected: bool) -> Hand:
    if hand.under_way and hand.seating:
        if not (corrected and hand.lineup.button):
            return hand
        # Only the button can still be put right; who was dealt in cannot.
        dealt_in = hand.lineup.but(players={})
        return replace(
            hand, seating=arrange(dealt_in, hand.settings, hand.game, hand.seating.players)
        )
    seen = open_face.seats_with_cards(hand) if hand.game.is_open_face else list(hand.live_seats)
    if hand.game.is_stud and not hand.streets:
        seen = list(hand.lineup.last_players) or seen
    return replace(hand, seating=arrange(hand.lineup, hand.settings, hand.game, seen))


def _follow_deal(before: Hand, hand: Hand, timer: Timer, *, corrected: bool) -> Hand:
    if hand.game.is_stud:
        hand = stud.review_street(stud.note_progress(before, hand, timer.now), corrected=corrected)
    elif hand.game.is_open_face:
        hand = open_face.set_earlier_cards(before, hand)
    elif corrected:
        hand = button_games.review_street(hand)
    if problem := duplicate(hand) or wrong_game(hand):
        certain = hand.blind or timer.elapsed(hand.deal.last_card_at, _CARD_MAY_BE_SLIDING)
        return replace(hand, check=problem if certain else None, result=None)
    if hand.game.is_open_face:
        return open_face.follow_rows(hand)
    if hand.game.is_stud:
        return with_named_opener(stud.follow_deal(hand, timer))
    return button_games.follow_deal(hand, timer)


def settle(before: Hand, hand: Hand, now: float, *, corrected: bool = False) -> Hand:
    if hand.under_way or not hand.lineup.paused:
        return _settle(before, hand, now, corrected=corrected)
    # In a pause between hands the deck is spread face up to be checked, and that is no deal.
    unseen = {
        zone: sighting if sighting.view is View.STALE else Sighting(zone, View.COVERED)
        for zone, sighting in hand.sightings.items()
    }
    settled = _settle(before, replace(hand, sightings=unseen), now, corrected=corrected)
    return replace(settled, sightings=hand.sightings)


def _settle(before: Hand, hand: Hand, now: float, *, corrected: bool) -> Hand:
    timer = Timer(now)
    hand = replace(take_stock(hand, now), check=None)
    if any(new > old for old, new in zip(_cards_out(before), _cards_out(hand), strict=False)):
        hand = replace(hand, deal=replace(hand.deal, last_card_at=now))
    drawn = (
        hand.result if hand.result and hand.result.rule == BUTTON_DRAW and not corrected else None
    )
    if not hand.game.is_stud and (drawn := button_draw(hand, timer) or drawn):
        return replace(hand, result=drawn, wake_at=timer.wake_at)
    hand = _seat_players(mark_seats(hand, now) if hand.keyed else hand, corrected=corrected)
    dealt = _follow_deal(before, hand, timer, corrected=corrected)
    hand = follow_betting(dealt, now)
    if not hand.keyed and hand.seats != dealt.seats:  # an ante or a blind has put someone all-in
        hand = follow_betting(_follow_deal(hand, hand, timer, corrected=True), now)
    if hand.tracking and hand.tracking.awards:
        hand = pay_as_awarded(hand, hand.tracking)
    elif not hand.game.is_open_face:
        hand = pay_out(find_winner(hand, timer))
    return replace(hand, wake_at=timer.wake_at)
