"""The one pure step: a state and an event give the next state and what to announce."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from pydantic import BaseModel

from tableside.play import events
from tableside.play.betting_taps import actor, apply_betting_tap
from tableside.play.between import after_hand, change_lineup, with_variant
from tableside.play.boards import shows_another_hand
from tableside.play.ending import BUTTON_DRAW, is_cleared
from tableside.play.events import EVENTS, Event, Seen, Tap
from tableside.play.hand import Hand, Seat
from tableside.play.lineup import Lineup
from tableside.play.outputs import Json, Output, announcements
from tableside.play.settings import Settings
from tableside.play.settle import settle
from tableside.play.taps import RefusedError, apply_tap
from tableside.rules.conduct import is_substantial
from tableside.rules.sightings import Sighting, View

_IDS_REMEMBERED = 200


class Checkpoint(BaseModel):
    """All that one hand hands on to the next. A restart replays from the last of these."""

    t: float = 0
    settings: Settings
    lineup: Lineup
    hand: int = 1
    sightings: list[Seen] = []
    leftovers: list[str] = []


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


def open_hand(checkpoint: Checkpoint) -> State:
    hand = Hand(
        checkpoint.settings,
        checkpoint.lineup,
        dict.fromkeys(checkpoint.settings.seat_numbers, Seat()),
        checkpoint.hand,
        {seen.zone: seen.sighting for seen in checkpoint.sightings},
        frozenset(checkpoint.leftovers),
    )
    return State(checkpoint, settle(hand, hand, checkpoint.t), prompted_at=checkpoint.t)


def _deal_again(hand: Hand, now: float, lineup: Lineup, number: int, *, swept: bool) -> State:
    """Open a hand. If the last was `swept` away by a tap, its cards may still be lying there."""
    showing = {zone for zone, sighting in hand.sightings.items() if sighting.reads}
    return open_hand(
        Checkpoint(
            t=now,
            settings=hand.settings,
            lineup=lineup,
            hand=number,
            sightings=[Seen.of(sighting) for sighting in hand.sightings.values()],
            leftovers=sorted(showing if swept else hand.leftovers),
        )
    )


def _next_hand(hand: Hand, now: float, *, swept: bool = False) -> State:
    lineup, number = hand.lineup, hand.number
    with_cards = tuple(n for n, seat in hand.seats.items() if seat.was_dealt_in)
    players = hand.streets[0].seats if hand.streets else with_cards * hand.game.is_stud
    if hand.result and hand.result.rule == BUTTON_DRAW:
        lineup = lineup.but(button=hand.result.winners[0])
    elif len(players) >= 2:
        lineup, number = after_hand(hand, players), number + 1
    return _deal_again(hand, now, lineup, number, swept=swept)


def _misdeal(hand: Hand, tap: events.Misdeal) -> State:
    moves = hand.tracking.moves if hand.tracking else ()
    acted = is_substantial([move.verb for move in moves if move.verb != "draw"], hand.house)
    void = hand.check is not None and hand.check.rule == "M3"
    if (acted or hand.round > 0) and not (tap.floor or void):
        raise RefusedError("There has been substantial action, so only the floor can void it (M1).")
    return _deal_again(hand, tap.t, hand.lineup, hand.number, swept=True)


def _restarted(hand: Hand, started: events.Started) -> Hand:
    old, new = hand.settings, started.settings
    # Whatever the camera saw before is out of date, and its zones may be gone.
    stale = {zone: Sighting(zone, View.STALE) for zone in new.zones}
    lineup, fresh = hand.lineup, Lineup.starting(new)
    if (old.players, old.seat_numbers) != (new.players, new.seat_numbers):
        lineup = fresh.but(variant=lineup.variant, place_in_rotation=lineup.place_in_rotation)
    if old.variants != new.variants:
        lineup = lineup.but(variant=fresh.variant, place_in_rotation=0, hands_left=None)
    return replace(hand, settings=new, lineup=lineup, sightings=stale, interrupted=True)


def _with_sighting(hand: Hand, sighting: Sighting) -> Hand:
    collected = {sighting.zone} if sighting.view is View.CLEAR and not sighting.reads else set()
    sightings = {**hand.sightings, sighting.zone: sighting}
    return replace(hand, sightings=sightings, leftovers=hand.leftovers - collected)


def _as_action(hand: Hand, tap: events.MarkFold) -> Event:
    """In a tracked hand a fold mark is that seat's action; at the showdown, a muck."""
    tracking = hand.tracking
    if not (tracking and hand.keyed and tap.seat in tracking.seats):
        return tap
    if tracking.wagers.betting.players[tracking.seats.index(tap.seat)].folded:
        raise RefusedError(f"Seat {tap.seat}'s fold was keyed. Use Undo to take it back.")
    if not tap.on or actor(hand) is None:
        return tap
    return events.Act(t=tap.t, id=tap.id, turn=tap.turn, seat=tap.seat, says="fold")


