"""Tiles, and alerts that stay until someone acknowledges them."""

import json
import time

from tableside.floor.hub import SILENT_SECONDS
from tableside.play.events import Reported
from tests.floor.room import HOLDEM, RAZZ, fold_around
from tests.support import Dealer


def test_a_tile_gives_the_game_stakes_seats_pace_and_health(room):
    dealer = room.open_table("a", seats=9)
    for _ in range(2):
        dealer.wait(89.8)
        fold_around(dealer)
    room.open_table("b", RAZZ).deal("1:Ks, 2:Qd")
    keys = ("name", "game", "stakes", "seats_filled", "seats", "hands_an_hour", "camera", "state")
    expected = ["Table a", "Hold'em, no-limit", "5/10", 3, 9, 40, "none", "playing"]
    assert [room.tile("a")[key] for key in keys] == expected
    assert (room.tile("b")["stakes"], room.tile("b")["camera"]) == ("5/10, ante 1", "on")
    assert "Ks" not in json.dumps(room.get("state"))
    dealer.tap("pause")
    assert room.tile("a")["state"] == "paused"


def test_each_kind_of_alert_outlasts_a_restart_of_the_hub(room):
    keyed, stud = room.open_table("a"), room.open_table("b", RAZZ)
    keyed.tap("call-floor")
    keyed.tap("act", seat=3, says="raise", amount=1100)
    keyed.wait(31)
    keyed.table.submit(Reported(kind="misplaced-button", text="It is at seat 2", source="panel"))
    stud.deal("1:Ks, 2:Ks, 3:4c")
    stud.wait(3)
    kinds = [("a", "floor-call"), ("a", "illegal-action"), ("a", "misplaced-button")]
    assert room.alert_kinds == [*kinds, ("b", "duplicate-card")]
    room.start_hub()
    room.wait()
    assert room.alert_kinds == [*kinds, ("b", "duplicate-card")]


def test_an_illegal_action_that_is_put_right_raises_nothing(room):
    dealer = room.open_table("a")
    dealer.tap("act", seat=3, says="raise", amount=1100)
    dealer.tap("resolve", how="as-ruled")
    dealer.wait(31)
    assert room.alerts == []


def test_an_acknowledgement_reaches_a_table_that_was_out_of_touch(room):
    dealer = room.open_table("a")
    dealer.tap("call-floor")
    alerts = [room.alerts[0]["id"]]
    room.carries = lambda: 0
    room.order("acknowledge", alerts=alerts)
    room.order("acknowledge", alerts=alerts, name="Second")
    assert (room.alerts, dealer.view["floor_called"]) == ([], True)
    room.start_hub()
    room.carries = lambda: 2
    room.wait()
    assert dealer.view["floor_called"] is False
    events = [record["event"] for record in room.journals["a"].records_after(0)]
    assert [event["name"] for event in events if event["type"] == "acknowledge"] == ["Ana"]


def test_a_silent_table_raises_one_alert_that_stays_when_it_returns(room):
    room.open_table("a")
    room.open_table("b")
    room.settle()
    away = room.outboxes.pop("a")
    room.hub.inbox.put("a", "gone", b"")
    assert (room.tile("a")["state"], room.alerts) == ("silent", [])
    room.wait(3 * SILENT_SECONDS)
    room.outboxes["a"] = away
    assert (room.tile("a")["state"], room.alert_kinds) == ("playing", [("a", "silent")])


def test_a_table_that_is_stopped_is_closed_and_not_silent(room):
    room.open_table("a")
    with room.outboxes["a"].running():
        pass
    room.settle()
    del room.outboxes["a"]
    room.start_hub()
    room.wait(2 * SILENT_SECONDS)
    assert (room.tile("a")["state"], room.alerts) == ("closed", [])


def test_a_broker_that_is_down_is_one_alert_and_not_one_a_table(room):
    room.open_table("a")
    room.open_table("b")
    room.settle()
    room.trouble, room.carries = "The broker does not answer.", lambda: 0
    room.wait(2 * SILENT_SECONDS)
    assert room.tile("a")["state"] == "silent"
    room.trouble, room.carries = None, lambda: 1
    room.wait()
    assert (room.tile("a")["state"], room.alert_kinds) == ("playing", [("", "no-broker")])


def test_two_tables_under_one_name_are_reported(room):
    room.open_table("a")
    room.settle()
    first = room.outboxes["a"]
    room.join("a", Dealer(room.journal("other"), **HOLDEM).table, "other")
    room.outboxes["the first"] = first
    room.wait(10)
    assert room.alert_kinds == [("a", "same-name")]


def test_a_wrong_clock_and_a_table_that_is_not_recording_are_reported(room):
    room.open_table("a")
    room.outboxes.pop("a").report()
    report = json.loads(room.hub.inbox.waiting.pop()[2]) | {"clock": time.time() - 3600}
    report["status"]["recording"] = False
    room.hub.inbox.put("a", "report", json.dumps(report).encode())
    assert room.alert_kinds == [("a", "not-recording"), ("a", "wrong-clock")]
    room.order("acknowledge", alerts=[alert["id"] for alert in room.alerts])
    room.hub.inbox.put("a", "report", json.dumps(report).encode())
    assert room.alerts == []


def test_a_stream_gives_the_room_and_then_only_what_changes(room):
    dealer = room.open_table("a")
    room.settle()
    stream = room.hub.screens.follow(room.closing, 1.0)
    assert json.loads(next(stream)) == {"whole": True} | room.get("state")
    dealer.tap("pause")
    room.settle()
    assert json.loads(next(stream)) == {"tables": {"a": {"state": "paused", "sequence": 2}}}
    for count in range(300):  # a screen that falls far behind
        room.hub.screens.publish({"tables": {"a": {"hand": count}}})
    assert json.loads(next(stream))["whole"]


def test_a_fault_that_has_passed_says_so_until_it_comes_again(room):
    def cut_off(trouble):
        room.trouble, room.carries = trouble, lambda: 0
        room.wait(SILENT_SECONDS + 2)
        told = [alert["text"] for alert in room.alerts]
        room.start_hub()
        room.trouble, room.carries = None, lambda: 1
        room.wait()
        assert [alert["text"].endswith("It is back") for alert in room.alerts] == [True] * len(told)
        return told

    room.open_table("a")
    room.settle()
    assert cut_off("The broker does not answer.") == ["The broker does not answer."]
    assert cut_off("The broker refused us.") == ["The broker refused us."]
    assert "Check its power" in cut_off(None)[1]


def test_a_floor_call_outlasts_another_alerts_acknowledgement_and_a_restart(room):
    dealer = room.open_table("a")
    dealer.tap("call-floor")
    dealer.table.submit(Reported(kind="misplaced-button", text="It is at seat 2", source="panel"))
    for still_called in (True, False):
        room.order("acknowledge", alerts=[room.alerts[-1]["id"]])
        assert room.open_table("a").view["floor_called"] is still_called


def test_a_big_blind_ante_is_among_a_tiles_stakes(room):
    room.open_table("a", stakes={"big_blind": 10, "big_blind_ante": 10})
    assert room.tile("a")["stakes"] == "5/10, BB ante 10"
