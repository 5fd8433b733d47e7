"""Bringing the betting up to date after each event, where only the bets are keyed."""

from dataclasses import replace

from tableside.play.bets_only.evidence import rounds_begun, with_clues_noted
from tableside.play.bets_only.inference import Turn, inferred, inferred_up_to
from tableside.play.betting.actions import binding_action
from tableside.play.betting.rounds import open_record
from tableside.play.betting_record import BettingRecord, Clues
from tableside.play.dealing import follower_of
from tableside.play.hand import Hand


def _record_to_follow(hand: Hand) -> BettingRecord | None:
    """Until something is keyed, who is in the hand and what they post can still change."""
    record = hand.record
    if not hand.streets or hand.betting_dropped or hand.game.family.has_rows:
        return None
    return record if hand.posts_are_final else open_record(hand)


def _with_seats_marked(hand: Hand, now: float) -> Hand:
    """Only a keyed fold is the dealer's word. One that the camera saw may yet be taken back."""
    record, seats = hand.record, dict(hand.seats)
    dead = set(hand.absent if hand.streets and hand.begun else ())
    if record:
        dead |= {record.seats[move.place] for move in record.keyed_moves if move.verb == "fold"}
        for number, player in zip(record.seats, record.wagers.betting.players, strict=True):
            all_in = (player.stack == 0 and not player.folded) or seats[number].marked_all_in
            if all_in != seats[number].all_in:
                seats[number] = replace(seats[number], all_in=all_in)
    for number in dead:
        if seats[number].dealer_says_live is not False:
            seats[number] = replace(seats[number], dealer_says_live=False, since=now)
    return replace(hand, seats=seats)


def _with_held_actions(before: BettingRecord, record: BettingRecord) -> BettingRecord:
    """A9: an action out of turn is held, and a check bars a raise, until that seat's turn."""
    if record.wagers.round != before.wagers.round:
        return replace(record, early={})
    acted = {m.place for _, held in before.early.values() for m in record.moves[held:]}
    barred = record.wagers.betting._replace(
        checked_early=before.wagers.betting.checked_early - acted
    )
    return replace(record, wagers=record.wagers._replace(betting=barred))


def at_turn(hand: Hand, record: BettingRecord, turn: Turn) -> BettingRecord | None:
    reached = inferred_up_to(hand, record, turn)
    return reached and _with_held_actions(record, reached)


def _worked_out(hand: Hand, record: BettingRecord) -> Hand:
    """An action that awaits a ruling holds the betting at its turn, whatever comes after it."""
    disputed, before = hand.disputed, hand.record or record
    if disputed and disputed[0].in_turn and (act := disputed[0]).seat in record.seats:
        turn = Turn(before.wagers.round, record.seats.index(act.seat), act.t)
        if reached := at_turn(hand, record, turn):
            return replace(hand, record=reached)
    record = _with_held_actions(before, inferred(hand, record))
    out_of_turn = disputed and not (disputed[0].in_turn or disputed[1].legal)
    waits = out_of_turn and record.wagers.round == before.wagers.round
    return replace(
        hand, record=record, disputed=disputed if waits else binding_action(hand, record)
    )


def follow_bets(hand: Hand, now: float) -> Hand:
    record = _record_to_follow(hand)
    if record is None:
        clues = hand.clues if hand.streets else Clues()
        return _with_seats_marked(replace(hand, record=None, disputed=None, clues=clues), now)
    hand = with_clues_noted(hand, record, now)
    bring_in_known = follower_of(hand.game).knows_opener(hand.clues.openers.get(0))
    outrun = max(rounds_begun(hand, record)) > 0 and not bring_in_known
    if outrun or not {*hand.streets[-1].seats} <= {*record.seats}:
        keyed = bool(record.keyed_moves)
        return replace(hand, record=None, dropped_record=None, betting_dropped=keyed, disputed=None)
    after = _worked_out(hand, record)
    old, new = hand.record, after.record
    if old and new and new.wagers.live != old.wagers.live:
        after = replace(after, record=replace(new, awards={}))  # the pots have changed
    if old and new and new.moves != old.moves:
        after = replace(after, clock=None)
    return _with_seats_marked(after, now)
