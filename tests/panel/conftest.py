import fcntl

import pytest

from firmware.emulator.driver import FIRMWARE, EmulatedPanel, build
from tableside.panel.virtual.cables import PseudoTerminal
from tableside.panel.virtual.panel import VirtualPanel


@pytest.fixture(scope="session")
def built():
    with (FIRMWARE / "Makefile").open() as lock:  # test processes share one build folder
        fcntl.flock(lock, fcntl.LOCK_EX)
        build("emulator", "build/parse-frames")


@pytest.fixture
def emulated(built):
    with EmulatedPanel() as panel:
        yield panel


@pytest.fixture
def virtual():
    with VirtualPanel(PseudoTerminal) as panel:
        yield panel


@pytest.fixture(params=["emulated", "virtual"])
def panel(request):
    """The real .hex, and then the virtual panel, for what both must do alike."""
    return request.getfixturevalue(request.param)
