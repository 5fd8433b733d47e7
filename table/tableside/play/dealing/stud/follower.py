"""Following stud: a street is dealt when no seat can plausibly be owed a card."""

from dataclasses import replace

from tableside.play.betting_record import BettingRecord
from tableside.play.dealing import waits
from tableside.play.dealing.checks import overfull_board
from tableside.play.dealing.follower import Follower
from tableside.play.dealing.ledger import Evidence, withdraw
from tableside.play.dealing.rulings import ruled_again, with_street
from tableside.play.dealing.showdown import common_card
from tableside.play.dealing.stud.named_opener import opener_of_round, with_named_opener
from tableside.play.dealing.stud.order import cards_after_sixth, rule_on, seventh_cards
from tableside.play.dealing.stud.seats import (
    DealStatus,
    deal_statuses,
    expects_unseen_seat,
    updated_seat,
)
from tableside.play.dealing.waits import Timer
from tableside.play.hand import Deal, Hand, Street
from tableside.play.lineup import Seating, arrange
from tableside.play.seat import LONG_AGO, Presence, Seat, Slot
from tableside.rules.cards import UNREAD
from tableside.rules.games import MOST_STUD_PLAYERS, STUD, UPCARDS
from tableside.rules.order import Ruling, check_deal, check_seat, has_open_pair
from tableside.rules.sightings import BOARD_ZONE, View


def _having(statuses: dict[int, DealStatus], *kinds: DealStatus) -> list[int]:
    return [number for number, status in statuses.items() if status in kinds]


def _keeping(hand: Hand, street: Street) -> Hand:
    for number in street.seats:
        hand = hand.with_seat(number, hand.seats[number].keeping(street.upcards))
    return hand.with_pile(BOARD_ZONE, hand.board.keeping(1)) if street.number == 7 else hand


def _were_dealt(hand: Hand, number: int, slots: list[Slot]) -> bool:
    seen = hand.seen(number)
    return bool(seen and {slot.seen for slot in slots} <= {seen.reads[p] for p in seen.dealt})


def _with_strays_home(hand: Hand) -> Hand:
    """A card that lands next door is known by the order of dealing to be the short seat's."""
    dealt = hand.upcards_dealt
    owed = [n for n, seat in hand.boards_in_play.items() if len(seat.upcards) == dealt]
    for short in [n for n in owed if not hand.street or n in hand.street.seats]:
        for number in {short - 1, short + 1} & hand.seats.keys():
            seat, out = hand.seats[number], bool(hand.street and number not in hand.street.seats)
            fresh = [slot for slot in seat.slots if not slot.kept]
            before = number < short
            its_own = len(seat.upcards) > dealt + 1 and len(fresh) == 2
            its_own &= not before or _were_dealt(hand, number, fresh)
            if (its_own or (out and len(fresh) == 1 == seat.showing)) and not hand.blind:
                stray = fresh[-1 if before else 0]
                rest = replace(seat, slots=tuple(s for s in seat.slots if s is not stray))
                if out:
                    gone = Presence.PASSED if rest.slots else Presence.EMPTY
                    rest = replace(rest, presence=gone, showing=0)
                home = replace(hand.seats[short], slots=(*hand.seats[short].slots, stray))
                hand = hand.with_seat(number, rest).with_seat(short, home)
                break
    return hand


def _with_street_dealt(hand: Hand, statuses: dict[int, DealStatus], now: float) -> Hand:
    seats = _having(statuses, DealStatus.SERVED, DealStatus.MISSED)
    upcards = min(len(hand.seats[number].upcards) for number in seats)
    # A board that has had its card and gone, or a seventh card on show, dates the street.
    gone = any(hand.seats[n].dealer_says_live is None for n in hand.deal.served.keys() - seats)
    # So does a seat that folded long after the others had theirs: its own card was not seen.
    left_at = (hand.seats[n].since for n in statuses if n not in seats and n in hand.dealt_in)
    gone |= not hand.blind and max(left_at, default=LONG_AGO) > hand.deal.last_card_at + waits.QUIET
    shown_down = any(len(hand.seats[number].hole_cards) > 2 for number in seats)
    # Boards that grew by several cards at once may hold tabled hole cards, unless those show too.
    leapt = upcards > hand.upcards_dealt + 1 and not all(
        (seat.face_down and not seat.hole_cards) or all(slot.fixed for slot in seat.slots)
        for seat in (hand.seats[number] for number in seats)
    )
    for number in statuses.keys() - set(seats):
        seat = hand.seats[number]
        if seat.live:
            left = Presence.PASSED if hand.streets or number in hand.deal.served else Presence.EMPTY
            hand = hand.with_seat(number, seat.now(left, now))
    street, unknown = Street(upcards + 2, tuple(seats), now), gone or shown_down or leapt
    hand = _keeping(hand, street)
    ruling = None if unknown else rule_on(hand, street)
    street = replace(street, ruling=ruling, late=unknown or hand.deal.late)
    deal = Deal(hand.deal.last_card_at)
    return replace(hand, streets=(*hand.streets, street), deal=deal, interrupted=False)


