"""One betting question, with no hand tracked. `ask` and `Answer` are public."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import cast, get_args

from tableside.rules.actions import Attempt, Options, Word, options, out_of_turn, rule_on
from tableside.rules.betting import Betting, Player
from tableside.rules.games import HOUSES, House
from tableside.rules.money import Amount, as_decimal, parse_money, show_money, split_amounts
from tableside.rules.structures import Structure

_ASKER = 0


@dataclass(frozen=True, slots=True)
class Answer:
    """The player's choices, and the ruling on their action if one was given."""

    call: Decimal
    least: Decimal | None
    most: Decimal | None
    raises_left: int | None
    rule: str
    reason: str
    legal: bool | None = None
    action: str | None = None
    total: Decimal | None = None


def describe_options(betting: Betting, place: int) -> tuple[str, str]:
    """The rule, and the choices in words."""
    allowed = options(betting, place)
    verb = "bring in for" if betting.awaits_bring_in else "call"
    words = f"{verb} {show_money(allowed.call)}" if allowed.call else "check"
    if allowed.least is None:
        foul = betting.bar_on_raising(place)
        return (foul.rule, f"{words}; {foul.message}") if foul else ("B6", f"{words}, all-in")
    rules = betting.structure.rules
    completes = betting.bring_in != "none" and not betting.bets
    verb = "complete to" if completes else "raise to" if betting.to_call else "bet"
    sizes = show_money(allowed.least)
    if allowed.most is None:
        sizes += " or more"
    elif allowed.most != allowed.least:
        sizes += f" {'or' if rules.fixed_sizes else 'up to'} {show_money(allowed.most)}"
    left = allowed.raises_left
    cap = "" if left is None else f"; {left} raise{'s' * (left != 1)} left"
    rule = "S4" if completes and not rules.counts_pot else rules.choices_rule(betting)
    return rule, f"{words}, or {verb} {sizes}{cap}"


def _choice(text: str, allowed: Sequence[str], what: str) -> str:
    name = text.strip().lower().replace(" ", "-")
    if name not in allowed:
        raise ValueError(f"{text!r} is not {what}; use {', '.join(allowed)}")
    return name


def _amounts(amounts: Sequence[Amount]) -> tuple[int, ...]:
    # Text is a sequence too, and "55" is not two chips of 5.
    return tuple(map(parse_money, split_amounts(amounts) if isinstance(amounts, str) else amounts))


def _replay(betting: Betting, bets: list[int], out: int, acted: bool) -> Betting:
    if bets != sorted(set(bets)) or 0 in bets:
        raise ValueError("give the bets as this round's totals, each above the last")
    if out > max(bets, default=betting.to_call):
        raise ValueError("the player has more out than the bet; list it among the bets")
    others = len(betting.players) - 1
    for number, total in enumerate([*bets, None]):
        if acted and (total is None or total > out):
            betting = betting.with_player(_ASKER, betting.players[_ASKER]._replace(acted_at=out))
            acted = False
        if total is not None:
            betting = betting.raise_to(1 + number % others, total)
    return betting


def _answer(allowed: Options, rule: str, reason: str) -> Answer:
    least, most = (None if a is None else as_decimal(a) for a in (allowed.least, allowed.most))
    return Answer(as_decimal(allowed.call), least, most, allowed.raises_left, rule, reason)


def ask(
    betting: str,
    size: Amount,
    bets: Sequence[Amount] = (),
    *,
    house: str | House = "roberts",
    most: Amount | None = None,
    pot: Amount | None = None,
    round_pot_to: Amount | None = None,
    out: Amount = 0,
    acted: bool = False,
    stack: Amount | None = None,
    heads_up: bool = False,
    others_all_in: bool = False,
    bring_in: Amount | None = None,
    open_pair: Amount | None = None,
    smallest_chip: Amount = "0.01",
    says: str | None = None,
    to: Amount | None = None,
    chips: Sequence[Amount] = (),
    more_chips: Sequence[Amount] = (),
    in_turn: bool = True,
) -> Answer:
    """Rule on one turn; see docs/dealers/betting.md. A wrong argument raises ValueError."""
    structure = Structure(_choice(betting, list(Structure), "a betting structure"))
    rules = HOUSES[_choice(house, list(HOUSES), "a house")] if isinstance(house, str) else house
    step, mine, chip = parse_money(size), parse_money(out), parse_money(smallest_chip)
    pushed, pushed_later = _amounts(chips), _amounts(more_chips)
    behind = None if stack is None else parse_money(stack) // max(1, chip) * chip
    if 0 in (step, chip, behind, *pushed, *pushed_later):
        raise ValueError("the bet size, the stack and each chip must be more than 0")
    if structure.rules.counts_pot and pot is None:
        raise ValueError("pot-limit needs the pot: all that is in the middle and out in front")
    most_bet = 0 if most is None else parse_money(most)
    if structure.rules.has_spread and most_bet < step:
        raise ValueError("spread-limit needs the most that may be bet, no less than the size")
    if most_bet and not structure.rules.has_spread:
        raise ValueError("only spread-limit has a most that may be bet; leave it out")
    totals = list(_amounts(bets))
    may_bet_big = structure.rules.fixed_sizes and rules.open_pair_big_bet
    state = Betting(
        structure,
        (Player(behind, mine), *[Player(None)] * (1 if heads_up else 3)),
        _ASKER,
        step,
        parse_money(open_pair) if open_pair and may_bet_big else None,
        most_raises=rules.raises if structure.rules.has_cap else None,
        heads_up_lifts_cap=rules.uncapped == "heads-up",
        most_bet=most_bet,
        round_pot_to=parse_money(round_pot_to or 0) or 1,
    )
    if bring_in is not None:
        state = state.with_bring_in(parse_money(bring_in))
        if totals[:1] == [state.to_call]:
            totals, state = totals[1:], state._replace(bring_in="posted")
    state = _replay(state, totals, mine, acted)
    if others_all_in:
        others = (player._replace(stack=0) for player in state.players[1:])
        state = state._replace(players=(state.players[_ASKER], *others))
    if pot is not None:
        if parse_money(pot) < state.to_call + mine:
            raise ValueError("the pot must include the bets that are out in front")
        state = state._replace(pot=parse_money(pot) - sum(player.bet for player in state.players))
    answer = _answer(options(state, _ASKER), *describe_options(state, _ASKER))
    if pushed_later and not pushed:
        raise ValueError("a second motion needs a first; give the chips that went out first")
    if says is None and to is None and not pushed:
        return answer
    word = cast(Word, _choice(says, get_args(Word), "an action")) if says else None
    named = None if to is None else parse_money(to)
    attempt = Attempt(word, named, pushed, pushed_later)
    if in_turn:
        decision = rule_on(state, _ASKER, attempt, rules, chip)
    else:
        decision = out_of_turn(state, _ASKER, attempt, rules)
    return replace(
        answer,
        rule=decision.rule,
        reason=decision.reason,
        legal=decision.legal,
        action=decision.action,
        total=as_decimal(decision.total) if decision.action else None,
    )
