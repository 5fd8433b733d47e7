"""The betting as the dealer's screen shows it: whose turn, and only the keys that are possible."""

from itertools import compress
from math import ceil

from tableside.common.types import Json
from tableside.play.betting.actions import actor, as_made, may_be_held
from tableside.play.betting.awards import pot_to_award
from tableside.play.betting.pots import pots_now
from tableside.play.betting_record import BettingRecord
from tableside.play.dealing.stud.order import seventh_dealt
from tableside.play.hand import Hand
from tableside.play.views.outputs import money_json
from tableside.rules.actions import options
from tableside.rules.ask import describe_options
from tableside.rules.conduct import order_of_showing
from tableside.rules.money import show_money


def _keys(hand: Hand, record: BettingRecord, place: int) -> list[Json]:
    """Each key is a label and the rest of its command. One with `asks` needs an amount."""
    betting = record.wagers.betting
    player, allowed = betting.players[place], options(betting, place)
    all_in_for = {"label": "All-in for …", "says": "all-in", "asks": True}
    if hand.seats[record.seats[place]].marked_all_in:
        return [all_in_for | {"type": "act"}]
    keys: list[Json] = []
    if allowed.call and betting.bring_in != "due":
        keys.append({"label": "Fold", "says": "fold"})
    if betting.awaits_bring_in:
        keys.append({"label": f"Bring in {show_money(allowed.call)}", "says": "bring-in"})
    elif allowed.call:
        keys.append({"label": f"Call {show_money(allowed.call)}", "says": "call"})
    else:
        keys.append({"label": "Check", "says": "check"})
    completes = betting.bring_in != "none" and not betting.bets
    verb = "Complete to" if completes else "Raise to" if betting.to_call else "Bet"
    for total in sorted(set(filter(None, (allowed.least, allowed.most))) - {betting.to_call}):
        name = "All-in" if total == player.everything else verb
        if name == verb and betting.structure.rules.counts_pot and total == allowed.most:
            name = "Pot"
        keys.append({"label": f"{name} {show_money(total)}", "says": "raise", "amount": total})
    if allowed.least and not betting.structure.rules.fixed_sizes and allowed.least != allowed.most:
        keys.append({"label": f"{verb} …", "says": "raise", "asks": True})
    if player.stack is None:
        keys.append(all_in_for)
    return [key | {"type": "act"} for key in keys]


def _turn(hand: Hand, record: BettingRecord, seat: int) -> Json:
    if record.to_draw:
        counts = range(hand.game.hand_cards + 1)
        keys = [{"label": f"Draws {n}" if n else "Pat", "type": "draw", "cards": n} for n in counts]
        why, rule = "players draw in turn from the button's left", "X3"
        return {
            "seat": seat,
            "headline": f"Seat {seat} to draw",
            "why": why,
            "rule": rule,
            "keys": keys,
        }
    place, betting = record.seats.index(seat), record.wagers.betting
    rule, why = describe_options(betting, place)
    allowed = options(betting, place)
    amounts = {name: getattr(allowed, name) for name in ("call", "least", "most")}
    return {
        "seat": seat,
        "headline": f"Seat {seat} to act",
        "why": why,
        "rule": rule,
        "keys": _keys(hand, record, place),
        "raises_left": allowed.raises_left,
    } | {name: None if chips is None else show_money(chips) for name, chips in amounts.items()}


def _last_round_bet(record: BettingRecord) -> int:
    return max((move.round for move in record.moves), default=0)


def still_to_deal(hand: Hand) -> list[str]:
    """The streets that are not yet on the table, once an all-in has ended the betting."""
    game, record = hand.game, hand.record
    if not (record and hand.keyed and record.wagers.betting_over) or hand.result:
        return []
    if game.board_cards:
        dealt = sum(size <= len(hand.board.upcards) for size in game.board_sizes) - 1
    elif game.family.has_upcards:
        tabled = any(len(s.upcards + s.hole_cards) == game.hand_cards for s in hand.seats.values())
        dealt = len(game.rounds) if tabled or seventh_dealt(hand) else hand.round
    else:
        return []
    return [each.name for each in game.rounds[max(dealt, _last_round_bet(record)) + 1 :]]