def _despite_missed_cards(hand: Hand, statuses: dict[int, DealStatus], now: float) -> Hand | None:
    """The street, if it is the same whatever the unseen cards are."""
    missed, served = _having(statuses, DealStatus.MISSED), _having(statuses, DealStatus.SERVED)
    regulars = hand.street and {*missed, *served} <= set(hand.street.seats)
    if not regulars or len(missed) >= len(served):  # a stray card is the likelier account
        return None
    for number in missed:
        seat = hand.seats[number]
        hand = hand.with_seat(number, replace(seat, slots=(*seat.slots, Slot(UNREAD))))
    ruled = _with_street_dealt(hand, statuses, now)
    assert ruled.street
    sure = ruled.street.ruling and not ruled.street.ruling.kind.is_check
    return ruled if sure and ruled.round == hand.round + 1 else None


def _check(hand: Hand, statuses: dict[int, DealStatus], longest: int) -> Hand:
    counts = {n: len(hand.seats[n].upcards) for n in statuses if statuses[n] is not DealStatus.OUT}
    short = [n for n in counts if counts[n] < longest and statuses[n] is not DealStatus.OUT_OR_OWED]
    ahead = [n for n in counts if counts[n] == longest]
    number, sighting = short[0], hand.sightings.get(str(short[0]))
    if len(ahead) == 1 and (
        statuses[number] is DealStatus.SERVED or (hand.streets and len(short) > 1)
    ):
        number, why = ahead[0], "it shows a card more than the others. Is that a hole card?"
    elif sighting and sighting.view is View.COVERED:
        why = "something is covering it. Clear it, tap its card in, or mark a fold"
    else:
        why = "it holds cards, but an upcard is missing. Tap the card in, or mark a fold"
    return replace(hand, deal=replace(hand.deal, late=True), check=check_seat(number, "S1", why))


def _tapped_in(hand: Hand) -> bool:
    """With no camera: whether the dealer has finished tapping in the upcards."""
    regulars = hand.lineup.ready or hand.lineup.last_players
    regulars_in = regulars and all(hand.seats[n].upcards or hand.seats[n].folded for n in regulars)
    full = all(seat.live for seat in hand.seats.values())
    return bool(hand.streets or hand.deal.all_dealt or regulars_in or full)


def _follow(hand: Hand, timer: Timer) -> Hand:
    street, statuses = hand.street, deal_statuses(hand)
    if street and street.number == 6 and common_card(hand) and len(hand.boards_in_play) > 1:
        street = Street(7, tuple(hand.boards_in_play), timer.now)
        hand = _keeping(hand, street)
        return replace(hand, streets=(*hand.streets, replace(street, ruling=rule_on(hand, street))))
    if not (served := _having(statuses, DealStatus.SERVED)):
        return replace(hand, deal=Deal(hand.deal.last_card_at, surplus=hand.deal.surplus))
    if len(served) > MOST_STUD_PLAYERS:
        return replace(hand, check=check_deal("S1", "stud takes at most eight players"))
    # A board that shows without its new card has had it withdrawn, as has a seat not dealt in.
    earlier = {
        n: t
        for n, t in hand.deal.served.items()
        if n in served or not (hand.seats[n].showing or hand.seats[n].presence is Presence.EMPTY)
    }
    deal = replace(hand.deal, served=dict.fromkeys(served, timer.now) | earlier)
    unsettled = _having(statuses, DealStatus.MISSED, DealStatus.OWED, DealStatus.OUT_OR_OWED)
    waiting = ", ".join(f"seat {number} {statuses[number].value}" for number in unsettled)
    hand = replace(hand, deal=deal, waiting=waiting or None)
    lengths = {len(hand.seats[number].upcards) for number in served}
    missed, owed = _having(statuses, DealStatus.MISSED), _having(statuses, DealStatus.OWED)
    if hand.blind:
        done = not (missed or owed) and len(lengths) == 1 < len(served) and _tapped_in(hand)
        return _with_street_dealt(hand, statuses, timer.now) if done else hand
    betting_began = deal.served.keys() != set(served)
    if missed and not owed and len(lengths) == 1:
        passed_at = deal.served[
            next(n for n in [*statuses][[*statuses].index(missed[-1]) :] if n in served)
        ]
        if timer.elapsed(deal.last_card_at if unsettled != missed else passed_at, waits.NEXT_CARD):
            hand = _despite_missed_cards(hand, statuses, timer.now) or hand
            if hand.street is not street:
                return hand
    gone_on = betting_began or max(lengths) > hand.upcards_dealt + 1
    if missed or len(lengths) > 1 or (owed and gone_on):
        due = timer.elapsed(deal.last_card_at, waits.NEXT_CARD)
        return _check(hand, statuses, max(lengths)) if due else hand
    if owed or len(served) < 2:
        return hand
    # With no hole cards in sight at a served seat, nothing shows who else was dealt in.
    blindly = not (
        street or hand.lineup.last_players or any(hand.seats[n].had_backs for n in served)
    )
    wait = (
        waits.QUIET
        if blindly or (not street and expects_unseen_seat(hand, statuses))
        else waits.NEXT_CARD
    )
    if unsettled and not deal.all_dealt and not timer.elapsed(deal.last_card_at, wait):
        return hand
    return _with_street_dealt(replace(hand, waiting=None), statuses, timer.now)


