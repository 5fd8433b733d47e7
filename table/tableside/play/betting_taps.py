"""The dealer's keys in a tracked hand: actions, rulings on them, draws and the clock."""

from dataclasses import replace

from tableside.play.dealing.openers import opener_of_round
from tableside.play.events import Act, BettingCommand, CallClock, Draw, Resolve
from tableside.play.hand import Hand, Move, Tracking
from tableside.play.taps import RefusedError
from tableside.rules.actions import (
    Attempt,
    Decision,
    Verb,
    bars_raising,
    carry_out,
    out_of_turn,
    rule_on,
    still_binds,
    with_stack_counted,
)


def actor(hand: Hand) -> int | None:
    """The seat whose keys are shown. There is none while the deal or the opener is in doubt."""
    tracking = hand.tracking
    if tracking is None or hand.check or hand.result:
        return None
    if tracking.to_draw:
        return tracking.seats[tracking.to_draw[0]]
    if hand.game.is_stud and not tracking.this_round:
        opener = opener_of_round(hand, tracking)
        if opener is None or opener.kind.is_check:
            return None
    place = tracking.wagers.betting.actor
    return None if place is None else tracking.seats[place]


def _attempt(act: Act) -> Attempt:
    return Attempt(act.says, act.amount, act.chips, act.more_chips)


def may_be_held(decision: Decision) -> bool:
    return decision.rule == "A9" and decision.action is None


def _hold(hand: Hand, tracking: Tracking, act: Act) -> Hand:
    """Keep an action out of turn for when the turn comes. A seat's first such action counts."""
    wagers = tracking.wagers
    if act.seat not in tracking.early and bars_raising(_attempt(act), hand.house):
        barred = wagers.betting.checked_early | {tracking.seats.index(act.seat)}
        wagers = wagers._replace(betting=wagers.betting._replace(checked_early=barred))
    early = {act.seat: (act, len(tracking.moves)), **tracking.early}
    return replace(hand, tracking=replace(tracking, wagers=wagers, early=early), disputed=None)


def _released(tracking: Tracking, seat: int) -> Tracking:
    return replace(tracking, early={s: held for s, held in tracking.early.items() if s != seat})


def _binding(hand: Hand, tracking: Tracking) -> tuple[Act, Decision] | None:
    """The action that the player whose turn it is made early, if it still binds."""
    wagers = tracking.wagers
    place = wagers.betting.actor
    if place is None or tracking.seats[place] not in tracking.early:
        return None
    act, moves_before = tracking.early[tracking.seats[place]]
    since = [move.verb for move in tracking.moves[moves_before:]]
    if bars_raising(_attempt(act), hand.house) or not still_binds(since, hand.house):
        return None
    decision = rule_on(wagers.betting, place, _attempt(act), hand.house, wagers.stakes.chip)
    why = f"nothing has changed since the action out of turn, so it binds: {decision.reason}"
    return (act, replace(decision, legal=True, rule="A9", reason=why)) if decision.action else None


def _carry_out(hand: Hand, tracking: Tracking, act: Act, verb: Verb, total: int) -> Hand:
    place, wagers = tracking.seats.index(act.seat), tracking.wagers
    before = with_stack_counted(wagers.betting, place, _attempt(act))
    betting = carry_out(before, place, verb, total)
    if place != before.actor and before.actor is not None:
        betting = betting._replace(first=before.actor if verb == "fold" else betting.first)
    stacks = list(tracking.stacks)
    if stacks[place] is None and (everything := before.players[place].everything) is not None:
        ante = 0 if hand.game.is_stud else tracking.posts[place].ante
        stacks[place] = everything + wagers.put_in[place] + ante
    move = Move(wagers.round, place, verb, betting.players[place].bet)
    tracking = replace(
        _released(tracking, act.seat),
        stacks=tuple(stacks),
        wagers=wagers._replace(betting=betting),
        moves=(*tracking.moves, move),
    )
    return replace(hand, tracking=tracking, disputed=_binding(hand, tracking), clock=None)


