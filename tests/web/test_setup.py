"""The set-up page: from a bare camera to a prompt, and what it may write."""

import json
from urllib.request import urlopen

import cv2
import pytest
import tomlkit
from playwright.sync_api import expect

from tableside.app.camera_feed import CameraFeed
from tableside.live.table import Table
from tableside.settings.file import load_settings
from tableside.settings.values import Settings
from tableside.web import setup_form
from tableside.web.app import Dashboard, create_app
from tests.support import Dealer, json_lines, run, serving, until
from tests.vision.footage import (
    EMPTY,
    FOURTH_STREET,
    THIRD_STREET,
    moved,
    network_camera,
    still,
    write_clip,
)
from tests.web.hosting import overflows_sideways, resize, serious_findings, small_targets

MINE = """\
# The table by the bar.
name = "Table 7"  # as on the plaque
game = "stud"

[stakes]
# Raised in March.
ante = 1

[hub]
host = "127.0.0.1"
password = "hunter2"
"""


def drag(page, start, end):
    """Both in fractions of the still."""
    page.locator("#canvas").evaluate("canvas => canvas.scrollIntoView()")
    box = page.locator("#zones").bounding_box()
    for (x, y), press in [(start, page.mouse.down), (end, page.mouse.up)]:
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
        press()


def state_with_a_fault(url):
    state = json.load(urlopen(f"{url}/api/state"))
    return state if state["camera_status"]["fault"] else None


def test_from_a_bare_camera_to_a_prompt_and_through_its_faults(new_page, tmp_path):
    config, page, screen = tmp_path / "table.toml", new_page(), new_page()
    with network_camera(still(EMPTY)) as camera, serving("setup", "--config", config) as url:
        url, notice = url.removesuffix("/setup"), page.locator("#notice")
        page.goto(f"{url}/setup")
        page.select_option("#camera select", "typed")
        page.fill("#camera input", camera.address.replace("hunter2", "hunter3"))
        page.click("#camera button")
        expect(notice).to_contain_text("gives no picture")
        assert ("hunter" in notice.inner_text(), load_settings(config).camera) == (False, None)
        page.fill("#camera input", camera.address)
        page.click("#camera button")
        expect(page.locator("#marked")).to_have_js_property("naturalWidth", 1280)

        page.get_by_label("Table's name").fill("Table 7")
        page.select_option("[name=game]", "razz")
        for key, amount in {
            "ante": "1",
            "bring_in": "2",
            "small_bet": "5",
            "big_bet": "10",
        }.items():
            page.fill(f"[name='stakes.{key}']", amount)
        page.click("#oval")
        for seat in (6, 7):
            page.get_by_role("button", name=f"Seat {seat}").click()
            page.click("#remove")
        page.get_by_role("button", name="Seat 7").click()
        drag(page, (0.81, 0.3), (0.96, 0.62))
        drag(page, (0.25, 0.8), (0.2, 0.8))
        page.click("#save")
        expect(page.locator("#unsaved")).to_be_empty()
        saved = load_settings(config)
        assert (saved.game, saved.stakes.big_bet, "6" in saved.zones) == ("razz", 10, False)
        assert saved.zones["7"][0] == pytest.approx((0.81, 0.3), abs=0.005)
        expect(page.locator("#zone-warnings")).to_contain_text("for want of a zone: seat 6.")

        screen.goto(url)
        headline = screen.locator("#headline")
        expect(headline).to_have_text("Waiting for the deal")
        camera.show(still(THIRD_STREET))
        expect(headline).to_have_text("Seat 7 brings in")

        page.locator("#card-check").scroll_into_view_if_needed()
        seat_7 = page.locator("#checks tr", has_text="Seat 7")
        expect(seat_7).to_contain_text("✓ large")
        expect(seat_7.locator(".card")).to_have_attribute("data-card", "Ks")
        assert (serious_findings(page), small_targets(page)) == ([], [])
        resize(page, "phone")
        assert (small_targets(page), overflows_sideways(page)) == ([], False)

        camera.state = "away"
        expect(headline).to_have_text("No picture")
        routes = ("/", "/setup", "/floor", "/api/state", "/api/setup", "/api/floor/state")
        shown = [page.request.get(url + path).text() for path in routes]
        assert "hunter2" not in "".join([*shown, page.content(), screen.content()])
        camera.state = "on"
        expect(headline).to_have_text("Seat 7 brings in")

        camera.show(moved(still(THIRD_STREET), right=30))
        for each in (page, screen):
            expect(each.locator("#warning")).to_contain_text("The camera has been moved")
        findings = json_lines(run("doctor", "--config", config, "--json").stdout)
        assert [each["state"] for each in findings if each["check"] == "aim"] == ["fix"]
    assert load_settings(config).camera.source == camera.address
    kept = b"".join(path.read_bytes() for path in (tmp_path / "table-data").iterdir())
    assert b"hunter2" not in kept

    # As after a power cut: the table is back before its camera is.
    with serving("run", "--config", config) as url:
        state = until(lambda: state_with_a_fault(url))
        assert (state["camera"], state["seats"][6]["cards"][0]["card"]) == ("stale", "Ks")


