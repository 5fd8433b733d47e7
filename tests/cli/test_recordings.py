"""Recordings of a full-size table from another renderer, through the installed command."""

import json

import pytest

from tests.cli.test_replay import scored
from tests.support import json_lines, run, shared


@pytest.mark.parametrize("name", ["casino-12", "casino-13", "holdem-11"])
def test_every_street_and_winner_is_right_in_time(name):
    video = shared("recordings") / f"{name}.mp4"
    printed = run("replay", video, "--config", video.with_suffix(".toml"), "--results").stdout
    tally = scored(json.loads(video.with_suffix(".json").read_text()), json_lines(printed))
    assert (tally.streets, tally.winners, tally.faults) == (12, 3, {})
