"""The interface through which each family of games follows its cards, and the shared parts."""

from abc import ABC, abstractmethod
from dataclasses import replace

from tableside.play.betting_record import BettingRecord
from tableside.play.dealing import waits
from tableside.play.dealing.button_order import button_draw, record_next_street
from tableside.play.dealing.ledger import Evidence, evidence_by_seat, updated_boards
from tableside.play.dealing.showdown import find_winner
from tableside.play.dealing.waits import Timer
from tableside.play.hand import Deal, Hand, Result, Street
from tableside.play.lineup import Seating, arrange
from tableside.play.seat import Presence, Seat
from tableside.rules.order import Ruling
from tableside.rules.sightings import BOARD_ZONE, Passage, Sighting, View


class Follower(ABC):
    """Follows the cards of one family of games. It keeps no state: all of that is in the hand."""

    @abstractmethod
    def updated_seat(self, hand: Hand, number: int, found: Evidence, now: float) -> Seat:
        """Which of a seat's cards are hole cards, and whether it is still in the hand."""

    @abstractmethod
    def expects_back(self, hand: Hand, number: int) -> bool:
        """Whether this hand could still bring the seat a face-down card."""

    @abstractmethod
    def wrong_deal(self, hand: Hand) -> Ruling | None:
        """A check, if the cards cannot be this game's."""

    @abstractmethod
    def review(self, before: Hand, hand: Hand, now: float, *, corrected: bool) -> Hand:
        """Bring what has been ruled into line with the ledger. A person may have `corrected` it."""

    @abstractmethod
    def follow(self, hand: Hand, timer: Timer) -> Hand:
        """Rule on the next street once every plausible reading of the deal agrees."""

    def update_ledger(self, hand: Hand, now: float) -> Hand:
        seats = {
            number: _with_time_out_of_sight(self.updated_seat(hand, number, found, now), found, now)
            for number, found in evidence_by_seat(hand, now).items()
        }
        hand = replace(hand, seats=seats)
        has_board = BOARD_ZONE in hand.piles or BOARD_ZONE in hand.sightings
        return (
            replace(hand, piles={**hand.piles, **updated_boards(hand, now)}) if has_board else hand
        )

    def seating(self, hand: Hand) -> Seating | None:
        return arrange(hand.lineup, hand.settings, hand.game, list(hand.live_seats))

    def decide(self, hand: Hand, timer: Timer) -> Hand:
        return find_winner(hand, timer)

    def button_draw(self, hand: Hand, timer: Timer) -> Result | None:
        """Who has the button, if the cards on the table are a draw for it."""
        return button_draw(hand, timer)

    def with_street_unseen(self, hand: Hand, round_: int, now: float) -> Hand | None:
        """The hand once that round is taken as dealt, or None if its order needs its cards."""
        return record_next_street(hand, now)

    def opener(self, hand: Hand, round_: int) -> Ruling | None:
        """Who opens a round, in games where the cards decide that."""
        return None

    def knows_opener(self, ruling: Ruling | None) -> bool:
        """Whether a round can be bet with this ruling on who opens it."""
        return True

    def with_opener(
        self, hand: Hand, record: BettingRecord, ruling: Ruling | None
    ) -> BettingRecord:
        """The betting with a new round's first turn given to the seat that the ruling names."""
        return record

    def round_dealt(self, hand: Hand) -> int:
        """The last round whose cards are known to be out, whether or not they show."""
        return hand.round

    def round_begun(self, hand: Hand) -> int:
        """The last round of which any card is out."""
        return hand.round

    def without_round(self, hand: Hand, round_: int) -> Hand:
        """The hand as it was before any card of that round was dealt."""
        number = hand.game.family.first_street + round_
        streets = tuple(street for street in hand.streets if street.number < number)
        return replace(hand, streets=streets, deal=Deal(hand.deal.last_card_at))

    def ruling_on(self, hand: Hand, street: Street) -> Ruling | None:
        """Who opens a street that was dealt to its seats."""
        return street.ruling

    def is_dealing(self, hand: Hand) -> bool:
        """Whether some cards of the next street are out, but not all have been read."""
        return bool(self.waiting_for(hand))

    def rounds_of_fold(self, hand: Hand, number: int) -> range:
        """The rounds in which a seat may have folded, going by the cards that it was dealt."""
        return range(len(hand.game.rounds) + 1)

    def waiting_for(self, hand: Hand) -> list[int]:
        """The seats still to get the street now being dealt, where that can be seen."""
        return []

    def may_show_down(self, hand: Hand) -> bool:
        """Whether the last cards are out, so that a face at a seat may be a tabled hand's."""
        return hand.round + 1 == len(hand.game.rounds)

    def note_passage(self, hand: Hand, sighting: Sighting, now: float) -> Hand:
        """Enter what a new sighting says has just come or gone. `hand` has the one before it."""
        if not sighting.zone.isdigit() or (number := int(sighting.zone)) not in hand.seats:
            return hand
        seat, last = hand.seats[number], hand.sightings.get(sighting.zone)
        appeared = sighting.face_down and last and last.view is View.CLEAR and not last.face_down
        unlooked_for = (
            appeared and not seat.live and (hand.result or not (seat.folded and hand.streets))
        )
        if sighting.passage is Passage.DEALT or unlooked_for:
            if not self.expects_back(hand, number):
                surplus = {**hand.deal.surplus, number: now}
                return replace(hand, deal=replace(hand.deal, surplus=surplus))
            if sighting.passage is Passage.DEALT:
                seat = replace(seat, dealt_at=(*seat.dealt_at, now), had_backs=True, mucked_at=None)
                seat = seat if seat.slots else seat.now(Presence.HOLDING, now)
        elif sighting.passage is Passage.MUCKED and (seat.had_backs or seat.had_faces):
            if hand.streets or seat.had_faces:
                seat = replace(seat, mucked_at=now)
            elif len(seat.dealt_at) < 2 or now - hand.deal.last_card_at > waits.NEXT_CARD:
                # No one folds during the deal, so it was the shuffle, or a card flying past.
                seat = replace(seat.now(Presence.DOUBTFUL, now), dealt_at=())
        elif sighting.passage is Passage.LIFTED and seat.live:
            seat = seat.now(Presence.LIFTED, now)
        return hand.with_seat(number, seat)

    def next_deal(self, hand: Hand, now: float) -> list[int]:
        """The seats that have had the first cards of another deal, once that is plain."""
        seats = [n for n, then in hand.deal.surplus.items() if now - then < waits.SAME_MOMENT]
        others = [seat for number, seat in hand.live_seats.items() if number not in seats]
        on_show = sum(bool(seat.showing) for seat in hand.live_seats.values()) + hand.board.showing
        # While others plainly hold cards, two may be folds that were tossed wide.
        needed = 2 if hand.result or sum(seat.face_down for seat in others) < 2 else 4
        return seats if len(seats) >= needed and (hand.result or on_show < 2) else []

    def is_cleared(self, hand: Hand, timer: Timer) -> bool:
        """Whether the camera has seen this hand's cards collected."""
        holders = [*hand.seats.values(), *hand.piles.values()]
        if hand.blind or not (hand.streets or hand.dealt_in or hand.result):
            return False
        if any(each.showing for each in holders) or not any(map(_has_left, holders)):
            return False
        left_at = max(each.since for each in holders if _has_left(each))
        seats = [seat for seat in hand.seats.values() if seat.presence is not Presence.EMPTY]
        holding = [seat for seat in seats if not _has_left(seat)]
        if all(seat.gone for seat in seats) and not any(pile.live for pile in hand.piles.values()):
            return True
        # Cards that are only out of sight may come back, but not once the board has gone.
        board_gone = any(pile.gone and pile.slots for pile in hand.piles.values())
        in_play = (
            seat.had_faces or hand.streets or (hand.dealt_in and seat.dealt_at) for seat in holding
        )
        settled = board_gone or not any(in_play)
        return settled and timer.elapsed(left_at, waits.QUIET)


def _with_time_out_of_sight(seat: Seat, found: Evidence, now: float) -> Seat:
    since = seat.out_of_sight_since
    if found.view not in (None, View.CLEAR) or _has_left(seat):
        return replace(seat, out_of_sight_since=now) if since is None else seat
    return seat if since is None else replace(seat, out_of_sight_since=None)


def _has_left(seat: Seat) -> bool:
    return seat.gone or seat.presence is Presence.DOUBTFUL
