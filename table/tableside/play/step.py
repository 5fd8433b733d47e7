"""The one pure step: a state and an event give the next state and what to announce."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from tableside.play import events
from tableside.play.awards import award_pot
from tableside.play.betting_taps import actor, apply_betting_tap
from tableside.play.between import (
    after_hand,
    after_restart,
    change_lineup,
    check_level,
    with_level,
    with_variant,
)
from tableside.play.dealing import follower_of
from tableside.play.dealing.ledger import shows_another_hand
from tableside.play.dealing.openers import name_opener
from tableside.play.dealing.showdown import BUTTON_DRAW
from tableside.play.events import Event, Seen, Tap
from tableside.play.hand import Hand, Seat
from tableside.play.lineup import Lineup
from tableside.play.outputs import Json, Output, announcements, asks_to_check_a_seat
from tableside.play.reports import alerts, answers, hand_summary
from tableside.play.settle import is_on_a_break, settle
from tableside.play.state import Checkpoint, Memory, State, is_undoable
from tableside.play.taps import RefusedError, RepeatedError, apply_tap
from tableside.play.upgrade import EVENTS_FORMAT, Upgrade
from tableside.rules.conduct import is_substantial
from tableside.rules.sightings import Passage, Sighting, View

__all__ = ["Checkpoint", "State", "open_hand", "replay", "restore", "snapshot", "step"]

_IDS_REMEMBERED = 200
# A restart and Undo replay a hand's events, so a camera cannot be left to add to them for ever.
MOST_EVENTS, MOST_IDLE_EVENTS = 2500, 500


def open_hand(checkpoint: Checkpoint) -> State:
    hand = Hand(
        checkpoint.settings,
        checkpoint.lineup,
        dict.fromkeys(checkpoint.settings.seat_numbers, Seat()),
        checkpoint.hand,
        leftovers={s.zone: s.reads for s in checkpoint.sightings if s.zone in checkpoint.leftovers},
    )
    for seen in checkpoint.sightings:
        hand = _with_sighting(hand, seen.sighting, checkpoint.t)
    return State(
        checkpoint, settle(hand, hand, checkpoint.t), memory=Memory(prompted_at=checkpoint.t)
    )


def _deal_again(
    hand: Hand,
    now: float,
    lineup: Lineup,
    number: int,
    *,
    swept: bool,
    dealt_to: Collection[int] = (),
) -> State:
    """Open a hand, in which the seats `dealt_to` have had a card.

    If the last was `swept` away before it was seen to be cleared, its cards may still lie there.
    """
    passages = {str(seat): Passage.DEALT for seat in dealt_to}
    zones = dict.fromkeys([*passages, *hand.sightings])
    showing = {zone for zone, sighting in hand.sightings.items() if sighting.reads}
    return open_hand(
        Checkpoint(
            t=now,
            settings=hand.settings,
            lineup=lineup,
            hand=number,
            sightings=[Seen.of(replace(hand.sightings[z], passage=passages.get(z))) for z in zones],
            leftovers=sorted(showing if swept else hand.leftovers),
        )
    )


def _next_hand(
    hand: Hand, now: float, *, swept: bool = False, dealt_to: Collection[int] = ()
) -> State:
    lineup, number, players = hand.lineup, hand.number, hand.dealt_in
    if hand.result and hand.result.rule == BUTTON_DRAW:
        lineup = lineup.but(button=hand.result.winners[0])
    elif len(players) >= 2:
        lineup, number = after_hand(hand, players), number + 1
    return _deal_again(hand, now, lineup.at_next_level(), number, swept=swept, dealt_to=dealt_to)


def _misdeal(hand: Hand, tap: events.Misdeal) -> State:
    moves = hand.tracking.moves if hand.tracking else ()
    acted = is_substantial([move.verb for move in moves if move.verb != "draw"], hand.house)
    void = hand.check is not None and hand.check.rule == "M3"
    if (acted or hand.round > 0) and not (tap.floor or void):
        raise RefusedError("There has been substantial action, so only the floor can void it (M1).")
    return _deal_again(hand, tap.t, hand.lineup, hand.number, swept=True)


def _restarted(hand: Hand, started: events.Started) -> Hand:
    new = started.settings
    # Whatever the camera saw before is out of date, and its zones may be gone.
    stale = {zone: Sighting(zone, View.STALE) for zone in new.zones}
    lineup = after_restart(hand, new)
    return replace(hand, settings=new, lineup=lineup, sightings=stale, interrupted=True)


def _with_sighting(hand: Hand, sighting: Sighting, now: float) -> Hand:
    if not is_on_a_break(hand):
        hand = follower_of(hand.game).note_passage(hand, sighting, now)
    leftovers = dict(hand.leftovers)
    still_there = any(
        old & read for old in leftovers.get(sighting.zone, ()) for read in sighting.reads
    )
    if sighting.view is View.CLEAR and not still_there:
        leftovers.pop(sighting.zone, None)
    return replace(hand, sightings={**hand.sightings, sighting.zone: sighting}, leftovers=leftovers)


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


def _aside(state: State, event: Event) -> State | None:
    """The state after an event that does not bear on the cards or the betting."""
    lineup = state.hand.lineup
    match event:
        case events.Pause(on=True):
            lineup = lineup.but(paused=True)
        case events.Reported(source="camera" | "table") if lineup.paused:
            lineup = lineup.but(held_alerts=lineup.held_alerts | {event.kind: event.text})
        case events.SetStakes():
            lineup = with_level(state.hand, event)
        case events.CallFloor() | events.Reported() | events.Acknowledge() | events.FloorRuling():
            return state
        case _:
            return None
    return replace(state, hand=replace(state.hand, lineup=lineup), events=(*state.events, event))


def _apply(state: State, event: Event) -> State:
    if aside := _aside(state, event):
        return aside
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
            if not hand.settings.deals_like(before.settings):
                number = hand.number + before.under_way
                return _deal_again(hand, event.t, hand.lineup, number, swept=False)
        case Seen():
            hand = _with_sighting(hand, command.sighting, event.t)
            hand = replace(hand, interrupted=hand.interrupted or command.view is View.STALE)
        case events.Pause():
            hand = replace(hand, lineup=hand.lineup.but(paused=False, held_alerts={}))
        case events.NameOpener():
            hand = name_opener(hand, command)
        case events.Award():
            hand = award_pot(hand, command)
        case events.Act() | events.Resolve() | events.Draw() | events.CallClock():
            hand = apply_betting_tap(hand, command)
        case events.SetHandsLeft() | events.Straddle() | events.SeatTap():
            hand = replace(hand, lineup=change_lineup(hand, command))
        case _ if isinstance(command, events.CardCommand):
            hand = apply_tap(hand, command)
    if shows_another_hand(hand, event.t):
        return _next_hand(hand, event.t)
    if isinstance(event, Seen) and (seats := follower_of(hand.game).next_deal(hand, event.t)):
        return _next_hand(hand, event.t, swept=True, dealt_to=seats)
    corrections = events.CardTap | events.MarkAllIn | events.SeatTap | events.Straddle
    hand = settle(before, hand, event.t, corrected=isinstance(event, corrections))
    if isinstance(event, Seen | events.Tick | events.Pause):
        if hand.cleared or len(state.events) >= MOST_EVENTS:
            return _next_hand(hand, event.t)
        if len(state.events) >= MOST_IDLE_EVENTS and not (hand.under_way or hand.result):
            return _deal_again(hand, event.t, hand.lineup, hand.number, swept=False)
    return replace(
        state,
        hand=hand,
        events=(*state.events, event),
        checks=state.checks + asks_to_check_a_seat(before, hand),
        corrections=state.corrections + (isinstance(event, events.CardTap) and not hand.blind),
    )


def _undo(state: State) -> State:
    if dropped := state.last_tap:
        replayed = replace(open_hand(state.checkpoint), before_next_hand=state.before_next_hand)
        kept = [event for place, event in enumerate(state.events) if place not in dropped]
    elif state.before_next_hand:
        replayed = state.before_next_hand
        kept = [event for event in state.events if not is_undoable(event)]
    else:
        raise RefusedError("There is nothing to undo in this hand.")
    for event in kept:
        replayed = _apply(replayed, event)
    return replayed


def snapshot(state: State) -> Output:
    """The hand's checkpoint, with its events so far if it is already under way."""
    so_far = [event.model_dump(mode="json") for event in state.events]
    rest = {"events": so_far, "memory": state.memory.model_dump(), "revision": state.hand.revision}
    return Output(
        "checkpoint", state.checkpoint.model_dump(mode="json") | rest | {"format": EVENTS_FORMAT}
    )


