"""The one pure step: a state and an event give the next state and what to announce."""

from collections.abc import Iterable
from dataclasses import replace

from tableside.common.types import Json
from tableside.play import events
from tableside.play.apply import apply_event
from tableside.play.between_hands.carry_over import check_level
from tableside.play.between_hands.next_hand import open_hand
from tableside.play.events import EVENTS_FORMAT, Event, Tap
from tableside.play.older_formats import Upgrade
from tableside.play.state import Announced, Checkpoint, State, is_undoable
from tableside.play.taps import RefusedError, RepeatedError
from tableside.play.views.outputs import Output, announcements, recounts
from tableside.play.views.reports import alerts, answers, hand_summary

__all__ = ["Checkpoint", "State", "open_hand", "replay", "restore", "snapshot", "step"]

IDS_REMEMBERED = 200
_ALWAYS_REVISE = (
    *(events.Undo, events.Award, events.NameOpener, events.Correct),
    *(events.BombPot, events.Chop, events.RunTwice, events.Tip, events.ReportAccident),
)


def _undo_state_json(state: State | None) -> Json | None:
    """The state that Undo returns to, as JSON. Defaults are left out to keep the journal small."""
    if state is None:
        return None
    so_far = [
        e.model_dump(mode="json", exclude_defaults=True) | {"type": e.type} for e in state.events
    ]
    earlier = _undo_state_json(state.before_next_hand)
    return state.checkpoint.model_dump(mode="json") | {"events": so_far, "before": earlier}


def _undo_state_from(stored: Json | None, upgrade: Upgrade) -> State | None:
    if stored is None:
        return None
    try:
        state = open_hand(Checkpoint.model_validate(stored))
        for event in (*upgrade.opening(state.checkpoint.t), *upgrade.events(stored["events"])):
            state = apply_event(state, event)
    except RefusedError:
        return None  # a later release may rule otherwise, and that must not cost the present hand
    return replace(state, before_next_hand=_undo_state_from(stored["before"], upgrade))


def snapshot(state: State) -> Output:
    """The hand's checkpoint, with its events so far, and the hand that Undo can go back to."""
    so_far = [event.model_dump(mode="json") for event in state.events]
    rest = {"events": so_far, "memory": state.memory.model_dump(), "revision": state.hand.revision}
    rest |= {"before": _undo_state_json(state.before_next_hand), "format": EVENTS_FORMAT}
    return Output("checkpoint", state.checkpoint.model_dump(mode="json") | rest)


def restore(checkpoint: Json, later_events: Iterable[Json]) -> State:
    state = open_hand(Checkpoint.model_validate(checkpoint))
    upgrade = Upgrade(checkpoint)
    state = replace(state, before_next_hand=_undo_state_from(checkpoint.get("before"), upgrade))
    for event in (older := upgrade.opening(state.checkpoint.t)):
        state = apply_event(state, event)
    for event in upgrade.events(checkpoint["events"]):
        state, _ = replay(state, event)
    if "memory" in checkpoint:  # format 1 has none
        hand = replace(state.hand, revision=checkpoint["revision"])
        state = replace(state, hand=hand, memory=Announced.model_validate(checkpoint["memory"]))
    for event in upgrade.events(later_events):
        state, _ = replay(state, event)
    return apply_event(state, events.Format(t=state.events[-1].t, older=False)) if older else state


def _revises(state: State, after: State, event: Event) -> bool:
    """Whether a page that missed this event could send a tap that looks current, and is not."""
    hand, same_hand = state.hand, after.hand.number == state.hand.number
    return (
        isinstance(event, _ALWAYS_REVISE)
        or (isinstance(event, events.AllDealt) and after.hand.clues != hand.clues)
        or (isinstance(event, events.SeatTap) and event.do in ("rebuy", "move", "kill"))
        or after.hand.disputed != hand.disputed
        or (same_hand and after.checkpoint is not state.checkpoint)
        or (same_hand and len(after.events) < len(state.events))
        or (same_hand and hand.keyed and not (after.hand.keyed or after.hand.betting_dropped))
    )


def replay(state: State, event: Event) -> tuple[State, list[Output]]:
    """The step for an event that is known to be neither repeated nor stale."""
    after, ids = apply_event(state, event), state.command_ids
    if isinstance(event, Tap):
        ids = (*ids[-IDS_REMEMBERED:], event.id)
    outputs = announcements(state.hand, after.hand, event.t) + answers(state.hand, event)
    if isinstance(event, events.SeatTap | events.Act | events.Resolve):
        outputs += recounts(state.hand, after.hand, event.t)
    raised, memory = alerts(state, after.hand, event)
    if any(output.kind == "prompt" for output in outputs):
        memory = memory.model_copy(update={"prompted_at": event.t})
    hand = replace(after.hand, revision=state.hand.revision + _revises(state, after, event))
    after = replace(after, hand=hand, memory=memory, command_ids=ids)
    if after.checkpoint is not state.checkpoint:
        outputs.insert(0, snapshot(after))
    if after.hand.number > state.hand.number:
        outputs.append(hand_summary(state, event.t))
    return after, outputs + raised


def step(state: State, event: Event) -> tuple[State, list[Output]]:
    """Raises RefusedError, and changes nothing, for a command that is repeated, stale or wrong."""
    if isinstance(event, Tap):
        if event.id in state.command_ids:
            raise RepeatedError("That tap was already counted.")
        if is_undoable(event) and event.turn != state.hand.turn:
            raise RefusedError("The table has moved on. Look again, then tap.")
    elif isinstance(event, events.SetStakes):
        check_level(state.hand, event)
    elif isinstance(event, events.FloorRuling) and event.hand > state.hand.number:
        raise RefusedError(f"Hand {event.hand} has not been dealt at this table.")
    return replay(state, event)
