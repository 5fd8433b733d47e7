"""Phones and tablets over HTTPS, against the real command. Everything is on loopback."""

import json
import socket
import ssl
import stat
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection, HTTPSConnection, IncompleteRead
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
from flask import Flask

from tableside.app.certificates import own_certificate, self_signed
from tableside.app.https import HttpsServer
from tableside.app.listening import Address
from tableside.common.errors import InputError
from tableside.settings.file import load_settings
from tableside.web.devices import MOST_FRAME_BYTES
from tableside.web.pairing import CODE_SECONDS, Pairing
from tests.support import serving, until
from tests.web.hosting import PINS, quick_pins

PICTURE = np.random.default_rng(1).integers(60, 200, (120, 160, 3), np.uint8)


def jpeg(picture=PICTURE):
    return cv2.imencode(".jpg", picture)[1].tobytes()


class Device:
    """A browser with its cookies. Over HTTPS it trusts `certificate` and no other."""

    def __init__(self, url, certificate=None):
        self.url, self.cookies = urlsplit(url), {}
        self.trust = certificate and ssl.create_default_context(cafile=certificate)
        if self.trust:
            self.trust.verify_flags = ssl.VERIFY_X509_PARTIAL_CHAIN

    def ask(self, path, body=None, kind="application/json"):
        where = self.url.netloc
        connection = (
            HTTPSConnection(where, context=self.trust) if self.trust else HTTPConnection(where)
        )
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        headers = {"Content-Type": kind, "Cookie": "; ".join(self.cookies.values())}
        with closing(connection):
            connection.request("GET" if body is None else "POST", path, data, headers)
            response = connection.getresponse()
            if cookie := response.getheader("Set-Cookie"):
                self.cookies[cookie.partition("=")[0]] = cookie.partition(";")[0]
            content = response.read()
            is_json = response.getheader("Content-Type") == "application/json"
            return response.status, json.loads(content) if is_json else content

    def pair(self, code=None):
        return self.ask("/pair", {"code": self.url.fragment if code is None else code})

    def send(self, frame):
        return self.ask("/camera/frame", frame, "image/jpeg")


class Installer(Device):
    def __init__(self, url, folder):
        super().__init__(url)
        self.config, self.data = folder / "table.toml", folder / "table-data"

    def scan(self, purpose):
        """A new device that has scanned a new code."""
        status, code = self.ask("/api/devices/code", {"for": purpose})
        assert status == 200, code
        return Device(code["links"][0]["url"], self.data / "certificate.pem")

    def camera_fault(self):
        return self.ask("/api/state")[1]["camera_status"]["fault"]


@contextmanager
def table_in(folder, *options):
    with serving("setup", "--host", "127.0.0.1", *options, cwd=folder) as url:
        yield Installer(url, folder)


@pytest.fixture(scope="module")
def installer(tmp_path_factory):
    with table_in(tmp_path_factory.mktemp("table")) as installer:
        yield installer


@pytest.fixture
def phone(installer):
    phone = installer.scan("camera")
    assert phone.pair() == (200, {"page": "/camera"})
    return phone


def test_a_code_pairs_one_phone_once_and_a_new_phone_replaces_it(installer, phone):
    second = Device(phone.url.geturl(), installer.data / "certificate.pem")
    assert [second.pair()[0], second.pair("")[0], second.send(jpeg())[0]] == [403, 403, 401]
    assert (phone.pair()[0], phone.send(jpeg())[0]) == (200, 204)
    assert load_settings(installer.config).camera.source == "phone"
    third = installer.scan("camera")
    third.pair()
    assert [each.send(jpeg())[0] for each in (phone, third)] == [401, 204]
    installer.ask("/api/devices/forget-phone", {})
    assert third.send(jpeg())[0] == 401


def test_a_paired_phone_can_do_nothing_else(phone):
    pages = ("/", "/setup", "/floor", "/healthz", "/api/state", "/api/devices", "/setup/frame.jpg")
    writes = ("/api/command", "/api/setup", "/api/devices/pins", "/api/devices/code", "/sign-in")
    assert {phone.ask(path)[0] for path in pages} == {403}
    assert {phone.ask(path, {"floor": "123456"})[0] for path in writes} == {403}
    assert phone.ask("/static/shared/../setup/setup.js")[0] == 403
    assert [phone.ask(path)[0] for path in ("/camera", "/static/phone/camera.js")] == [200, 200]


@pytest.mark.parametrize(
    ("frame", "status", "cause"),
    [
        pytest.param(b"", 400, "must be a JPEG", id="empty"),
        pytest.param(cv2.imencode(".png", PICTURE)[1].tobytes(), 400, "must be a JPEG", id="PNG"),
        pytest.param(jpeg(np.zeros((3073, 4096), np.uint8)), 400, "too large", id="many pixels"),
        pytest.param(jpeg().ljust(MOST_FRAME_BYTES + 1), 413, "at most 4 MB", id="many bytes"),
        pytest.param(jpeg().ljust(2 * MOST_FRAME_BYTES), 413, "at most 4 MB", id="far too many"),
    ],
)
def test_a_bad_frame_is_refused_and_the_next_is_taken(phone, frame, status, cause):
    refused, reply = phone.send(frame)
    assert (refused, cause in reply["error"]) == (status, True)
    assert phone.send(jpeg().ljust(MOST_FRAME_BYTES))[0] == 204


