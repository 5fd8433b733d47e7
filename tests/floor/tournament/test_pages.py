"""The director's page and the wall screen, in Chromium."""

from playwright.sync_api import expect

from tests.floor.pages import MARKUP, assert_usable, enter
from tests.floor.tournament.test_clock import begin, pass_minutes, post, seated
from tests.floor.tournament.test_sheets import samples, workbook
from tests.support import serving
from tests.web.hosting import serious_findings

# What is cut off, or spills out of the box that it is in.
SPILLS = """() => [...document.querySelectorAll("html, #face, .figure, #next")]
  .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.id || box.tagName)"""


def test_a_director_loads_a_workbook_corrects_it_and_runs_the_clock(room, hub, page, tmp_path):
    dealer, _ = seated(room, "a", 5), seated(room, "b", 3)
    room.settle()
    rows = [[MARKUP], ["Level", "Blinds", "Time"], [1, "100/200", "20 min"], [2, "2OO/400"]]
    (tmp_path / "friday.xlsx").write_bytes(workbook([["Prizes"]], rows))
    enter(page, f"{hub}/floor/tournament", "floor")
    page.set_input_files("[type=file]", tmp_path / "friday.xlsx")
    expect(page.locator("#fault")).to_contain_text("Line 4: '2OO' is not an amount")
    expect(page.get_by_text("Save the tournament")).to_be_disabled()
    page.fill("#sheet", page.input_value("#sheet").replace("2OO", "200"))
    expect(page.locator("#levels tbody tr")).to_have_count(2)
    page.get_by_text("Choose all").click()
    assert_usable(page)
    page.get_by_text("Save the tournament").click()
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator("#time")).to_have_text("20:00")
    page.get_by_label("Add a minute").click()
    expect(page.locator("#time")).to_have_text("21:00")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Go to Level 2").click()
    page.click("#run")
    expect(page.locator("#run")).to_have_text("Pause")
    expect(page.locator("#moves")).to_contain_text("Move seat 2, the next big blind, to Table b")
    assert dealer.view["level"] == "Level 2"
    page.get_by_label("Players left, by your count").fill("40")
    page.keyboard.press("Enter")
    expect(page.locator("#figures dd").first).to_have_text("40")
    assert_usable(page)
    page.get_by_text("Change structure or tables").click()
    expect(page.locator("#choices :checked")).to_have_count(2)


def test_the_wall_shows_it_all_on_any_screen_and_counts_on_alone(room, hub, page):
    seated(room, "a", 5)
    begin(room, structure=samples()["No-limit hold'em"])
    pass_minutes(room, 25)
    post(room, "clock", do="pause")
    enter(page, f"{hub}/floor/wall", "view")
    for part, words in {
        "level": "Level 2 Paused",
        "time": "15:00",
        "stakes": "Blinds 100 / 200Big blind ante 200",
        "next": "Level 3200 / 300",
        "players": "5",
        "average": "5,000 25 big blinds",
        "next-break": "55:00 10 min",
    }.items():
        expect(page.locator(f"#{part}")).to_contain_text(words)
    assert serious_findings(page) == []
    for key, (title, text) in enumerate(samples().items()):
        post(room, "clock", do="end")
        post(room, "tournament", structure=text, title=title)
        levels = room.get("state")["tournaments"]["t"]["levels"]
        colour_up = max(n for n, level in enumerate(levels) if level["colour_up"])
        for place in (len(levels) - 1, colour_up):
            post(room, "clock", do="go", place=place)
            expect(page.locator("h1")).to_have_text(title)
            expect(page.locator("#level")).to_contain_text(levels[place]["name"])
            for width, height in [(1920, 1080), (1024, 768), (1080, 1920)]:
                page.set_viewport_size({"width": width, "height": height})
                assert page.evaluate(SPILLS) == [], (key, place, width)
    expect(page.locator("#announcement")).to_have_text("Colour up the 100 chips")
    post(room, "clock", do="set", seconds=2)
    post(room, "clock", do="start")
    expect(page.locator("#state")).to_be_hidden()
    room.closing.set()
    expect(page.locator("#wall-trouble")).to_contain_text("No connection")
    expect(page.locator("#level")).to_have_text("Level 7")


def test_a_single_table_runs_its_own_clock_through_a_restart(tmp_path, page):
    (config := tmp_path / "table.toml").write_text('game = "horse"\n[players]\n1 = 900\n2 = 900')
    with serving("run", "--config", config) as url:
        page.goto(f"{url}/floor/tournament")
        page.get_by_role("button", name="H.O.R.S.E.").click()
        expect(page.locator("#choices :checked")).to_have_count(1)
        page.get_by_text("Save the tournament").click()
        page.click("#run")
        expect(page.locator("#tournament-tables")).to_contain_text("✓ Level 1")
    with serving("run", "--config", config) as url:
        page.goto(f"{url}/floor")
        expect(page.locator(".clock-strip")).to_contain_text("H.O.R.S.E. · 2 leftLevel 1")
        expect(page.locator(".clock-strip .time")).to_contain_text("29:")
        expect(page.locator("#tiles .stakes")).to_have_text("Level 1: 200/400")
