"""The dealer's keys in a tracked hand: actions, rulings on them, draws and the clock."""

from dataclasses import replace

from tableside.play.betting.accounts import bought_in_hand, with_count
from tableside.play.betting_record import BettingRecord, Move, Source
from tableside.play.dealing import follower_of
from tableside.play.events import Act, BettingCommand, CallClock, Draw, Resolve
from tableside.play.hand import Hand, Notice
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
)
from tableside.rules.betting import Betting
from tableside.rules.money import show_money


def actor(hand: Hand) -> int | None:
    """The seat whose keys are shown. There is none while the deal or the opener is in doubt."""
    record = hand.record
    # The camera may see the last fold before the dealer has keyed it.
    if record is None or hand.check or (hand.result and not hand.keyed):
        return None
    if record.to_draw:
        return record.seats[record.to_draw[0]]
    follower = follower_of(hand.game)
    if not (record.this_round or follower.knows_opener(follower.opener(hand, record.wagers.round))):
        return None
    place = record.wagers.betting.actor
    return None if place is None else record.seats[place]


def _attempt(act: Act) -> Attempt:
    amount = None if act.says == "all-in" else act.amount  # that one is a count of the stack
    return Attempt(act.says, amount, act.chips, act.more_chips)


def _counted(hand: Hand, record: BettingRecord, act: Act) -> Hand | None:
    """The hand with the stack recounted, if the all-in total or the chips show it to differ."""
    player = record.wagers.betting.players[record.seats.index(act.seat)]
    hand, bought = replace(hand, known_begun=True), bought_in_hand(hand, act.seat)
    if act.says == "all-in" and act.amount and act.amount >= player.bet:
        return with_count(hand, act.seat, act.amount - player.bet + bought)
    shown = (player.bet if act.out is None else act.out) + sum(act.chips)
    if act.chips and not (hand.before_format_4 or player.reaches(shown - bought)):
        return with_count(hand, act.seat, None)
    return None


def _on_the_felt(hand: Hand, record: BettingRecord, act: Act) -> Betting:
    """The round with this player's bet and stack as the chips on the felt show them."""
    place = record.seats.index(act.seat)
    counted = _counted(hand, record, act)
    betting = ((counted and counted.record) or record).wagers.betting
    player = betting.players[place]
    if act.out is None or not act.chips:
        return betting
    out = min(act.out, betting.to_call)
    stack = None if player.everything is None else max(0, player.everything - out)
    return betting.with_player(place, player._replace(stack=stack, bet=out))


def _rule_on(hand: Hand, record: BettingRecord, act: Act) -> Decision:
    place, wagers = record.seats.index(act.seat), record.wagers
    felt = _on_the_felt(hand, record, act)
    decision = rule_on(felt, place, _attempt(act), hand.house, wagers.stakes.chip)
    # Changing a blind for a bigger chip adds nothing to it.
    adds_nothing = decision.total == wagers.betting.players[place].bet == wagers.betting.to_call
    is_check = decision.action == "call" and adds_nothing
    return replace(decision, action="check") if is_check else decision


def may_be_held(decision: Decision) -> bool:
    return decision.rule == "A9" and decision.action is None


def _hold(hand: Hand, record: BettingRecord, act: Act) -> Hand:
    """Keep an action out of turn for when the turn comes. A seat's first such action counts."""
    wagers = record.wagers
    if act.seat not in record.early and bars_raising(_attempt(act), hand.house):
        barred = wagers.betting.checked_early | {record.seats.index(act.seat)}
        wagers = wagers._replace(betting=wagers.betting._replace(checked_early=barred))
    early = {act.seat: (act, len(record.moves)), **record.early}
    return replace(hand, record=replace(record, wagers=wagers, early=early), disputed=None)


def _released(record: BettingRecord, seat: int) -> BettingRecord:
    return replace(record, early={s: held for s, held in record.early.items() if s != seat})


def binding_action(hand: Hand, record: BettingRecord) -> tuple[Act, Decision] | None:
    """The action that the player whose turn it is made early, if it still binds."""
    wagers = record.wagers
    place = wagers.betting.actor
    if place is None or record.seats[place] not in record.early:
        return None
    act, moves_before = record.early[record.seats[place]]
    if any(move.place == place for move in record.moves[moves_before:]):
        return None  # the table has since passed over that turn
    since = [move.verb for move in record.moves[moves_before:]]
    if bars_raising(_attempt(act), hand.house) or not still_binds(since, hand.house):
        return None
    decision = _rule_on(hand, record, act)
    why = f"nothing has changed since the action out of turn, so it binds: {decision.reason}"
    return (act, replace(decision, legal=True, rule="A9", reason=why)) if decision.action else None