def test_a_missing_recording_is_named_and_an_ended_one_plays_again(page, tmp_path):
    (config := tmp_path / "table.toml").write_text(
        '[camera]\nsource = "deal.mp4"\n[zones]\n8 = [[0, 0], [0.5, 0], [0.5, 0.5]]\n'
    )
    with serving("setup", "--config", config) as url:
        page.goto(url)
        fault, again = page.locator("#camera-fault"), page.get_by_text("Play the recording again")
        expect(fault).to_contain_text("deal.mp4 is not a file")
        expect(page.locator("#camera select")).to_have_value("deal.mp4")
        page.select_option("[name=seats]", "6")
        page.click("#save")
        expect(page.locator("#unsaved")).to_be_empty()
        assert (load_settings(config).seats, load_settings(config).zones) == (6, {})

        small = cv2.resize(still(THIRD_STREET), (1280, 720), interpolation=cv2.INTER_AREA)
        clip = write_clip(tmp_path / "a.mp4", [(t, small) for t in (0, 5)])
        clip.rename(tmp_path / "deal.mp4")
        page.locator("#card-check").scroll_into_view_if_needed()
        expect(fault).to_have_text("The recording has ended.")
        again.click()
        expect(fault).to_be_empty()


def test_small_cards_are_pointed_out_with_no_tap(page, tmp_path):
    config = tmp_path / "table.toml"
    small = cv2.resize(still(THIRD_STREET), (1280, 720), interpolation=cv2.INTER_AREA)
    with network_camera(small) as camera:
        config.write_text(f'[camera]\nsource = "{camera.address}"')
        with serving("setup", "--config", config) as url:
            page.goto(url)
            expect(page.locator("#verdict")).to_have_text("✕ The cards are too small")
            expect(page.locator("#advice")).to_contain_text("lower the camera")
            camera.show(still(THIRD_STREET))
            expect(page.locator("#verdict")).to_have_text("✓ The cards can be read")


def test_doctor_says_what_to_change(tmp_path):
    config = tmp_path / "table.toml"
    picture = still(FOURTH_STREET).copy()
    picture[:, 1400:] = cv2.convertScaleAbs(picture[:, 1400:], alpha=0.3)
    zones = "".join(
        f"{seat} = [[{x}, {y}], [{x + 0.24}, {y}], [{x + 0.24}, {y + 0.3}], [{x}, {y + 0.3}]]\n"
        for seat, x, y in [(2, 0.01, 0.35), (3, 0.01, 0.03), (7, 0.75, 0.35)]
    )
    with network_camera(picture) as camera:
        config.write_text(f'[camera]\nsource = "{camera.address}"\n[zones]\n{zones}')
        result = run("doctor", "--config", config, "--json")
    found = {each["check"]: (each["state"], each["text"]) for each in json_lines(result.stdout)}
    assert (result.returncode, found["seat 2"][0], found["seat 7"][0]) == (1, "ok", "fix")
    assert "Add light" in found["seat 7"][1]
    assert found["untested"][1].startswith("seat 3. No card is read")
    away = run("doctor", "--config", config)
    assert (away.returncode, "gives no picture" in away.stdout) == (1, True)
    assert "hunter2" not in away.stdout + away.stderr
    config.write_text('game = "razz"')
    assert run("doctor", "--config", config).returncode == 0


@pytest.fixture
def dashboard(tmp_path):
    (config := tmp_path / "table.toml").write_text(MINE)
    settings = load_settings(config)
    return Dashboard(Table(settings), settings, config=config)


