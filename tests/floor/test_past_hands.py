"""Replay, search, the shift report and exports."""

import csv
import io
import time

import pytest

from tests.floor.room import RAZZ, fold_around, misread_razz_hand
from tests.support import json_lines, run


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_a_replay_tells_what_was_read_corrected_and_ruled(room):
    dealer = room.open_table("a", RAZZ)
    misread_razz_hand(dealer)
    steps = room.get("hands/1/1")["steps"]
    told = [(step["kind"], step["text"]) for step in steps]
    assert ("read", "Seat 2: an unread card, and face-down cards") in told
    place = told.index(("corrected", "Seat 2: card 1 is Q♦"))
    assert [kind for kind, _ in told[place - 1 : place + 3]] == [
        "ruled",
        "corrected",
        "ruled",
        "alert",
    ]
    ruled = steps[place + 1]
    assert ruled["text"].startswith("Seat 2 brings in")
    seat = ruled["zones"]["2"]
    assert (seat["read"], seat["keyed"], seat["ruled"]) == (["??"], {"0": "Qd"}, ["Qd"])
    assert told[-1][1].startswith("Seat 3 wins")
    assert [step["at"] for step in steps] == sorted(step["at"] for step in steps)


def test_a_replay_shows_a_cancelled_action_and_an_undone_one(room):
    dealer = room.open_table("a")
    dealer.tap("act", seat=3, says="raise", amount=1100)
    dealer.tap("resolve", how="cancel")
    dealer.key("c")
    dealer.tap("undo")
    dealer.key("r30 f f")
    steps = room.get("hands/1/1")["steps"]
    assert [step["text"] for step in steps if step.get("undone")] == ["Seat 3: call"]
    zones = steps[-1]["zones"]
    assert zones["3"]["acts"] == ["makes it 11 (cancelled)", "makes it 30"]
    assert (zones["1"]["mark"], zones["1"]["stack"]) == ("folded", "1,000")


@pytest.mark.parametrize("then", [None, "as-ruled", "cancel"])
def test_a_replay_undoes_the_chip_reads_that_the_table_undid(room, then):
    dealer = room.open_table("a")
    dealer.key("c")
    dealer.tap("act", seat=1, chips=[2500], by="panel")
    dealer.tap("act", seat=1, chips=[2500, 2500], by="panel")
    if then:
        dealer.tap("resolve", how=then, by="panel")
    dealer.tap("undo")
    call_stands = dealer.view["betting"]["turn"]["seat"] == 1
    assert call_stands == (then != "cancel")
    zones = room.get("hands/1/1")["steps"][-1]["zones"]
    assert (zones["1"].get("acts"), "acts" in zones["3"]) == (None, call_stands)


def test_a_replay_marks_the_actions_that_were_inferred_and_those_put_right(room):
    dealer = room.open_table("a", keying="bets-only")
    dealer.tap("act", seat=1, says="raise", amount=3000)
    dealer.tap("all-dealt")
    steps = room.get("hands/1/1")["steps"]
    assert [(step["kind"], step["text"]) for step in steps[1:5]] == [
        ("inferred", "Seat 3 calls 10"),
        ("keyed", "Seat 1: makes it 30"),
        ("inferred", "Seat 2 calls 30"),
        ("inferred", "Seat 3 calls 30"),
    ]
    assert steps[-1]["zones"]["3"]["acts"] == ["calls 10 (inferred)", "calls 30 (inferred)"]
    call = dealer.announced("inferred")[-1]["actions"][0]
    dealer.tap("correct", seat=2, action=call["id"], says="fold")
    steps = room.get("hands/1/1")["steps"]
    assert [step["text"] for step in steps if step.get("undone")] == ["Seat 2 calls 30"]
    seat = steps[-1]["zones"]["2"]
    assert (seat["acts"], seat["mark"]) == (["fold (corrected)"], "folded")


