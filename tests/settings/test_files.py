"""Settings and hand histories as people save and type them, and past the limits."""

import resource

import pytest

from tableside.common.text import MEGABYTE
from tableside.histories.audit import audit
from tableside.histories.files import read_sections
from tableside.histories.phh import HistoryError, parse_hand, read_hands
from tableside.rules.games import HOUSES
from tableside.settings.file import SettingsError, load_settings
from tests.support import run

HAND = """\
variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [250, 500]
min_bet = 500
starting_stacks = [12000, 9000]
actions = ['d dh p1 KsTh', 'd dh p2 9c9d', 'p2 cbr 1000', 'p1 cc', 'd db 2c7dTc', 'p1 cbr 8000',
  'p2 cc', 'd db 3s', 'd db 4h', 'p1 sm -', 'p2 sm -']
players = ['Zoë', 'Al']
"""
HANDS = f"[1]\n{HAND}\n[2]\n{HAND}"
SETTINGS = 'name = "Café"\ngame = "holdem"\nbetting = "no-limit"\n[stakes]\nbig_blind = 1000\n'
SAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "spaces and empty rows": lambda text: text.replace("\n", " \n\t\n  ").encode(),
    "a title as a note": lambda text: f"# Saturday\n\n{text}".encode(),
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "стол 7.toml"


def stacks(file):
    return [audit(parse_hand(hand), HOUSES["roberts"]).stacks for _, hand in read_hands(file)]


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_however_it_is_saved(file, save):
    file.write_bytes(save(HANDS))
    assert stacks(file) == [(21000, 0)] * 2
    file.write_bytes(save(SETTINGS))
    settings = load_settings(file)
    assert (settings.name, settings.stakes.big_blind) == ("Café", 1000)


@pytest.mark.parametrize(
    ("plain", "typed"),
    [
        ("KsTh", "K♠ 10♥"),
        ("KsTh", "ks; 10H"),
        ("cbr 1000", "CBR $1,000"),
        ("12000", "'$12,000.00'"),
        ("variant = 'NT'", "Variant = ' nt'"),
        ("[2]", "\ufeff[1]"),
        ("players", "notes = '''\n[5]\n'''\nplayers"),
        ("'Al'", "\"Al'''\""),
    ],
)
def test_however_a_hand_is_typed(file, plain, typed):
    file.write_text(HANDS.replace(plain, typed), "utf-8")
    assert stacks(file) == [(21000, 0)] * 2


@pytest.mark.parametrize(
    ("plain", "typed"),
    [
        ("1000", '"$1,000"'),
        ("1000", '"1 000"'),
        ("big_blind", "Big-Blind"),
        ('"holdem"', '"Hold\'em"'),
        ('"no-limit"', '" No Limit"'),
    ],
)
def test_however_a_setting_is_typed(file, plain, typed):
    file.write_text(SETTINGS, "utf-8")
    expected = load_settings(file)
    file.write_text(SETTINGS.replace(plain, typed), "utf-8")
    assert load_settings(file) == expected


@pytest.mark.parametrize(
    ("plain", "typed", "cause"),
    [
        ("1000", "$1,000", "line 5, column 13. Write each line"),
        ("1000", '"1,50"', "'1,50' is not an amount"),
        ("1000", '"€1.000"', "is not an amount"),
        ('"holdem"', "\u201choldem\u201d", "line 2, column 8"),
        ("game =", "game\xa0=", "line 2, column 5"),
        ("name", "Table settings\nname", "line 1, column 7"),
        ("1000\n", "1000\nhouse = 'tda'", "Move house to the top"),
        ("1000\n", "1000\nBIG_BLIND = 5", "set twice"),
        ("[stakes]", "[stake]", "Did you mean stakes?"),
    ],
)
def test_what_is_in_doubt_is_named(file, plain, typed, cause):
    file.write_text(SETTINGS.replace(plain, typed), "utf-8")
    with pytest.raises(SettingsError) as error:
        load_settings(file)
    assert cause in str(error.value)


def test_a_title_or_a_broken_hand_loses_no_other_hand_of_a_long_file(file):
    file.write_text(f"Saturday\n[0]\n{HAND.replace('0, 0', '0; 0')}{HANDS * 200}", "utf-8")
    title, broken, *hands = (hand for _, hand in read_sections(file))
    assert ("line 1," in str(title), "line 4," in str(broken)) == (True, True)
    assert [type(hand) for hand in hands] == [dict] * 400


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param("a = " + "[" * 30000 + "]" * 30000, "nests over 20", id="lists"),
        pytest.param("a." * 30000 + "a = 1", "nests over 20", id="keys"),
        pytest.param("a = " + "{a = " * 21 + "1" + "}" * 21, "nests over 20", id="just over"),
        pytest.param("name = " + "9" * 9000, "too long", id="digits"),
        pytest.param("name = 0x" + "f" * 9000, "too long", id="hexadecimal"),
        pytest.param("\n" * 70000, "over the limit of 64 KB", id="size"),
    ],
)
def test_past_a_limit(file, text, cause):
    file.write_text(text)
    with pytest.raises(SettingsError, match=cause):
        load_settings(file)
    with pytest.raises(HistoryError, match=cause):
        stacks(file)


def test_huge_and_endless_files_are_refused_under_a_cap_on_memory_and_time(tmp_path):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (512 * MEGABYTE,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    with (tmp_path / "huge.phhs").open("wb") as huge:
        huge.truncate(8192 * MEGABYTE)
    (tmp_path / "junk.phhs").write_text("[1]\n" * 5_000_000)
    result = run("audit", "huge.phhs", "/dev/zero", "junk.phhs", cwd=tmp_path, preexec_fn=cap)
    errors = result.stderr.splitlines()
    assert result.returncode == 2
    assert all("over the limit of 128 MB" in error for error in errors[:2])
    assert "the rest is skipped" in errors[-1]
