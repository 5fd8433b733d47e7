import pytest
from click.testing import CliRunner

from tableside.cli.main import main
from tests.support import json_lines


def order(line):
    return CliRunner().invoke(main, ["order", *line.split()])


def test_the_bring_in_with_its_reason():
    reason = "Seat 2 brings in: K♠ is the highest card, and spades outrank diamonds"
    assert order("--game razz 1:Kd 2:Ks 5:4c").stdout == f"{reason} (S2)\n"
    assert json_lines(order("--game razz --json 1:Kd 2:Ks 5:4c").stdout) == [
        {"kind": "bring-in", "seat": 2, "rule": "S2", "reason": reason}
    ]


@pytest.mark.parametrize(
    ("line", "kind", "seat", "rule"),
    [
        ("--game stud 1:Kc9d 2:Ks9h", "first-to-act", 1, "S8"),
        ("--game Stud-8 --house TDA 1:kc9D 2:Ks9h", "first-to-act", 2, "S8"),
        ("--game stud 1: 10c 10d, 2:Ks,9h", "first-to-act", 1, "S7"),
        ("--game stud --all-in 5 1:Kd 2:Ks 5:4c", "bring-in", 1, "S5"),
        ("--game stud 1:Kd 2:??", "check-seat", 2, "S2"),
    ],
)
def test_rulings(line, kind, seat, rule):
    (ruling,) = json_lines(order(f"--json {line}").stdout)
    assert (ruling["kind"], ruling["seat"], ruling["rule"]) == (kind, seat, rule)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--game raz 1:Kd 2:Ks", "use stud, stud8, razz"),
        ("--game razz 1:Kd", "two or more boards"),
        ("--game razz Kd Ks", "SEAT:CARDS"),
        ("--game razz 1:Kd 2:Kx", "'Kx' is not a card"),
        ("--game razz 1:Kd 2:Kd", "Kd is given twice"),
        ("--game razz 1:Kd 1:Ks", "Seat 1 is given twice"),
        ("--game razz 1:Kd 11:Ks", "no seat 11"),
        ("--game razz 1:Kd 2:Ks7d", "seat 1 has 1, seat 2 has 2"),
        ("--game razz --all-in 1 1:Kd 2:Ks", "no one acts"),
    ],
)
def test_bad_boards(line, message):
    result = order(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
