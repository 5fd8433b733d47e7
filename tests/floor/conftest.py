from contextlib import ExitStack

import pytest

from tests.floor.room import Room


@pytest.fixture
def room(tmp_path):
    with ExitStack() as stack:
        yield Room(tmp_path, stack)
