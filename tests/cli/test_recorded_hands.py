"""Hands recorded at a table, and logs of found seats, played again by `replay`."""

import json
from contextlib import closing

import pytest
from click.testing import CliRunner

from tableside.app.evidence_log import writing_log
from tableside.app.hand_recording import HandRecording
from tableside.app.replay import rule_on, settings_for_video
from tableside.cli.main import main
from tableside.common.errors import InputError
from tableside.journal.reader import JournalReader
from tableside.journal.writer import Journal
from tableside.rules.sightings import Passage, Sighting
from tests.support import Dealer, json_lines, reads


def replay(*arguments):
    return CliRunner().invoke(main, ["replay", *map(str, arguments)])


def play_a_hand(dealer, upcards):
    dealer.deal(upcards)
    dealer.see(1, upcards[2:4], private=reads("Qs"))
    dealer.wait(3)
    dealer.muck(2, 5, 1)
    dealer.wait(3)


@pytest.fixture
def recorded(tmp_path):
    """Hands 2 and 3 of four. It is started in mid-hand, and the dealer then corrects a card."""
    with closing(Journal(tmp_path)) as journal:
        dealer, recording = Dealer(journal, game="razz"), HandRecording(JournalReader(tmp_path))
        play_a_hand(dealer, "1:2c, 2:3c, 5:4c")
        assert recording.status() == {"on": False, "hands": 0, "recorded": 0}
        dealer.deal("1:Kd, 2:9h, 5:4d")
        dealer.wait(1)
        recording.start(2)
        dealer.tap("set-card", seat=2, place=0, card="Ks")
        dealer.muck(2, 5, 1)
        dealer.wait(3)
        assert recording.status() == {"on": True, "hands": 2, "recorded": 1}
        play_a_hand(dealer, "1:5h, 2:6h, 5:Jh")
        play_a_hand(dealer, "1:7d, 2:8d, 5:Td")
        assert recording.status() == {"on": False, "hands": 2, "recorded": 2}
        (tmp_path / "hands.jsonl").write_text(recording.text(), "utf-8")
    return tmp_path / "hands.jsonl", dealer


def test_recorded_hands_replay_to_the_same_prompts_with_no_settings(recorded):
    path, dealer = recorded
    result = replay(path, "--json")
    prompts = [body for body in dealer.announced("prompt") if body["hand"] in (2, 3)]
    assert [(body["hand"], body["seat"]) for body in prompts] == [(2, 1), (2, 2), (3, 5)]
    assert (json_lines(result.stdout), result.stderr) == (json.loads(json.dumps(prompts)), "")


def test_a_recording_has_no_peeked_card_and_no_other_hand(recorded):
    text = recorded[0].read_text("utf-8")
    assert [card in text for card in ("Jh", "Qs", "Q♠", "Td", '"2c"')] == [True] + [False] * 4


def test_replay_says_when_it_disagrees_with_the_table(recorded):
    path = recorded[0]
    path.write_text(path.read_text("utf-8").replace('"reads": ["Jh"]', '"reads": ["2h"]'), "utf-8")
    assert "decided otherwise" in replay(path).stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"type": "recording", "format": 2}', "newer Tableside"),
        ('{"type": "recording", "format": 1, "table": 3}', "line 1, is not evidence"),
        ("[1]", "line 1, is not evidence"),
        ('{"type": "tick"}', "add --game"),
    ],
)
def test_a_bad_file(tmp_path, line, message):
    (tmp_path / "a.jsonl").write_text(line)
    result = replay(tmp_path / "a.jsonl")
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr


@pytest.mark.parametrize("hands", [0, 201])
def test_the_number_of_hands_has_a_limit(tmp_path, hands):
    with pytest.raises(InputError, match="1 to 200"):
        HandRecording(JournalReader(tmp_path)).start(hands)


def test_a_player_who_joins_keeps_the_button_moving_and_the_log_replays(tmp_path):
    def dealt(seat, passage=Passage.DEALT):
        return Sighting(str(seat), face_down=True, passage=passage)

    first = [[dealt(seat)] for seat in [*range(1, 10)] * 2]
    folds = [[Sighting(str(seat), passage=Passage.MUCKED)] for seat in range(1, 10)]
    # The button is at seat 1. The third card goes to a new chair, between seats 3 and 4.
    joined = [dealt(4, Passage.JOINED), *(Sighting(str(seat)) for seat in range(5, 11))]
    second = [
        [dealt(2)],
        [dealt(3)],
        joined,
        *([dealt(n)] for n in [*range(5, 11), *range(1, 11), 1]),
    ]
    times = (
        [n * 0.3 for n in range(18)] + [8 + n for n in range(9)] + [25 + n * 0.3 for n in range(20)]
    )
    evidence = [*zip(times, first + folds + second, strict=True), (40, [])]
    log = tmp_path / "log.jsonl"
    with writing_log(log) as explain:
        outputs = list(rule_on(evidence, settings_for_video(None, log, "holdem"), explain))
    prompts = [output.body for output in outputs if output.kind == "prompt"]
    assert [(body["hand"], body["seat"]) for body in prompts] == [(1, 3), (2, 4)]
    again = json_lines(replay(log, "--game", "Hold'em", "--json").stdout)
    assert again == json.loads(json.dumps(prompts))
