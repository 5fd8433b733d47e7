"""Random hands are played on the dealer's keys, exported, and read back."""

import io
import random
import tomllib
from contextlib import closing
from decimal import Decimal

import pytest
from pokerkit import HandHistory

from tableside.play.histories.audit import audit
from tableside.play.histories.export import as_toml
from tableside.play.histories.phh import VARIANTS, parse_hand
from tableside.play.journal import Journal
from tableside.rules.cards import DECK
from tableside.rules.games import GAMES, HOUSES
from tableside.rules.money import parse_money
from tests.support import json_lines, run, table_for

STAKES = {"ante": 12, "bring_in": 24, "small_bet": 48, "small_blind": 24, "big_blind": 48}


def play_hand(dealer, rng, deck):
    """Press offered keys, and tap in whichever cards the table needs, until the pot is paid."""
    game = GAMES[dealer.view["game"]]
    while not dealer.view["result"]:
        view = dealer.view
        if now := view["betting"] and view["betting"]["turn"]:
            offered = [key for key in now["keys"] if "asks" not in key]
            key = rng.choice(
                offered + [key for key in offered if key.get("says") in ("check", "call")] * 2
            )
            dealer.tap(**{name: key[name] for name in key.keys() - {"label"}}, seat=now["seat"])
            assert dealer.view["betting"]["dispute"] is None, "an offered key was refused"
            if rng.random() < 0.2:
                dealer.tap("undo")
                assert dealer.view["betting"] == view["betting"]
        elif view["board"]["room"] and game.board_cards:
            dealer.tap_in(f"0:{deck.pop()}")
        else:
            playing = [s for s in view["seats"] if s["seated"] and s["status"] != "folded"]
            fewest = min(playing, key=lambda seat: len(seat["cards"]))
            dealer.tap_in(f"{fewest['seat']}:{deck.pop()}")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("code", VARIANTS)
def test_tracked_hands_conserve_chips_and_read_back_in_pokerkit(code):
    game, structure = VARIANTS[code]
    rules = {"open_pair_big_bet": False, "uncapped": "heads-up"}
    for seed in range(12):
        rng = random.Random(f"{code} {seed}")
        players = dict.fromkeys(rng.sample(range(1, 9), rng.randint(2, 4)), 4800)
        stakes = STAKES | {"ante": 12 * GAMES[game].is_stud}
        dealer = table_for(game, players, structure, stakes=stakes, rules=rules, name='"Mesa" ñ\n')
        play_hand(dealer, rng, rng.sample(DECK, 52))
        stacks = {seat: parse_money(stack) for seat, stack in dealer.stacks.items()}
        assert sum(stacks.values()) == 480_000 * len(players)
        text = as_toml(dealer.announced("history")[-1]["phh"])
        fields = tomllib.loads(text, parse_float=Decimal)
        assert [100 * stack for stack in fields["finishing_stacks"]] == [
            stacks[s] for s in fields["seats"]
        ]
        verdict = audit(parse_hand(fields), HOUSES["roberts"])
        assert (verdict.problems, list(verdict.stacks)) == ((), fields["finishing_stacks"]), text
        *_, end = HandHistory.load(io.BytesIO(text.encode()))
        assert (end.status, end.stacks) == (False, fields["finishing_stacks"]), text


@pytest.mark.filterwarnings("ignore")
def test_export_gives_each_hand_once_as_it_finally_stood(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        dealer = table_for(
            "holdem",
            {1: "?", 2: "20.50"},
            "no-limit",
            journal=journal,
            stakes={"smallest_chip": "0.50"},
        )
        dealer.key("f")
        dealer.tap("undo")
        dealer.key("r20.50 c")
        dealer.tap_in("2:As Ah, 0:2c 7d 9h Tc 3s")
        dealer.tap("fold", seat=1)
        dealer.tap("next-hand")
        dealer.key("f")
        dealer.tap("undo")
        (tmp_path / "night.phhs").write_text(run("export", tmp_path).stdout)
    with (tmp_path / "night.phhs").open("rb") as file:
        (hand,) = HandHistory.load_all(file)
    assert hand.actions[2:4] + hand.actions[-2:] == ["p2 cbr 20.50", "p1 cc", "p2 sm AsAh", "p1 sm"]
    assert not list(hand)[-1].status
    assert [
        line["legal"] for line in json_lines(run("audit", tmp_path / "night.phhs", "--json").stdout)
    ] == [True]
