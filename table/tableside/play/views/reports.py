"""What the table tells the floor: alerts, the answers to its commands, and each finished hand."""

from tableside.play import events
from tableside.play.events import Event
from tableside.play.hand import Hand
from tableside.play.state import Announced, State
from tableside.play.views.drop import drop_taken, takings_json
from tableside.play.views.outputs import Output, stakes_json
from tableside.rules.money import show_money

DISPUTE_SECONDS = 30.0  # for the dealer to put an illegal action right
_SAME_CALL_SECONDS = 5.0  # two screens, or a screen and the panel, calling about one thing
_SETTLES_A_DISPUTE = events.Resolve | events.Act | events.MarkFold | events.Undo | events.Misdeal

Alert = tuple[str, str]  # its kind and text


def _illegal_action(hand: Hand) -> str | None:
    if hand.disputed is None or hand.disputed[1].legal:
        return None
    act, decision = hand.disputed
    return f"Seat {act.seat}: {decision.reason} ({decision.rule})"


def _unremedied(state: State, after: Hand, event: Event) -> str | None:
    """An illegal action that was let stand, left waiting, or passed over."""
    action, due = _illegal_action(state.hand), state.memory.dispute_due
    if action and isinstance(event, events.Resolve) and event.how == "floor":
        return f"An illegal action was let stand. {action}"
    if action is None or due is None or isinstance(event, _SETTLES_A_DISPUTE):
        return None
    if after.disputed is None or event.t >= due:
        return f"An illegal action has not been put right. {action}"
    return None


def _reported(state: State, event: Event) -> list[Alert]:
    match event:
        case events.CallFloor():
            last = state.memory.floor_called_at
            repeated = last is not None and event.t - last < _SAME_CALL_SECONDS
            return [] if repeated else [("floor-call", "The dealer calls the floor")]
        case events.Reported():
            return [(event.kind, event.text)]
        case events.Pause(on=False):
            return list(state.hand.lineup.held_alerts.items())
        case _:
            return []


def alerts(state: State, after: Hand, event: Event) -> tuple[list[Output], Announced]:
    """The alerts that an event raises, and the memory that keeps each from being raised again."""
    before, memory = state.hand, state.memory
    raised, called_at = _reported(state, event), memory.floor_called_at
    due, duplicate_in = memory.dispute_due, memory.duplicate_in_hand
    if isinstance(event, events.CallFloor) and raised:
        called_at = event.t
    elif isinstance(event, events.Acknowledge) and event.was_call is not False:
        called_at = None
    if text := _unremedied(state, after, event):
        raised.append(("illegal-action", text))
        due = None
    if after.lineup.paused:
        raised, due = raised if isinstance(event, events.CallFloor) else [], None
    elif after.disputed != before.disputed or before.lineup.paused:
        due = event.t + DISPUTE_SECONDS if _illegal_action(after) else None
    if due is not None and due <= event.t:
        due = None
    check = None if after.lineup.paused else after.check
    if check and check.rule == "M3" and duplicate_in != after.number:
        # The card is not named: its other copy may have been folded.
        where = f"at seat {check.seat}" if check.seat else "on the board"
        raised.append(("duplicate-card", f"A card {where} is in the hand twice (M3)"))
        duplicate_in = after.number
    when = {"t": round(event.t, 3), "hand": before.number}
    outputs = [Output("alert", when | {"kind": kind, "text": text}) for kind, text in raised]
    return outputs, memory.model_copy(
        update={"dispute_due": due, "duplicate_in_hand": duplicate_in, "floor_called_at": called_at}
    )


def answers(hand: Hand, event: Event) -> list[Output]:
    when = {"t": round(event.t, 3), "hand": hand.number}
    match event:
        case events.Acknowledge():
            return [Output("acknowledged", when | {"alert": event.alert, "name": event.name})]
        case events.FloorRuling():
            ruling = {"hand": event.hand, "name": event.name, "reason": event.reason}
            return [Output("floor-ruling", when | ruling)]
        case _:
            return []


def hand_summary(state: State, t: float) -> Output:
    """If Undo reopens the hand, its later summary replaces this one."""
    hand, record = state.hand, state.hand.record
    paid = record.payouts if record else None
    pot = drop_taken(hand).total + sum(sum(shares.values()) for shares in paid or ())
    return Output(
        "hand",
        {
            "t": round(t, 3),
            "hand": hand.number,
            "seconds": round(t - state.checkpoint.t, 1),
            "game": hand.variant.name,
            "betting": hand.variant.structure.value,
            "stakes": stakes_json(hand),
            "level": hand.lineup.level.label,
            "players": sorted(hand.dealt_in or (hand.seating.players if hand.seating else ())),
            "winners": list(hand.result.winners) if hand.result else [],
            "headline": hand.result and hand.result.headline,
            "tracked": paid is not None,
            "pot": show_money(pot) if paid else None,
            **takings_json(hand),
            "checks": state.checks,
            "corrections": state.corrections,
        },
    )
