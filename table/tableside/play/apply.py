"""What each kind of event does to a table's state, and how Undo takes one back."""

from dataclasses import replace

from tableside.play import events
from tableside.play.accidents.commands import apply_accident_tap
from tableside.play.accidents.early_cards import keying_has_lapsed
from tableside.play.bets_only import commands as bets_only
from tableside.play.betting.actions import apply_betting_tap, ruled_afresh
from tableside.play.betting.awards import award_pot
from tableside.play.betting.marks import as_action_or_mark
from tableside.play.betting.rounds import without_betting
from tableside.play.betting.wrong_opener import review_opener
from tableside.play.between_hands.next_hand import (
    deal_again,
    misdeal,
    next_hand,
    open_hand,
    seat_numbers,
    with_changes_made,
    with_new_seat,
    with_sighting,
)
from tableside.play.between_hands.pending_changes import (
    latest_settings,
    may_change_game_now,
    variant_meant,
    with_level,
    with_settings,
    with_variant,
)
from tableside.play.between_hands.seat_changes import change_lineup
from tableside.play.cash_game.commands import apply_cash_game_tap
from tableside.play.dealing import follower_of
from tableside.play.dealing.ledger import shows_another_hand
from tableside.play.dealing.stud.named_opener import name_opener
from tableside.play.events import Event, Seen
from tableside.play.hand import Hand, Street
from tableside.play.older_formats import as_before_format_4
from tableside.play.seat import Seat
from tableside.play.settle import settle
from tableside.play.state import State, is_undoable
from tableside.play.taps import RefusedError, apply_tap
from tableside.play.views.outputs import asks_to_check_a_seat
from tableside.rules.sightings import Passage, Sighting, View

# A restart and Undo replay a hand's events, so a camera cannot be left to add to them for ever.
MOST_EVENTS, MOST_IDLE_EVENTS = 2500, 500
_MOST_UNDEALT_HANDS_UNDONE = 3
_INSTANT = 1e-6  # seconds


def _undo_state(state: State, further: int = _MOST_UNDEALT_HANDS_UNDONE) -> State:
    """The state that Undo returns to. It reaches back past hands that never began."""
    earlier = state.before_next_hand if further and not state.hand.begun else None
    return replace(state, before_next_hand=earlier and _undo_state(earlier, further - 1))


def _logged(state: State, hand: Hand, event: Event) -> State:
    return replace(state, hand=hand, events=(*state.events, event))


def _apply_aside_from_play(state: State, event: Event) -> State | None:
    """The state after an event that does not bear on the cards or the betting."""
    hand, lineup = state.hand, state.hand.lineup
    match event:
        case events.Pause(on=True):
            hand = replace(hand, lineup=lineup.but(paused=True))
        case events.Reported(source="camera" | "table") if lineup.paused:
            held = lineup.held_alerts | {event.kind: event.text}
            hand = replace(hand, lineup=lineup.but(held_alerts=held))
        case events.Begun():
            hand = replace(hand, known_begun=True)
        case events.Format(older=True):
            hand = replace(hand, events_format=event.number or 3)
        case events.CallFloor() | events.Reported() | events.Acknowledge() | events.FloorRuling():
            return state
        case _:
            return None
    return _logged(state, hand, event)


def _last_time(state: State) -> float:
    return max((each.t for each in state.events), default=state.checkpoint.t)


def _with_seats(hand: Hand) -> Hand:
    numbers = {*seat_numbers(hand.settings, hand.lineup), *(hand.seats if hand.begun else ())}
    return replace(hand, seats={n: hand.seats.get(n, Seat()) for n in sorted(numbers)})


def _changed(state: State, hand: Hand, event: Event, *, is_news: bool = True) -> State:
    """`hand` has a change waiting for the next deal, which is this one if it has not begun."""
    if is_news and not state.hand.begun:
        hand = replace(with_changes_made(hand), disputed=None)
        if hand.variant != state.hand.variant:
            return deal_again(hand, event.t)
    elif is_news and not hand.known_begun:
        # It has no time of its own, or a replay would move this event on to follow it.
        state = _logged(state, hand, events.Begun(t=_last_time(state)))
        hand = replace(hand, known_begun=True)
    hand = _with_seats(hand)
    return _logged(state, settle(hand, hand, event.t), event)


