"""The set-up page's tools: finding the seats, ruling on a picture, and recording hands."""

import cv2
import pytest
from playwright.sync_api import expect

from tableside.settings.file import load_settings
from tableside.vision.reading.layout import Layout
from tests.support import json_lines, run, serving, until
from tests.vision.footage import EMPTY, THIRD_STREET, ZONES, network_camera, still
from tests.web.hosting import serious_findings, small_targets


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    config = tmp_path_factory.mktemp("table") / "table.toml"
    with network_camera(still(THIRD_STREET)) as camera:
        config.write_text(f'game = "razz"\n[camera]\nsource = "{camera.address}"')
        with serving("setup", "--config", config) as url:
            yield url.removesuffix("/setup"), config, camera


def test_the_seats_are_found_and_saved_and_a_hand_at_them_is_recorded(page, table, tmp_path):
    url, config, camera = table
    camera.show(still(THIRD_STREET))
    page.goto(f"{url}/setup")
    expect(page.locator("#verdict")).to_have_text("✓ The cards can be read")
    page.get_by_role("button", name="Find the seats").click()
    expect(page.locator("#finding")).to_contain_text("5 found")
    page.get_by_role("button", name="That is every seat").click()
    camera.show(still(EMPTY))
    expect(page.locator("#camera-fault")).to_be_empty()
    page.locator("#card-check").scroll_into_view_if_needed()
    expect(page.locator("#verdict")).to_contain_text("Lay a card")
    page.click("#save")
    expect(page.locator("#unsaved")).to_be_empty()
    saved, shape = load_settings(config), still(EMPTY).shape
    found, true = Layout(saved.zones, shape), Layout(ZONES, shape)
    middles = [found.polygons[str(seat)].mean(axis=0) for seat in saved.seat_numbers]
    assert sorted(true.zone_at(middle, reach=50) for middle in middles) == list("12457")

    page.get_by_role("button", name="Start recording").click()
    until(lambda: page.request.get(f"{url}/healthz").json()["camera"] == "on")
    camera.show(still(THIRD_STREET))
    prompt = until(lambda: page.request.get(f"{url}/api/state").json()["prompt"])
    page.get_by_role("button", name="Stop recording").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the file").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert "hunter2" not in file.read_text()
    replayed = json_lines(run("replay", file, "--json").stdout)[-1]
    assert (replayed["seat"], replayed["boards"][str(prompt["seat"])]) == (prompt["seat"], ["Ks"])


def test_a_photograph_is_ruled_on_from_a_file_or_the_camera(page, table, tmp_path):
    url, _, camera = table
    camera.show(still(THIRD_STREET))
    (notes := tmp_path / "notes.jpg").write_text("not a picture")
    cv2.imwrite(str(photo := tmp_path / "table.jpg"), still(THIRD_STREET))
    page.goto(f"{url}/setup")
    expect(page.locator("#verdict")).to_have_text("✓ The cards can be read")
    ruling = page.locator("#photo-ruling")
    page.set_input_files("[type=file]", notes)
    expect(page.locator("#notice")).to_contain_text("is not a picture")
    page.set_input_files("[type=file]", photo)
    expect(ruling.locator(".lead")).to_contain_text("K♠")
    expect(ruling.locator(".card")).to_have_count(5)
    assert (serious_findings(page), small_targets(page)) == ([], [])
    page.get_by_role("button", name="Close", exact=True).click()
    page.select_option("[name=game]", "stud")
    page.get_by_role("button", name="Rule on what the camera sees").click()
    expect(ruling.locator(".lead")).to_contain_text("3♣")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"on": True, "hands": 0}, "1 to 200"),
        ({"on": True, "hands": None}, "number of hands"),
        ({"on": "yes"}, '"on": true'),
    ],
)
def test_a_bad_request_to_record_is_explained(page, table, body, cause):
    response = page.request.post(f"{table[0]}/api/setup/recording", data=body)
    assert (response.status, cause in response.json()["error"]) == (400, True)