def _apply(state: State, event: Event) -> State:
    before = hand = state.hand
    if getattr(event, "seat", 0) not in (0, *hand.seats):
        raise RefusedError(f"This table has {len(hand.seats)} seats.")
    undoable = replace(state, before_next_hand=None)
    match command := _as_action(hand, event) if isinstance(event, events.MarkFold) else event:
        case events.NextHand():
            return replace(_next_hand(hand, event.t, swept=True), before_next_hand=undoable)
        case events.Misdeal():
            return replace(_misdeal(hand, command), before_next_hand=undoable)
        case events.SetGame() if hand.check or not (hand.keyed or hand.result or hand.round > 0):
            lineup = with_variant(hand, hand.lineup, command.game)
            again = _deal_again(hand, event.t, lineup, hand.number, swept=False)
            return replace(again, before_next_hand=undoable)
        case events.SetGame():
            hand = replace(hand, lineup=hand.lineup.but(next_variant=command.game))
        case events.Undo():
            return _undo(state)
        case events.Started():
            hand = _restarted(hand, command)
            if (
                hand.lineup != before.lineup
                or hand.settings.seat_numbers != before.settings.seat_numbers
            ):
                number = hand.number + before.under_way
                return _deal_again(hand, event.t, hand.lineup, number, swept=False)
        case Seen():
            hand = _with_sighting(hand, command.sighting)
            hand = replace(hand, interrupted=hand.interrupted or command.view is View.STALE)
        case events.Tick():
            pass
        case events.Act() | events.Resolve() | events.Draw() | events.CallClock():
            hand = apply_betting_tap(hand, command)
        case events.SetHandsLeft() | events.Straddle() | events.SeatTap():
            hand = replace(hand, lineup=change_lineup(hand, command))
        case _:
            hand = apply_tap(hand, command)
    stud_resumes = hand.interrupted and hand.streets and hand.game.is_stud
    if stud_resumes and shows_another_hand(hand, event.t):
        return _next_hand(hand, event.t)
    corrections = events.CardTap | events.MarkAllIn | events.SeatTap | events.Straddle
    hand = settle(before, hand, event.t, corrected=isinstance(event, corrections))
    if isinstance(event, Seen) and is_cleared(hand):
        return _next_hand(hand, event.t)
    return replace(state, hand=hand, events=(*state.events, event))


def _undo(state: State) -> State:
    taps = [place for place, event in enumerate(state.events) if isinstance(event, Tap)]
    if taps:
        replayed = replace(open_hand(state.checkpoint), before_next_hand=state.before_next_hand)
        kept = state.events[: taps[-1]] + state.events[taps[-1] + 1 :]
    elif state.before_next_hand:
        replayed, kept = state.before_next_hand, state.events
    else:
        raise RefusedError("There is nothing to undo in this hand.")
    for event in kept:
        replayed = _apply(replayed, event)
    return replayed


def snapshot(state: State) -> Output:
    """The hand's checkpoint, with its events so far if it is already under way."""
    so_far = [event.model_dump(mode="json") for event in state.events]
    return Output("checkpoint", state.checkpoint.model_dump(mode="json") | {"events": so_far})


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
