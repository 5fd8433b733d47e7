"""The ledger: which seat each card belongs to. It matches what is seen with what is known."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from tableside.play.dealing import waits
from tableside.play.hand import SECOND_BOARD, Hand
from tableside.play.seat import Presence, Role, Seat, Slot
from tableside.rules.cards import UNREAD, Read
from tableside.rules.sightings import BOARD_ZONE, Sighting, View


@dataclass
class Evidence:
    """One seat's share of what is on the table now. `matched` are places in `kept`."""

    kept: list[Slot]
    view: View | None = None  # None if no zone watches it
    face_down: bool = False
    matched: set[int] = field(default_factory=set)
    fresh: list[Slot] = field(default_factory=list)
    dealt: set[Read] = field(default_factory=set)  # faces that were seen to come from the dealer

    @property
    def showing(self) -> int:
        return len(self.fresh) + sum(self.kept[p].role is not Role.STRUCK for p in self.matched)

    def claim(self, reads: list[Read], *tests: Callable[[Slot, Read], bool]) -> list[Read]:
        """Match reads with kept cards by each test in turn, and return the reads left over."""
        left = list(reads)
        for fits, read in ((fits, read) for fits in tests for read in list(left)):
            places = (p for p, slot in enumerate(self.kept) if fits(slot, read))
            place = next((p for p in places if p not in self.matched), None)
            if place is not None:
                left.remove(read)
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


def evidence_by_seat(hand: Hand, now: float) -> dict[int, Evidence]:
    """Cards are unique, so a known card keeps its owner wherever it is slid."""
    found = {n: Evidence([s for s in seat.slots if s.kept]) for n, seat in hand.seats.items()}
    sightings = {n: sighting for n in hand.seats if (sighting := hand.seen(n))}
    # Every seat takes its own cards before any is taken to have slid from a neighbour.
    strays = {n: found[n].claim(list(each.reads), _is_same) for n, each in sightings.items()}
    for zone, sighting in sightings.items():
        guests = []
        for number, seat in hand.seats.items() if strays[zone] else ():
            long_gone = seat.gone and now - seat.since > waits.SAME_MOMENT
            if number != zone and not (long_gone and hand.seats[zone].live):
                left = found[number].claim(strays[zone], _is_surely_same)
                guests += [number] * (left != strays[zone])
                strays[zone] = left
        occupied = found[zone].matched or (hand.seats[zone].live and found[zone].kept)
        owner = found[guests[0] if len(guests) == 1 and not occupied else zone]
        found[zone].view, owner.face_down = sighting.view, owner.face_down or sighting.face_down
        turned = [sighting.reads[place] for place in sighting.turned]
        owner.dealt |= {sighting.reads[place] for place in sighting.dealt}
        owner.fresh += [
            Slot(read, role=Role.HOLE if read in turned else Role.UP)
            for read in owner.claim(strays[zone], _could_be_same, _is_misread_again)
        ]
    return found


def with_evidence(seat: Seat, found: Evidence, slots: list[Slot], now: float) -> Seat:
    """A seat that has plainly held its cards since some were mucked did not muck them."""
    mucked_at, hidden = seat.mucked_at, found.view not in (None, View.CLEAR)
    plainly_held = (seat.showing or seat.face_down) and not seat.gone
    if mucked_at is not None and plainly_held and now - mucked_at > waits.QUIET:
        mucked_at = None
    return replace(
        seat,
        slots=tuple(slots),
        face_down=found.face_down or (hidden and seat.face_down and not found.fresh),
        showing=found.showing,
        had_backs=seat.had_backs or found.face_down,
        had_faces=seat.had_faces or bool(slots),
        mucked_at=mucked_at,
    )


def _kept_in(pile: Seat) -> Evidence:
    return Evidence([slot for slot in pile.slots if slot.kept])


def _with_sighting(pile: Seat, found: Evidence, sighting: Sighting | None, now: float) -> Seat:
    fresh = found.fresh
    if found.matched or fresh:
        pile = pile.now(Presence.HOLDING, now)
    elif sighting and sighting.view is View.CLEAR and pile.presence is Presence.HOLDING:
        pile = pile.now(Presence.MUCKED, now)
    return replace(
        pile,
        slots=(*found.kept, *fresh),
        face_down=bool(sighting and sighting.face_down),
        showing=len(found.matched) + len(fresh),
    )


def updated_row(hand: Hand, zone: str, now: float) -> Seat:
    """One of an Open-Face player's three rows."""
    pile, sighting = hand.piles.get(zone, Seat()), hand.seen(zone)
    found, reads = _kept_in(pile), list(sighting.reads if sighting else ())
    found.fresh += map(Slot, found.claim(reads, _is_same, _could_be_same, _is_misread_again))
    return _with_sighting(pile, found, sighting, now)


