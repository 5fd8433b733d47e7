"""The floor's pages in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.floor.pages import MARKUP, assert_usable, enter, type_pin
from tests.floor.room import RAZZ, fold_around, misread_razz_hand
from tests.support import serving
from tests.web.hosting import (
    serious_findings,
)


def test_a_dispute_from_the_floor_call_to_the_report(room, hub, page):
    dealer = room.open_table("a", RAZZ, name=MARKUP)
    fold_around(room.open_table("b"))
    room.settle()
    enter(page, f"{hub}/floor", "floor")
    expect(page.locator("#no-alerts")).to_be_visible()
    misread_razz_hand(dealer)
    room.settle()
    expect(page.locator("#alerts li")).to_contain_text(f"{MARKUP}Floor call")
    expect(page.locator("[data-table=a] .foot")).to_have_text("▲ Floor call")
    assert_usable(page)
    page.click("#troubled")
    expect(page.locator("#tiles .name:visible")).to_have_text([MARKUP])

    page.click("#alerts a")
    expect(page.locator("#step")).to_contain_text("The dealer calls the floor")
    page.click("#back")
    expect(page.locator("#step")).to_contain_text("Seat 2 brings in")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#step")).to_contain_text("CorrectedSeat 2: card 1 is Q♦")
    expect(page.locator("#zones .current")).to_contain_text("Seat 2Read?KeyedQ")
    expect(page.locator("#zones .current").get_by_label("Q of diamonds")).to_be_visible()
    page.fill("#ruling-name", "Ana")
    page.fill("#reason", f"It stands. {MARKUP}")
    page.get_by_text("Record the ruling").click()
    expect(page.locator("#rulings p")).to_have_text(f"It stands. {MARKUP}")
    assert_usable(page)

    page.click("#alert-count")
    page.click("#alerts button")
    expect(page.locator("#no-alerts")).to_be_visible()
    assert dealer.view["floor_called"] is False

    page.click("nav >> text=Hands")
    expect(page.locator("#hands tr")).to_have_count(2)
    page.check("[name=disputed]")
    expect(page.locator("#hands tr")).to_contain_text(["1 alert, 1 ruling"])
    assert_usable(page)

    page.click("nav >> text=Report")
    expect(page.locator("#checks_per_100 strong")).to_have_text("50.0")
    expect(page.locator("figure svg")).to_have_count(3)
    assert_usable(page)
    page.fill("[name=since]", "")
    with page.expect_request("**/api/floor/report?*") as shown:
        page.get_by_role("button", name="Show").click()
    exported = page.get_by_text("Alerts, CSV").get_attribute("href")
    assert exported.partition("?")[2] == shown.value.url.partition("?")[2]
    with page.expect_download() as download:
        page.get_by_text("Alerts, CSV").click()
    assert ",floor-call,The dealer calls the floor,Ana," in download.value.path().read_text()


def test_a_level_goes_to_the_tables_that_were_found(room, hub, page):
    dealers = [room.open_table("a"), room.open_table("b"), room.open_table("c", RAZZ)]
    room.settle()
    enter(page, f"{hub}/floor", "floor")
    expect(page.locator("#tiles li")).to_have_count(3)
    page.fill("#filter", "hold'em")
    page.click("#choose-all")
    page.click("#open-stakes")
    expect(page.locator("#stakes-tables")).to_have_text(
        "Table a, Table b now Hold'em, no-limit 5/10"
    )
    assert_usable(page)
    for label, text in {"Tournament level": "Level 9", "Small blind": "1,000"}.items():
        page.get_by_label(label).fill(text)
    page.fill("#stakes-name", "Ana")
    page.fill("[name=big_blind]", "200")
    page.click("#send-stakes")
    expect(page.locator("#notice")).to_have_text("The small blind is more than the big blind.")
    page.fill("[name=small_blind]", "100")
    dealers[1].key("c")
    page.click("#send-stakes")
    expect(page.locator("#notice")).to_contain_text("Sent to 2 tables")
    room.settle()
    expect(page.locator("[data-table=b] .foot")).to_have_text("New stakes next hand")
    fold_around(dealers[1])
    room.settle()
    expect(page.locator("[data-table=b] .stakes")).to_have_text("Level 9: 100/200")
    assert [dealer.view["level"] for dealer in dealers] == ["Level 9", "Level 9", None]


def test_find_tells_a_tables_number_from_its_levels_and_keeps_hidden_ticks(room, hub, page):
    for name, level in {"1": "Level 2", "2": "Level 3", "12": None}.items():
        blinds = {"small_blind": 25, "big_blind": 100} if level else {"big_blind": 10}
        dealer = room.open_table(name, stakes=blinds)
        if level:
            room.order("stakes", tables=[name], level=level)
        fold_around(dealer)
    room.settle()
    enter(page, f"{hub}/floor", "floor")
    searches = {"table 2": "2", "2": "2", "level 2": "1", "hold'em 12": "12", "5/10": "12"}
    for typed, name in (searches | {"Table 2 level 3": "2"}).items():
        page.fill("#filter", typed)
        expect(page.locator("#tiles .name:visible")).to_have_text([f"Table {name}"])
    page.click("#choose-all")
    page.fill("#filter", "table 1")
    page.click("#choose-all")
    page.get_by_text("Stakes or level (2, 1 not shown)").click()
    expect(page.locator("#stakes-tables strong")).to_have_text(["Table 1", "Table 2"])


def test_a_visit_to_a_hand_leaves_neither_its_cards_nor_the_floors_role(room, hub, page):
    dealer = room.open_table("a")
    dealer.key("a a f")
    dealer.tap_in("0:2c 7d 9h Tc 3s, 3:As Ah, 1:Ks Kh")
    dealer.tap("next-hand")
    room.settle()
    enter(page, f"{hub}/floor", "dealer")
    expect(page.locator("#sign-out")).to_have_text("Sign out (dealer)")
    enter(page, f"{hub}/floor/hands/1/1", "floor")
    expect(page.locator("#steps")).to_contain_text("A♠")
    dealer.tap("undo")
    dealer.tap("undo")
    room.settle()
    expect(page.locator("#in-play")).to_be_visible()
    assert ("♠" in page.content(), page.locator("[data-card]").count()) == (False, 0)
    page.click("nav >> text=Floor")
    expect(page.locator("#sign-out")).to_have_text("Sign out (dealer)")
    assert page.request.get(f"{hub}/api/floor/hands").status == 403


# Counts tones and wake locks, and holds sound back until a tap, as Safari does.
LISTENING = """
window.heard = { tones: 0, locks: 0 };
const [start, resume] = [OscillatorNode.prototype.start, AudioContext.prototype.resume];
let allowed = false;
const state = { get: () => (allowed ? "running" : "suspended") };
Object.defineProperty(AudioContext.prototype, "state", state);
AudioContext.prototype.resume = function () {
  allowed ||= window.event?.type === "click";
  return resume.call(this);
};
OscillatorNode.prototype.start = function () { heard.tones += allowed; start.call(this); };
navigator.wakeLock.request = async () => ({ released: !++heard.locks });
localStorage.setItem("tableside-floor-chime", "on");
"""
HIDE = """Object.defineProperty(document, "hidden", { value: true });
document.dispatchEvent(new Event("visibilitychange"))"""


def test_a_page_in_the_background_chimes_once_it_has_been_tapped(room, hub, page):
    dealer = room.open_table("a")
    room.settle()
    page.add_init_script(LISTENING)
    enter(page, f"{hub}/floor/hands", "floor")
    expect(page.locator("#silenced")).to_be_visible()
    page.click("h1")
    expect(page.locator("#silenced")).to_be_hidden()
    page.evaluate(HIDE)
    dealer.tap("call-floor")
    room.settle()
    expect(page).to_have_title("(1) Hands · Tableside")
    assert page.evaluate("heard") == {"tones": 1, "locks": 1}


def test_a_floor_call_shows_though_the_hub_cannot_store_it(room, hub, page):
    dealer = room.open_table("a")
    room.settle()
    enter(page, f"{hub}/floor", "floor")
    room.store.database.execute("PRAGMA query_only = true")
    dealer.tap("call-floor")
    room.settle()
    expect(page.locator("#trouble")).to_contain_text("cannot be written")
    expect(page.locator("#tiles .foot")).to_have_text("▲ Floor call")


@pytest.mark.parametrize("role", ["view", "dealer"])
def test_other_roles_watch_and_are_asked_for_the_floors_pin(room, hub, page, role):
    dealer = room.open_table("a")
    dealer.tap("call-floor")
    fold_around(dealer)
    room.settle()
    enter(page, f"{hub}/floor", role)
    page.fill("#who", "Bo")
    page.click("#alerts button")
    type_pin(page, role)
    expect(page.locator("#notice")).to_contain_text("floor's PIN")
    assert len(room.alerts) == 1
    for path in ("hands", "hands/1/1", "report"):
        assert page.goto(f"{hub}/floor/{path}").status == 403
        expect(page.locator(".pin-pad")).to_be_visible()


def test_one_box_has_its_own_floor_with_no_broker(tmp_path, new_page):
    (config := tmp_path / "table.toml").write_text('name = "Table 7"\ngame = "razz"\n')
    dealer, floor = new_page(), new_page()
    with serving("run", "--config", config) as url:
        dealer.goto(url)
        floor.goto(f"{url}/floor")
        expect(floor.locator("#tiles li")).to_contain_text("Table 7")
        dealer.click("#call-floor")
        expect(dealer.locator("#call-floor")).to_have_text("Floor called")
        expect(floor.locator("#alerts li")).to_contain_text("Floor call")
        assert_usable(floor)
        floor.click("#alerts button")
        expect(floor.locator("#notice")).to_contain_text("Type your name first")
        floor.keyboard.type("Ana")
        floor.click("#alerts button")
        expect(dealer.locator("#call-floor")).to_have_text("Call floor")
        ruling = {"journal": 1, "hand": 1, "name": "Ana", "reason": "Play on."}
        assert dealer.request.post(f"{url}/api/floor/ruling", data=ruling).ok
        expect(floor.locator("#history")).to_contain_text("Ana, for the floor: Play on.")
    expect(floor.locator("#trouble")).to_contain_text("No connection")
    expect(floor.locator("#no-alerts")).to_be_hidden()
    assert serious_findings(floor) == []


def test_the_demo_room_is_marked_as_simulated(page):
    with serving("demo", "--tables", 2) as url:
        page.goto(url)
        expect(page.locator("#simulated")).to_be_visible()
        expect(page.locator("#tiles .pace")).to_contain_text(["hands/h"] * 2)