def test_a_phone_that_stops_is_a_fault_until_it_sends_again_and_nothing_is_stored(installer, phone):
    until(lambda: "No picture from the phone" in (installer.camera_fault() or ""))
    phone.send(jpeg()[:700])  # cut short
    until(lambda: phone.send(jpeg()) and installer.camera_fault() is None)
    assert installer.ask("/api/setup/checks")[1]["picture"]["width"] == 160
    stored = [path.read_bytes() for path in installer.config.parent.rglob("*") if path.is_file()]
    secrets = [jpeg()[-200:], *(each.partition("=")[2].encode() for each in phone.cookies.values())]
    assert not any(secret in content for secret in secrets for content in stored)


def test_a_phone_is_told_when_the_table_uses_another_camera(installer, phone):
    installer.ask("/api/setup", {"camera": None})
    status, reply = phone.send(jpeg())
    assert (status, "another camera" in reply["error"]) == (409, True)
    installer.ask("/api/setup", {"camera": {"source": "phone"}})
    assert phone.send(jpeg())[0] == 204


def test_a_device_that_connects_and_goes_silent_holds_up_no_other(phone):
    with socket.create_connection(("127.0.0.1", phone.url.port)) as silent:
        assert phone.send(jpeg())[0] == 204
        silent.setblocking(False)
        with pytest.raises(BlockingIOError):  # so it was not served by waiting for a time-out
            silent.recv(1)


def test_tablets_need_pins_and_devices_outlast_a_restart_until_the_table_is_closed(tmp_path):
    with table_in(tmp_path) as installer:
        assert installer.ask("/api/devices")[1]["urls"] == []
        assert installer.ask("/api/devices/code", {"for": "dealer"})[0] == 409
        assert installer.ask("/api/devices/pins", PINS | {"view": "12"})[0] == 400
        assert installer.ask("/api/devices")[1]["pins"] == []
        assert (
            installer.ask("/api/devices/pins", {"floor": PINS["floor"], "dealer": "1357"})[0] == 200
        )
        assert Device(installer.url.geturl()).ask("/api/state")[0] == 401
        phone = installer.scan("camera")
        phone.pair()
        tablet = installer.scan("dealer")
        assert tablet.pair() == (200, {"page": "/"})
        assert [each.ask("/api/state")[0] for each in (phone, tablet)] == [401, 200]
        assert tablet.ask("/api/setup")[0] == 403
        floor = Device(tablet.url.geturl(), installer.data / "certificate.pem")
        floor.ask("/sign-in", {"pin": PINS["floor"]})
        assert floor.ask("/api/devices/pins", {"dealer": "2468"})[0] == 403
    assert stat.S_IMODE((installer.data / "certificate.pem").stat().st_mode) == 0o600

    with table_in(tmp_path) as installer:
        assert phone.send(jpeg())[0] == 204
        assert tablet.ask("/api/command", {"type": "pause", "id": "a"})[1]["paused"]
        installer.ask("/sign-in", {"pin": PINS["floor"]})
        with closing(HTTPSConnection(tablet.url.netloc, context=tablet.trust)) as stream:
            stream.request("GET", "/api/stream", None, {"Cookie": "".join(tablet.cookies.values())})
            watching = stream.getresponse()
            assert watching.readline().startswith(b"data: ")
            assert installer.ask("/api/devices/close-network", {})[1]["urls"] == []
            with pytest.raises(IncompleteRead):
                watching.read()
        with pytest.raises(ConnectionRefusedError):
            phone.send(jpeg())
    assert not (installer.data / "https.json").exists()


def test_the_rooms_certificate_is_served_under_its_own_name(tmp_path):
    certificate, key = self_signed([], datetime.now(UTC)).split(b"-----\n-----")
    (tmp_path / "room.crt").write_bytes(certificate + b"-----\n")
    (tmp_path / "room.key").write_bytes(b"-----" + key)
    for wrong, cause in [("room.key", "holds no certificate"), ("room.crt", "with --key")]:
        server = HttpsServer(
            Flask(__name__), Address(port=0, certificate=tmp_path / wrong), tmp_path, 1
        )
        with pytest.raises(InputError, match=cause):
            server.start_if_wanted()
    with table_in(tmp_path, "--certificate", "room.crt", "--key", "room.key") as installer:
        url = installer.ask("/api/devices")[1]["urls"][0]
        assert url.startswith("https://localhost:")
        assert Device(url, tmp_path / "room.crt").ask("/pair")[0] == 200


def test_a_hub_is_served_over_https_to_those_with_a_pin(tmp_path):
    quick_pins(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    where = ("--data", tmp_path, "--host", "127.0.0.1", "--https-port", port)
    with serving("demo", "--tables", 1, *where):
        screen = Device(f"https://127.0.0.1:{port}", tmp_path / "certificate.pem")
        assert screen.ask("/api/floor/state")[0] == 401
        screen.ask("/sign-in", {"pin": PINS["view"]})
        assert screen.ask("/api/floor/state")[0] == 200


def test_a_tables_certificate_is_kept_until_it_is_nearly_out_of_date_or_damaged(tmp_path):
    path = own_certificate(tmp_path, ["127.0.0.1"])
    first = path.read_bytes()
    assert own_certificate(tmp_path, []).read_bytes() == first
    for spoilt in (self_signed([], datetime.now(UTC) - timedelta(days=800)), b"", first[:-100]):
        path.write_bytes(spoilt)
        assert own_certificate(tmp_path, []).read_bytes() != spoilt


def test_a_code_expires_and_a_new_one_voids_it(tmp_path):
    now = [0]
    pairing = Pairing(tmp_path, lambda: now[0])
    older, code = pairing.new_code("camera"), pairing.new_code("dealer")
    now[0] += CODE_SECONDS - 1
    assert [pairing.redeem(each) for each in (older, code, code)] == [None, "dealer", None]
    code = pairing.new_code("camera")
    now[0] += CODE_SECONDS
    assert (pairing.waiting_for, pairing.redeem(code)) == (None, None)
