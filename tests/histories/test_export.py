"""Random hands are played on the dealer's keys, exported, and read back."""

import io
import random
import tomllib
from contextlib import closing
from datetime import UTC, datetime
from decimal import Decimal

import pytest
from pokerkit import HandHistory

from tableside.histories.audit import audit
from tableside.histories.phh import VARIANTS, HistoryError, parse_hand
from tableside.journal.writer import Journal
from tableside.play.views.history import as_toml
from tableside.rules.cards import DECK
from tableside.rules.games import GAMES, HOUSES
from tableside.rules.money import parse_money
from tests.histories.unruly import PLAYABLE, UnrulyTable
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
    played = datetime.combine(datetime(hand.year, hand.month, hand.day), hand.time, UTC)
    assert (hand.time_zone, abs(datetime.now(UTC) - played).seconds < 600) == ("UTC", True)
    assert [
        line["legal"] for line in json_lines(run("audit", tmp_path / "night.phhs", "--json").stdout)
    ] == [True]


def test_every_hand_that_a_table_can_play_audits_as_it_was_paid():
    """Each game is played, and then two of them until the rarest things have happened."""
    unseen = {"kill", "straddle", "all-in", "_posts", "_winners", "floor", "A9", "M8", "S6"}
    unseen |= {"_drop", "_bomb_pot", "_second_board", "_chopped", "_most_bet", "_round_pot_to"}
    more = [("holdem", "limit"), ("stud", "limit")] * 20
    for seed, (game, betting) in enumerate(PLAYABLE + more):
        if seed < len(PLAYABLE) or unseen:
            table = UnrulyTable(game, betting, seed)
            played = [table.play_hand() for _ in range(2)]
            assert any(played) or seed >= len(PLAYABLE), (game, betting)
            unseen -= table.seen.keys()
    assert unseen == set()


def exported(dealer):
    text = as_toml(dealer.announced("history")[-1]["phh"])
    return text, tomllib.loads(text, parse_float=Decimal)


def broken_rules(fields):
    return [problem.rule for problem in audit(parse_hand(fields)).problems]


def test_the_true_betting_is_judged_and_not_the_written_codes():
    dealer = table_for("omaha8", {1: 200, 2: 200}, "pot-limit")
    dealer.key("r30 f")
    _, fields = exported(dealer)
    older = {name: fields[name] for name in fields if name == "_game" or name[0] != "_"}
    over_the_pot = [action.replace("30", "31") for action in fields["actions"]]
    assert (fields["variant"], broken_rules(fields), broken_rules(older)) == ("FO/8", [], [])
    assert broken_rules(fields | {"actions": over_the_pot}) == ["N4"]
    assert broken_rules(fields | {"_game": "Friday's"}) == ["B2"]


def test_only_the_action_that_the_floor_allowed_goes_unjudged():
    dealer = table_for("holdem", {1: 200, 2: 200, 3: 200}, "no-limit")
    dealer.tap("act", seat=3, says="raise", amount=1500)
    dealer.tap("resolve", how="floor")
    dealer.key("r25 f f")
    _, fields = exported(dealer)
    short = [action.replace("25", "24") for action in fields["actions"]]
    assert (fields["actions"][3], broken_rules(fields)) == (
        "p3 cbr 15 # the floor let it stand",
        [],
    )
    assert broken_rules(fields | {"_rulings": []}) == ["N1"]
    assert broken_rules(fields | {"actions": short}) == ["N2"]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("actions", ["x f f r30 f f", "r30 f f f f", "f r30 f f f"])
def test_pokerkit_pays_a_late_post_as_the_table_did(actions):
    dealer = table_for("holdem", dict.fromkeys((1, 2, 3, 7), 200), "no-limit")
    dealer.key("f f f")
    dealer.tap("next-hand")
    dealer.tap("seat", seat=5, do="sit-in", amount=20_000)
    dealer.tap("seat", seat=5, do="post")
    dealer.key(actions)
    text, fields = exported(dealer)
    assert (fields["blinds_or_straddles"], fields["_posts"]) == ([5, 10, 0, 0, 0], [0, 0, 10, 0, 0])
    *_, end = HandHistory.load(io.BytesIO(text.encode()))
    assert end.stacks == list(audit(parse_hand(fields)).stacks) == fields["finishing_stacks"]


def test_a_history_stored_with_a_negative_blind_is_written_without_it():
    stored = {"antes": ["0"] * 3, "blinds_or_straddles": ["5", "10", "-10"], "actions": ["p3 cc"]}
    written = tomllib.loads(as_toml(stored))
    assert (written["blinds_or_straddles"], written["_posts"]) == ([5, 10, 0], [0, 0, 10])


@pytest.mark.parametrize(
    "wrong",
    [
        {"_house": "bobs"},
        {"_rules": {"raises": 0}},
        {"_rulings": [3]},
        {"_winners": [[[3]]]},
        {"_winners": [[]]},
        {"_posts": [0]},
        {"_smallest_chip": "red"},
    ],
)
def test_a_spoiled_field_of_an_export_is_named(wrong):
    dealer = table_for("holdem", {1: 200, 2: 200})
    dealer.key("f")
    with pytest.raises(HistoryError, match=next(iter(wrong))):
        parse_hand(exported(dealer)[1] | wrong)