def _showing(hand: Hand, record: BettingRecord) -> Json | None:
    """What comes next when no one is to act: more cards, or the showdown."""
    wagers = record.wagers
    if hand.result or hand.check or wagers.betting.actor is not None:
        return None
    if not wagers.betting_over:
        name = hand.game.rounds[wagers.round + 1].name
        return {"headline": f"Deal {name}", "why": "the round of betting is over", "rule": "B1"}
    last, to_deal = _last_round_bet(record), still_to_deal(hand)
    streets = ", then ".join(to_deal)
    if hand.house.tournament and any(player.stack == 0 for player in wagers.betting.players):
        why = "a player is all-in and the betting is over" + f". Deal {streets}" * bool(to_deal)
        return {"headline": "All hands face up", "why": why, "rule": "P5"}
    moves = [(m.place, m.verb) for m in record.moves if m.round == last and m.verb != "draw"]
    order = [record.seats[place] for place in order_of_showing(moves, wagers.live)]
    if hand.run_twice_after is not None:
        short = (len(board) < hand.game.board_cards for board in hand.boards)
        if run := next(compress(("first", "second"), short), None):
            why = "each run wins half of each pot, and the first takes an odd chip"
            return {"headline": f"Deal the {run} run", "why": why, "rule": "P11"}
    if to_deal:
        why = f"no one can bet any more, so deal it out. Seat {order[0]} will show first"
        return {"headline": f"Deal {to_deal[0]}", "why": why, "rule": "B6"}
    aggressor = any(verb in ("bet", "raise") for _, verb in moves)
    because = "made the last bet or raise" if aggressor else "was first to act, and no one bet"
    why = f"it {because}; then seat {', '.join(map(str, order[1:]))}"
    return {"seat": order[0], "headline": f"Seat {order[0]} shows first", "why": why, "rule": "P3"}


def _ruled_label(action: str, total: int) -> str:
    if action in ("fold", "check"):
        return action.capitalize()
    return f"{'Raise to' if action == 'raise' else action.capitalize()} {show_money(total)}"


def _dispute(hand: Hand, record: BettingRecord) -> Json | None:
    if hand.disputed is None:
        return None
    act, decision = hand.disputed
    keys = []
    if decision.action:
        keys.append({"label": _ruled_label(decision.action, decision.total), "how": "as-ruled"})
    elif may_be_held(decision):
        keys.append({"label": "Hold it for its turn", "how": "as-ruled"})
    if as_made(hand, record, act) != (decision.action, decision.total):
        keys.append({"label": "The floor lets it stand", "how": "floor"})
    keys.append({"label": "Cancel", "how": "cancel"})
    return {
        "seat": act.seat,
        "legal": decision.legal,
        "headline": f"Seat {act.seat}: {decision.action if decision.legal else 'not legal'}",
        "why": decision.reason,
        "rule": decision.rule,
        "keys": [key | {"type": "resolve"} for key in keys],
    }


def _award(hand: Hand) -> Json | None:
    pot = pot_to_award(hand)
    if pot is None:
        return None
    halved = len(hand.game.rankings) > 1
    return {"pot": pot.name, "amount": show_money(pot.amount), "seats": pot.seats, "low": halved}


def betting_view(hand: Hand) -> Json | None:
    record = hand.record
    if record is None:
        return None
    wagers, seat = record.wagers, actor(hand)
    pot_shown = hand.settings.show_pot or wagers.stakes.structure.rules.counts_pot
    bets = [player.bet for player in wagers.betting.players]
    if wagers.betting.actor is None:  # what no one has matched is back in its stack
        bets = [min(bet, sorted(bets)[-2]) for bet in bets]
    out = {str(seat): show_money(bet) for seat, bet in zip(record.seats, bets, strict=True) if bet}
    return {
        "tracked": hand.keyed,
        "opening": not (record.this_round or record.to_draw) and wagers.round == hand.round,
        "turn": _turn(hand, record, seat) if seat else None,
        "next": _showing(hand, record) if hand.keyed and not seat else None,
        "dispute": _dispute(hand, record),
        "award": _award(hand),
        "bets": {} if hand.result else out,
        "pot": show_money(sum(bets) + wagers.betting.pot) if pot_shown and hand.keyed else None,
    }


def money_view(hand: Hand) -> Json:
    record, seat, owed = hand.record, actor(hand), None
    # With nothing keyed, a fold that the camera has seen shows that play has gone on.
    if not hand.keyed and any(hand.seats[number].gone for number in hand.dealt_in):
        seat = None
    if record and seat:
        owed = options(record.wagers.betting, record.seats.index(seat)).call
    pots = [
        {"amount": show_money(pot.amount), "seats": list(pot.players)} for pot in pots_now(hand)
    ]
    return {"to_act": seat, "to_call": money_json(owed), "pots": pots}


def clock_view(hand: Hand, now: float) -> Json | None:
    """A13. The ruling is shown when time runs out, and the dealer keys it."""
    if hand.clock is None:
        return None
    seat, deadline = hand.clock
    why = "facing a bet the hand is dead; otherwise it is a check"
    if seat and hand.record:
        owes = options(hand.record.wagers.betting, hand.record.seats.index(seat)).call
        why = f"seat {seat}'s hand is dead" if owes else f"seat {seat} has checked"
    return {"seconds": max(0, ceil(deadline - now)), "why": why, "rule": "A13"}
