import json

import pytest

from benchmarks import proof, seats, sightings
from tableside.models import DEMO_SETTINGS, DEMO_VIDEO
from tableside.play.views.outputs import Output
from tableside.rendering.recordings.demo import demo_script
from tableside.rendering.recordings.recording import render_hands
from tableside.rendering.recordings.table_shape import table_for
from tests.support import json_lines, run, shared


def scored(truth, printed):
    tally = proof.Tally()
    kinds = {"result": "result"}
    tally.add("", truth, [Output(kinds.get(line["kind"], "prompt"), line) for line in printed])
    tally.faults.pop("slow", None)
    return tally


def test_the_demo_recording_is_prompted_right_from_its_pixels_and_again_from_its_log(tmp_path):
    log, script = tmp_path / "demo.jsonl", demo_script()
    first = run("replay", DEMO_VIDEO, "--config", DEMO_SETTINGS, "--results", "--log", log).stdout
    tally = scored({"streets": script.streets, "results": script.results}, json_lines(first))
    assert (tally.streets, tally.winners, tally.faults) == (15, 4, {})
    prompts = [line for line in json_lines(first) if line["kind"] != "result"]
    assert (prompts[0]["reason"][-25:], prompts[5]["rule"]) == ("d clubs rank below hearts", "S8")
    streets = {(street["hand"], street["street"]): street for street in script.streets}
    for prompt in prompts:
        street = streets[prompt["hand"], prompt["street"]]
        assert prompt["boards"] == street.get("boards", {})
        # Hold'em's first prompt may come during the deal.
        earliest = street["dealt"] if prompt["street"] > 1 else 0
        assert earliest < prompt["t"] < street["dealt"] + 2.5
    assert (prompts[-1]["game"], DEMO_VIDEO.stat().st_size < 8_000_000) == ("holdem", True)
    assert "Seat 1 has folded: its cards went to the middle." in log.read_text("utf-8")
    assert run("replay", log, "--config", DEMO_SETTINGS, "--results").stdout == first
    assert json_lines(run("replay", log, "--config", DEMO_SETTINGS, "--json").stdout) == prompts


@pytest.mark.parametrize(
    ("text", "cause"), [("{}\n", "line 1, is not evidence"), (None, "cannot be opened")]
)
def test_a_file_that_is_no_log(tmp_path, text, cause):
    if text:
        (tmp_path / "a.jsonl").write_text(text)
    result = run("replay", tmp_path / "a.jsonl", "--config", DEMO_SETTINGS)
    assert (result.returncode, cause in result.stderr) == (2, True)


def test_a_freshly_rendered_hand(tmp_path):
    assert run("render", tmp_path, "--seed", 6, "--hands", 1, "--game", "omaha").returncode == 0
    printed = run("replay", tmp_path / "6.mp4", "--config", tmp_path / "6.toml", "--results").stdout
    tally = scored(json.loads((tmp_path / "6.json").read_text()), json_lines(printed))
    assert (tally.hands, tally.faults) == (1, {})


def test_a_film_of_a_round_table_needs_only_its_game(tmp_path):
    video = render_hands(tmp_path, 1, 1, "razz", table=table_for("round", 4), players=3)
    result = run("replay", video, "--game", "razz", "--results")
    truth = seats.with_found_numbers(json.loads(video.with_suffix(".json").read_text()))
    tally = scored(truth, json_lines(result.stdout))
    assert (tally.winners, tally.faults, "3 seats were found" in result.stderr) == (1, {}, True)


def test_open_face_needs_zones():
    result = run("replay", DEMO_VIDEO, "--game", "ofc")
    assert (result.returncode, "Draw their zones" in result.stderr) == (2, True)


def test_simulated_evidence_with_misses_gives_no_wrong_prompt():
    counts = sightings.play(sightings.Rates(0.012, 0.003, 0.002, 0.002, 0.1), hands=40, seed=1)
    assert (counts["wrong"], counts["right"] > 0.85 * counts["streets"]) == (0, True)


STREET = {"hand": 1, "street": 3, "dealt": 5, "acted": 6, "seat": 2, "boards": {"2": ["2c"]}}
RESULT = {"hand": 1, "decided": 9, "winners": [2]}


@pytest.mark.parametrize(
    "fault", [{"seat": 1}, {"t": 4.9}, {"t": 6.1}, {"hand": 2}, {"boards": {"2": ["2d"]}}]
)
def test_the_benchmark_catches_a_wrong_prompt_even_if_it_is_replaced(fault):
    right = STREET | {"t": 5.5, "kind": "bring-in"}
    tally = scored({"streets": [STREET], "results": []}, [right | fault, right])
    assert (tally.count("wrong prompt"), tally.delays) == (1, [0.5])


@pytest.mark.parametrize("fault", [{"winners": [1]}, {"t": 8.9}])
def test_the_benchmark_catches_a_wrong_winner(fault):
    right = RESULT | {"t": 9.5, "kind": "result"}
    tally = scored({"streets": [], "results": [RESULT]}, [right | fault, right])
    assert (tally.count("wrong winner"), tally.winners) == (1, 1)


def test_a_real_clip_plays_through(tmp_path):
    (tmp_path / "t.toml").write_text(
        "[zones]\n1 = [[0, 0.4], [0.5, 0.4], [0.5, 0.8], [0, 0.8]]\n"
        "2 = [[0.5, 0.4], [1, 0.4], [1, 0.8], [0.5, 0.8]]"
    )
    video = shared("videos") / "baccarat-live-dealer" / "deal-a.mp4"
    result = run("replay", video, "--config", tmp_path / "t.toml", "--json")
    assert result.returncode == 0
    assert "Traceback" not in result.stderr
