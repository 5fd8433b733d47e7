"""Working out whose cards the camera sees: boards that are stacked, reordered, slid or gone."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from tableside.play.hand import Hand, Presence, Role, Seat, Slot
from tableside.play.settings import ROW_ZONES
from tableside.rules.cards import Read
from tableside.rules.games import UPCARDS
from tableside.rules.sightings import BOARD_ZONE, Sighting, View

# A card that turns up at a neighbour's this long after its board left is a second copy.
_SLIDE_SECONDS = 3.0
# Sooner than this after a street, the next cannot be coming.
_SWAP_SECONDS = 4.0


@dataclass
class _Tally:
    """One seat's share of what is on the table now."""

    kept: list[Slot]
    matched: set[int] = field(default_factory=set)
    fresh: list[Slot] = field(default_factory=list)
    face_down: bool = False

    def claim(self, reads: list[Read], fits: Callable[[Slot, Read], bool]) -> list[Read]:
        """Match reads with kept cards, and return the reads left over."""
        left = []
        for read in reads:
            places = (p for p, slot in enumerate(self.kept) if fits(slot, read))
            place = next((p for p in places if p not in self.matched), None)
            if place is None:
                left.append(read)
                continue
            self.matched.add(place)
            slot = self.kept[place]
            if slot.fixed or len(slot.seen) > 1:
                self.kept[place] = replace(slot, seen=read if slot.fixed else slot.seen & read)
        return left


def _is_same(slot: Slot, read: Read) -> bool:
    return read in (slot.seen, slot.read)


def _is_surely_same(slot: Slot, read: Read) -> bool:
    return len(read) == 1 and read == slot.read and slot.role is not Role.STRUCK


def _could_be_same(slot: Slot, read: Read) -> bool:
    return bool(read & (slot.seen | slot.read))


def _is_misread_again(slot: Slot, read: Read) -> bool:
    """A corrected card explains any stray read; one the camera never saw, a read of its rank.

    A sure card that is out of sight explains a doubtful read: it may have been moved into glare.
    """
    if slot.fixed is None:
        return len(slot.seen) == 1 < len(read)
    return bool(slot.seen) or any(card.rank == slot.fixed.rank for card in read)


def _seat_sightings(hand: Hand) -> dict[int, Sighting]:
    return {
        int(zone): sighting
        for zone, sighting in hand.sightings.items()
        if zone.isdigit() and zone not in hand.leftovers and not hand.game.is_open_face
    }


def _tally(hand: Hand, now: float) -> dict[int, _Tally]:
    sightings = _seat_sightings(hand)
    tallies = {n: _Tally([s for s in seat.slots if s.kept]) for n, seat in hand.seats.items()}
    # Every seat takes its own cards before any is taken to have slid from a neighbour.
    strays = {n: tallies[n].claim(list(s.reads), _is_same) for n, s in sightings.items()}
    guests: dict[int, list[int]] = {zone: [] for zone in sightings}
    for zone in sightings:
        for number, seat in hand.seats.items():
            long_gone = seat.presence is Presence.GONE and now - seat.since > _SLIDE_SECONDS
            if number != zone and not (long_gone and hand.seats[zone].live):
                left = tallies[number].claim(strays[zone], _is_surely_same)
                guests[zone] += [number] if left != strays[zone] else []
                strays[zone] = left
    for zone, sighting in sightings.items():
        hosts_own = tallies[zone].matched or (hand.seats[zone].live and tallies[zone].kept)
        owner = tallies[guests[zone][0] if len(guests[zone]) == 1 and not hosts_own else zone]
        owner.face_down |= sighting.face_down
        turned = [sighting.reads[place] for place in sighting.turned]
        for read in owner.claim(owner.claim(strays[zone], _could_be_same), _is_misread_again):
            owner.fresh.append(Slot(read, role=Role.HOLE if read in turned else Role.UP))
    return tallies


def _swapped_seat(hand: Hand, tallies: dict[int, _Tally], now: float) -> int | None:
    """A seat whose newest card has at once given way to another, so was shown and not dealt."""
    changed = [number for number, tally in tallies.items() if tally.fresh]
    if len(changed) != 1 or not hand.street or now - hand.street.dealt_at > _SWAP_SECONDS:
        return None
    tally, sighting = tallies[changed[0]], hand.sightings.get(str(changed[0]))
    newest = len(tally.kept) - 1
    only_newest_gone = tally.matched == set(range(newest)) and newest + 1 == hand.upcards_dealt
    in_view = sighting is not None and sighting.view is View.CLEAR
    swapped = only_newest_gone and in_view and len(tally.fresh) == 1
    went_first = hand.seats[changed[0]].showing == newest  # else the new card may just cover it
    return changed[0] if swapped and went_first and not tally.kept[newest].fixed else None


def _with_roles(seat: Seat, tally: _Tally, past_third: bool) -> Seat:
    """Tell hole cards turned face up from the next street's upcard."""
    fresh = tally.fresh if past_third else [replace(s, role=Role.UP) for s in tally.fresh]
    still_down = 2 - sum(slot.role is Role.HOLE for slot in tally.kept)
    arrived = len(fresh) - sum(not slot.kept for slot in seat.slots)
    backs_became_faces = not tally.face_down and (seat.had_backs or arrived >= 2)
    more_to_come = sum(slot.role is Role.UP for slot in tally.kept) < UPCARDS
    muddled = False
    if past_third and more_to_come and backs_became_faces and 0 < still_down <= len(fresh):
        order = sorted(range(len(fresh)), key=lambda place: fresh[place].role is Role.HOLE)
        holes = order[-still_down:]
        # If they came together with an upcard, nothing shows which is which.
        muddled = arrived > still_down and fresh[holes[0]].role is Role.UP
        fresh = [
            replace(slot, role=Role.HOLE, kept=True) if place in holes else slot
            for place, slot in enumerate(fresh)
        ]
    slots = list(tally.kept)
    for slot in fresh:
        board_full = sum(other.role is Role.UP for other in slots) >= UPCARDS
        hole = replace(slot, role=Role.HOLE, kept=slot.kept or not tally.face_down)
        slots.append(hole if board_full else slot)
    return replace(seat, slots=tuple(slots), muddled=seat.muddled or muddled)


