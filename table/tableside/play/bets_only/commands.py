"""The dealer's commands where only the bets are keyed: a bet at any seat, and corrections."""

from dataclasses import replace
from math import inf, nextafter

from tableside.play import events
from tableside.play.bets_only.evidence import folds, rounds_begun, showdown_at, with_round_begun
from tableside.play.bets_only.following import at_turn, follow_bets
from tableside.play.bets_only.inference import Turn, inferred
from tableside.play.betting.actions import act_for
from tableside.play.betting.awards import award_pot
from tableside.play.betting_record import BettingRecord, Move, Source
from tableside.play.dealing import follower_of
from tableside.play.events import Act, Correct, Event, MarkAllIn, MarkFold
from tableside.play.hand import Hand
from tableside.play.taps import RefusedError, apply_tap
from tableside.rules.actions import Attempt, rule_on


def _round(hand: Hand, record: BettingRecord) -> int:
    return max(rounds_begun(hand, record))


def next_round(hand: Hand, record: BettingRecord) -> int | None:
    """The round that the dealer's word can begin, if any. The one after the last is a showdown."""
    round_ = _round(hand, record) + 1
    if hand.result or record.wagers.betting_over or len(hand.live_seats) < 2:
        return None
    if round_ == len(hand.game.rounds):
        return round_
    return round_ if follower_of(hand.game).with_street_unseen(hand, round_, 0) else None


def _with_next_round(hand: Hand, record: BettingRecord, now: float) -> Hand:
    round_ = _round(hand, record) + 1
    if round_ < len(hand.game.rounds):
        hand = follower_of(hand.game).with_street_unseen(hand, round_, now) or hand
    return follow_bets(with_round_begun(hand, round_, now) if round_ > hand.round else hand, now)


def _next_round_shows_no_card(hand: Hand, record: BettingRecord) -> bool:
    round_ = _round(hand, record) + 1
    return round_ < len(hand.game.rounds) and hand.game.shows_no_card(round_)


def _why_no_bet(hand: Hand, record: BettingRecord, seat: int) -> str | None:
    follower, opener = follower_of(hand.game), hand.clues.openers.get(_round(hand, record))
    if seat not in record.seats or hand.seats[seat].dealer_says_live is False:
        return f"Seat {seat} is not in this hand."
    if hand.chopped or hand.run_twice_after is not None:
        return "The betting is over. Use Undo to go back to it."
    if record.awards:
        return "A pot has been awarded. Use Undo to go back to the betting."
    if hand.disputed and hand.disputed[0].in_turn and hand.disputed[0].seat != seat:
        return f"Take or cancel the ruling on seat {hand.disputed[0].seat} first."
    if hand.check or follower.is_dealing(hand):
        return "The cards are in doubt. Put them right, and then key the bet."
    if not follower.knows_opener(opener):
        return "It is not known who is first. Name that seat, and then key the bet."
    return None


def hand_at_turn(hand: Hand, seat: int, now: float = inf) -> Hand | None:
    """The hand as it stands when this seat's turn comes, in the round that has been dealt."""
    record = hand.record
    if record is None or _why_no_bet(hand, record, seat):
        return None
    held = hand.disputed and hand.disputed[0].in_turn
    round_ = record.wagers.round if held else _round(hand, record)
    reached = at_turn(hand, record, Turn(round_, record.seats.index(seat), now))
    return replace(hand, record=reached, result=None) if reached else None


def _opens_next_round(hand: Hand, record: BettingRecord, act: Act, reached: Hand | None) -> bool:
    """A bet that cannot belong to this round shows that a street was dealt out of sight."""
    if act.says not in ("bet", "raise", "all-in", "pot"):
        return False
    if not _next_round_shows_no_card(hand, record):
        closed = record.wagers.betting.actor is None
        return hand.blind and closed and not reached and next_round(hand, record) is not None
    if reached is None or reached.record is None:
        return True
    betting = reached.record.wagers.betting
    if act.amount is None:
        return act.says == "bet" and betting.bets > 0 and bool(reached.record.round_opened)
    return act.says != "all-in" and act.amount <= betting.to_call


def _act(hand: Hand, record: BettingRecord, act: Act) -> Hand:
    if why := _why_no_bet(hand, record, act.seat):
        raise RefusedError(why)
    reached = hand_at_turn(hand, act.seat, act.t)
    if _opens_next_round(hand, record, act, reached):
        dealt = _with_next_round(replace(hand, disputed=None), record, nextafter(act.t, -inf))
        reached = hand_at_turn(dealt, act.seat, act.t)
    if reached is None or reached.record is None:
        raise RefusedError(
            f"Seat {act.seat} has no turn left in this round. If the next street is out, "
            "tap that first. If a raise was missed, key it first."
        )
    return replace(act_for(reached, reached.record, act), result=hand.result)


def _draw(hand: Hand, record: BettingRecord, tap: events.Draw) -> Hand:
    """Draws need not be keyed. One that is belongs to the next draw, if this one is done with."""
    refusal = RefusedError(f"Seat {tap.seat} cannot make that draw now (X3).")
    if tap.seat not in record.seats or tap.cards > hand.game.hand_cards or hand.disputed:
        raise refusal
    place, round_ = record.seats.index(tap.seat), _round(hand, record)
    keyed = (move for move in record.keyed_moves if move.round == round_)
    if round_ == 0 or any(move.verb != "draw" or move.place == place for move in keyed):
        if not _next_round_shows_no_card(hand, record):
            raise refusal
        hand, round_ = _with_next_round(hand, record, tap.t), round_ + 1
    record = hand.record or record
    if not (hand.game.rounds[round_].draw and place in record.wagers.live):
        raise refusal
    move = Move(round_, place, "draw", tap.cards, t=tap.t)
    return replace(hand, record=replace(record, moves=(*record.moves, move)))


