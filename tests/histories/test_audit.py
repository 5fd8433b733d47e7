from collections import Counter
from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.differential import compare
from tableside.histories.audit import Replay, audit
from tableside.histories.phh import VARIANTS, HistoryError, parse_hand, read_hands
from tableside.rules.actions import options
from tableside.rules.games import HOUSES
from tableside.rules.structures import Structure
from tests.support import json_lines, run, shared

HALF_CHIP_SPLITS = {"96", "121", "183", "228", "266"}
HAND = """\
variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [0.25, 0.50, 0]
min_bet = 0.50
starting_stacks = [50, 20.10, 50]
actions = ['d dh p1 ????', 'd dh p2 AsAh', 'd dh p3 ????', 'p3 cbr 1.50', 'p1 f', 'p2 cbr 20.10',
  'p3 cc', 'p3 sm KsKh', 'p2 sm -', 'd db 2c7d9h', 'd db Tc', '# a pause', 'd db 3s']
"""


@pytest.fixture(scope="module")
def real_hands():
    return [
        (path, section, fields, HOUSES["tda" if "wsop" in str(path) else "roberts"])
        for path in sorted(shared("hands").rglob("*.phh*"))
        for section, fields in read_hands(path)
    ]


def test_the_real_hands_are_legal_and_pay_what_was_recorded(real_hands):
    illegal, paid = [], 0
    for path, section, fields, house in real_hands:
        history = parse_hand(fields)
        verdict = audit(history, house)
        illegal += [(path.name, problem.action, problem.rule) for problem in verdict.problems]
        if recorded := fields.get("finishing_stacks"):
            paid += 1
            gaps = [history.money(s) - r for s, r in zip(verdict.stacks, recorded, strict=True)]
            halves = [Decimal("0.5"), Decimal("-0.5")] if section in HALF_CHIP_SPLITS else []
            assert list(filter(None, gaps)) == halves
    # That razz hand records a raise as only what the opponent could match.
    assert (len(real_hands), paid, illegal) == (657, 357, [("03-50-24.phh", 18, "B2")])


def spoiled(history, house):
    """For each bet: ways to spoil it, as (kind, index, the action in its place)."""
    replay, count = Replay(history, house), len(history.stacks)
    for action in history.actions:
        betting, who = replay.betting, f"p{action.player + 1}"
        if action.verb in ("f", "cc", "cbr", "pb") and betting.actor is not None:
            others = [
                p for p in range(count) if p != action.player and all(replay.dealing.hands[p][-1:])
            ]
            for other in (others if history.game.is_stud else [(action.player + 1) % count])[:1]:
                yield "wrong player", action.number, f"p{other + 1} cc"
            allowed, player = options(betting, action.player), betting.players[action.player]
            if allowed.least and player.reaches(allowed.least + 1):
                yield "short raise", action.number, f"{who} cbr {history.money(allowed.least - 1)}"
            if betting.structure is Structure.POT_LIMIT and allowed.most not in (
                None,
                player.everything,
            ):
                yield "over the pot", action.number, f"{who} cbr {history.money(allowed.most + 1)}"
        replay.play(action)


def test_a_spoiled_action_is_caught_at_that_action(real_hands):
    caught = Counter()
    for path, _, fields, house in real_hands:
        spoilings = list(spoiled(parse_hand(fields), house)) if path.name != "03-50-24.phh" else []
        for kind, index, action in spoilings[:: 1 if path.suffix == ".phh" else 3]:
            actions = [*fields["actions"][:index], action, *fields["actions"][index + 1 :]]
            problems = audit(parse_hand(fields | {"actions": actions}), house).problems
            assert problems[0].action == index, (path, kind, actions)
            caught[kind] += 1
    assert min(caught[kind] for kind in ("wrong player", "short raise", "over the pot")) > 20


def test_a_real_limit_hand_raised_past_the_cap(real_hands):
    checked = 0
    for _, _, fields, _ in real_hands:
        players = len(fields["starting_stacks"])
        if fields["variant"] in ("FT", "FO/8", "F2L3D") and players > 2:
            first = int(fields["actions"][players][1]) - 1
            for house, raises in (("roberts", 3), ("tda", 4)):
                war = [
                    f"p{(first + number) % players + 1} cbr {fields['small_bet'] * (number + 2)}"
                    for number in range(raises + 1)
                ]
                deep = {
                    "actions": fields["actions"][:players] + war,
                    "starting_stacks": [10**9] * players,
                }
                (problem,) = audit(parse_hand(fields | deep), HOUSES[house]).problems
                assert (problem.action, problem.rule) == (players + raises, "B3")
                checked += 1
    assert checked > 20


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("variant", VARIANTS)
def test_random_hands_agree_with_pokerkit(variant):
    seen = Counter()
    for seed in [*range(59), 286]:  # in the last, triple draw deals a folded card again
        compare(variant, seed, seen)
    assert (seen["hands"], seen["turns"] > 200) == (60, True)


