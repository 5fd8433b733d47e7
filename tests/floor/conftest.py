import threading
from contextlib import ExitStack

import pytest
from werkzeug.serving import make_server

from tableside.web.access import Access
from tableside.web.pins import Pins
from tests.floor.room import Room
from tests.web.hosting import PINS, quick_pins


@pytest.fixture
def room(tmp_path):
    with ExitStack() as stack:
        yield Room(tmp_path, stack)


@pytest.fixture
def hub(room):
    """The address of the room's hub, which asks for PINs."""
    quick_pins(room.folder / "hub")
    room.start_hub(access=Access(Pins(room.folder / "hub")))
    room.client.post("/sign-in", json={"pin": PINS["floor"]})
    server = make_server("127.0.0.1", 0, room.app, threaded=True)
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    room.closing.set()
    server.shutdown()