def _act(hand: Hand, tracking: Tracking, act: Act) -> Hand:
    turn, betting = actor(hand), tracking.wagers.betting
    if turn is None or tracking.to_draw:
        raise RefusedError("No one is to bet now.")
    if (
        act.seat not in tracking.seats
        or not betting.players[tracking.seats.index(act.seat)].can_act
    ):
        raise RefusedError(f"Seat {act.seat} has no chips in play in this hand.")
    if not (act.says or act.chips or act.amount):
        raise RefusedError("Give what the player said, or the chips.")
    place = tracking.seats.index(act.seat)
    if act.seat == turn:
        decision = rule_on(betting, place, _attempt(act), hand.house, tracking.wagers.stakes.chip)
        _, bound = _binding(hand, tracking) or (act, decision)
        if (bound.action, bound.total) != (decision.action, decision.total):
            decision = replace(bound, legal=False)
    else:
        decision = out_of_turn(betting, place, _attempt(act), hand.house)
    # Chips read in silence are shown as a ruling first, even when they stand.
    if decision.action and decision.legal and not act.chips:
        return _carry_out(hand, tracking, act, decision.action, decision.total)
    return replace(hand, disputed=(act, decision))


def as_made(tracking: Tracking, act: Act) -> tuple[Verb, int]:
    """The action taken at its face value, for the floor to allow."""
    place, betting = tracking.seats.index(act.seat), tracking.wagers.betting
    player = with_stack_counted(betting, place, _attempt(act)).players[place]
    if act.says in ("fold", "check"):
        return act.says, player.bet
    total = act.amount or player.bet + sum(act.chips) + sum(act.more_chips)
    if act.says in ("call", "bring-in"):
        total = betting.to_call
    elif act.says == "all-in":
        total = player.everything or betting.to_call
    elif total == player.bet:
        total = betting.least_raise()
    total = player.putting_in(max(total, player.bet)).bet
    if total > betting.to_call:
        return "raise" if betting.bets else "bet", total
    if betting.awaits_bring_in:
        return "bring-in", total
    return "call" if total > player.bet else "check", total


def _resolve(hand: Hand, tracking: Tracking, disputed: tuple[Act, Decision], how: str) -> Hand:
    act, decision = disputed
    if how == "cancel":
        lets_off = disputed == _binding(hand, tracking)
        tracking = _released(tracking, act.seat) if lets_off else tracking
        return replace(hand, tracking=tracking, disputed=None)
    if how == "as-ruled" and may_be_held(decision):
        return _hold(hand, tracking, act)
    ruled = (decision.action, decision.total) if decision.action else None
    outcome = as_made(tracking, act) if how == "floor" else ruled
    if outcome is None:
        raise RefusedError("The ruling leaves a choice. Cancel, and key what the player does.")
    return _carry_out(hand, tracking, act, *outcome)


def _draw(hand: Hand, tracking: Tracking, tap: Draw) -> Hand:
    if not tracking.to_draw or actor(hand) != tap.seat or tap.cards > hand.game.hand_cards:
        raise RefusedError(f"Seat {tap.seat} cannot make that draw now (X3).")
    move = Move(tracking.wagers.round, tracking.to_draw[0], "draw", tap.cards)
    tracking = replace(tracking, moves=(*tracking.moves, move), to_draw=tracking.to_draw[1:])
    return replace(hand, tracking=tracking, clock=None)


def apply_betting_tap(hand: Hand, tap: BettingCommand) -> Hand:
    if isinstance(tap, CallClock):
        # Unless every action is keyed, the table cannot know whose turn it is.
        seat = (actor(hand) if hand.keyed else None) or 0
        return replace(hand, clock=(seat, tap.t + hand.house.clock_seconds) if tap.on else None)
    if hand.tracking is None:
        raise RefusedError("This hand's betting is not being followed. Use Ask for a ruling.")
    match tap:
        case Act():
            return _act(hand, hand.tracking, tap)
        case Draw():
            return _draw(hand, hand.tracking, tap)
        case Resolve():
            if hand.disputed is None:
                raise RefusedError("No action is waiting for a ruling.")
            return _resolve(hand, hand.tracking, hand.disputed, tap.how)