def test_a_change_keeps_the_comments_and_takes_effect(dashboard):
    changes = {"name": "Bar <b>", "stakes": {"big_bet": "1,000"}, "rules": {"raises": "4"}}
    response = create_app(dashboard).test_client().post("/api/setup", json=changes)
    assert (response.json["values"]["name"], "hunter2" in response.text) == ("Bar <b>", False)
    text = dashboard.config.read_text()
    assert all(line in text for line in MINE.replace("Table 7", "Bar <b>").splitlines())
    assert (dashboard.state()["name"], dashboard.table.hand.house.raises) == ("Bar <b>", 4)
    assert load_settings(dashboard.config).stakes.big_bet == 1000


def test_every_field_of_the_form_is_a_setting_that_takes_each_of_its_choices():
    values = setup_form.form_values(Settings())
    for name, field in setup_form.FIELDS.items():
        assert name in values
        section, _, key = name.partition(".")
        for choice in field.choices.keys() - {"mixed"}:
            Settings.model_validate({"game": "holdem", section: {key: choice} if key else choice})


@pytest.mark.parametrize(
    ("keys", "zones", "status", "hand"),
    [
        pytest.param("", {"1": (0, 0.4), "2": (0.45, 1)}, 200, 1, id="adjusted"),
        pytest.param("", {"1": (0.5, 1), "2": (0, 0.5)}, 200, 2, id="swapped"),
        pytest.param("b", {"1": (0.5, 1), "2": (0, 0.5)}, 400, 1, id="swapped in the betting"),
    ],
)
def test_zones_that_renumber_the_seats_never_mix_up_a_hand(
    networks, tmp_path, keys, zones, status, hand
):
    stakes = {"bring_in": 2, "small_bet": 5}
    values = {
        "stakes": stakes,
        "camera": {"source": "phone"},
        "zones": {"1": box(0, 0.5), "2": box(0.5, 1)},
    }
    (config := tmp_path / "table.toml").write_text(tomlkit.dumps(values))
    dealer, settings = Dealer(camera=False, stakes=stakes), load_settings(config)
    dealer.tap_in("1:Ks, 2:3c")
    dealer.tap("all-dealt")
    dealer.key(keys)
    feed = CameraFeed(None, dealer.table, settings, networks)
    client = create_app(Dashboard(dealer.table, settings, feed, config)).test_client()
    saved = client.post("/api/zones", json={name: box(*sides) for name, sides in zones.items()})
    assert (saved.status_code, dealer.view["hand"]) == (status, hand)


def box(left, right):
    return [[left, 0], [right, 0], [right, 0.5], [left, 0.5]]


@pytest.mark.parametrize(
    ("zones", "warning"),
    [
        pytest.param({"1": box(0, 0.5), "2": box(0.48, 1)}, None, id="a shared sliver"),
        pytest.param({"1": box(0, 0.6), "2": box(0.4, 1)}, "seat 1 and seat 2 overlap", id="much"),
        pytest.param({"1": box(0, 1), "2": box(0.4, 0.42)}, "overlap", id="one inside another"),
        pytest.param({"1": box(0, 0.5)}, "for want of a zone: seat 2.", id="one missing"),
        pytest.param({}, None, id="none, so they are found"),
    ],
)
def test_zones_that_overlap_or_are_missing_are_saved_with_a_warning(dashboard, zones, warning):
    client = create_app(dashboard).test_client()
    warnings = client.post("/api/setup", json={"seats": 2, "zones": zones}).json["zone_warnings"]
    assert [warning in each for each in warnings] == [True] * bool(warning)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ([], "Send the settings"),
        ({"game": "rummy"}, "rummy"),
        ({"stakes": {"ante": "lots"}}, "Ante: "),
        ({"stakes": 5}, "Stakes"),
        ({"rules": {"raises": "many"}}, "Raises in a limit round is 'many'"),
        ({"game": "mixed"}, "under “Games in order”"),
        ({"stakes.ante": 1}, "does not change stakes.ante"),
        ({"zones": {"1": [[0, 0], [900, 0], [900, 500]]}}, "not pixels"),
        ({"hub": {"host": "elsewhere"}}, "does not change hub"),
        ({"panel": {"chips": "other.csv"}}, "does not change panel.chips"),
        ({"panel": {"port": " Spy://loop?file=table.toml"}}, "name a serial port"),
    ],
)
def test_a_bad_change_is_explained_and_changes_nothing(dashboard, changes, cause):
    response = create_app(dashboard).test_client().post("/api/setup", json=changes)
    assert (response.status_code, cause in response.json["error"]) == (400, True)
    assert dashboard.config.read_text() == MINE
