from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.settings.file import (
    SettingsError,
    change_settings,
    check_settings,
    load_settings,
    save_zones,
)
from tableside.settings.values import Settings
from tests.support import ROOT

TEXT = """\
name = "Table 7"  # by the window
game = "razz"
betting = "limit"
house = "roberts"

[stakes]
ante = 0.60
bring_in = 2
small_bet = 3

[stakes.razz]
bring_in = 1.50

[stakes.holdem]
big_blind = 5

[rules]
tied_boards = "suit"

[camera]
source = "0"

[zones]
1 = [[0.02, 0.55], [0.24, 0.55], [0.24, 0.95], [0.02, 0.95]]
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "table.toml").write_text(TEXT)
    return tmp_path / "table.toml"


def test_overrides_lie_over_the_house_and_the_stakes(path):
    settings = load_settings(path)
    assert (settings.house_rules.tied_boards, settings.house_rules.may_skip_last_burn) == (
        "suit",
        True,
    )
    stakes = settings.stakes_for(settings.variants[0])
    assert (stakes.ante, stakes.bets.bring_in) == (60, 150)


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace('"razz"', '" Razz "').replace("roberts", "ROBERTS").encode(),
        TEXT.replace("[camera]", "[Camera]").replace('"0"', "0").encode(),
    ],
    ids=["BOM", "UTF-16", "CRLF", "case and spaces", "bare number"],
)
def test_ordinary_variations(path, saved):
    expected = load_settings(path)
    path.write_bytes(saved)
    assert load_settings(path) == expected


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("game =", "gmae =", "no setting gmae. Did you mean game?"),
        ("ante", "anti", "no setting stakes.anti. Did you mean ante?"),
        ('"razz"', '"raz"', "use stud, stud8, razz"),
        ('"roberts"', '"bobs"', "house is 'bobs'. It should be 'roberts' or 'tda'"),
        ("0.60", "-1", "stakes.ante is -1"),
        (
            "small_bet = 3",
            "Small-Bet = 3.000",
            "be 3000 or 3; write one of those. See line 9.",
        ),
        ("1.50", '"$1.500"', "See line 12."),
        (
            "[rules]",
            "[players]\n2 = 5\n1 = 2.500\n[rules]",
            "2500 or 2.5; write one of those. See line 19.",
        ),
        ('source = "0"', 'source = ""', "camera.source is ''. It cannot be empty."),
        ("0.02, 0.55", "20, 550", "zones.1: corners are fractions"),
        (", [0.24, 0.95], [0.02, 0.95]", "", "zones.1: a zone needs three or more corners"),
        ("[0.02, 0.55]", "0.02", "zones.1: write a zone as a list of corners"),
        ("1 = [", "11 = [", "no zone '11'"),
        ('source = "0"', "", "camera.source is missing"),
        ('"razz"', "razz", "not valid TOML"),
        ("betting", "format = 2\nbetting", "newer format"),
        (TEXT, "", "is empty"),
    ],
)
def test_a_mistyped_setting_is_named(path, right, wrong, message):
    path.write_text(TEXT.replace(right, wrong))
    with pytest.raises(SettingsError) as error:
        load_settings(path)
    assert str(path) in str(error.value)
    assert message in str(error.value)


def test_a_corner_may_have_three_decimal_places(path):
    path.write_text(TEXT.replace("0.95", "1.000"))
    assert load_settings(path).zones["1"][2] == (0.24, 1)


def test_saving_zones_keeps_the_rest_of_the_file(path):
    save_zones(path, {"4": [[0, 0], [0.5, 0], [0.5, 0.5]]})
    assert path.read_text().startswith(TEXT[: TEXT.index("[zones]")])
    assert load_settings(path).zones == {"4": ((0, 0), (0.5, 0), (0.5, 0.5))}


def test_comments_stay_with_what_they_describe(path):
    path.write_text(
        'game = "razz"\n\n# Friday\n[stakes]\n# for the house\nante = 1\nbring_in = 2\n\n'
        "# Our rules\n[rules]\nraises = 4\n"
    )
    change_settings(path, {"seats": 6, "stakes": {"ante": None, "small_bet": 5}})
    assert path.read_text() == (
        'game = "razz"\nseats = 6\n\n# Friday\n[stakes]\nbring_in = 2\nsmall_bet = 5\n\n'
        "# Our rules\n[rules]\nraises = 4\n\n# for the house\n"
    )


def test_stakes_for_one_betting_structure_override_the_games(path):
    path.write_text(
        'game = "8-game"\n[stakes.holdem]\nbig_blind = 10\n[stakes.No-Limit-Holdem]\nbig_blind = 4'
    )
    settings = load_settings(path)
    holdem = (variant for variant in settings.variants if variant.name == "holdem")
    assert [settings.stakes_for(variant).big_blind for variant in holdem] == [1000, 400]


def test_bad_zones_leave_the_file_alone(path):
    with pytest.raises(SettingsError):
        save_zones(path, {"4": [[0, 0]]})
    assert path.read_text() == TEXT


@pytest.mark.parametrize("name", ["camera.toml", "no-camera.toml", "horse.toml"])
def test_the_examples_load(name):
    assert (load_settings(ROOT / "examples" / name).camera is None) == (name != "camera.toml")


KEYS = st.sampled_from([*Settings.model_fields, "source", "ante", "razz", "1", "tied_boards", "x"])
VALUES = st.recursive(
    st.integers(-1, 2) | st.floats() | st.booleans() | st.sampled_from(["razz", "", "tda"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
)


@given(st.dictionaries(KEYS, VALUES, max_size=3))
def test_any_values_give_usable_settings_or_the_settings_error(values):
    with suppress(SettingsError):
        assert check_settings(values, "x").variants[0].game.rankings
