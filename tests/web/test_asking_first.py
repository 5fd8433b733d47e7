"""Nothing that a person entered is lost from a screen without a question."""

import pytest
from playwright.sync_api import expect

from tableside.live.table import Table
from tableside.settings.file import load_settings
from tableside.web.app import Dashboard, create_app
from tests.support import table_for
from tests.web.hosting import hosting, site_of

SETTINGS = """\
game = "holdem"
betting = "no-limit"
[stakes]
big_blind = 10
[players]
1 = 500
2 = 500
"""
ZONES = [{"1": [[0, 0], [side, 0], [side, side]]} for side in (0.2, 0.3)]


def press(page, *names):
    for name in names:
        within = page.locator("dialog[open], body").last
        within.get_by_role("button", name=name, exact=True).click()


def test_next_hand_a_void_and_leaving_ask_first(page):
    dealer = table_for("holdem", {1: 500, 2: 500, 3: "?"}, "no-limit")
    with hosting(site_of(dealer)) as url:
        page.goto(url)
        question, text = page.locator("dialog h2"), page.locator("#menu-text")
        press(page, "Next hand")
        expect(question).to_have_text("Was a hand played?")
        press(page, "Close", "Seat 3 folded", "Seat 1 options", "All-in", "Call 490")
        press(page, "Next hand")
        expect(text).to_contain_text("The pot has not been paid. The stacks of seats 1 and 2")
        press(page, "Close", "More", "The floor voids the hand")
        expect(text).to_contain_text("Every bet goes back")
        press(page, "Close", "Next hand", "Award the main pot …")
        expect(question).to_have_text("Who wins the main pot, of 1,000?")
        press(page, "Seat 2", "Award it")
        expect(page.locator("#headline")).to_have_text("Seat 2 wins")
        press(page, "Seat 3 options")
        expect(page.get_by_role("button", name="Rebuy …")).to_be_visible()
        press(page, "Close", "Seat 2 options", "Leaves")
        expect(text).to_have_text("The stack of 1,000 goes too.")
        press(page, "Close", "Next hand")
        expect(page.locator("#summary")).to_contain_text("hand 2")


@pytest.fixture
def dashboard(tmp_path):
    (config := tmp_path / "table.toml").write_text(SETTINGS)
    settings = load_settings(config)
    return Dashboard(Table(settings), settings, config=config)


def test_the_set_up_page_shows_the_dealers_game_and_changes_it_from_the_next_hand(page, dashboard):
    dashboard.table.choose_game("limit omaha")
    with hosting(dashboard) as url:
        page.goto(f"{url}/setup")
        expect(page.locator("[name=game]")).to_have_value("omaha")
        fold = {"type": "fold", "seat": 2, "id": "1", "turn": dashboard.state()["turn"]}
        assert page.request.post(f"{url}/api/command", data=fold).ok
        page.select_option("[name=game]", "holdem")
        page.select_option("[name=betting]", "no-limit")
        page.click("#save")
        expect(page.locator("#notice")).to_contain_text("the change is for the next")
        expect(page.locator("#in-play")).to_have_text(
            "The table is playing Omaha, limit, and Hold'em, no-limit from the next hand."
        )


def test_an_older_page_cannot_save_over_zones_that_it_has_not_seen(dashboard):
    client = create_app(dashboard).test_client()
    address = f"/api/setup?zones_version={client.get('/api/setup').json['zones_version']}"
    saves = [client.post(address, json={"zones": zones}) for zones in ZONES]
    assert [each.status_code for each in saves] == [200, 409]
    assert client.post(address, json={"name": "Bar"}).json["zones"] == ZONES[0]
