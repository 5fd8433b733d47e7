"""What the dealer's screen shows of a cash game. A house sees only the keys it has turned on."""

from tableside.common.types import Json
from tableside.play.cash_game.bomb_pots import why_no_bomb_pot
from tableside.play.cash_game.chop import why_no_chop
from tableside.play.cash_game.running_twice import ways_to_run_twice
from tableside.play.cash_game.straddles import may_straddle, next_straddle, straddles
from tableside.play.hand import Hand
from tableside.play.views.drop import drop_json
from tableside.rules.money import show_money

_DEALT_TWICE = {1: "the river", 2: "the turn and river", 5: "the whole board"}


def _run_twice_keys(hand: Hand, now: float) -> list[Json]:
    ways = ways_to_run_twice(hand, now) if hand.settings.options.run_twice else []
    return [{"label": f"Run {_DEALT_TWICE[cards]} twice", "cards": cards} for cards in ways]


def _straddle_keys(hand: Hand) -> list[Json]:
    seats, usual = next_straddle(hand) if hand.settings.options.more_straddles else ([], 0)
    return [{"seat": seat, "amount": show_money(usual)} for seat in seats]


def _drop_so_far(hand: Hand) -> Json | None:
    """What the dealer should have set aside by now."""
    drop = hand.record.wagers.drop() if hand.record and hand.keyed else None
    return drop_json(drop) if drop and drop.total else None


def cash_game_view(hand: Hand, now: float) -> Json:
    options, bomb_pot = hand.settings.options, hand.lineup.bomb_pot
    posted = straddles(hand, hand.seating) if hand.seating else {}
    return {
        "straddle": bool(posted) if may_straddle(hand) else None,
        "straddles": [
            {"seat": seat, "amount": show_money(chips)} for seat, chips in posted.items()
        ],
        "bomb_pot": bomb_pot and {"amount": show_money(bomb_pot.amount), "boards": bomb_pot.boards},
        "drop": _drop_so_far(hand),
        "offers": {
            "chop": options.chop and not why_no_chop(hand),
            "run_twice": _run_twice_keys(hand, now),
            "straddles": _straddle_keys(hand),
            "bomb_pot": options.bomb_pots and not why_no_bomb_pot(hand),
            "tips": options.tips,
        },
    }