def _killed(hand: Hand, betting: Betting, seat: int, place: int) -> tuple[Betting, Notice | None]:
    """M8: a bet that no one has called goes back to a player whose hand is dead."""
    after = betting if hand.before_format_4 else betting.without_uncalled_bet(place)
    back = betting.players[place].bet - after.players[place].bet
    text = f"Seat {seat}'s hand is dead, and its uncalled {show_money(back)} goes back"
    return after, Notice("M8", text) if back else None


def carry_out_for(hand: Hand, seat: int, verb: Verb, total: int) -> Hand:
    """Every keyed action, from the screen, the panel or a mark, enters the betting here."""
    record = hand.record
    assert record
    place, wagers, notice = record.seats.index(seat), record.wagers, None
    before = wagers.betting
    can_act = before.players[place].can_act
    ruling = None if can_act else "B6"
    if verb == "fold" and (place != before.actor or record.to_draw):
        ruling = "A9" if can_act and not record.to_draw else "M8"
        before, notice = _killed(hand, before, seat, place)
        betting = before.fold_out_of_turn(place)
    else:
        betting = carry_out(before, place, verb, total)
    upcards = tuple(hand.seats[number].upcards for number in record.seats)
    total = betting.players[place].bet
    source, turn = Source.ABSENT if seat in hand.absent else Source.KEYED, wagers.betting
    move = Move(wagers.round, place, verb, total, source, ruling, upcards, turn.to_call, turn.actor)
    record = replace(
        _released(record, seat),
        wagers=wagers._replace(betting=betting),
        moves=(*record.moves, move),
        to_draw=tuple(p for p in record.to_draw if p != place and len(wagers.live) > 2),
    )
    hand = hand.with_seat(seat, replace(hand.seats[seat], marked_all_in=False))
    hand = replace(hand, record=record, clock=None, notice=notice)
    if (dealt := follower_of(hand.game).round_begun(hand)) > wagers.round:
        hand = replace(hand, keys_behind_on=dealt)  # keying on says that the cards were not early
    return replace(hand, disputed=binding_action(hand, record))


def _carry_out(
    hand: Hand, record: BettingRecord, act: Act, verb: Verb, total: int, ruling: str | None = None
) -> Hand:
    hand = carry_out_for(_counted(hand, record, act) or hand, act.seat, verb, total)
    assert hand.record
    *earlier, move = hand.record.moves
    move = replace(move, source=Source.KEYED, t=act.t, ruling=move.ruling or ruling)
    keyed = replace(hand.record, moves=(*earlier, move))
    return replace(hand, record=keyed)


def _check_act(hand: Hand, record: BettingRecord, act: Act) -> None:
    if actor(hand) is None or record.to_draw:
        raise RefusedError("No one is to bet now.")
    players = dict(zip(record.seats, record.wagers.betting.players, strict=True))
    player = players.get(act.seat)
    if player is None or player.folded or not (player.can_act or act.says == "fold"):
        raise RefusedError(f"Seat {act.seat} has no chips in play in this hand.")
    if not (act.says or act.chips or act.amount):
        raise RefusedError("Give what the player said, or the chips.")
    if hand.before_format_4:
        return
    if act.says == "all-in" and (act.amount or player.bet) < player.bet:
        out = show_money(player.bet)
        raise RefusedError(f"Seat {act.seat} has {out} out already. Give the total, with that.")
    if hand.seats[act.seat].marked_all_in and act.says not in ("all-in", "fold"):
        raise RefusedError(f"Seat {act.seat} is marked all-in. Key its total, or take that off.")


def _after_waiting_fold(hand: Hand, act: Act) -> Hand:
    """A9: a fold out of turn binds, even if the dealer goes on without taking the ruling."""
    if hand.disputed is None or hand.before_format_4 or act.chips:
        return hand
    early, decision = hand.disputed
    binds = decision.action == "fold" and early.seat not in (act.seat, actor(hand))
    return carry_out_for(hand, early.seat, "fold", decision.total) if binds else hand


