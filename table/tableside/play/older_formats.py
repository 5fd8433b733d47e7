"""Replaying the hand that an older journal left unfinished, as it was played at the time."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tableside.common.types import Json
from tableside.play import events
from tableside.play.betting.actions import actor, apply_betting_tap
from tableside.play.between_hands.pending_changes import with_level
from tableside.play.between_hands.seat_changes import with_players_seen
from tableside.play.dealing import waits
from tableside.play.dealing.stud.named_opener import with_opener_named
from tableside.play.events import EVENTS, Act, Event, Seen, Tap, Tick
from tableside.play.hand import Hand
from tableside.play.taps import apply_tap
from tableside.rules.sightings import Passage, Sighting, View
from tableside.settings.stakes import Level


class Upgrade:
    """Before format 3 no event said where cards went, and a seat seen empty had folded."""

    def __init__(self, checkpoint: Json) -> None:
        self.format = checkpoint.get("format", 2)
        self._holding = {s["zone"] for s in checkpoint["sightings"] if s["face_down"] or s["reads"]}

    def opening(self, t: float) -> list[Event]:
        """What goes before the stored events, to say which format they are in."""
        older = self.format < events.EVENTS_FORMAT
        return [events.Format(t=t, older=True, number=self.format)] if older else []

    def events(self, stored: Iterable[Json]) -> Iterator[Event]:
        for body in stored:
            event = EVENTS.validate_python(body)
            if isinstance(event, events.Straddle) and "seat" not in body:
                # Before format 5 a hand had one straddle, however often it was sent.
                yield event.model_copy(update={"on": False})
            if self.format == 4 and isinstance(event, events.Format) and not event.older:
                event = event.model_copy(update={"number": 4})
            if self.format < 3 and isinstance(event, Seen):
                if event.sighting.holds_cards:
                    self._holding.add(event.zone)
                elif event.view is View.CLEAR and event.zone in self._holding:
                    self._holding.remove(event.zone)
                    event = event.model_copy(update={"passage": Passage.MUCKED})
            elif self.format < 3 and isinstance(event, Tap):
                # The tap answered a street, which today's table may still be waiting for.
                yield Tick(t=event.t + waits.NEXT_CARD)
            yield event


def _at_level(hand: Hand) -> Hand:
    holders = (*hand.seats.values(), *hand.piles.values())
    if hand.streets or any(each.slots or each.live for each in holders):
        return hand
    level = hand.lineup.next_level or hand.lineup.level
    return replace(hand, lineup=hand.lineup.but(level=level, next_level=None))


def _started(hand: Hand, event: events.Started) -> Hand:
    lineup, new = hand.lineup, event.settings
    if hand.settings.stakes != new.stakes and (lineup.next_level or lineup.level != Level()):
        hand = _at_level(replace(hand, lineup=lineup.but(next_level=Level())))
    stale = {zone: Sighting(zone, View.STALE) for zone in new.zones}
    return replace(hand, settings=new, sightings=stale, interrupted=True)


def _act(hand: Hand, act: Act) -> Hand:
    record = hand.record
    if act.amount and not (act.says or act.chips):
        act = act.model_copy(update={"says": "raise"})
    elif act.says == "all-in" and record and act.seat in record.seats:
        known = record.stacks[record.seats.index(act.seat)] is not None
        act = act.model_copy(update={"amount": None}) if known else act
    return apply_betting_tap(hand, act)


def as_before_format_4(hand: Hand, event: Event) -> Hand | None:
    """What the event did then, for those whose meaning has changed."""
    match event:
        case events.Started():
            return _started(hand, event)
        case events.SetStakes():
            return _at_level(with_level(hand, event))
        case events.SetGame():
            return replace(hand, lineup=hand.lineup.but(next_variant=event.game))
        case events.NameOpener():
            return with_opener_named(hand, event.seat)
        case Act():
            return _act(hand, event)
        case events.MarkFold(on=True) if hand.record and hand.record.moves and actor(hand):
            if event.seat not in hand.record.seats:
                return apply_tap(hand, event)
            return _act(hand, Act(t=event.t, id=event.id, turn="", seat=event.seat, says="fold"))
        case events.MarkFold() | events.MarkAllIn():
            return apply_tap(hand, event)
        case events.SeatTap(do="sit-in") if event.seat in with_players_seen(hand).lineup.players:
            hand = with_players_seen(hand)
            return replace(hand, lineup=hand.lineup.with_player(event.seat, out=False))
        case events.SeatTap(do="stack" | "rebuy", amount=int(chips)) if not hand.keyed:
            lineup = with_players_seen(hand).lineup
            had = 0 if event.do == "stack" else lineup.stack_of(event.seat)
            stack = None if had is None else had + chips
            return replace(hand, lineup=lineup.with_stack(event.seat, stack))
        case _:
            return None
