"""What the dealer's screen needs where only the bets are keyed. Each key is a whole command."""

from tableside.common.types import Json
from tableside.play.bets_only.commands import hand_at_turn, may_become_bet, next_round
from tableside.play.bets_only.evidence import showdown_at
from tableside.play.betting_record import BettingRecord, Move, Source
from tableside.play.hand import Hand
from tableside.play.views.actions import DOUBT_RULE, action_json, doubt_text
from tableside.rules.actions import options
from tableside.rules.money import show_money
from tableside.rules.sightings import BOARD_ZONE


def _bet_keys(hand: Hand, seat: int) -> list[Json]:
    """What the seat could bet if those before it had checked or called, the smallest first."""
    reached = hand_at_turn(hand, seat)
    if reached is None or reached.record is None:
        return []
    betting, place = reached.record.wagers.betting, reached.record.seats.index(seat)
    player, allowed, rules = (
        betting.players[place],
        options(betting, place),
        betting.structure.rules,
    )
    completes = betting.bring_in != "none" and not betting.bets
    verb = "Complete to" if completes else "Raise to" if betting.to_call else "Bet"
    keys: list[Json] = []
    for total in sorted(set(filter(None, (allowed.least, allowed.most))) - {betting.to_call}):
        name = "Pot" if rules.counts_pot and total == allowed.most else verb
        name = "All-in" if total == player.everything else name
        keys.append({"label": f"{name} {show_money(total)}", "says": "raise", "amount": total})
    if allowed.least and allowed.least != allowed.most and not rules.fixed_sizes:
        limits = {
            "least": show_money(allowed.least),
            "most": allowed.most and show_money(allowed.most),
        }
        keys.append({"label": f"{verb} …", "says": "raise", "asks": True} | limits)
    if player.stack is None:
        keys.append({"label": "All-in for …", "says": "all-in", "asks": True})
    return [key | {"type": "act", "seat": seat} for key in keys]


def _seat_keys(hand: Hand) -> dict[str, list[Json]]:
    """A winner keeps its keys, as the others may have folded before its bet could be keyed."""
    seats = () if showdown_at(hand) is not None else hand.live_seats
    return {str(seat): keys for seat in seats if (keys := _bet_keys(hand, seat))}


def _correction_keys(record: BettingRecord, move: Move) -> list[Json]:
    seat, keys = record.seats[move.place], []
    correct = {"type": "correct", "seat": seat, "action": record.action_id(move)}
    if move.source is Source.INFERRED and move.verb in ("check", "call"):
        later = record.moves[record.moves.index(move) :]
        if not any(m.place == move.place and m.source is Source.KEYED for m in later):
            keys.append(correct | {"label": "It folded", "says": "fold"})
    if may_become_bet(record, move):
        asks = not record.wagers.stakes.structure.rules.fixed_sizes
        label = ("It raised" if move.facing else "It bet") + " …" * asks
        keys.append(correct | {"label": label, "says": "raise"} | ({"asks": True} if asks else {}))
    if move.verb == "fold" and move.source in (Source.CAMERA, Source.MARKED):
        if move.facing > move.total and not move.ruling:
            keys.append(correct | {"label": "It called first", "says": "call"})
        keys.append({"label": "It is still in", "type": "fold", "seat": seat, "on": False})
    return keys


def _question(hand: Hand, record: BettingRecord) -> Json | None:
    if not record.doubts:
        return None
    doubt = record.doubts[0]
    seat = record.seats[doubt.fold.place]
    correct = {"type": "correct", "seat": seat, "action": record.action_id(doubt.fold)}
    return {
        "seat": seat,
        "headline": doubt_text(hand, record, doubt),
        "why": f"the camera may have seen its fold late, and the call would add "
        f"{show_money(doubt.cost)} to the pot",
        "rule": DOUBT_RULE,
        "keys": [
            correct | {"label": "It called", "says": "call"},
            correct | {"label": "It folded first", "says": "fold"},
        ],
    }


def _street_key(hand: Hand, record: BettingRecord) -> Json | None:
    """It is `needed` if nothing but the dealer's word will show that the round is over."""
    game, round_ = hand.game, next_round(hand, record)
    if round_ is None or showdown_at(hand) is not None:
        return None
    if round_ == len(game.rounds):
        return {"label": "Showdown", "type": "all-dealt", "needed": hand.blind}
    dealt = game.rounds[round_]
    label = f"{dealt.name.capitalize()} is {'done' if dealt.draw else 'out'}"
    unseen = hand.blind or dealt.draw or bool(dealt.board and BOARD_ZONE not in hand.sightings)
    return {"label": label, "type": "all-dealt", "needed": unseen}


def _hint(record: BettingRecord) -> str | None:
    """Players seldom fold when they could check, so such a fold suggests a bet that was missed."""
    bet_in = {move.round for move in record.keyed_moves if move.verb in ("bet", "raise")}
    for move in reversed(record.moves):
        for_nothing = move.verb == "fold" and move.facing == move.total and not move.ruling
        if for_nothing and move.round not in bet_in and move.source is not Source.ABSENT:
            seat = record.seats[move.place]
            return f"Seat {seat} folded with no bet keyed. If someone bet, key it or correct it."
    return None


def keying_view(hand: Hand) -> Json:
    record = hand.record
    actions = [
        action_json(hand, record, move)
        | {"keys": [] if hand.chopped else _correction_keys(record, move)}
        for move in (record.moves if record else ())
        if record
    ]
    followed = record if hand.bets_only else None
    return {
        "keying": hand.settings.keying,
        "actions": actions,
        "one_tap": hand.bets_only and hand.variant.structure.rules.fixed_sizes,
        "seat_keys": _seat_keys(hand) if followed else {},
        "street_key": followed and _street_key(hand, followed),
        "question": followed and _question(hand, followed),
        "keying_hint": followed and _hint(followed),
    }
