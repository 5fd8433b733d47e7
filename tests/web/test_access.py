"""PINs, roles, and the checks against other sites."""

import json
import re
import stat
import urllib.error
import urllib.request
from itertools import islice

import pytest

from tableside.app.https import HttpsServer
from tableside.app.listening import Address
from tableside.live.table import Table
from tableside.settings.file import SettingsError
from tableside.settings.values import Settings
from tableside.web.access import Access
from tableside.web.app import Dashboard, create_app
from tableside.web.devices import add_device_pages
from tableside.web.pairing import Pairing
from tableside.web.panel import panel_pages
from tableside.web.pins import TRIES_AN_ADDRESS, TRIES_IN_ALL, TRIES_SECONDS, Pins
from tests.support import run, serving
from tests.web.hosting import PINS, quick_pins, with_floor

OPEN = {"GET /healthz", "GET /sign-in", "POST /sign-in"}
OPEN |= {"GET /pair", "GET /camera"}
NEED_A_DEVICES_KEY = {"POST /pair", "POST /camera/frame"}
TO_VIEW = OPEN | {
    *("GET /api/games", "POST /api/who-wins"),
    *("GET /", "GET /api/state", "GET /api/stream", "GET /api/rules", "POST /api/ask"),
    *("GET /floor", "GET /api/floor/state", "GET /api/floor/stream", "GET /demo/frame.jpg"),
    *("GET /static/1", "GET /floor/static/1", "POST /sign-out", "GET /floor/wall"),
}
TO_DEALER = TO_VIEW | {
    *("POST /api/command", "POST /api/demo", "POST /api/deck/check"),
    *("GET /panel", "GET /api/panel", "POST /api/panel", "POST /api/panel/demo"),
}
PAUSE = {"type": "pause", "id": "a"}


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def pins(tmp_path, clock):
    quick_pins(tmp_path)
    return Pins(tmp_path, clock)


@pytest.fixture
def dashboard(tmp_path):
    dashboard = Dashboard(Table(Settings()), Settings(), blueprints=[panel_pages(lambda: None)])
    with with_floor(dashboard, tmp_path):
        yield dashboard
        dashboard.closing.set()


@pytest.fixture
def app(dashboard, pins):
    access = Access(pins, local_only=False, names=("table7.example",))
    app = create_app(dashboard, access=access)
    add_device_pages(
        app, HttpsServer(app, Address(port=0), pins.path.parent, 1), Pairing(pins.path.parent)
    )
    return app


def signed_in(app, role):
    client = app.test_client()
    if role:
        assert client.post("/sign-in", json={"pin": PINS[role]}).json == {"role": role}
    return client


def every_route(app):
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<[^>]*>", "1", re.sub(r"<any\((\w+)[^>]*>", r"\1", rule.rule))
        yield from (f"{method} {path}" for method in rule.methods - {"HEAD", "OPTIONS"})


def admits(app, role, route):
    method, path = route.split()
    with signed_in(app, role).open(path, method=method, json={}) as response:
        return response.status_code not in (401, 403)


@pytest.mark.parametrize(
    ("role", "allowed"), [(None, OPEN), ("view", TO_VIEW), ("dealer", TO_DEALER), ("floor", None)]
)
def test_each_role_reaches_its_routes_and_no_other(app, role, allowed):
    routes = set(every_route(app))
    admitted = {route for route in routes if admits(app, role, route)}
    assert admitted == (allowed or routes - NEED_A_DEVICES_KEY)


@pytest.mark.parametrize(
    "override", [{"type": "misdeal", "floor": True}, {"type": "resolve", "how": "floor"}]
)
def test_only_the_floor_overrides_a_ruling(app, override):
    dealer, command = signed_in(app, "dealer"), override | {"id": "a", "turn": "1.0"}
    refused = dealer.post("/api/command", json=command)
    assert (refused.status_code, refused.json["needs"]) == (403, "floor")
    assert dealer.post("/api/command", json=command | {"by": "floor"}).status_code == 400
    once = dealer.post("/api/command", json=command, headers={"Tableside-Pin": PINS["floor"]})
    assert once.status_code in (200, 409)
    assert dealer.get("/api/setup").status_code == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://cards.example"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_cannot_write(app, dashboard, headers):
    floor = signed_in(app, "floor")
    assert floor.post("/api/command", json=PAUSE, headers=headers).status_code == 403
    assert floor.post("/api/command", data=json.dumps(PAUSE)).status_code == 415
    assert not dashboard.state()["paused"]
    own = {"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}
    assert floor.post("/api/command", json=PAUSE, headers=own).json["paused"]


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("192.0.2.7:8000", 200),
        ("[2001:db8::7]:8000", 200),
        ("Table7.example", 200),
        ("cards.example", 403),
        ("localhost.cards.example", 403),
        ("[", 403),
    ],
)
def test_only_our_own_names_are_answered(app, host, status):
    response = app.test_client().get("/healthz", environ_overrides={"HTTP_HOST": host})
    assert response.status_code == status


