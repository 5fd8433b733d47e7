"""Play seeded cash-game hands in PokerKit and at a table, and compare every turn and stack.

python -m benchmarks.cash_games 5000

A second table is given only the bets, the folds and the streets, and must pay the same.

The hands have a rake, straddles, bomb pots with one board or two, and second runs. Amounts are
multiples of UNIT, so that no chip is odd. Only raises that both allow are made. PokerKit rakes each
side pot by itself, so where a raked hand has side pots only the whole drop is compared. When all
fold to a raise, it does not rake the part of that raise which matched their bets, so there its drop
is compared with the rake on that much less.
"""

import random
import sys
import tomllib
import warnings
from collections import Counter
from decimal import Decimal
from functools import partial
from itertools import count
from typing import Any

import pokerkit
from pokerkit import Automation, Mode, NoLimitTexasHoldem, PotLimitOmahaHoldem, State

from tableside.histories.audit import audit
from tableside.histories.phh import parse_hand
from tableside.histories.writing import as_toml
from tableside.live.table import Table
from tableside.play.betting.accounts import stack_now
from tableside.play.betting.actions import actor
from tableside.play.events import COMMANDS
from tableside.play.views.history import hand_history
from tableside.rules.actions import options
from tableside.rules.money import as_decimal
from tableside.settings.values import Settings

UNIT = 20 * 2 * 60  # hundredths. A 5% rake, two boards and up to six winners all divide it
_AUTOMATED = (
    *(Automation.ANTE_POSTING, Automation.BET_COLLECTION, Automation.BLIND_OR_STRADDLE_POSTING),
    *(Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.HAND_KILLING),
    *(Automation.CHIPS_PUSHING, Automation.CHIPS_PULLING),
)


class FiveCardOmaha(PotLimitOmahaHoldem):
    hole_dealing_count = 5


_GAMES: dict[str, tuple[str, Any]] = {
    "holdem": ("no-limit", NoLimitTexasHoldem),
    "omaha": ("pot-limit", PotLimitOmahaHoldem),
    "omaha5": ("pot-limit", FiveCardOmaha),
}


