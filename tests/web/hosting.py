"""A table's pages served from the test's own process, and what every page is held to."""

import json
import threading
from contextlib import ExitStack, closing, contextmanager

from axe_playwright_python.sync_playwright import Axe
from cheroot import wsgi
from werkzeug.security import generate_password_hash

from tableside.app import floor_link
from tableside.journal.writer import Journal
from tableside.web.app import Dashboard, create_app

SCREENS = {"landscape": (1280, 800), "upright": (800, 1280), "phone": (390, 844)}
PINS = {"floor": "246810", "dealer": "1357", "view": "9999"}

_SMALL_TARGETS = """() => {
  const within = document.querySelector("dialog[open]") ?? document;
  return [...within.querySelectorAll("button, a, input, select, summary")]
    .filter((key) => key.checkVisibility({ visibilityProperty: true }))
    .map((key) => [key, (key.closest("label") ?? key).getBoundingClientRect()])
    .filter(([, box]) => Math.min(box.width, box.height) < 47.9)
    .map(([key]) => key.outerHTML);
}"""


@contextmanager
def hosting(dashboard, access=None):
    server = wsgi.Server(("127.0.0.1", 0), create_app(dashboard, access=access), 8)
    server.shutdown_timeout = 1
    server.prepare()
    threading.Thread(target=server.serve, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.bind_addr[1]}"
    finally:
        dashboard.closing.set()
        dashboard.table.touch()
        server.stop()


@contextmanager
def with_floor(dashboard, folder):
    """The dashboard with the floor's pages too, which need a data folder."""
    with ExitStack() as stack:
        stack.enter_context(closing(Journal(folder)))
        floor_link.attach(dashboard, folder, stack)
        yield dashboard


def quick_pins(folder):
    """Store `PINS` with a cheap hash, as the real one is slow on purpose."""
    hashes = {role: generate_password_hash(pin, "pbkdf2:sha256:1") for role, pin in PINS.items()}
    folder.mkdir(exist_ok=True)
    (folder / "pins.json").write_text(json.dumps({"format": 1, "pins": hashes}))


def site_of(dealer, **values):
    return Dashboard(dealer.table, dealer.table.hand.settings, **values)


def resize(page, screen):
    page.set_viewport_size(dict(zip(("width", "height"), SCREENS[screen], strict=True)))


def serious_findings(page):
    violations = Axe().run(page).response["violations"]
    return [
        (violation["id"], [node["html"] for node in violation["nodes"]])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]


def small_targets(page):
    """The keys, links and fields in view that are under 48 px either way."""
    return page.evaluate(_SMALL_TARGETS)


def overflows_sideways(page):
    parts = page.locator("html, #table")
    return parts.evaluate_all("parts => parts.some((part) => part.scrollWidth > part.clientWidth)")