def _presence(hand: Hand, seat: Seat, tally: _Tally, view: View | None) -> Presence:
    showing = tally.fresh or any(tally.kept[p].role is not Role.STRUCK for p in tally.matched)
    if showing or (tally.face_down and not hand.streets):
        return Presence.HOLDING
    if view is not View.CLEAR or seat.presence is Presence.EMPTY:
        return seat.presence
    if not tally.face_down or seat.presence is Presence.GONE:
        return Presence.GONE
    # A board that the camera never saw cannot be seen to have been turned down.
    seen_face_up = any(slot.seen and slot.role is Role.UP for slot in tally.kept)
    return Presence.TURNED_DOWN if seen_face_up else Presence.HOLDING


def _tabled(hand: Hand, tally: _Tally) -> list[Slot]:
    """Outside stud, a seat's face-up cards are its hole cards."""
    whole = len(tally.kept) + len(tally.fresh) >= hand.game.hand_cards and not tally.face_down
    return tally.kept + [replace(slot, role=Role.HOLE, kept=whole) for slot in tally.fresh]


def _hole_card_presence(hand: Hand, number: int, tally: _Tally, view: View | None) -> Presence:
    seat = hand.seats[number]
    dealt_in = not hand.streets or number in hand.streets[0].seats or hand.round == 0
    if tally.fresh or tally.matched or (tally.face_down and dealt_in):
        return Presence.HOLDING
    # Draw players hold their cards off the felt, so only a tabled hand can be seen to leave.
    seen = any(slot.seen for slot in tally.kept) or (seat.had_backs and not hand.game.is_draw)
    return Presence.GONE if view is View.CLEAR and seen else seat.presence


def _pile(hand: Hand, zone: str) -> Seat:
    """The board, or an Open-Face row."""
    pile, sighting = hand.piles.get(zone, Seat()), hand.sightings.get(zone)
    tally = _Tally([slot for slot in pile.slots if slot.kept])
    strays = list(sighting.reads) if sighting and zone not in hand.leftovers else []
    for fits in (_is_same, _could_be_same, _is_misread_again):
        strays = tally.claim(strays, fits)
    if zone == BOARD_ZONE:
        # Winners push their cards forward, and a stud board can stray into the middle.
        held = {slot.read for seat in hand.seats.values() for slot in seat.slots if slot.kept}
        done = hand.game.is_stud or len(tally.kept) >= hand.game.board_cards
        strays = [read for read in strays if not (done and len(read) == 1 and read in held)]
    presence = pile.presence
    if tally.matched or strays:
        presence = Presence.HOLDING
    elif sighting and sighting.view is View.CLEAR and presence is Presence.HOLDING:
        presence = Presence.GONE
    face_down = bool(sighting and sighting.face_down)
    return Seat((*tally.kept, *map(Slot, strays)), presence, face_down=face_down)


def take_stock(hand: Hand, now: float) -> Hand:
    """Bring every seat into line with the latest sightings."""
    sightings = _seat_sightings(hand)
    seats = dict(hand.seats)
    tallies = _tally(hand, now)
    if hand.game.is_stud and (swapped := _swapped_seat(hand, tallies, now)):
        tallies[swapped].kept.pop()
        hand = replace(hand, streets=hand.streets[:-1])
    for number, tally in tallies.items():
        seat = seats[number]
        if seat.dealer_says_live is False:
            tally.fresh.clear()
        view = sightings[number].view if number in sightings else None
        if hand.game.is_stud:
            seat = _with_roles(seat, tally, bool(hand.streets))
            slots = seat.slots
            presence = _presence(hand, seat, tally, view)
        else:
            slots = tuple(_tabled(hand, tally))
            presence = _hole_card_presence(hand, number, tally, view)
        hidden = view not in (None, View.CLEAR)
        seats[number] = replace(
            seat,
            slots=slots,
            presence=presence,
            since=seat.since if presence is seat.presence else now,
            face_down=tally.face_down or (hidden and seat.face_down and not tally.fresh),
            showing=len(tally.matched) + len(tally.fresh),
            had_backs=seat.had_backs or tally.face_down,
            was_dealt_in=seat.was_dealt_in
            or bool(slots)
            or any(number in s.seats for s in hand.streets),
        )
    hand = replace(hand, seats=seats)
    zones = {*hand.piles, *hand.sightings} & (
        {*ROW_ZONES} if hand.game.is_open_face else {BOARD_ZONE}
    )
    return replace(hand, piles={zone: _pile(hand, zone) for zone in sorted(zones)})


def shows_another_hand(hand: Hand, now: float) -> bool:
    """Whether two seats show strange cards and no one a known card, as after a camera outage."""
    tallies = _tally(hand, now).values()
    return sum(bool(t.fresh) for t in tallies) >= 2 and not any(t.matched for t in tallies)