def act_for(hand: Hand, record: BettingRecord, act: Act) -> Hand:
    _check_act(hand, record, act)
    hand = _after_waiting_fold(hand, act)
    record = hand.record or record
    place, betting = record.seats.index(act.seat), record.wagers.betting
    if betting.actor is None:  # that fold has ended the round
        return hand
    if not betting.players[place].can_act:
        decision = Decision(True, "fold", 0, "M8", "a mucked hand is dead")
    elif place == betting.actor:
        decision = _rule_on(hand, record, act)
        _, bound = binding_action(hand, record) or (act, decision)
        if (bound.action, bound.total) != (decision.action, decision.total):
            decision = replace(bound, legal=False)
    else:
        decision = out_of_turn(betting, place, _attempt(act), hand.house)
    # Chips read in silence are shown as a ruling first, even when they stand.
    if decision.action and decision.legal and not act.chips:
        return _carry_out(hand, record, act, decision.action, decision.total)
    return replace(hand, disputed=(act, decision))


def as_made(hand: Hand, record: BettingRecord, act: Act) -> tuple[Verb, int]:
    """The action taken at its face value, for the floor to allow."""
    place, betting = record.seats.index(act.seat), record.wagers.betting
    player, bet = _on_the_felt(hand, record, act).players[place], betting.players[place].bet
    if act.says in ("fold", "check"):
        return act.says, bet
    total = act.amount or player.bet + sum(act.chips) + sum(act.more_chips)
    if act.says in ("call", "bring-in"):
        total = betting.to_call
    elif act.says == "all-in":
        total = player.everything or betting.to_call
    elif act.says == "pot":
        total = betting.most_raise(place) or betting.least_raise()
    elif total == player.bet:
        total = betting.least_raise()
    total = player.putting_in(max(total, bet)).bet
    if total > betting.to_call:
        return "raise" if betting.bets else "bet", total
    if betting.awaits_bring_in:
        return "bring-in", total
    return "call" if total > bet else "check", total


def _resolve(
    hand: Hand, record: BettingRecord, disputed: tuple[Act, Decision], tap: Resolve
) -> Hand:
    (act, decision), how = disputed, tap.how
    if how == "cancel":
        lets_off = disputed == binding_action(hand, record)
        record = _released(record, act.seat) if lets_off else record
        return replace(hand, record=record, disputed=None)
    if how == "as-ruled" and may_be_held(decision):
        return _hold(hand, record, act)
    ruled = (decision.action, decision.total) if decision.action else None
    outcome = as_made(hand, record, act) if how == "floor" else ruled
    if outcome is None:
        raise RefusedError("The ruling leaves a choice. Cancel, and key what the player does.")
    act = act if act.in_turn else act.model_copy(update={"t": tap.t})  # it counts from now
    return _carry_out(hand, record, act, *outcome, "floor" if how == "floor" else None)


def _draw(hand: Hand, record: BettingRecord, tap: Draw) -> Hand:
    if not record.to_draw or actor(hand) != tap.seat or tap.cards > hand.game.hand_cards:
        raise RefusedError(f"Seat {tap.seat} cannot make that draw now (X3).")
    return draw_for(hand, record, tap.cards)


def draw_for(hand: Hand, record: BettingRecord, cards: int) -> Hand:
    move = Move(record.wagers.round, record.to_draw[0], "draw", cards)
    record = replace(record, moves=(*record.moves, move), to_draw=record.to_draw[1:])
    return replace(hand, record=record, clock=None)


def ruled_afresh(hand: Hand, seat: int) -> Hand:
    """Rule again on a seat's waiting action, because its stack has changed."""
    if not (hand.record and hand.disputed and hand.disputed[0].seat == seat):
        return hand
    try:
        return act_for(replace(hand, disputed=None), hand.record, hand.disputed[0])
    except RefusedError:
        return replace(hand, disputed=None)


def apply_betting_tap(hand: Hand, tap: BettingCommand) -> Hand:
    if isinstance(tap, CallClock):
        # Unless every action is keyed, the table cannot know whose turn it is.
        seat = (actor(hand) if hand.keyed else None) or 0
        return replace(hand, clock=(seat, tap.t + hand.house.clock_seconds) if tap.on else None)
    if hand.record is None:
        raise RefusedError("This hand's betting is not being followed. Use Ask for a ruling.")
    match tap:
        case Act():
            return act_for(hand, hand.record, tap)
        case Draw():
            return _draw(hand, hand.record, tap)
        case Resolve():
            if hand.disputed is None:
                raise RefusedError("No action is waiting for a ruling.")
            return _resolve(hand, hand.record, hand.disputed, tap)
