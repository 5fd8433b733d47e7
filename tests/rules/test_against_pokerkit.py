"""The order of play, against an independent engine and against real hands."""

import random
import tomllib
from collections import Counter

import pokerkit
import pytest

from benchmarks.cash_games import Comparison
from tableside.rules.cards import DECK, UNREAD, parse_cards
from tableside.rules.games import GAMES, HOUSES
from tableside.rules.order import Kind, first_to_act
from tableside.rules.showdown import rank_hands
from tests.support import shared

ENGINES = {
    "stud": pokerkit.FixedLimitSevenCardStud,
    "stud8": pokerkit.FixedLimitSevenCardStudHighLowSplitEightOrBetter,
    "razz": pokerkit.FixedLimitRazz,
}
VARIANTS = {"F7S": "stud", "F7S/8": "stud8", "FR": "razz"}
AUTOMATED = (pokerkit.Automation.ANTE_POSTING, pokerkit.Automation.BET_COLLECTION)


def opener(game, house, cards, all_in=()):
    boards = {
        seat: [frozenset({card}) if card else UNREAD for card in held[2:6]]
        for seat, held in cards.items()
    }
    return first_to_act(GAMES[game], HOUSES[house], boards, all_in)


@pytest.mark.filterwarnings("ignore:.*fold")
@pytest.mark.parametrize("game", ENGINES)
def test_a_thousand_seeded_deals(game):
    """PokerKit breaks tied boards by position, as `roberts` does."""
    rng, rules_met = random.Random(game), set()
    for _ in range(1000):
        players, deck = rng.randint(2, 8), rng.sample(DECK, 52)
        stacks = [100] * players
        if players > 2 and rng.random() < 0.3:
            stacks[rng.randrange(players)] = 1  # all-in for the ante
        state = ENGINES[game].create_state(AUTOMATED, True, 1, 1, 2, 4, stacks, players)
        cards = {seat: [] for seat in range(1, players + 1)}
        for _ in range(4):
            if state.can_burn_card("??"):
                state.burn_card("??")
            while state.can_deal_hole():
                cards[state.hole_dealee_index + 1].append(card := deck.pop())
                state.deal_hole(str(card))
            all_in = [seat for seat in cards if not state.stacks[seat - 1]]
            ruling = opener(game, "roberts", cards, all_in)
            assert ruling.seat == state.actor_index + 1, cards
            rules_met.add(ruling.rule)
            while state.actor_index is not None:
                if state.can_post_bring_in():
                    state.post_bring_in()
                elif len(cards) - len(all_in) > 2 and rng.random() < 0.3 and state.can_fold():
                    del cards[state.actor_index + 1]
                    state.fold()
                else:
                    state.check_or_call()
    assert rules_met == {"S2", "S5", "S7", "S8", "S9"}


def real_hands():
    for path in sorted(shared("hands").rglob("*.phh")):
        hand = tomllib.loads(path.read_text())
        if hand["variant"] in VARIANTS:
            yield VARIANTS[hand["variant"]], hand


def test_every_street_of_the_real_hands():
    hands = streets = 0
    for game, hand in real_hands():
        hands += 1
        cards, just_dealt = {}, False
        for actor, verb, *rest in map(str.split, hand["actions"]):
            if actor == "d":
                names = [rest[1][at : at + 2] for at in range(0, len(rest[1]), 2)]
                held = cards.setdefault(int(rest[0][1:]), [])
                held += [None if name == "??" else parse_cards(name)[0] for name in names]
            elif just_dealt and verb != "sm":
                streets += 1
                ruling = opener(game, "tda", cards)
                if ruling.kind is Kind.CHECK_SEAT:  # the broadcast did not show that upcard
                    assert None in cards[ruling.seat][2:6]
                else:
                    assert ruling.seat == int(actor[1:]), hand["actions"]
            if verb == "f":
                del cards[int(actor[1:])]
            just_dealt = actor == "d"
    assert hands == 21
    assert streets > 60


def test_the_real_showdowns_name_those_who_were_paid():
    showdowns = 0
    for game, hand in real_hands():
        shown = [action.split() for action in hand["actions"] if " sm " in action]
        hands = {int(p[1:]): parse_cards(cards) for p, _, cards in shown if len(cards) == 14}
        if len(hands) > 1:
            showdowns += 1
            won = {seat for standing in rank_hands(GAMES[game], hands) for seat in standing.winners}
            change = zip(hand["starting_stacks"], hand["finishing_stacks"], strict=True)
            assert won == {s for s, (a, b) in enumerate(change, 1) if b >= a and s in hands}
    assert showdowns >= 3


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_rakes_straddles_bomb_pots_and_second_runs_agree():
    seen = Counter()
    for hand in map(Comparison, range(40)):
        hand.compare()
        seen += hand.seen
    assert {"raked hands", "straddles", "bomb pots with two boards", "second runs"} <= seen.keys()
