"""The C modules depend on one another in one direction only."""

import re
from graphlib import TopologicalSorter

import pytest

from firmware.emulator.driver import FIRMWARE


@pytest.mark.parametrize("folder", ["src", "emulator"])
def test_no_modules_include_one_another_in_a_circle(folder):
    includes = {}
    for file in (FIRMWARE / folder).glob("*.[ch]"):
        named = set(re.findall(r'#include "(\w+)\.h"', file.read_text()))
        includes.setdefault(file.stem, set()).update(named - {file.stem})
    assert list(TopologicalSorter(includes).static_order())[-1] == "main"
