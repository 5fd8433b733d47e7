"""Opening a hand: the first, the next, or the same one again."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from tableside.play import events
from tableside.play.betting.accounts import carried_over, stack_if_void
from tableside.play.betting_record import Source
from tableside.play.between_hands.carry_over import after_hand
from tableside.play.between_hands.pending_changes import for_next_deal
from tableside.play.dealing import follower_of, waits
from tableside.play.dealing.showdown import BUTTON_DRAW
from tableside.play.events import CardCommand, Seen
from tableside.play.hand import Hand
from tableside.play.lineup import Lineup
from tableside.play.seat import Seat
from tableside.play.settle import is_on_a_break, settle
from tableside.play.state import Announced, Checkpoint, State
from tableside.play.taps import RefusedError, apply_tap
from tableside.rules.conduct import is_substantial
from tableside.rules.games import SEATS
from tableside.rules.sightings import Passage, Sighting, View
from tableside.settings.values import Settings


def seat_numbers(settings: Settings, lineup: Lineup) -> range:
    """A seat that the settings have dropped stays until its player leaves it."""
    return SEATS[: max([len(settings.seat_numbers), *lineup.players])]


def with_sighting(hand: Hand, sighting: Sighting, now: float) -> Hand:
    if sighting.zone.isdigit() and int(sighting.zone) not in hand.seats:
        numbers = sorted({*hand.seats, *SEATS[: int(sighting.zone)]})
        hand = replace(hand, seats={number: hand.seats.get(number, Seat()) for number in numbers})
    if not is_on_a_break(hand):
        hand = follower_of(hand.game).note_passage(hand, sighting, now)
    leftovers = dict(hand.leftovers)
    still_there = any(
        old & read for old in leftovers.get(sighting.zone, ()) for read in sighting.reads
    )
    if sighting.view is View.CLEAR and not still_there:
        leftovers.pop(sighting.zone, None)
    return replace(hand, sightings={**hand.sightings, sighting.zone: sighting}, leftovers=leftovers)


def open_hand(checkpoint: Checkpoint) -> State:
    now = checkpoint.t
    hand = Hand(
        checkpoint.settings,
        checkpoint.lineup,
        dict.fromkeys(seat_numbers(checkpoint.settings, checkpoint.lineup), Seat()),
        checkpoint.hand,
        leftovers={s.zone: s.reads for s in checkpoint.sightings if s.zone in checkpoint.leftovers},
    )
    for seen in checkpoint.sightings:
        hand = with_sighting(hand, seen.sighting, now)
    hand = settle(hand, hand, now)
    for tap in checkpoint.cards:
        with suppress(RefusedError):  # this game may have no room for it
            hand = settle(hand, apply_tap(hand, tap), now, corrected=True)
    return State(checkpoint, hand, memory=Announced(prompted_at=now))


def _deal(
    hand: Hand,
    now: float,
    *,
    swept: bool,
    dealt_to: Collection[int] = (),
    cards: Sequence[CardCommand] = (),
) -> State:
    """Open a hand with this one's settings, line-up and number. The seats `dealt_to` have a card.

    If the last was `swept` away before it was seen to be cleared, its cards may still lie there.
    """
    passages = {str(seat): Passage.DEALT for seat in dealt_to}
    zones = dict.fromkeys([*passages, *hand.sightings])
    showing = {zone for zone, sighting in hand.sightings.items() if sighting.reads}
    return open_hand(
        Checkpoint(
            t=now,
            settings=hand.settings,
            lineup=hand.lineup,
            hand=hand.number,
            sightings=[Seen.of(replace(hand.sightings[z], passage=passages.get(z))) for z in zones],
            leftovers=sorted(showing if swept else hand.leftovers),
            cards=list(cards),
        )
    )


def with_changes_made(hand: Hand) -> Hand:
    settings, lineup = for_next_deal(hand.settings, hand.lineup)
    return replace(hand, settings=settings, lineup=lineup)


def voided(hand: Hand) -> Hand:
    return replace(hand, lineup=carried_over(hand, stack_if_void), accounts={})


def deal_again(
    hand: Hand, now: float, *, swept: bool = False, cards: Sequence[CardCommand] = ()
) -> State:
    return _deal(voided(hand), now, swept=swept, cards=cards)


def next_hand(
    hand: Hand, now: float, *, swept: bool = False, dealt_to: Collection[int] = ()
) -> State:
    if hand.result and hand.result.rule == BUTTON_DRAW:
        hand = replace(hand, lineup=voided(hand).lineup.but(button=hand.result.winners[0]))
    elif hand.begun and len(hand.dealt_in) >= 2:
        hand = replace(hand, lineup=after_hand(hand, hand.dealt_in), number=hand.number + 1)
    else:
        hand = voided(hand)
    return _deal(with_changes_made(hand), now, swept=swept, dealt_to=dealt_to)


def with_new_seat(hand: Hand, seen: Seen) -> State:
    """The camera has found a seat between two others, so the deal starts again, renumbered."""
    new = int(seen.zone)

    def moved(seat: int) -> int:
        return seat + (seat >= new)

    def moved_zone(zone: str) -> str:
        return str(moved(int(zone))) if zone.isdigit() else zone

    if hand.result or hand.round > 0 or hand.keyed:
        recent = hand.deal.surplus.items()
        dealt_to = [seat for seat, then in recent if seen.t - then < waits.SAME_MOMENT]
        hand = next_hand(hand, seen.t, swept=True).hand
    else:
        dealt_to = [number for number, seat in hand.seats.items() if seat.dealt_at]
        hand = voided(hand)
    last = str(SEATS[-1])
    sightings = {
        moved_zone(zone): replace(sighting, zone=moved_zone(zone))
        for zone, sighting in hand.sightings.items()
        if zone != last
    }
    hand = replace(
        hand,
        lineup=hand.lineup.renumbered({seat: moved(seat) for seat in SEATS[:-1]}),
        sightings=sightings | {seen.zone: seen.sighting},
        leftovers={moved_zone(z): reads for z, reads in hand.leftovers.items() if z != last},
    )
    return _deal(
        hand, seen.t, swept=False, dealt_to=sorted({new, *map(moved, dealt_to)} & {*SEATS})
    )


def may_be_misdeal(hand: Hand) -> bool:
    """M1: only until there has been substantial action."""
    moves = hand.record.moves if hand.record else ()
    verbs = [
        move.verb for move in moves if move.verb != "draw" and move.source is not Source.ABSENT
    ]
    return not is_substantial(verbs, hand.house) and hand.round <= 0


def misdeal(hand: Hand, tap: events.Misdeal) -> State:
    """A misdeal is dealt again as it was. After a void, the next hand is a new one."""
    void = tap.floor or (hand.check is not None and hand.check.rule == "M3")
    if void:
        return _deal(with_changes_made(voided(hand)), tap.t, swept=True)
    if not may_be_misdeal(hand):
        raise RefusedError("There has been substantial action, so only the floor can void it (M1).")
    return deal_again(hand, tap.t, swept=True)
