"""A seat's Fold and All-in marks are its actions, whenever the betting can take them as such."""

from dataclasses import replace

from tableside.play.accidents.early_cards import keying_has_lapsed
from tableside.play.betting.actions import act_for, actor, carry_out_for, draw_for
from tableside.play.betting_record import BettingRecord
from tableside.play.events import Act, Event, MarkAllIn, MarkFold
from tableside.play.hand import Hand
from tableside.play.taps import RefusedError


def _mark_as_action(hand: Hand, record: BettingRecord, tap: MarkFold | MarkAllIn) -> Event:
    betting, turn = record.wagers.betting, None if record.to_draw else actor(hand)
    player, folds = betting.players[record.seats.index(tap.seat)], isinstance(tap, MarkFold)
    if hand.keyed and player.folded:
        raise RefusedError(f"Seat {tap.seat}'s fold was keyed. Use Undo to take it back.")
    if hand.keyed and not folds and player.stack == 0:
        raise RefusedError(f"Seat {tap.seat}'s all-in was keyed. Use Undo to take it back.")
    # Until something is keyed the players may have gone on without the table, so a mark that
    # cannot be the first action is no foul: it waits for its seat's turn.
    can_be_first = betting.bring_in != "due" if folds else player.stack is not None
    keying = hand.keyed and not (folds and keying_has_lapsed(hand))
    if not (tap.on and turn and (keying or (turn == tap.seat and can_be_first))):
        return tap
    says = "fold" if folds else "all-in"
    return Act.model_validate(tap.model_dump(exclude={"type", "on"}) | {"says": says})


def as_action_or_mark(hand: Hand, event: Event) -> Event:
    """A mark as an action, or an action that no one can make just now as a mark."""
    record = hand.record
    match event:
        case MarkFold() | MarkAllIn() if record and event.seat in record.seats:
            return _mark_as_action(hand, record, event)
        case Act(says="fold") if event.seat in hand.live_seats and (
            actor(hand) is None or (record and record.to_draw)
        ):
            return MarkFold(t=event.t, id=event.id, turn=event.turn, seat=event.seat)
        case _:
            return event


def _dead_places(hand: Hand, record: BettingRecord) -> list[int]:
    return [
        place
        for place in record.wagers.live
        if (seat := record.seats[place]) in hand.absent
        or hand.seats[seat].dealer_says_live is False
    ]


def bring_in_is_gone(hand: Hand) -> bool:
    """The seat that must bring in has been marked folded, so it acted, and that went unkeyed."""
    record, turn = hand.record, actor(hand)
    due = record and turn and record.wagers.betting.bring_in == "due"
    return bool(due and turn not in hand.absent and hand.seats[turn or 0].dealer_says_live is False)


def _least_action(hand: Hand, record: BettingRecord, seat: int, *, folds: bool) -> Hand:
    betting = record.wagers.betting
    bet = betting.players[record.seats.index(seat)].bet
    if record.to_draw:
        return draw_for(hand, record, 0)
    if betting.bring_in == "due":
        return carry_out_for(hand, seat, "bring-in", betting.to_call)
    if folds:
        return carry_out_for(hand, seat, "fold", bet)
    return carry_out_for(hand, seat, "call" if bet < betting.to_call else "check", betting.to_call)


def _fold_dead_hand(hand: Hand, record: BettingRecord) -> Hand | None:
    """Fold a hand that is marked dead: in its turn, or at once if it has no turn left."""
    wagers, turn, dead = record.wagers, actor(hand), _dead_places(hand, record)
    seats, live = [record.seats[place] for place in dead], wagers.live
    if not dead or len(live) == 1 or (len(live) == 2 and not hand.begun):
        return None
    if turn in seats and turn:
        return _least_action(hand, record, turn, folds=True)
    if wagers.betting_over or not (hand.keyed or hand.absent.issuperset(seats)):
        return None
    for seat, place in zip(seats, dead, strict=True):
        if wagers.betting.actor is None or not wagers.betting.players[place].can_act:
            return carry_out_for(hand, seat, "fold", 0)
    # The last live hand has no one to play against, and takes the blinds whole.
    last_hand_left = turn and hand.begun and len(live) - len(dead) == 1
    return _least_action(hand, record, turn or 0, folds=False) if last_hand_left else None


def _may_still_be_taken(after: Hand, waiting: Act) -> bool:
    """Whether a waiting action survives: not if the table acted for it, or ended the round."""
    record = after.record
    assert record
    acted_for = record.seats[record.moves[-1].place]
    return acted_for != waiting.seat and record.wagers.betting.actor is not None


def act_on_marks(hand: Hand) -> Hand | None:
    """The hand after the next action that a mark or an absent player calls for, if one is due."""
    record = hand.record
    if record is None or hand.before_format_4:
        return None
    if after := _fold_dead_hand(hand, record):
        stays = hand.disputed and _may_still_be_taken(after, hand.disputed[0])
        waiting = hand.disputed if stays else None
        return replace(after, disputed=after.disputed or waiting, clock=hand.clock)
    turn = None if record.to_draw else actor(hand)
    if turn is None or not hand.seats[turn].marked_all_in:
        return None
    if record.wagers.betting.players[record.seats.index(turn)].stack is None:
        return None  # the dealer is asked for the total
    unmarked = replace(hand.seats[turn], marked_all_in=False, all_in=False)
    act = Act(id="mark", turn="", seat=turn, says="all-in")
    return act_for(hand.with_seat(turn, unmarked), record, act)
