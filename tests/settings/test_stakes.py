"""One check of the stakes, wherever they are given."""

import subprocess

import pytest
from click.testing import CliRunner

from tableside.cli.main import main
from tableside.live.table import Table
from tableside.play.events import SetStakes
from tableside.play.taps import RefusedError
from tableside.settings.file import load_settings
from tableside.settings.stakes import stakes_faults
from tableside.settings.values import Settings
from tableside.web.app import Dashboard, create_app
from tests.support import TABLESIDE, json_lines

SWAPPED = 'game = "holdem"\n[stakes]\nsmall_blind = 5\nbig_blind = 2\n'
WRONG = [
    ("holdem", {"small_blind": 5, "big_blind": 2}, "The small blind is more than the big blind."),
    ("holdem", {"small_blind": 5, "small_bet": 2}, "The small blind is more than the big blind."),
    ("holdem", {"big_blind": 10, "big_bet": 5}, "The small bet is more than the big bet."),
    ("holdem", {"small_blind": 5}, "Hold'em needs a big blind."),
    (
        "holdem",
        {"big_blind": 2, "smallest_chip": 5},
        "The big blind cannot be made up of the smallest chip.",
    ),
    ("razz", {"bring_in": 20, "small_bet": 5}, "The bring-in is more than the small bet."),
    ("razz", {"small_bet": 5, "big_bet": 10}, "Razz needs a bring-in."),
    ("razz", {"small_bet": 5, "bring_in": 0}, "Razz needs a bring-in."),
]


def faults(game, stakes):
    settings = Settings(game=game, stakes=stakes)
    return stakes_faults(settings.stakes, settings.variants)


def site_with(config, text):
    config.write_text(text)
    settings = load_settings(config)
    return Dashboard(Table(settings), settings, config=config)


@pytest.mark.parametrize(("game", "stakes", "fault"), WRONG)
def test_the_set_up_page_and_the_table_refuse_the_same_stakes(tmp_path, game, stakes, fault):
    assert faults(game, stakes) == [fault]
    dashboard = site_with(tmp_path / "table.toml", f'game = "{game}"')
    refused = create_app(dashboard).test_client().post("/api/setup", json={"stakes": stakes})
    assert (refused.status_code, refused.json["error"]) == (400, f"{fault} Nothing was saved.")
    assert dashboard.config.read_text() == f'game = "{game}"'
    with pytest.raises(RefusedError, match=fault[:-1]):
        dashboard.table.submit(SetStakes(id="a", stakes=stakes))


def test_a_games_own_amounts_are_checked_with_the_tables():
    stakes = {"bring_in": 2, "small_bet": 5, "razz": {"bring_in": 6}}
    assert faults("horse", stakes) == ["In Razz, the bring-in is more than the small bet."]


@pytest.mark.parametrize(
    ("game", "stakes"),
    [
        ("stud", {}),
        ("stud", {"bring_in": 5, "small_bet": 5, "big_bet": 5}),
        ("holdem", {"small_blind": 5, "big_blind": 5}),
        ("holdem", {"small_blind": 0, "big_blind": 5}),
        ("ofc", {"point": 1}),
    ],
)
def test_unusual_stakes_that_rooms_do_play(game, stakes):
    assert faults(game, stakes) == []


def test_a_file_with_wrong_stakes_is_to_be_fixed_but_still_runs(tmp_path):
    dashboard = site_with(tmp_path / "table.toml", SWAPPED)
    saved = create_app(dashboard).test_client().post("/api/setup", json={"name": "7"}).json
    assert saved["stakes_faults"] == ["The small blind is more than the big blind."]
    doctor = CliRunner().invoke(main, ["doctor", "--config", str(dashboard.config), "--json"])
    states = {finding["check"]: finding["state"] for finding in json_lines(doctor.stdout)}
    assert (doctor.exit_code, states["stakes"]) == (1, "fix")
    command = [TABLESIDE, "run", "--config", dashboard.config, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        started = server.stdout.readline()
        server.terminate()
        assert b"http://" in started
        assert b"Warning: The small blind is more than the big blind." in server.stderr.read()
