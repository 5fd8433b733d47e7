"""The one pure step: a state and an event give the next state and what to announce."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from pydantic import BaseModel

from tableside.play.boards import shows_another_hand, take_stock
from tableside.play.ending import find_winner, is_cleared
from tableside.play.events import EVENTS, Event, MarkFold, NextHand, Seen, Started, Tap, Tick, Undo
from tableside.play.hand import Hand, Timer
from tableside.play.outputs import Json, Output, announcements
from tableside.play.settings import Settings
from tableside.play.streets import follow_deal, note_progress, review_street
from tableside.play.taps import RefusedError, apply_tap
from tableside.rules.sightings import Sighting, View

_IDS_REMEMBERED = 200


class Checkpoint(BaseModel):
    """All that one hand hands on to the next. A restart replays from the last of these."""

    t: float = 0
    settings: Settings
    hand: int = 1
    sightings: list[Seen] = []
    leftovers: list[str] = []
    last_players: list[int] = []


@dataclass(frozen=True, slots=True)
class State:
    """`hand` is what `events` make of `checkpoint`. Undo drops one of them and replays."""

    checkpoint: Checkpoint
    hand: Hand
    events: tuple[Event, ...] = ()
    before_next_hand: "State | None" = None
    prompted_at: float = 0
    command_ids: tuple[str, ...] = ()

    @property
    def can_undo(self) -> bool:
        return bool(self.before_next_hand) or any(isinstance(e, Tap) for e in self.events)


def _settle(before: Hand, hand: Hand, now: float, *, corrected: bool = False) -> Hand:
    timer = Timer(now)
    hand = note_progress(before, take_stock(hand, now), now)
    hand = find_winner(follow_deal(review_street(hand, corrected=corrected), timer), timer)
    return replace(hand, wake_at=timer.wake_at)


def open_hand(checkpoint: Checkpoint) -> State:
    hand = Hand(
        checkpoint.settings,
        checkpoint.hand,
        {seen.zone: seen.sighting for seen in checkpoint.sightings},
        frozenset(checkpoint.leftovers),
        frozenset(checkpoint.last_players),
    )
    return State(checkpoint, _settle(hand, hand, checkpoint.t), prompted_at=checkpoint.t)


def _next_hand(hand: Hand, now: float, *, abandoned: bool = False) -> State:
    players = [number for number, seat in hand.seats.items() if seat.had_upcard]
    showing = {zone for zone, sighting in hand.sightings.items() if sighting.reads}
    was_dealt = len(players) >= 2
    return open_hand(
        Checkpoint(
            t=now,
            settings=hand.settings,
            hand=hand.number + was_dealt,
            sightings=[Seen.of(sighting) for sighting in hand.sightings.values()],
            leftovers=sorted(showing if abandoned else hand.leftovers),
            last_players=players if was_dealt else sorted(hand.last_players),
        )
    )


def _with_sighting(hand: Hand, sighting: Sighting) -> Hand:
    collected = {sighting.zone} if sighting.view is View.CLEAR and not sighting.reads else set()
    sightings = {**hand.sightings, sighting.zone: sighting}
    return replace(hand, sightings=sightings, leftovers=hand.leftovers - collected)


def _apply(state: State, event: Event) -> State:
    before = hand = state.hand
    match event:
        case NextHand():
            opened = _next_hand(hand, event.t, abandoned=True)
            return replace(opened, before_next_hand=replace(state, before_next_hand=None))
        case Undo():
            return _undo(state)
        case Started():
            # Whatever the camera saw before is out of date, and its zones may be gone.
            stale = {zone: Sighting(zone, View.STALE) for zone in event.settings.zones}
            hand = replace(hand, settings=event.settings, sightings=stale, interrupted=True)
            if event.settings.game != before.settings.game:
                return _next_hand(hand, event.t)
        case Seen():
            hand = _with_sighting(hand, event.sighting)
            hand = replace(hand, interrupted=hand.interrupted or event.view is View.STALE)
        case Tick():
            pass
        case _:
            hand = apply_tap(hand, event)
    if hand.interrupted and hand.streets and shows_another_hand(hand, event.t):
        return _next_hand(hand, event.t)
    corrected = isinstance(event, Tap) and not isinstance(event, MarkFold)
    hand = _settle(before, hand, event.t, corrected=corrected)
    if is_cleared(hand):
        return _next_hand(hand, event.t)
    return replace(state, hand=hand, events=(*state.events, event))


def _undo(state: State) -> State:
    taps = [place for place, event in enumerate(state.events) if isinstance(event, Tap)]
    if taps:
        replayed = replace(open_hand(state.checkpoint), before_next_hand=state.before_next_hand)
        events = state.events[: taps[-1]] + state.events[taps[-1] + 1 :]
    elif state.before_next_hand:
        replayed, events = state.before_next_hand, state.events
    else:
        raise RefusedError("There is nothing to undo in this hand.")
    for event in events:
        replayed = _apply(replayed, event)
    return replayed


def snapshot(state: State) -> Output:
    """The hand's checkpoint, with its events so far if it is already under way."""
    events = [event.model_dump(mode="json") for event in state.events]
    return Output("checkpoint", state.checkpoint.model_dump(mode="json") | {"events": events})


def restore(checkpoint: Json, later_events: Iterable[Json]) -> State:
    state = open_hand(Checkpoint.model_validate(checkpoint))
    for event in (*checkpoint["events"], *later_events):
        state, _ = step(state, EVENTS.validate_python(event))
    return state


def step(state: State, event: Event) -> tuple[State, list[Output]]:
    """Raises RefusedError, and changes nothing, for a command that is repeated, stale or wrong."""
    ids = state.command_ids
    if isinstance(event, Tap):
        if event.id in ids:
            raise RefusedError("That tap was already counted.")
        if event.turn != state.hand.turn:
            raise RefusedError("The table has moved on. Look again, then tap.")
        ids = (*ids[-_IDS_REMEMBERED:], event.id)
    after = _apply(state, event)
    outputs = announcements(state.hand, after.hand, event.t)
    prompted_at = event.t if any(o.kind == "prompt" for o in outputs) else state.prompted_at
    if after.checkpoint is not state.checkpoint:
        outputs.insert(0, snapshot(after))
    return replace(after, prompted_at=prompted_at, command_ids=ids), outputs
