"""Following hold'em and Omaha: the backs show who is in, and the board shows the street."""

from dataclasses import replace

from tableside.play.cash_game.bomb_pots import deck_serves
from tableside.play.dealing import waits
from tableside.play.dealing.button_order import button_by_deal, opener, record_next_street
from tableside.play.dealing.checks import another_game, overfull_board
from tableside.play.dealing.follower import Follower
from tableside.play.dealing.ledger import Evidence, strays, with_evidence, withdraw
from tableside.play.dealing.rulings import ruled_again, with_street
from tableside.play.dealing.waits import Timer
from tableside.play.hand import SECOND_BOARD, Hand, Street
from tableside.play.lineup import Seating, arrange
from tableside.play.seat import Presence, Role, Seat
from tableside.rules.order import Ruling, check_deal, check_seat
from tableside.rules.sightings import BOARD_ZONE, View


def _dealt_in(hand: Hand) -> list[int]:
    left_over = strays(hand)
    return [number for number in hand.live_seats if number not in left_over]


def _is_dealt(hand: Hand, seating: Seating, timer: Timer) -> bool:
    """Whether no card that is still to come could change who is first."""
    came = {number: hand.seats[number].dealt_at for number in seating.players}
    ruling = opener(hand, seating, 1, seating.players)
    if not any(came.values()):
        return timer.elapsed(hand.deal.last_card_at, waits.QUIET)
    first = min((times[0], number) for number, times in came.items() if times)[1]
    expected = first == seating.players[0]
    if button_by_deal(hand, list(came)) or (expected and ruling and len(came[ruling.seat]) > 1):
        return True
    gone_round = max(map(len, came.values())) > 1
    wait = waits.NEXT_CARD if gone_round else waits.QUIET
    regulars_in = {*hand.lineup.last_players} <= came.keys() and bool(hand.lineup.last_players)
    return (gone_round or regulars_in) and timer.elapsed(hand.deal.last_card_at, wait)


def _open_hand(hand: Hand, timer: Timer) -> Hand:
    seating, deal, earlier = hand.seating, hand.deal, hand.street
    if seating is None:
        return replace(hand, streets=())
    vouched = bool(earlier or deal.all_dealt or hand.board.slots) or not hand.seats_watched
    with_cards = {number for number in _dealt_in(hand) if hand.seats[number].had_backs}
    if not vouched and not hand.lineup.ready:
        if not _is_dealt(hand, seating, timer):
            return replace(hand, waiting="the deal has not gone round")
    elif odd := sorted(
        with_cards - set(seating.players) if vouched else with_cards ^ set(seating.players)
    ):
        due = bool(with_cards) and timer.elapsed(deal.last_card_at, waits.SAME_MOMENT)
        why = "it has cards but is not in this hand" if odd[0] in with_cards else "it has no cards"
        hand = replace(hand, check=check_seat(odd[0], "M2", why) if due else None)
        if not vouched:
            return hand
    for number, seat in hand.seats.items():
        if not (number in with_cards or seat.slots or seat.gone):
            presence = Presence.HOLDING if number in seating.players else Presence.EMPTY
            hand = hand.with_seat(number, replace(seat, presence=presence))
    opened = record_next_street(replace(hand, streets=()), timer.now)
    assert opened.street
    if earlier is None:
        folds = not vouched and any(
            hand.seats[n].doubtful and not hand.seats[n].dealt_at for n in with_cards
        )
        return with_street(opened, replace(opened.street, late=folds))
    # Until cards are seen, the opener follows from the line-up, and a change to that is no error.
    again = ruled_again(
        earlier, opened.street.ruling, timer.now, corrected=bool(hand.lineup.players)
    )
    return replace(with_street(opened, replace(again, seats=opened.street.seats)), deal=deal)


def _with_second_board_kept(hand: Hand) -> Hand:
    """As on the first board, cards are kept a whole street at a time."""
    if SECOND_BOARD not in hand.piles:
        return hand
    shared, pile = hand.run_twice_after or 0, hand.second_board
    sizes = (size - shared for size in hand.game.board_sizes[: hand.round + 1])
    whole = max(0, *(size for size in sizes if size <= len(pile.upcards)))
    return hand.with_pile(SECOND_BOARD, pile.keeping(whole))


