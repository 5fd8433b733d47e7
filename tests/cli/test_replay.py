from dataclasses import asdict

import pytest

from benchmarks.proof import Tally
from tableside.models import DEMO_SETTINGS, DEMO_VIDEO
from tableside.play.settings import Settings
from tableside.play.settings_file import load_settings
from tableside.rendering.demo import demo_script
from tests.support import json_lines, run, shared


def test_the_demo_recording_is_prompted_right_from_its_pixels():
    prompts = json_lines(run("replay", DEMO_VIDEO, "--config", DEMO_SETTINGS, "--json").stdout)
    assert [[p["seat"] for p in prompts if p["hand"] == hand] for hand in (1, 2, 3)] == [
        [5, 2, 5, 5],
        [3, 2, 6],
        [7, 3, 3, 3],
    ]
    assert (prompts[0]["reason"][-25:], prompts[5]["rule"]) == ("d clubs rank below hearts", "S8")
    for prompt, street in zip(prompts, map(asdict, demo_script().streets), strict=True):
        assert prompt["boards"] == {str(seat): cards for seat, cards in street["boards"].items()}
        assert 0 < prompt["t"] - street["t"] < 2.5
    assert DEMO_VIDEO.stat().st_size < 8_000_000


def test_freshly_rendered_hands(tmp_path):
    assert run("render", tmp_path, "--seed", 4, "--hands", 1).returncode == 0
    printed = run("replay", tmp_path / "4.mp4", "--config", tmp_path / "4.toml", "--json").stdout
    truth, tally = json_lines((tmp_path / "4.jsonl").read_text()), Tally()
    tally.add(load_settings(tmp_path / "4.toml"), truth, json_lines(printed))
    assert (tally.hands, tally.wrong, tally.missed) == (1, [], [])


@pytest.mark.parametrize(
    "fault",
    [{"seat": 1}, {"t": 4.9}, {"hand": 2}, {"boards": {"2": ["2c"]}}, {"kind": "first-to-act"}],
)
def test_the_benchmark_catches_a_wrong_prompt_even_if_it_is_replaced(fault):
    street = {"hand": 1, "street": 3, "t": 5, "boards": {"1": ["Kd"], "2": ["2c"]}}
    right, tally = street | {"t": 5.5, "kind": "bring-in", "seat": 2}, Tally()
    tally.add(Settings(), [street], [right | fault, right])
    assert (tally.wrong, tally.delays) == ([right | fault], [0.5])


def test_the_benchmark_catches_a_wrong_winner():
    end = {
        "1": ["As", "Ad", "2c", "3d", "7h", "8s", "Jc"],
        "2": ["Ks", "Kd", "2h", "3s", "7c", "8d", "Qc"],
    }
    wrong, tally = {"hand": 1, "winners": [2]}, Tally()
    tally.add_results(Settings(), [end, end], [wrong, {"hand": 2, "winners": [1]}])
    assert (tally.wrong_winners, tally.ranked, tally.showdowns) == ([wrong], 1, 2)


def test_a_real_clip_plays_through(tmp_path):
    (tmp_path / "t.toml").write_text(
        "[zones]\n1 = [[0, 0.4], [0.5, 0.4], [0.5, 0.8], [0, 0.8]]\n"
        "2 = [[0.5, 0.4], [1, 0.4], [1, 0.8], [0.5, 0.8]]"
    )
    video = shared("videos") / "baccarat-live-dealer" / "deal-a.mp4"
    result = run("replay", video, "--config", tmp_path / "t.toml", "--json")
    assert result.returncode == 0
    assert "Traceback" not in result.stderr