def _restarted(state: State, started: events.Started) -> State:
    hand = with_settings(state.hand, started.settings)
    is_news = hand.lineup.next_settings not in (None, state.hand.lineup.next_settings)
    # Whatever the camera saw before is out of date, and its zones may be gone.
    stale = {zone: Sighting(zone, View.STALE) for zone in started.settings.zones}
    hand = replace(hand, sightings=stale, interrupted=True)
    return _changed(state, hand, started, is_news=is_news)


def _set_game(state: State, tap: events.SetGame) -> State:
    """At once if the game was set wrongly for the cards, and otherwise from the next hand."""
    hand, variant = state.hand, variant_meant(state.hand, tap.game)
    game, tap = variant.game, tap.model_copy(update={"game": str(variant)})
    present = tap.game == hand.lineup.variant
    if present or not may_change_game_now(hand) or (tap.by == "floor" and hand.begun):
        stays = present and latest_settings(hand).variants == hand.settings.variants
        lineup = hand.lineup.but(next_variant=None if stays else tap.game)
        if lineup == hand.lineup:
            return state
        return _logged(state, replace(hand, lineup=lineup), tap)
    old, new = hand.game.family, game.family
    alike = (old.has_upcards, old.has_rows) == (new.has_upcards, new.has_rows)
    taps = (*state.checkpoint.cards, *state.events) if alike else ()
    cards = [each for each in taps if isinstance(each, events.CardCommand)]
    lineup = with_variant(latest_settings(hand), hand.lineup, tap.game).dealing(hand.settings)
    again = deal_again(replace(hand, lineup=lineup), tap.t, cards=cards)
    return replace(again, before_next_hand=_undo_state(state))


def _next_hand(state: State, tap: events.NextHand) -> State:
    hand = state.hand
    if tap.dealt:
        unseen = (Street(3, hand.seating.players),) if hand.seating else ()
        hand = replace(hand, known_begun=True, streets=hand.streets or unseen)
    elif not hand.begun and with_changes_made(hand) == hand:
        return state
    return replace(next_hand(hand, tap.t, swept=True), before_next_hand=_undo_state(state))


def _takes_back_last_tap(state: State, tap: Event) -> bool:
    """Whether a mark is being taken off the seat whose fold or all-in was the last thing keyed."""
    if not isinstance(tap, events.MarkFold | events.MarkAllIn) or tap.on or not state.hand.keyed:
        return False
    return any(
        isinstance(last, events.MarkFold | events.MarkAllIn | events.Act)
        and last.seat == tap.seat
        and (last.says if isinstance(last, events.Act) else last.on and last.type) == tap.type
        for last in (state.events[place] for place in state.last_tap)
    )


def _after_command(hand: Hand, command: Event) -> Hand:
    if hand.chopped and isinstance(command, events.BettingCommand | events.Correct | events.Award):
        raise RefusedError("The blinds have chopped. Use Undo to go back to the betting.")
    if isinstance(command, events.CashGameCommand):
        return apply_cash_game_tap(hand, command)
    if isinstance(command, events.AccidentCommand):
        return apply_accident_tap(hand, command)
    if hand.bets_only and (after := bets_only.apply_command(hand, command)):
        return after
    match command:
        case events.Correct():
            raise RefusedError("No action in this hand was worked out by the table. Use Undo.")
        case Seen():
            hand = with_sighting(hand, command.sighting, command.t)
            return replace(hand, interrupted=hand.interrupted or command.view is View.STALE)
        case events.Pause():
            return replace(hand, lineup=hand.lineup.but(paused=False, held_alerts={}))
        case events.MarkFold(on=True) if keying_has_lapsed(hand):
            # The dealer is playing on by the cards, and nothing says in which round this fold came.
            return apply_tap(without_betting(hand), command)
        case events.NameOpener():
            return name_opener(hand, command)
        case events.Award():
            return award_pot(hand, command)
        case events.Act() | events.Resolve() | events.Draw() | events.CallClock():
            return apply_betting_tap(hand, command)
        case events.SeatTap(do="stack"):
            return ruled_afresh(change_lineup(hand, command), command.seat)
        case events.SetHandsLeft() | events.SeatTap():
            return change_lineup(hand, command)
        case _:
            return apply_tap(hand, command) if isinstance(command, events.CardCommand) else hand


