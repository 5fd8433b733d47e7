from contextlib import ExitStack

import pytest

from tests.floor.room import Room
from tests.web.conftest import browser, new_page, page

__all__ = ["browser", "new_page", "page"]


@pytest.fixture
def room(tmp_path):
    with ExitStack() as stack:
        yield Room(tmp_path, stack)
