"""Seeded nights at one table, beside a model of its chips. `benchmarks.night` plays more."""

import pytest

from benchmarks.night import Night


@pytest.mark.parametrize("seed", range(4))
def test_the_stacks_pots_and_turn_are_right_or_openly_unknown(tmp_path, seed):
    night = Night(tmp_path, seed)
    assert night.play(120) == []
    assert night.chips.hand > 3