def _replaced_card(before: Hand, hand: Hand, now: float) -> int | None:
    """A seat whose newest card has at once given way to another, so was shown and not dealt."""
    street, served = hand.street, _having(deal_statuses(hand), DealStatus.SERVED)
    if not street or len(served) != 1 or now - street.dealt_at > waits.SAME_MOMENT:
        return None
    seat, sighting = hand.seats[served[0]], hand.seen(served[0])
    one_short = (
        before.seats.get(served[0], Seat()).showing == street.upcards - 1 == seat.showing - 1
    )
    newest = seat.slots[street.upcards - 1]
    gone = sighting and sighting.view is View.CLEAR and newest.seen not in sighting.reads
    return served[0] if one_short and gone and not newest.fixed else None


def _review(before: Hand, hand: Hand, now: float, *, corrected: bool) -> Hand:
    """Rule again only if a person changed something, a card was in doubt, or new evidence came."""
    street = hand.street
    if street is None:
        return hand
    if replaced := _replaced_card(before, hand, now):
        slots = list(hand.seats[replaced].slots)
        del slots[street.upcards - 1]
        hand = hand.with_seat(replaced, replace(hand.seats[replaced], slots=tuple(slots)))
    enough = [n for n, seat in hand.seats.items() if len(seat.upcards) >= street.upcards]
    struck_short = any(n not in enough for n in street.seats if hand.seats[n].live)
    if struck_short or (street.number == 7 and not common_card(hand)):
        return _review(hand, replace(hand, streets=hand.streets[:-1]), now, corrected=True)
    joined = [n for n in hand.boards_in_play if n in enough and n not in street.seats]
    # Once betting has begun, a lone face at an empty seat is a stray, and not a late door card.
    begun = hand.keyed or any(hand.seats[number].gone for number in street.seats)
    joined = [n for n in joined if not begun or hand.seats[n].face_down or corrected or hand.round]
    doubt = street.ruling if street.ruling and street.ruling.kind.is_check else None
    if not (corrected or joined or doubt or replaced):
        return hand
    seats = {*joined, *(number for number in street.seats if number in enough)}
    if doubt and hand.seats[doubt.seat].dealer_says_live is False:
        seats.discard(doubt.seat)
    street = replace(street, seats=tuple(n for n in hand.deal_order if n in seats))
    hand = _keeping(hand, street)
    ruling = None if street.late and not street.ruling else rule_on(hand, street)
    if doubt and doubt.seat in seats and not hand.seats[doubt.seat].live:
        return with_street(hand, replace(street, ruling=None, late=True))
    return with_street(hand, ruled_again(street, ruling, now, corrected=corrected and bool(ruling)))


def _came_unseen(before: Hand, hand: Hand, now: float) -> bool:
    """Whether a new card has shown from under a hand, long after the one before it."""
    return now - before.deal.last_card_at > waits.NEXT_CARD and any(
        sighting.reads[place]
        in hand.seats[number].upcards[len(before.seats.get(number, Seat()).upcards) :]
        for number in hand.seats
        if before.deal.served and (sighting := hand.seen(number))
        for place in sighting.uncovered
    )


