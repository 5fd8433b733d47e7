"""A hand's actions in words, for the screen and the journal, each with how it is known."""

from tableside.common.types import Json
from tableside.play.betting_record import BettingRecord, FoldInDoubt, Move, Source
from tableside.play.hand import Hand
from tableside.rules.money import show_money

_WORDS = {
    "fold": "folds",
    "check": "checks",
    "call": "calls {}",
    "bring-in": "brings in for {}",
    "bet": "bets {}",
    "raise": "raises to {}",
    "draw": "draws {}",
}
DOUBT_RULE = "B1"


def action_json(hand: Hand, record: BettingRecord, move: Move) -> Json:
    inferred, draws = move.source is Source.INFERRED, move.verb == "draw"
    total = str(move.total) if draws else show_money(move.total)
    return {
        "id": record.action_id(move),
        "seat": record.seats[move.place],
        "round": move.round,
        "street": hand.game.rounds[move.round].name,
        "action": move.verb,
        "total": total,
        "text": "draws or stands pat" if draws and inferred else _WORDS[move.verb].format(total),
        "source": "keyed" if move.source is Source.MARKED else move.source.name.lower(),
        "inferred": inferred,
    }


def unkeyed_actions(hand: Hand) -> list[Json]:
    """The actions that the table has worked out, or that only the camera saw."""
    record = hand.record
    if record is None or not hand.bets_only:
        return []
    unkeyed = (move for move in record.moves if move.source in (Source.INFERRED, Source.CAMERA))
    return [action_json(hand, record, move) for move in unkeyed]


def doubt_text(hand: Hand, record: BettingRecord, doubt: FoldInDoubt) -> str:
    move = doubt.fold
    street, total = hand.game.rounds[move.round].name, show_money(move.total + doubt.cost)
    when = "in the first round" if street == "the deal" else f"on {street}"
    return f"Did seat {record.seats[move.place]} call {total} {when} before it folded?"