def _corrects(hand: Hand, command: Event) -> bool:
    """Whether a person has put right something that the street's ruling rests on."""
    if isinstance(command, events.SeatTap):
        return command.do == "button" or not hand.under_way
    if isinstance(command, events.ReportAccident):
        return command.kind in ("exposed-card", "two-exposed-cards") and hand.round == 0
    changes_opener = events.MarkAllIn | events.Straddle | events.BombPot | events.RunTwice
    return isinstance(command, events.CardTap | events.Correct | changes_opener)


def _followed(state: State, hand: Hand, event: Event, *, corrected: bool) -> State:
    before, now = state.hand, event.t
    if shows_another_hand(hand, now):
        return next_hand(hand, now)
    if isinstance(event, Seen) and (seats := follower_of(hand.game).next_deal(hand, now)):
        return next_hand(hand, now, swept=True, dealt_to=seats)
    hand = settle(before, hand, now, corrected=corrected)
    if not hand.before_format_4 and (reviewed := review_opener(before, hand)) is not hand:
        hand = settle(reviewed, reviewed, now)
    if isinstance(event, Seen | events.Tick | events.Pause):
        if hand.cleared or len(state.events) >= MOST_EVENTS:
            return next_hand(hand, now)
        if len(state.events) >= MOST_IDLE_EVENTS and not (hand.under_way or hand.result):
            return deal_again(hand, now)
    return replace(
        _logged(state, hand, event),
        checks=state.checks + asks_to_check_a_seat(before, hand),
        corrections=state.corrections + (isinstance(event, events.CardTap) and not hand.blind),
    )


def _after_the_last(state: State, event: Event) -> Event:
    """Events can share a tick of the clock, and inferring the betting needs their order."""
    last = _last_time(state)
    return event if event.t > last else event.model_copy(update={"t": last + _INSTANT})


def apply_event(state: State, event: Event) -> State:
    if aside := _apply_aside_from_play(state, event):
        return aside
    hand = state.hand
    if hand.bets_only:
        event = _after_the_last(state, event)
    if getattr(event, "seat", 0) not in (0, None, *hand.seats):
        raise RefusedError(f"This table has {len(hand.seats)} seats.")
    if hand.before_format_4 and (then := as_before_format_4(hand, event)):
        return _followed(state, then, event, corrected=_corrects(hand, event))
    if isinstance(event, events.Undo) or _takes_back_last_tap(state, event):
        return _undo(state)
    interpret = bets_only.as_bet_or_mark if hand.bets_only else as_action_or_mark
    match command := interpret(hand, event):
        case Seen(passage=Passage.JOINED):
            return with_new_seat(hand, command)
        case events.NextHand():
            return _next_hand(state, command)
        case events.Misdeal():
            return replace(misdeal(hand, command), before_next_hand=_undo_state(state))
        case events.SetGame():
            return _set_game(state, command)
        case events.SetStakes():
            return _changed(state, with_level(hand, command), event)
        case events.Started():
            return _restarted(state, command)
        case events.Format():
            upgraded = replace(hand, events_format=command.number or events.EVENTS_FORMAT)
            return _changed(state, upgraded, event, is_news=hand.before_format_4 and not hand.begun)
        case _:
            after = _after_command(hand, command)
            return _followed(state, after, event, corrected=_corrects(hand, command))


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
        replayed = apply_event(replayed, event)
    return replayed