def audited(tmp_path, text, name="hand.phh"):
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    result = run("audit", name, "--json", cwd=tmp_path)
    return result.returncode, json_lines(result.stdout), result.stderr


@pytest.mark.parametrize(
    "text",
    [
        HAND,
        HAND.replace("\n", "\r\n").encode("utf-8-sig"),
        HAND.replace("p3 cc", " P3  CC ").encode("utf-16"),
    ],
    ids=["plain", "BOM and CRLF", "UTF-16, case and spaces"],
)
def test_cents_and_unknown_cards(tmp_path, text):
    status, (hand,), _ = audited(tmp_path, text)
    assert (status, hand["file"], hand["finishing_stacks"]) == (0, "hand.phh", [49.75, 40.45, 29.9])


@pytest.mark.parametrize(
    ("right", "wrong", "problem"),
    [
        ("'p1 f', ", "", (4, "B1")),
        ("'p3 cc', ", "", (8, "B1")),
        ("cbr 1.50", "cbr 0.75", (3, "N1")),
        ("cbr 20.10", "cbr 30", (5, "B6")),
        ("2c7d9h", "2c7dAs", (9, "M3")),
        ("2c7d9h", "2c7d9h8h", (9, "M4")),
        ("sm -", "sm QsQh", (8, "P4")),
        ("KsKh", "????", None),
        ("20.10, 50]", "20.10, inf]", None),
        (", 'd db 3s'", "", None),
    ],
)
def test_problems_and_what_cannot_be_known(tmp_path, right, wrong, problem):
    status, (hand,), _ = audited(tmp_path, HAND.replace(right, wrong))
    assert [(p["action"], p["rule"]) for p in hand["problems"]] == ([problem] if problem else [])
    assert (status, hand["legal"]) == ((1, False) if problem else (0, True))
    assert problem or hand["finishing_stacks"] is None


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("'NT'", "'NS'", "cannot be audited"),
        ("min_bet", "minbet", "min_bet is missing"),
        ("p1 f", "p1 folds", "action 4"),
        ("p1 f", "p7 f", "p1 to p3"),
        ("AsAh", "AsAx", "not a card"),
        ("[0, 0, 0]", "[0, 0]", "one amount for each"),
    ],
)
def test_an_unreadable_hand_is_named_and_the_others_still_judged(tmp_path, right, wrong, message):
    status, hands, error = audited(
        tmp_path, f"[1]\n{HAND.replace(right, wrong)}[2]\n{HAND}", "a.phhs"
    )
    assert (status, [hand["section"] for hand in hands]) == (2, ["2"])
    assert "a.phhs [1]" in error
    assert message in error


PLAYER = st.sampled_from(["p1", "p2", "p3"])
CARDS = st.lists(st.sampled_from(["??", "??", "??", "As", "Kd", "2c"]), max_size=5).map("".join)
ACTION = st.one_of(
    st.builds(
        "{} {}".format, PLAYER, st.sampled_from(["f", "cc", "cc", "pb", "cbr 4", "cbr 9", "cbr 0"])
    ),
    st.builds("{} {} {}".format, PLAYER, st.sampled_from(["sm", "sd"]), CARDS),
    st.builds("d dh {} {}".format, PLAYER, CARDS),
    st.builds("d db {}".format, CARDS),
    st.text(max_size=6),
)


@given(
    st.sampled_from(sorted(VARIANTS)),
    st.lists(st.integers(0, 9), min_size=3, max_size=3),
    st.lists(ACTION, max_size=8),
)
def test_any_history_is_judged_or_refused_and_no_chip_is_lost(variant, stacks, actions):
    fields = dict.fromkeys(["small_bet", "big_bet", "min_bet"], 2) | {
        "variant": variant,
        "bring_in": 1,
    }
    fields |= {"antes": [1] * 3, "blinds_or_straddles": [1, 2, 0], "starting_stacks": stacks}
    cards = "??" * parse_hand(fields | {"actions": []}).game.rounds[0].cards
    with suppress(HistoryError):
        history = parse_hand(fields | {"actions": [f"d dh p{n} {cards}" for n in "123"] + actions})
        finishing = audit(history, HOUSES["roberts"]).stacks
        assert finishing is None or sum(finishing) == sum(stacks)
