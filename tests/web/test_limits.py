"""The limits on requests and streams, against the real command."""

import json
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from tableside.web.dashboard import MOST_STREAMS
from tableside.web.shell import MOST_NESTING, MOST_REQUEST_BYTES
from tests.support import serving, until

JSON = {"Content-Type": "application/json"}
PAUSE = json.dumps({"type": "pause", "id": "a"})


@pytest.fixture(scope="module")
def connect(tmp_path_factory):
    config = tmp_path_factory.mktemp("table") / "table.toml"
    config.write_text('game = "razz"')
    with serving("run", "--config", config) as url:
        yield lambda: closing(HTTPConnection(url.removeprefix("http://"), timeout=60))


def answer(connect, path, body=None, headers=JSON):
    with connect() as connection:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read(300).decode()


def test_a_request_may_fill_the_limit_but_not_pass_it(connect):
    assert answer(connect, "/api/command", PAUSE.ljust(MOST_REQUEST_BYTES))[0] == 200
    over = PAUSE.ljust(MOST_REQUEST_BYTES + 1).encode()
    for body in (over, iter([over])):  # the second is sent in chunks, with no length
        status, text = answer(connect, "/api/command", body)
        assert (status, "at most 64 KB" in text) == (413, True)


@pytest.mark.parametrize("path", ["/api/command", "/healthz", "/nowhere"])
def test_a_huge_request_is_refused_before_it_is_sent(connect, path):
    assert answer(connect, path, b"", JSON | {"Content-Length": str(10**11)})[0] == 413


def test_huge_headers_are_refused(connect):
    assert answer(connect, "/healthz", headers={"Cookie": "a" * 40_000})[0] in (413, 431)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        pytest.param("[" * 17 + "]" * 17, f"more than {MOST_NESTING} deep", id="deep"),
        pytest.param("[" * 60_000, f"more than {MOST_NESTING} deep", id="very deep"),
        pytest.param("9" * 60_000, "not valid JSON", id="a long number"),
        pytest.param('{"t": NaN}', "not valid JSON", id="not a number"),
        pytest.param('{"id": "\\ud800"}', "not valid JSON", id="half a character"),
        pytest.param(b"\xff\xfe\xfd", "not valid JSON", id="not text"),
    ],
)
@pytest.mark.parametrize("path", ["/api/command", "/api/ask", "/api/setup"])
def test_bad_json_is_explained(connect, path, body, cause):
    status, text = answer(connect, path, body)
    assert (status, cause in text) == (400, True)


def test_with_every_stream_taken_a_tap_still_counts(connect):
    def open_stream(stack):
        connection = stack.enter_context(connect())
        connection.request("GET", "/api/stream")
        return stack.enter_context(connection.getresponse()).status

    with ExitStack() as stack:
        assert [open_stream(stack) for _ in range(MOST_STREAMS)] == [200] * MOST_STREAMS
        status, text = answer(connect, "/api/stream")
        assert (status, "Close one" in text) == (503, True)
        assert answer(connect, "/api/command", '{"type": "call-floor", "id": "b"}')[0] == 200
    with ExitStack() as stack:
        until(lambda: open_stream(stack) == 200)
