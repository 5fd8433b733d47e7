"""Accidents on the dealer's screen: the question, the remedy's next step, and the list."""

from tableside.common.types import Json
from tableside.play.accidents.early_cards import keying_has_lapsed, round_in_question, rounds_behind
from tableside.play.accidents.possible import possible_accidents
from tableside.play.betting_record import Source
from tableside.play.between_hands.next_hand import may_be_misdeal
from tableside.play.dealing import follower_of
from tableside.play.dealing.stud.order import cards_after_sixth
from tableside.play.hand import Accident, Hand
from tableside.rules import accidents
from tableside.rules.accidents import Remedy


def _question(hand: Hand) -> Json | None:
    round_ = round_in_question(hand)
    if round_ is None or hand.record is None:
        return None
    remedy = accidents.early_cards(hand.game, hand.house, round_)
    return {
        "headline": f"Did {hand.game.rounds[round_].name} come early?",
        "why": "the betting before it is not all keyed. If the keys are only behind, key on",
        "rule": remedy.rule,
        "keys": [
            {"label": "Cards early", "type": "accident", "kind": "early-cards"},
            {"label": "Keys behind", "type": "keys-behind"},
        ],
    }


def _keys_every_action(hand: Hand) -> bool:
    return hand.keyed and not hand.bets_only


def _is_out(hand: Hand, round_: int) -> bool:
    """Whether a street has really been dealt. Keys that finish a round only call for it."""
    if hand.record and any(move.round >= round_ for move in hand.record.keyed_moves):
        return True
    if hand.game.board_cards and _keys_every_action(hand):
        return len(hand.board.upcards) >= hand.game.board_sizes[round_]
    return round_ in hand.clues.began_at or follower_of(hand.game).round_dealt(hand) >= round_


def _steps_for_early_cards(hand: Hand, accident: Accident) -> tuple[str, ...]:
    steps, round_ = accident.remedy.steps, accident.round
    if _is_out(hand, round_):
        return steps[2:] if steps[2:] and not _is_out(hand, round_ + 1) else ()
    if not (hand.record and _keys_every_action(hand)):
        return steps[:2]  # the table cannot know when the betting is finished
    wagers = hand.record.wagers
    return steps[1:2] if wagers.round >= round_ or wagers.betting.actor is None else steps[:1]


def _steps_due(hand: Hand, accident: Accident) -> tuple[str, ...]:
    if accident.kind == "early-cards":
        return _steps_for_early_cards(hand, accident)
    if accident.remedy.rule == "M6":  # its last step is the burn before the flop
        return () if _is_out(hand, 1) else accident.remedy.steps
    keyed = len(hand.record.keyed_moves) if hand.record else 0
    play_has_gone_on = (hand.round, keyed) != (accident.round, accident.keyed)
    return () if play_has_gone_on else accident.remedy.steps


def _remedy(hand: Hand) -> Json | None:
    if round_in_question(hand):
        return None
    if hand.record and rounds_behind(hand):
        round_ = hand.record.wagers.round
        street = hand.game.rounds[round_].name if round_ else "the first round"
        return {
            "text": f"The keys are behind. Key the rest of the betting of {street}.",
            "rule": "B1",
        }
    for accident in () if hand.result else reversed(hand.accidents):
        if steps := _steps_due(hand, accident):
            return {"text": f"{accident.text}. {' '.join(steps)}", "rule": accident.remedy.rule}
    return None


def _entry(remedy: Remedy, command: Json, seats: list[int] | None = None) -> Json:
    words = {"title": remedy.accident, "remedy": " ".join(remedy.steps), "rule": remedy.rule}
    return words | {"command": command, "seats": seats}


def _retrievable(hand: Hand) -> list[int]:
    """Hands that have been mucked on this street, with no fold keyed as an action."""
    record = hand.record
    moves = (m for m in record.moves if m.source in (Source.KEYED, Source.ABSENT)) if record else ()
    keyed = {record.seats[move.place] for move in moves if record and move.verb == "fold"}
    seats = hand.street.seats if hand.street else ()
    return sorted(seat for seat in seats if hand.seats[seat].folded and seat not in keyed)


def _list(hand: Hand) -> list[Json]:
    entries = []
    for kind, remedy, seats in possible_accidents(hand):
        entry = _entry(remedy, {"type": "accident", "kind": kind}, seats)
        if (kind, remedy.rule, hand.house.tournament) == ("exposed-card", "S13", False):
            entry["card_needed"] = [n for n in seats or () if not cards_after_sixth(hand.seats[n])]
        entries.append(entry)
    if seats := _retrievable(hand):
        entries.append(_entry(accidents.RETRIEVED_HAND, {"type": "fold", "on": False}, seats))
    if may_be_misdeal(hand) and not hand.result:
        entries.insert(0, _entry(accidents.misdeal(hand.game), {"type": "misdeal"}))
    return entries


def accidents_view(hand: Hand) -> Json:
    return {
        "keys_behind": rounds_behind(hand) > 0,
        "keying_lapsed": keying_has_lapsed(hand),
        "early_question": _question(hand),
        "remedy": _remedy(hand),
        "accidents": _list(hand),
    }
