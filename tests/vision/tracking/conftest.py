import pytest

from tableside.rules.sightings import View
from tests.vision.tracking.scene import Scene


@pytest.fixture
def scene(networks):
    """Seat 4 holds two cards down and the 9 of clubs up."""
    scene = Scene(networks).play(0.2)
    scene.holes = scene.down()
    assert scene.play(1.2).zone() == (View.CLEAR, True, [])
    scene.nine = scene.pitch("9c")
    assert scene.play().zone() == (View.CLEAR, True, ["9c"])
    return scene