def at_showdown(hand: Hand, now: float) -> Hand:
    """The hand once the dealer has shown that the betting is over, so that all bets were called."""
    return follow_bets(with_round_begun(hand, len(hand.game.rounds), now), now)


def _award(hand: Hand, record: BettingRecord, tap: events.Award) -> Hand:
    """Naming a winner shows that the betting is over, once no card is left to be turned up."""
    if record.doubts:
        raise RefusedError("Answer the question about the fold first.")
    to_come = range(_round(hand, record) + 1, len(hand.game.rounds))
    if not record.wagers.betting_over:
        showdown = at_showdown(hand, tap.t)
        players = showdown.record.wagers.betting.players if showdown.record else ()
        all_in = sum(player.can_act for player in players) < 2
        hand = showdown if all_in or all(map(hand.game.shows_no_card, to_come)) else hand
    return award_pot(hand, tap)


def may_become_bet(record: BettingRecord, move: Move) -> bool:
    """A missed bet can be put in only after the round's last keyed action."""
    later = record.moves[record.moves.index(move) :]
    keyed = any(each.source is Source.KEYED and each.round == move.round for each in later)
    return move.source is Source.INFERRED and move.verb != "draw" and not keyed


def _with_missed_bet(hand: Hand, record: BettingRecord, move: Move, tap: Correct) -> Hand:
    if not may_become_bet(record, move):
        raise RefusedError("A later bet in that round is keyed. Use Undo, and key them in order.")
    earlier, fold_times = record.moves[: record.moves.index(move)], folds(hand, record)
    times = [rounds_begun(hand, record).get(move.round, tap.t), *(each.t for each in earlier)]
    times += [fold_times[m.place].latest for m in earlier if m.verb == "fold" and not m.t]
    turn = Turn(move.round, move.place, min(tap.t, nextafter(max(times), inf)))
    reached = at_turn(hand, record, turn)
    if reached is None:
        raise RefusedError(f"Seat {tap.seat} had no turn to bet there.")
    betting, chip = reached.wagers.betting, reached.wagers.stakes.chip
    decision = rule_on(betting, move.place, Attempt("raise", tap.amount), hand.house, chip)
    if not (decision.legal and decision.action):
        raise RefusedError(f"That is not legal: {decision.reason} ({decision.rule}).")
    bet = replace(move, verb=decision.action, total=decision.total, source=Source.KEYED)
    bet = replace(bet, turn_of=move.place, t=turn.t)
    moves = tuple(bet if each is move else each for each in record.moves)
    return replace(hand, record=replace(record, moves=moves))


def _correct(hand: Hand, record: BettingRecord, tap: Correct) -> Hand:
    named = (move for move in record.moves if record.action_id(move) == tap.action)
    move = next((move for move in named if record.seats[move.place] == tap.seat), None)
    if move is None or move.verb == "draw" or move.ruling or move.source is Source.ABSENT:
        raise RefusedError("That action cannot be corrected now. Look again, then tap.")
    if move.source is Source.KEYED:
        raise RefusedError("That action was keyed. Use Undo to take it back.")
    if tap.says in ("bet", "raise"):
        return _with_missed_bet(hand, record, move, tap)
    stayed_in = {**hand.clues.stayed_in, tap.action: tap.says != "fold"}
    hand = replace(hand, clues=replace(hand.clues, stayed_in=stayed_in))
    if tap.says != "fold":
        return hand
    if hand.seats[tap.seat].live:
        hand = apply_tap(hand, MarkFold(t=tap.t, id=tap.id, turn=tap.turn, seat=tap.seat))
    after = inferred(hand, record)
    if not any(m.verb == "fold" and after.action_id(m) == tap.action for m in after.moves):
        raise RefusedError(
            f"Seat {tap.seat} cannot have folded there: it was made to bring in, or a bet that "
            "needs it in the hand was keyed later. Use Undo to take that back."
        )
    return hand


def as_bet_or_mark(hand: Hand, event: Event) -> Event:
    """A fold in turn is only a mark, which the table places. An all-in mark is a bet."""
    record = hand.record
    match event:
        case Act(says="fold", in_turn=True):
            stamp = event.model_dump(include={"t", "id", "turn", "by", "seat"})
            return MarkFold.model_validate(stamp)
        case MarkFold(on=False) if record and any(
            move.verb == "fold" and record.seats[move.place] == event.seat
            for move in record.keyed_moves
        ):
            raise RefusedError(f"Seat {event.seat}'s fold was keyed. Use Undo to take it back.")
        case MarkAllIn(on=False) if record and not hand.seats[event.seat].marked_all_in:
            raise RefusedError(
                f"Seat {event.seat} has no all-in mark. Use Undo, or correct a call."
            )
        case MarkAllIn(on=True) if record:
            return Act.model_validate(event.model_dump(exclude={"type", "on"}) | {"says": "all-in"})
        case _:
            return event


def apply_command(hand: Hand, command: Event) -> Hand | None:
    """The hand after a command that means something of its own here, and otherwise None."""
    record = hand.record
    if record is None:
        return None
    match command:
        case Act(in_turn=True):
            return _act(hand, record, command)
        case events.Draw():
            return _draw(hand, record, command)
        case events.Award():
            return _award(hand, record, command)
        case Correct():
            return _correct(hand, record, command)
        case events.AllDealt() if next_round(hand, record) and showdown_at(hand) is None:
            return _with_next_round(hand, record, command.t)
        case _:
            return None
