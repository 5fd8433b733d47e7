import pytest

from tableside.live.table import Table
from tableside.settings.values import Settings
from tableside.web.app import MOST_STREAMS, Dashboard, create_app

CARD = {"type": "set-card", "id": "a", "turn": "1.0", "seat": 2, "place": 0, "card": "ks"}


class StillVideo:
    def jpeg(self):
        return b"a frame"


@pytest.fixture
def client():
    return create_app(Dashboard(Table(Settings()), Settings(), StillVideo())).test_client()


def test_state_health_and_a_command(client):
    assert client.get("/healthz").json == {"ok": True, "camera": "none", "recording": True}
    assert client.get("/api/state").json["prompt"] is None
    assert client.post("/api/command", json=CARD).json["seats"][1]["cards"][0]["card"] == "Ks"
    assert client.post("/api/command", json=CARD).status_code == 409


@pytest.mark.parametrize(
    "body",
    [[], {}, CARD | {"card": "Kx"}, CARD | {"seat": 11}, {"type": "seen", "zone": "1"}],
)
def test_a_bad_command_is_explained(client, body):
    response = client.post("/api/command", json=body)
    assert (response.status_code, bool(response.json["error"])) == (400, True)


def test_other_sites_cannot_command_the_table(client):
    assert client.post("/api/command", data='{"type": "undo"}').status_code == 415
    assert client.get("/api/state", headers={"Host": "cards.example"}).status_code == 403


def test_a_live_frame_is_served_only_for_set_up_on_the_tables_own_computer(client):
    assert client.get("/setup/frame.jpg").data == b"a frame"
    assert client.get("/demo/frame.jpg").status_code == 404
    elsewhere = {"REMOTE_ADDR": "192.0.2.1"}
    assert client.get("/setup/frame.jpg", environ_base=elsewhere).status_code == 403


def test_streams_are_limited_and_given_back(client):
    streams = [client.get("/api/stream") for _ in range(MOST_STREAMS)]
    assert next(streams[0].response).startswith(b'data: {"name": "Table"')
    assert client.get("/api/stream").status_code == 503
    streams[0].close()
    assert client.get("/api/stream").status_code == 200


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"amount": 0}, "Amount must be more than 0."),
        ({"amount": 10**15}, "Amount is too large."),
        ({"chips": [500, "x"]}, "Each chip must be a whole number."),
        ({"seat": 11}, "Seat must be 10 or less."),
        ({"id": ""}, "Id cannot be empty."),
        ({"amuont": 5}, "'amuont' does not belong here."),
        ({"type": "award", "high": []}, "The winners cannot be empty."),
    ],
)
def test_a_refusal_is_in_a_dealers_words(client, fields, told):
    command = {"type": "act", "id": "a", "turn": "1.0", "seat": 1} | fields
    assert client.post("/api/command", json=command).json["error"] == told
