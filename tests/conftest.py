import pytest
from hypothesis import settings

from tableside.vision.reading.networks import Networks

pytest_plugins = ["tests.browser"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def networks():
    return Networks()


# Begun first, so that no worker is left with one of them at the end.
SLOWEST = ("test_recordings", "test_replay", "test_dealer_screen", "test_photos", "test_bench")


def pytest_collection_modifyitems(items):
    """The panel's tests mostly wait, so they come next, while the slowest keep the cores busy."""
    items.sort(key=lambda item: (item.path.stem not in SLOWEST, item.path.parent.name != "panel"))