def test_a_hand_is_open_to_the_floor_only_while_it_is_decided(room):
    def is_open():
        hand, listed = room.get("hands/1/1"), room.get("hands")["hands"]
        assert any("rule" in step for step in hand["steps"]) == bool(listed) == bool(hand["result"])
        return bool(listed)

    dealer = room.open_table("a")
    dealer.key("f")
    assert not is_open()
    dealer.key("f")
    assert is_open()
    dealer.tap("next-hand")
    assert is_open()
    dealer.tap("undo")
    assert is_open()
    dealer.tap("undo")
    assert not is_open()
    assert room.client.get("/api/floor/hands/1/2").status_code == 404


def test_a_hand_in_play_shows_its_actions_and_no_card(room):
    dealer = room.open_table("a", RAZZ, players={1: 100, 2: 100, 3: 100})
    dealer.deal("1:Ks, 2:Qd, 3:4c")
    dealer.tap("set-card", seat=2, place=0, card="Qh")
    dealer.tap("undo")
    dealer.key("b f")
    dealer.tap("call-floor")
    hand = room.get("hands/1/1")
    told = ["Hand 1 opens: Razz", "Seat 1: bring-in", "Seat 2: fold", "The dealer calls the floor"]
    assert [step["text"] for step in hand["steps"]] == told
    assert hand["steps"][-1]["zones"]["2"] == {"stack": "100", "acts": ["fold"], "mark": "folded"}


def test_search_by_table_number_and_time_and_in_pages(room):
    fold_around(room.open_table("a"), 55)
    time.sleep(0.002)  # wall times are in milliseconds
    between = time.time()
    time.sleep(0.002)
    fold_around(room.open_table("b"), 2)

    def found(query):
        return [(hand["table"], hand["hand"]) for hand in room.get(f"hands?{query}")["hands"]]

    assert found("hand=2&table=") == [("b", 2), ("a", 2)]
    assert found("table=b") == found(f"since={between}") == [("b", 2), ("b", 1)]
    assert found("table=a' OR '1") == []
    page = room.get("hands?table=a")
    rest = found(f"table=a&until={page['hands'][-1]['ended']!r}")
    assert page["more"]
    assert sorted(found("table=a") + rest) == [("a", number) for number in range(1, 56)]


@pytest.mark.parametrize(
    "path",
    ["hands?hand=x", "hands?since=nan", "hands?tabel=a", "report", "report?since=9&until=5"],
)
def test_a_bad_search_is_explained(room, path):
    response = room.client.get(f"/api/floor/{path}")
    assert (response.status_code, response.json["error"][-1]) == (400, ".")


def test_the_shift_report_counts_pace_corrections_and_checks(room):
    keyed, stud = room.open_table("a"), room.open_table("b", RAZZ)
    for _ in range(3):
        keyed.wait(59.8)
        fold_around(keyed)
    misread_razz_hand(stud)
    stud.wait(180 - stud.t)
    stud.tap("next-hand")
    report = room.get(f"report?since={time.time() - 3600}&until={time.time() + 1}")
    rates = ("hands", "hands_an_hour", "corrections_per_100", "checks_per_100")
    assert [report["total"][key] for key in rates] == [4, 40, 25, 25]
    by_table = [[table[key] for key in (*rates, "alerts")] for table in report["tables"]]
    assert by_table == [[3, 60, 0, 0, 0], [1, 20, 100, 100, 1]]
    assert sum(bar["hands"] for bar in report["bars"]) == 4
    assert [(each["kind"], each["open"]) for each in report["alerts"]] == [("floor-call", 1)]


def test_names_and_notes_stay_text_in_every_csv(room):
    name, reason = '=HYPERLINK("x") é', '@SUM(1,2)\nsecond line, "quoted"'
    dealer = room.open_table("a", name=name)
    dealer.tap("call-floor")
    fold_around(dealer)
    room.order("acknowledge", alerts=[room.alerts[0]["id"]], name="+Ana")
    room.order("ruling", journal=1, hand=1, name="-Bo", reason=reason)
    kinds = ("hands", "tables", "alerts", "rulings")
    [hand], [table], [alert], [ruling] = (rows_of(room.get(f"export/{k}.csv")) for k in kinds)
    assert {row["table"] for row in (hand, table, alert, ruling)} == {f"'{name}"}
    assert (alert["acknowledged_by"], ruling["name"]) == ("'+Ana", "'-Bo")
    assert (ruling["reason"], hand["result"]) == (f"'{reason}", "Seat 2 wins")


