"""What leaves the table in a hand: the rake, the jackpot drop and the tips."""

from tableside.common.types import Json
from tableside.play.hand import Hand
from tableside.rules.money import show_money
from tableside.rules.rake import Drop


def drop_taken(hand: Hand) -> Drop:
    """Nothing counts as taken until the pot is paid."""
    record = hand.record
    return record.wagers.drop() if record and record.payouts is not None else Drop()


def drop_json(drop: Drop) -> Json:
    return {"rake": show_money(drop.rake), "jackpot": show_money(drop.jackpot)}


def takings_json(hand: Hand) -> Json:
    return drop_json(drop_taken(hand)) | {"tips": show_money(hand.lineup.tips)}