class StudFollower(Follower):
    def updated_seat(self, hand: Hand, number: int, found: Evidence, now: float) -> Seat:
        return updated_seat(hand, number, found, now)

    def update_ledger(self, hand: Hand, now: float) -> Hand:
        return _with_strays_home(super().update_ledger(hand, now))

    def seating(self, hand: Hand) -> Seating | None:
        regulars = () if hand.streets else hand.lineup.last_players
        return arrange(hand.lineup, hand.settings, hand.game, regulars or list(hand.live_seats))

    def expects_back(self, hand: Hand, number: int) -> bool:
        seventh = hand.upcards_dealt == UPCARDS and hand.seats[number].live and not hand.result
        return seventh or not (hand.streets or any(seat.gone for seat in hand.seats.values()))

    def wrong_deal(self, hand: Hand) -> Ruling | None:
        return overfull_board(hand, 1)

    def review(self, before: Hand, hand: Hand, now: float, *, corrected: bool) -> Hand:
        if _came_unseen(before, hand, now):
            hand = replace(hand, deal=replace(hand.deal, late=True))
        return _review(before, hand, now, corrected=corrected)

    def follow(self, hand: Hand, timer: Timer) -> Hand:
        return with_named_opener(_follow(hand, timer))

    def button_draw(self, hand: Hand, timer: Timer) -> None:
        return None

    def with_street_unseen(self, hand: Hand, round_: int, now: float) -> Hand | None:
        """Only seventh street, which is face down, needs no cards."""
        return hand if round_ + 1 == len(hand.game.rounds) else None

    def opener(self, hand: Hand, round_: int) -> Ruling | None:
        return opener_of_round(hand, round_)

    def knows_opener(self, ruling: Ruling | None) -> bool:
        return ruling is not None and not ruling.kind.is_check

    def round_dealt(self, hand: Hand) -> int:
        seventh = len(seventh_cards(hand)) > 1 or 7 in hand.named_openers
        return len(hand.game.rounds) - 1 if seventh else hand.round

    def round_begun(self, hand: Hand) -> int:
        boards = hand.boards_in_play.values()
        more = any(len(seat.upcards) > hand.upcards_dealt for seat in boards)
        return hand.round + bool(more or seventh_cards(hand))

    def without_round(self, hand: Hand, round_: int) -> Hand:
        number = STUD.first_street + round_
        cards = [slot for seat in hand.seats.values() for slot in seat.upcards_after(round_)]
        hand = super().without_round(hand, round_)
        if round_ == UPCARDS and (sixth := hand.street):
            cards += hand.board.slots
            for seat_number, seat in hand.seats.items():
                cards += cards_after_sixth(seat)
                earlier = tuple(t for t in seat.dealt_at if t <= sixth.dealt_at)
                hand = hand.with_seat(seat_number, replace(seat, dealt_at=earlier))
        named = {street: seat for street, seat in hand.named_openers.items() if street < number}
        return replace(withdraw(hand, cards), named_openers=named)

    def ruling_on(self, hand: Hand, street: Street) -> Ruling | None:
        return rule_on(hand, street)

    def rounds_of_fold(self, hand: Hand, number: int) -> range:
        """A seat that got a street's card was still in, and one that got none was out."""
        rounds = {street.number - STUD.first_street: street.seats for street in hand.streets}
        last_in = max((round_ for round_ in rounds if number in rounds[round_]), default=0)
        first_out = (round_ for round_ in rounds if round_ > last_in)
        return range(last_in, min(first_out, default=len(hand.game.rounds) + 1))

    def with_opener(
        self, hand: Hand, record: BettingRecord, ruling: Ruling | None
    ) -> BettingRecord:
        wagers = record.wagers
        if ruling is None or ruling.seat not in record.seats:
            return record
        betting = wagers.betting._replace(first=record.seats.index(ruling.seat))
        if wagers.round == 0:
            passed_on = ruling.rule in ("S5", "S12")
            betting = betting._replace(bring_in="optional" if passed_on else "due")
        elif wagers.round == 1:  # a correction can make or break the open pair
            open_pair = has_open_pair(hand.seats[record.seats[p]].upcards for p in wagers.live)
            again = wagers._replace(round=0).next_round(open_pair=open_pair)
            betting = betting._replace(big_step=again.betting.big_step)
        return replace(record, wagers=wagers._replace(betting=betting))

    def waiting_for(self, hand: Hand) -> list[int]:
        return _having(deal_statuses(hand), DealStatus.MISSED, DealStatus.OWED)

    def may_show_down(self, hand: Hand) -> bool:
        return hand.upcards_dealt == UPCARDS