def guess(app, pin, address="192.0.2.1"):
    elsewhere = {"REMOTE_ADDR": address}
    return app.test_client().post("/sign-in", json={"pin": pin}, environ_base=elsewhere)


def test_the_floors_visit_to_a_dealers_screen_is_short_and_never_the_dealers(app, monkeypatch):
    def visit():
        assert (
            screen.post("/sign-in", json={"pin": PINS["floor"], "visit": True}).status_code == 200
        )
        assert screen.get("/api/history").status_code == 200

    screen, void = signed_in(app, "dealer"), {"type": "misdeal", "floor": True, "id": "a"}
    for leave in (
        lambda: screen.get("/", headers={"Accept": "text/html"}),
        lambda: screen.post("/sign-out"),
        lambda: monkeypatch.setattr("tableside.web.pins.VISIT_SECONDS", -1),
    ):
        visit()
        assert screen.post("/api/command", json=void | {"turn": "1.0"}).status_code == 403
        leave()
        assert [screen.get(f"/api/{x}").status_code for x in ("history", "state")] == [403, 200]


def test_tries_are_limited_for_an_address(app, clock):
    for _ in range(TRIES_AN_ADDRESS):
        assert guess(app, PINS["dealer"]).status_code == 200
        assert guess(app, "000000").status_code == 403
    refused = guess(app, PINS["floor"])
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, str(TRIES_SECONDS))
    assert guess(app, PINS["floor"], "192.0.2.2").status_code == 200
    clock.now += TRIES_SECONDS
    assert guess(app, PINS["floor"]).status_code == 200


def test_tries_are_limited_in_all_but_a_signed_in_screen_plays_on(app):
    dealer = signed_in(app, "dealer")
    for number in range(TRIES_IN_ALL):
        assert guess(app, "000000", f"192.0.2.{number}").status_code == 403
    by_header = app.test_client().get("/api/state", headers={"Tableside-Pin": PINS["floor"]})
    assert by_header.status_code == 429
    assert dealer.post("/api/command", json=PAUSE).status_code == 200


def test_a_new_pin_signs_out_its_screens_and_ends_their_streams(app, pins):
    viewer, dealer = signed_in(app, "view"), signed_in(app, "dealer")
    with viewer.get("/api/stream") as stream:
        assert next(stream.response).startswith(b"data: ")
        pins.set("view", "4321")
        assert list(islice(stream.response, 3)) == []
    assert [client.get("/api/state").status_code for client in (viewer, dealer)] == [401, 200]


def test_a_ticket_cannot_be_made_into_a_higher_one(pins):
    ticket = pins.ticket("dealer")
    assert (pins.holder(ticket), pins.holder(ticket.replace("dealer", "floor"))) == ("dealer", None)
    assert pins.holder(pins.visit_ticket()) is None


def test_a_damaged_pin_file_lets_no_one_in(app, pins):
    floor = signed_in(app, "floor")
    pins.path.write_text("{")
    assert floor.get("/api/state").status_code == 503


@pytest.mark.parametrize(
    ("role", "pin", "cause"),
    [
        ("floor", "1234", "6 to 12 digits"),
        ("dealer", "12a4", "4 to 12 digits"),
        ("view", PINS["dealer"], "Another role"),
        ("floor", None, "last to go"),
    ],
)
def test_a_bad_pin_changes_nothing(pins, role, pin, cause):
    before = pins.path.read_bytes()
    with pytest.raises(SettingsError, match=cause):
        pins.set(role, pin)
    assert pins.path.read_bytes() == before


def test_a_network_needs_pins_which_are_stored_hashed(tmp_path):
    config = tmp_path / "table.toml"
    config.write_text('game = "razz"')
    refused = run("run", "--config", config, "--host", "192.0.2.7", "--no-browser")
    assert (refused.returncode, "tableside pin" in refused.stderr) == (2, True)

    typed = f"{PINS['floor']}\r\n {PINS['dealer']} \r\n\r\n"
    assert run("pin", "--config", config, input=typed).stdout.endswith("floor, dealer.\n")
    stored = tmp_path / "table-data" / "pins.json"
    assert stat.S_IMODE(stored.stat().st_mode) == 0o600
    assert all(
        hashed[:7] == "scrypt:" for hashed in json.loads(stored.read_text())["pins"].values()
    )
    with serving("run", "--config", config) as url:
        with pytest.raises(urllib.error.HTTPError, match="401"):
            urllib.request.urlopen(f"{url}/api/state")
        asked = urllib.request.Request(f"{url}/api/state", None, {"Tableside-Pin": PINS["dealer"]})
        assert json.load(urllib.request.urlopen(asked))["game"] == "razz"