def restore(checkpoint: Json, later_events: Iterable[Json]) -> State:
    state = open_hand(Checkpoint.model_validate(checkpoint))
    upgrade = Upgrade(checkpoint)
    for event in upgrade.events(checkpoint["events"]):
        state, _ = replay(state, event)
    if "memory" in checkpoint:  # format 1 has none
        hand = replace(state.hand, revision=checkpoint["revision"])
        state = replace(state, hand=hand, memory=Memory.model_validate(checkpoint["memory"]))
    for event in upgrade.events(later_events):
        state, _ = replay(state, event)
    return state


def _revises(state: State, after: State, event: Event) -> bool:
    """Whether a page that missed this event could send a tap that looks current, and is not."""
    return (
        isinstance(event, events.Undo | events.Award | events.NameOpener)
        or (isinstance(event, events.SeatTap) and event.do in ("rebuy", "move"))
        or (after.checkpoint is not state.checkpoint and after.hand.number == state.hand.number)
        or after.hand.disputed != state.hand.disputed
    )


def replay(state: State, event: Event) -> tuple[State, list[Output]]:
    """The step for an event that is known to be neither repeated nor stale."""
    after, ids = _apply(state, event), state.command_ids
    if isinstance(event, Tap):
        ids = (*ids[-_IDS_REMEMBERED:], event.id)
    outputs = announcements(state.hand, after.hand, event.t) + answers(state.hand, event)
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