def test_exported_hands_pass_the_audit(room):
    for name in "ab":
        dealer = room.open_table(name)
        dealer.key("r30 f f")
    (file := room.folder / "hands.phhs").write_text(room.get("export/hands.phhs"))
    audited = json_lines(run("audit", file, "--json").stdout)
    assert [(h["legal"], h["finishing_stacks"]) for h in audited] == [(True, [995, 990, 1015])] * 2


def test_the_last_step_has_the_cards_that_the_result_went_by(room):
    dealer = room.open_table("a")
    dealer.key("a a f")
    dealer.tap_in("0:2c 7d 9h Tc 3s, 3:As Ah, 1:Ks Kh")
    zones = room.get("hands/1/1")["steps"][-1]["zones"]
    assert zones["board"]["ruled"] == ["2c", "7d", "9h", "Tc", "3s"]
    assert zones["3"]["ruled"] == ["As", "Ah"]


def test_a_void_is_among_the_steps_of_a_hand_in_play(room):
    dealer = room.open_table("a")
    dealer.key("r30 c")
    dealer.tap("misdeal", floor=True)
    assert "The floor voids the hand" in [step["text"] for step in room.get("hands/1/1")["steps"]]


def test_the_report_has_a_table_with_only_an_alert_and_a_hand_not_yet_cleared(room):
    room.open_table("a").tap("call-floor")
    misread_razz_hand(room.open_table("b", RAZZ))
    tables = rows_of(room.get("export/tables.csv"))
    assert [(t["table"], t["hands"], t["alerts"]) for t in tables] == [
        ("Table a", "0", "1"),
        ("Table b", "1", "1"),
    ]
    [hand] = rows_of(room.get("export/hands.csv"))
    assert (hand["players"], hand["corrections"]) == ("3", "1")


def test_the_report_gives_the_drop_by_table_and_by_hour(room):
    rake = {"percent": 2.5, "step": 0.5, "jackpot": 1, "jackpot_from": 20}
    one, other = (room.open_table(name, rake=rake) for name in "ab")
    for dealer in (one, one, other):
        dealer.tap("next-hand")
        dealer.key("r30 c f r50 f")
    one.tap("tip", seat=3, amount=200)
    other.tap("undo")
    report = room.get(f"report?since={time.time() - 3600}&until={time.time() + 1}")
    amounts = ("rake", "jackpot", "drop", "tips")
    assert [report["total"][key] for key in amounts] == ["3", "2", "5", "2"]
    assert sum(float(hour["drop"]) for hour in report["drop_by_hour"]) == 5
    for name in ("tables", "hands", "drop"):
        rows = [row for row in rows_of(room.get(f"export/{name}.csv")) if float(row["drop"])]
        assert {row["table"] for row in rows} == {"Table a"}
        assert [sum(float(row[key]) for row in rows) for key in amounts] == [3, 2, 5, 2]
    assert "Seat 3 tips 2" in [step["text"] for step in room.get("hands/1/2")["steps"]]


def test_a_replay_tells_an_accident_and_its_remedy(room):
    dealer = room.open_table("a")
    dealer.key("c")
    dealer.tap_in("0:Kd 8s 2c")
    dealer.tap("accident", kind="early-cards")
    dealer.tap("accident", kind="dead-hand", seat=3)
    dealer.key("f")
    steps = room.get("hands/1/1")["steps"]
    told = [step["text"] for step in steps]
    assert {"The last cards came early, and do not play", "Seat 3: the hand touched the muck"} <= {
        *told
    }
    assert any(text.startswith("The flop came early. Leave the burn") for text in told)
    assert steps[-1]["zones"]["3"]["mark"] == "folded"