def _board_owed(hand: Hand, found: list[Evidence]) -> int:
    """Which board the next card is for. Two boards get each street in turn; two runs do not."""
    if len(found) == 1:
        return 0
    first, second = (sum(s.role is Role.UP for s in each.kept + each.fresh) for each in found)
    whole = hand.game.board_cards
    if hand.run_twice_after is not None:
        return int(first >= whole)
    return int(first >= next((size for size in hand.game.board_sizes if size > second), whole))


def updated_boards(hand: Hand, now: float) -> dict[str, Seat]:
    """The board, and any second board or run. They all lie in the board's zone."""
    names, sighting = (BOARD_ZONE, SECOND_BOARD)[: hand.board_count], hand.seen(BOARD_ZONE)
    piles = [hand.piles.get(name, Seat()) for name in names]
    found, reads = list(map(_kept_in, piles)), list(sighting.reads if sighting else ())
    for test in (_is_same, _could_be_same, _is_misread_again):
        for each in found:
            reads = each.claim(reads, test)
    if len(found[0].kept) >= hand.game.board_cards:
        # Winners push their cards forward, and a stud board can stray into the middle.
        held = {slot.read for seat in hand.seats.values() for slot in seat.slots if slot.kept}
        reads = [read for read in reads if not (len(read) == 1 and read in held)]
    # Two runs are laid in many patterns, but two boards always lie in two rows.
    two_boards = hand.board_count > 1 and hand.run_twice_after is None
    second_row = [sighting.reads[p] for p in sighting.second_row] if sighting and two_boards else []
    for read in reads:
        board = int(read in second_row) if second_row else _board_owed(hand, found)
        found[board].fresh.append(Slot(read))
    return {
        name: _with_sighting(pile, each, sighting, now)
        for name, pile, each in zip(names, piles, found, strict=True)
    }


def withdraw(hand: Hand, slots: list[Slot]) -> Hand:
    """Take these cards out of play. The camera ignores them until it has seen them picked up.

    They are then forgotten, because a card that is shuffled back may be dealt again.
    """

    def without(seat: Seat) -> Seat:
        left = (slot for slot in seat.slots if not any(slot is each for each in slots))
        return replace(seat, slots=tuple(left))

    seen, leftovers = {slot.seen for slot in slots} - {UNREAD}, dict(hand.leftovers)
    for zone, sighting in hand.sightings.items():
        if lying := tuple(read for read in sighting.reads if read in seen):
            leftovers[zone] = leftovers.get(zone, ()) + lying
    piles = {zone: without(pile) for zone, pile in hand.piles.items()}
    return replace(
        hand,
        seats={number: without(seat) for number, seat in hand.seats.items()},
        piles={zone: pile if pile.slots else Seat() for zone, pile in piles.items()},
        leftovers=leftovers,
    )


def passed_over(hand: Hand) -> set[int]:
    """Seats that were not in the last hand, and got no card while others were seen to get two."""
    seats, regulars = hand.live_seats, hand.lineup.ready or hand.lineup.last_players
    if sum(len(seat.dealt_at) > 1 for seat in seats.values()) < max(2, len(seats) / 2):
        return set()
    return {
        number
        for number, seat in seats.items()
        if not (seat.dealt_at or seat.slots or seat.dealer_says_live or number in regulars)
    }


def strays(hand: Hand) -> set[int]:
    """Seats whose backs are no part of this deal: strays from the shuffle, or a phone."""
    seats = hand.live_seats
    surely_in = (s.since for s in seats.values() if s.upcards or len(s.dealt_at) > 1)
    began = min(surely_in, default=-float("inf"))
    older = {
        number
        for number, seat in seats.items()
        if seat.since < began - waits.NEXT_CARD
        and (seat.doubtful or not seat.dealt_at)
        and seat.dealer_says_live is None
    }
    rounds = min((len(seat.dealt_at) for seat in seats.values() if seat.dealt_at), default=0)
    return older | {number for number in passed_over(hand) if seats[number].doubtful or rounds > 2}


def shows_another_hand(hand: Hand, now: float) -> bool:
    """After the camera was out: whether there are strange cards, and none that is known."""
    if not (hand.interrupted and hand.streets):
        return False
    if (board := hand.seen(BOARD_ZONE)) and len(hand.board.slots) > 1:
        return len(board.reads) > 1 and not set(board.reads) & set(hand.board.upcards)
    found = evidence_by_seat(hand, now).values()
    strange = sum(bool(each.fresh) for each in found) >= 2
    return strange and any(each.kept for each in found) and not any(each.matched for each in found)
