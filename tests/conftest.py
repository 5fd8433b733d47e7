import pytest
from hypothesis import settings

from tableside.vision.networks import Networks

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def networks():
    return Networks()
