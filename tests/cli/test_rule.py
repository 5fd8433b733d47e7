import re

import pytest
from click.testing import CliRunner

from tableside.cli.main import main
from tableside.rules.games import HOUSES
from tableside.rules.rulebook import RULES
from tableside.settings.cash_game import Options
from tableside.settings.stakes import Amounts
from tableside.settings.values import Rules, Settings
from tests.support import ROOT, json_lines, shared, table_for


def rule(line):
    return CliRunner().invoke(main, ["rule", *line.split()])


@pytest.mark.parametrize(
    ("line", "status", "printed"),
    [
        (
            "--betting no-limit --size 100 --bets 100,300",
            0,
            "May call 300, or raise to 500 or more (N1)",
        ),
        (
            "--betting limit --size 6 --bets 6 --chips 25",
            0,
            "Legal: one oversized chip in silence is a call of 6 (A3)",
        ),
        (
            "--betting pot-limit --size 10 --bets 100 --pot 200 --to 500",
            1,
            "Not legal: the largest raise is to 400",
        ),
        ("--house tda --betting no-limit --size 200 --bets 2000 --to 2700", 1, "Not legal: less"),
        ("--betting no-limit --size 200 --bets 1,000,2,000", 0, "May call 2,000,"),
        ("--betting limit --size six", 2, ""),
        ("--betting limit --size 2.500", 2, ""),
    ],
)
def test_answers(line, status, printed):
    result = rule(line)
    assert (result.exit_code, result.stdout[: len(printed)]) == (status, printed)


def test_a_comma_that_may_mark_thousands_is_pointed_out():
    assert "read as 1 and 500" in rule("--betting no-limit --size 1 --bets 1,500").stderr


def test_json():
    (answer,) = json_lines(
        rule("--betting limit --size 0.50 --bets 0.50 --says raise --json").stdout
    )
    assert (answer["call"], answer["total"], answer["raises_left"], answer["legal"]) == (
        0.5,
        1,
        3,
        True,
    )


def test_the_rules_page_lists_every_rule_as_the_screen_has_it():
    page = (ROOT / "docs" / "supervisors" / "rules.md").read_text()
    rows = {
        cells[0]: cells[1:]
        for cells in re.findall(r"^\| (\w+\d) \| (.*) \| (.*) \| (.*)\|$", page, re.M)
    }
    settings = {*Rules.model_fields, *Settings.model_fields, *Amounts.model_fields}
    settings |= {*Options.model_fields}
    assert list(rows) == [each.id for each in RULES]
    for each in RULES:
        text, kind, setting = rows[each.id]
        assert (text.startswith(each.text), kind.startswith("reminder")) == (
            True,
            bool(each.moment),
        )
        assert set(re.findall(r"\w+", setting)) == set(re.findall(r"\w+", each.setting)) <= settings


def test_no_rule_of_the_rulebook_is_left_out():
    folder = shared("hands").parents[1]
    books = "".join((folder / name).read_text() for name in ("rulebook.md", "room-rules.md"))
    listed = set(re.findall(r"^([A-Z]\d+) ", books, re.M))
    assert listed == {each.id for each in RULES}


@pytest.mark.parametrize("house", HOUSES.values(), ids=HOUSES)
def test_the_words_that_a_dealer_searches_for_find_the_accidents(house):
    def found(word):
        return {each.id for each in RULES if word in each.wording(house).lower()}

    assert found("muck") >= {"M8"}
    assert found("exposed") >= {"M2", "M6", "M7", "S12", "S13"}
    assert found("premature") == {"M4", "M5"}


def test_each_reminder_comes_at_its_moment():
    def shown():
        return [reminder["rule"] for reminder in dealer.view["reminders"]]

    dealer = table_for("stud", {1: 100, 2: 100}, stakes={"bring_in": 2, "small_bet": 5})
    assert shown() == ["M2"]
    dealer.tap_in("1:Kd, 2:4c")
    assert shown() == ["S12"]
    dealer.key("r5")
    assert shown() == ["S14", "A10", "A11"]
    dealer.key("c")
    dealer.tap_in("1:2d, 2:5c, 1:3d, 2:7c, 1:9d, 2:8h")
    assert shown() == ["S13"]
    dealer.tap_in("1:As")
    assert shown() == ["P6", "P9"]
    dealer.tap("fold", seat=2)
    assert shown() == ["P8"]
    dealer = table_for("holdem", {1: 100, 2: 100})
    dealer.tap("all-dealt")
    assert shown() == ["M4"]