class Comparison:
    """One hand. PokerKit's player 0 is seat 1, and the last seat has the button."""

    def __init__(self, seed: int) -> None:
        self._chance = chance = random.Random(seed)
        random.seed(chance.random())  # PokerKit shuffles with the global generator
        self._ids = map(str, count())
        self.seen = Counter[str]()
        name, players, level = chance.choice([*_GAMES]), chance.randint(3, 6), chance.random() < 0.5
        stacks = [UNIT * (40 if level else chance.randint(17, 90)) for _ in range(players)]
        cap, raked = UNIT * 2 if level else None, chance.random() < 0.6
        rake = {"percent": 5, "cap": cap and as_decimal(cap)} if raked else {}
        stakes = {"small_blind": as_decimal(UNIT), "big_blind": as_decimal(2 * UNIT)}
        settings: dict[str, object] = {"game": name, "betting": _GAMES[name][0], "rake": rake}
        settings |= {"stakes": stakes | {"smallest_chip": "0.01"}}
        settings |= {"players": dict(enumerate(map(as_decimal, stacks), 1))}
        self._table = Table(Settings.model_validate(settings))
        self._bets_only = Table(Settings.model_validate(settings | {"keying": "bets-only"}))
        ante, blinds, boards = self._open(players)
        terms: dict[str, Any] = {
            "percentage": 0.05 * raked,
            "cap": cap or float("inf"),
            "no_flop_no_drop": True,
        }
        self._state: State = _GAMES[name][1].create_state(
            *(_AUTOMATED, True, ante, blinds, 2 * UNIT, stacks, players),
            mode=Mode.CASH_GAME,
            starting_board_count=boards,
            rake=partial(pokerkit.rake, **terms),
        )
        self._hole_cards = [list(map(repr, cards)) for cards in self._state.hole_cards]

    def _tap_at(self, table: Table, kind: str, **fields: object) -> None:
        command = {"type": kind, "id": next(self._ids), "turn": table.hand.turn}
        table.submit(COMMANDS.validate_python(command | fields))

    def _tap(self, kind: str, **fields: object) -> None:
        for table in (self._table, self._bets_only):
            self._tap_at(table, kind, **fields)

    def _open(self, players: int) -> tuple[int, list[int], int]:
        """Key a bomb pot or straddles. Gives the ante, the blinds and the number of boards."""
        chance, blinds = self._chance, [UNIT, 2 * UNIT, *[0] * (players - 2)]
        if chance.random() < 0.3:
            ante, boards = UNIT * chance.randint(2, 10), chance.randint(1, 2)
            self._tap("bomb-pot", amount=ante, boards=boards)
            self.seen["bomb pots with two boards" if boards > 1 else "bomb pots"] += 1
            return ante, [0] * players, boards
        for seat in dict.fromkeys(chance.choice(((), (3,), (players,), (3, min(4, players))))):
            blinds[seat - 1] = 2 * max(blinds) + UNIT * chance.randint(0, 1)
            self._tap("straddle", seat=seat, amount=blinds[seat - 1])
            self.seen["straddles"] += 1
        return 0, blinds, 1

    def _bet(self, place: int) -> None:
        state, hand, luck = self._state, self._table.hand, self._chance.random()
        if hand.lineup.bomb_pot and state.street_index == 0:
            state.check_or_call()  # PokerKit has no way to skip a round
            return
        if self._bets_only.hand.round < (state.street_index or 0):
            self._tap_at(self._bets_only, "all-dealt")
        assert hand.record
        assert actor(hand) == place + 1, f"the turn: seat {actor(hand)}, PokerKit {place + 1}"
        ours = options(hand.record.wagers.betting, place)
        assert ours.call == state.checking_or_calling_amount, "the price of a call"
        self.seen["turns"] += 1
        total = self._chance.choice((ours.least, ours.most))
        if luck < 0.4 and total and state.can_complete_bet_or_raise_to(total):
            state.complete_bet_or_raise_to(total)
            self._tap("act", seat=place + 1, says="raise", amount=total)
        elif luck > 0.75 and ours.call:
            state.fold()
            self._tap("act", seat=place + 1, says="fold")
        else:
            state.check_or_call()
            self._tap_at(self._table, "act", seat=place + 1, says="call")

    def _play(self) -> None:
        state, twice = self._state, self._chance.random() < 0.7
        while state.status:
            if state.actor_index is not None:
                self._bet(state.actor_index)
            elif state.can_select_runout_count():
                twice &= state.starting_board_count == 1
                state.select_runout_count(1 + twice)
                if twice and self._table.hand.board_count == 1:
                    self._tap("run-twice")
                    self.seen["second runs"] += 1
            elif state.can_burn_card("??"):
                state.burn_card("??")
            else:
                state.show_or_muck_hole_cards(True)

    def _show_cards(self) -> None:
        hand = self._table.hand
        for run in range(hand.board_count):
            cards = list(enumerate(map(repr, self._state.get_board_cards(run))))
            for place, card in cards[(hand.run_twice_after or 0) * run :]:
                self._tap("set-card", seat=0, run=run + 1, place=place, card=card)
        for seat in hand.live_seats:
            for place, card in enumerate(self._hole_cards[seat - 1]):
                self._tap("set-card", seat=seat, place=place, card=card)

    def compare(self) -> None:
        """Raises AssertionError on any disagreement."""
        self._play()
        if not self._table.hand.result:
            self._show_cards()
        hand, theirs = self._table.hand, self._state.stacks
        history = hand_history(hand)
        assert hand.record
        assert history, "the hand is paid"
        ours, drop = [stack_now(hand, s) for s in hand.record.seats], hand.record.wagers.drop()
        inferred = [stack_now(self._bets_only.hand, seat) for seat in hand.record.seats]
        assert inferred == ours, f"the stacks: {ours}, from the bets alone {inferred}"
        wagers, their_drop = hand.record.wagers, drop.total
        if drop.total and wagers.stakes.rake and len(wagers.live) == 1:
            matched = sorted(player.bet for player in wagers.betting.players)[-2]
            pot = wagers.collected().total - matched
            their_drop = wagers.stakes.rake.drop_from(pot, saw_flop=True).total
        assert sum(self._state.starting_stacks) - sum(theirs) == their_drop, "the drop"
        if their_drop != drop.total:
            self.seen["listed difference: all fold to a raise"] += 1
        elif drop.total and len(wagers.pots()) > 1:
            self.seen["listed difference: raked side pots"] += 1
        else:
            assert ours == theirs, f"the stacks: {ours}, PokerKit {theirs}"
        verdict = audit(parse_hand(tomllib.loads(as_toml(history), parse_float=Decimal)))
        assert (verdict.problems, verdict.stacks) == ((), tuple(ours)), "the audit of its export"
        self.seen.update({"hands": 1, "raked hands": bool(drop.total)})


def main(hands: int) -> int:
    warnings.simplefilter("ignore")
    seen = Counter[str]()
    for seed in range(hands):
        hand = Comparison(seed)
        try:
            hand.compare()
        except Exception as error:
            seen["disagreements"] += 1
            print(f"Seed {seed}: {error!r}", flush=True)
        seen += hand.seen
    print(*(f"{name}: {count}" for name, count in sorted(seen.items())), sep="\n")
    return int(seen["disagreements"] > 0)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