class FlopFollower(Follower):
    def presence(self, hand: Hand, seat: Seat, found: Evidence) -> Presence:
        """For a seat that shows no face."""
        if found.face_down:
            return Presence.HOLDING
        if seat.presence is Presence.EMPTY or seat.gone:
            return seat.presence
        if seat.mucked_at is not None:
            return Presence.MUCKED
        if found.view is View.CLEAR and any(slot.seen for slot in found.kept):
            return Presence.MUCKED  # it was tabled, and has been collected
        # Cards that were only seen to land, and never to lie, went into their player's hand.
        vanished = found.view is View.CLEAR and seat.face_down
        return (
            Presence.DOUBTFUL if vanished and seat.presence is Presence.HOLDING else seat.presence
        )

    def updated_seat(self, hand: Hand, number: int, found: Evidence, now: float) -> Seat:
        seat, fresh = hand.seats[number], found.fresh
        if seat.dealer_says_live is False:
            fresh.clear()
        whole = len(found.kept) + len(fresh) >= hand.game.hand_cards and not found.face_down
        slots = found.kept + [replace(slot, role=Role.HOLE, kept=whole) for slot in fresh]
        updated = with_evidence(seat, found, slots, now)
        presence = self.presence(hand, replace(seat, mucked_at=updated.mucked_at), found)
        if found.showing:
            presence = Presence.HOLDING
        elif number in hand.deal.surplus and not seat.live:
            presence = seat.presence
        if presence is Presence.DOUBTFUL and not hand.streets and len(seat.dealt_at) == 1:
            updated = replace(updated, dealt_at=())  # no one picks up one card, so it was a stray
        return updated.now(presence, now)

    def seating(self, hand: Hand) -> Seating | None:
        """Where the whole deal was seen, it shows where the button is better than memory does."""
        lineup, players = hand.lineup, _dealt_in(hand)
        seating = arrange(lineup, hand.settings, hand.game, players)
        button = None if lineup.button else button_by_deal(hand, players)
        if seating and button and button != seating.players[-1] and not lineup.ready:
            return arrange(lineup.but(button=button), hand.settings, hand.game, players)
        return seating

    def expects_back(self, hand: Hand, number: int) -> bool:
        seat = hand.seats[number]
        owed = len(seat.dealt_at) < hand.game.hand_cards and (seat.had_backs or not hand.under_way)
        return not hand.streets or (owed and hand.round == 0 and not hand.result)

    def wrong_deal(self, hand: Hand) -> Ruling | None:
        live, game = hand.live_seats, hand.game
        for number, seat in live.items():
            if (count := len(seat.hole_cards)) > game.hand_cards:
                return check_seat(number, "M2", f"it shows {count} cards, {another_game(hand)}")
        door_cards = sum(seat.face_down and len(seat.hole_cards) == 1 for seat in live.values())
        if door_cards >= 2 and hand.round <= 0:
            return check_deal("M2", f"the seats have upcards as in stud, {another_game(hand)}")
        if not deck_serves(hand, game.board_cards):
            return check_deal("M2", f"the deck has too few cards for so many at {game.title}")
        return overfull_board(hand, game.board_cards)

    def review(self, before: Hand, hand: Hand, now: float, *, corrected: bool) -> Hand:
        street = hand.street
        if not (street and hand.seating):
            return hand
        doubt = street.ruling if street.ruling and street.ruling.kind.is_check else None
        back_in = [n for n in hand.live_seats if n in hand.dealt_in and n not in street.seats]
        if not (corrected or doubt or back_in):
            return hand
        # The seat in doubt counts as out from the start of the street, if it proves to be out.
        out = doubt.seat if doubt and not hand.seats[doubt.seat].live else None
        seats = tuple(
            n for n in hand.seating.players if n in (*street.seats, *back_in) and n != out
        )
        by_tap = corrected or bool(doubt and hand.seats[doubt.seat].dealer_says_live is not None)
        street = replace(street, seats=seats if street.number > 1 else street.seats)
        ruling = opener(hand, hand.seating, street.number, street.seats)
        if ruling and ruling.kind.is_check and not doubt:
            ruling = street.ruling  # its cards were there when the street was dealt
        return with_street(hand, ruled_again(street, ruling, now, corrected=by_tap))

    def round_begun(self, hand: Hand) -> int:
        part_of_flop = hand.round == 0 and hand.game.board_cards and hand.board.upcards
        return 1 if part_of_flop else hand.round

    def without_round(self, hand: Hand, round_: int) -> Hand:
        earlier, whole = hand.game.board_sizes[round_ - 1], round_ <= hand.round
        cards = hand.board.upcards_after(earlier)
        # Beyond a whole street that has been picked up lie the cards that replace it.
        replaced = whole and hand.board.showing < len(hand.board.upcards)
        cards = [slot for slot in cards if slot.kept or not replaced]
        hand = withdraw(hand, cards + hand.second_board.upcards_after(earlier))
        return super().without_round(hand, round_)

    def ruling_on(self, hand: Hand, street: Street) -> Ruling | None:
        return opener(hand, hand.seating, street.number, street.seats) if hand.seating else None

    def is_dealing(self, hand: Hand) -> bool:
        dealt = sum(each.board for each in hand.game.rounds[: hand.round + 1])
        return len(hand.board.upcards) > dealt

    def follow(self, hand: Hand, timer: Timer) -> Hand:
        if not hand.under_way:
            hand = _open_hand(hand, timer)
        if not hand.streets or hand.check:
            return hand
        sizes, board = hand.game.board_sizes, len(hand.board.upcards)
        more = hand.round + 1 < len(sizes) and len(hand.live_seats) > 1
        if more and (hand.deal.all_dealt or board == sizes[hand.round + 1] > 0):
            hand = record_next_street(hand, timer.now)
        elif more and board > sizes[hand.round]:
            by_hand = all(slot.fixed for slot in hand.board.slots)
            unseen = hand.interrupted and board in sizes
            if board > sizes[hand.round + 1] and (by_hand or unseen):
                skipped = replace(record_next_street(hand, timer.now), interrupted=hand.interrupted)
                return self.follow(skipped, timer)
            if not hand.blind and timer.elapsed(hand.deal.last_card_at, waits.QUIET):
                name = hand.game.rounds[hand.round + 1].name
                why = f"the board shows {board} for {name}, which makes {sizes[hand.round + 1]}"
                hand = replace(hand, check=check_deal("M4", why))
        hand = hand.with_pile(BOARD_ZONE, hand.board.keeping(sizes[hand.round]))
        return _with_second_board_kept(hand)
