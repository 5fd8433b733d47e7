"""Play seeded random hands in PokerKit and in Tableside, and compare every turn and payout.

python benchmarks/differential.py 100000

Amounts are multiples of UNIT, so that no chip is odd, and every stack covers its forced bets. Where
hand-histories.md lists a difference in who may raise, only actions that both allow are played.
"""

import random
import sys
import warnings
from collections import Counter
from dataclasses import replace
from typing import Any

from pokerkit import Automation, BettingStructure, HandHistory, State

from tableside.histories.audit import Replay
from tableside.histories.phh import VARIANTS, parse_hand
from tableside.rules.actions import options
from tableside.rules.betting import Betting
from tableside.rules.games import GAMES, HOUSES
from tableside.rules.showdown import rank_hands
from tableside.rules.structures import Structure

UNIT = 840
HOUSE = replace(HOUSES["roberts"], open_pair_big_bet=False)
_AUTOMATED = (
    *(Automation.ANTE_POSTING, Automation.BET_COLLECTION, Automation.BLIND_OR_STRADDLE_POSTING),
    *(Automation.RUNOUT_COUNT_SELECTION, Automation.HAND_KILLING),
    *(Automation.CHIPS_PUSHING, Automation.CHIPS_PULLING),
)


def _random_table(rng: random.Random, variant: str) -> dict[str, Any]:
    game, structure = GAMES[VARIANTS[variant][0]], VARIANTS[variant][1]
    players = rng.randint(2, 6)
    fields: dict[str, Any] = {
        "variant": variant,
        "ante_trimming_status": True,
        "antes": [UNIT * (game.is_stud or rng.random() < 0.3)] * players,
        "starting_stacks": [UNIT * rng.randint(6, rng.choice((30, 200))) for _ in range(players)],
    }
    if game.is_stud:
        fields["bring_in"] = UNIT
    else:
        fields["blinds_or_straddles"] = [2 * UNIT, 4 * UNIT, *[0] * (players - 2)]
    if structure is Structure.LIMIT:
        return fields | {"small_bet": 4 * UNIT, "big_bet": 8 * UNIT}
    return fields | {"min_bet": 4 * UNIT}


def _listed_difference(betting: Betting) -> str | None:
    if betting.structure is Structure.LIMIT and betting.bets >= 4:
        return "cap"
    if any(player.stack == 0 and player.bet for player in betting.players):
        return "an all-in this round"
    return None


def _bet(rng: random.Random, state: State, replay: Replay, seen: Counter[str]) -> str:
    place, betting = state.actor_index, replay.betting
    assert place is not None
    ours, who = options(betting, place), f"p{place + 1}"
    theirs = (
        state.min_completion_betting_or_raising_to_amount,
        state.max_completion_betting_or_raising_to_amount,
    )
    call = state.effective_bring_in_amount or state.checking_or_calling_amount
    assert ours.call == call, f"to call: {ours.call}, PokerKit {call}"
    seen["turns"] += 1
    if (ours.least, ours.most) != theirs:
        difference = _listed_difference(betting)
        assert difference, f"raises: {ours}, PokerKit {theirs}"
        seen[f"listed difference: {difference}"] += 1
    luck = rng.random()
    if luck < 0.35 and ours.least and ours.most:
        between = rng.randint(ours.least // UNIT, ours.most // UNIT) * UNIT
        total = rng.choice((ours.least, ours.least, between, ours.most))
        if not betting.judge_raise(place, total, str) and state.can_complete_bet_or_raise_to(total):
            state.complete_bet_or_raise_to(total)
            return f"{who} cbr {total}"
    if state.can_post_bring_in():
        state.post_bring_in()
        return f"{who} pb"
    if luck > 0.8 and call:
        state.fold()
        return f"{who} f"
    state.check_or_call()
    return f"{who} cc"


def _names(cards: Any) -> str:
    return "".join(map(repr, cards))


def _next_action(rng: random.Random, state: State, replay: Replay, seen: Counter[str]) -> str:
    if (
        state.can_stand_pat_or_discard()
        and (place := state.stand_patter_or_discarder_index) is not None
    ):
        drawn = state.stand_pat_or_discard(rng.sample(state.hole_cards[place], rng.randint(0, 2)))
        return f"p{place + 1} sd {_names(drawn.cards)}"
    if state.can_burn_card("??"):
        state.burn_card("??")
        return _next_action(rng, state, replay, seen)
    if state.can_deal_hole():
        dealt = state.deal_hole()
        return f"d dh p{dealt.player_index + 1} {_names(dealt.cards)}"
    if state.can_deal_board():
        return f"d db {_names(state.deal_board().cards)}"
    if state.actor_index is not None:
        return _bet(rng, state, replay, seen)
    shown = state.show_or_muck_hole_cards(True)
    return f"p{shown.player_index + 1} sm {_names(shown.hole_cards)}"


def _side_pot_lacks_the_low(replay: Replay) -> bool:
    """PokerKit halves such a pot if anyone outside it has a low; by H3 the high takes it all."""
    hands, (board,) = replay.dealing.known_hands(), replay.dealing.known_boards() or [[]]
    has_low = [
        bool(rank_hands(replay.game, {p: hands[p] for p in pot.players}, board)[-1].hands)
        for pot in replay.wagers.pots()
        if len(pot.players) > 1
    ]
    return any(has_low) and not all(has_low)


def compare(variant: str, seed: int, seen: Counter[str]) -> None:
    """Raises AssertionError, or the audit's own error, on any disagreement that is not listed."""
    rng = random.Random(f"{variant} {seed}")
    random.seed(rng.random())  # PokerKit shuffles with the global generator
    fields = _random_table(rng, variant)
    state = HandHistory(actions=[], automations=_AUTOMATED, **fields).create_state()
    if variant == "FO/8":  # PokerKit 0.7.7 plays this limit game with pot-limit bets
        state.betting_structure = BettingStructure.FIXED_LIMIT
    replay = Replay(parse_hand(fields | {"actions": []}), HOUSE)
    while state.status:
        action = _next_action(rng, state, replay, seen)
        replay.play(parse_hand(fields | {"actions": [action]}).actions[0])
    assert not replay.problems, replay.problems
    stacks = replay.finishing_stacks()
    assert sum(stacks or ()) == sum(fields["starting_stacks"]), "chips are conserved"
    if stacks != tuple(state.stacks):
        assert _side_pot_lacks_the_low(replay), "payouts"
        seen["listed difference: a side pot with no low"] += 1
    seen["hands"] += 1


def main(hands: int) -> None:
    warnings.simplefilter("ignore")
    seen: Counter[str] = Counter()
    for number in range(hands):
        variant, seed = [*VARIANTS][number % len(VARIANTS)], number // len(VARIANTS)
        try:
            compare(variant, seed, seen)
        except Exception as error:
            seen["disagreements"] += 1
            print(f"{variant} seed {seed}: {error!r}", flush=True)
    print(*(f"{name}: {count}" for name, count in sorted(seen.items())), sep="\n")
    sys.exit(1 if seen["disagreements"] else 0)


if __name__ == "__main__":
    main(int(sys.argv[1]))
