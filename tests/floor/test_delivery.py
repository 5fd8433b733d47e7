"""Whatever the link does, the hub ends up with each table's journal, once."""

import json
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from tableside.demo.simulated_dealer import SimulatedDealer, simulated_settings
from tableside.floor.messages import MOST_BYTES
from tableside.live.table import Table
from tests.floor.room import RAZZ, as_journalled, as_stored, fold_around
from tests.support import ROOT


def holds_exactly(room, table):
    return as_stored(room.folder / "hub", table) == as_journalled(room.folder / table)


def hand_numbers(room):
    return [hand["hand"] for hand in room.get("hands")["hands"]]


@pytest.mark.parametrize("seed", [1, 2])
def test_messages_lost_and_repeated_and_a_hub_restarted(room, seed):
    chance, settings = random.Random(seed), simulated_settings(seed)
    table = Table(settings, room.journal("a"))
    dealer = SimulatedDealer(table, settings, seed)
    room.join("a", table)
    room.carries = lambda: chance.choice([0, 0, 1, 1, 2])
    for _ in range(160):
        dealer.move()
        room.outboxes["a"].report()
        if chance.random() < 0.3:
            room.wait(1)
        if chance.random() < 0.03:
            room.start_hub()
    room.carries = lambda: 1
    room.wait()
    assert len(as_journalled(room.folder / "a")["hands"]) >= 2
    assert holds_exactly(room, "a")


def test_a_new_hub_catches_up_in_batches_and_keeps_acknowledgements(room):
    dealer = room.open_table("a")
    dealer.tap("call-floor")
    room.order("acknowledge", alerts=[room.alerts[0]["id"]])
    fold_around(dealer, 40)
    room.store.close()
    shutil.rmtree(room.folder / "hub")
    room.start_hub()
    room.wait()
    assert holds_exactly(room, "a")
    assert (hand_numbers(room), room.alerts) == (list(range(40, 0, -1)), [])


def test_a_table_restarted_in_mid_hand_doubles_nothing(room):
    dealer = room.open_table("a")
    fold_around(dealer)
    dealer.key("f")
    room.settle()
    dealer.tap("call-floor")  # never sent before the restart
    dealer = room.open_table("a")
    dealer.key("f")
    dealer.tap("next-hand")
    assert (hand_numbers(room), room.alert_kinds) == ([2, 1], [("a", "floor-call")])
    assert holds_exactly(room, "a")


def test_a_table_put_back_from_a_backup_loses_no_hand_at_the_hub(room):
    dealer = room.open_table("a")
    fold_around(dealer)
    room.journals["a"].close()
    shutil.copytree(room.folder / "a", room.folder / "backup")
    fold_around(room.open_table("a"), 2)
    room.settle()
    room.journals["a"].close()
    shutil.rmtree(room.folder / "a")
    (room.folder / "backup").rename(room.folder / "a")
    fold_around(room.open_table("a"), 4)
    room.wait()
    assert hand_numbers(room) == [5, 4, 3, 2, 3, 2, 1]


def test_a_renamed_table_doubles_no_hand_and_still_hears_the_floor(room):
    dealer = room.open_table("a")
    dealer.tap("call-floor")
    fold_around(dealer, 2)
    room.settle()
    del room.outboxes["a"]
    fold_around(dealer)
    room.join("b", dealer.table, folder="a")
    room.wait()
    played_at = [(hand["table"], hand["hand"]) for hand in room.get("hands")["hands"]]
    assert (played_at, len(room.alerts)) == ([("b", 3), ("a", 2), ("a", 1)], 1)
    room.order("acknowledge", alerts=[room.alerts[0]["id"]])
    assert dealer.view["floor_called"] is False


def test_tables_copied_from_one_disk_are_kept_apart(room):
    room.open_table("a")
    room.journals["a"].close()
    shutil.copytree(room.folder / "a", room.folder / "b")
    fold_around(room.open_table("a"))
    room.settle()
    fold_around(room.open_table("b"), 2)
    room.wait()
    assert [holds_exactly(room, table) for table in "ab"] == [True, True]


def test_a_table_that_is_catching_up_waits_for_the_hub(room):
    dealer = room.open_table("a")
    room.settle()
    for _ in range(110):
        dealer.tap("pause")
        dealer.tap("pause", on=False)
    for _ in range(3):
        room.now += 5
        room.outboxes["a"].report()
    assert [len(json.loads(m[2])["records"]) for m in room.hub.inbox.waiting] == [100, 0, 0]
    room.carries = lambda: 0
    assert room.tile("a")["behind"]
    room.carries = lambda: 1
    room.wait()
    assert (room.tile("a")["behind"], holds_exactly(room, "a")) == (False, True)


def test_a_journal_that_cannot_be_read_is_an_alert(room):
    room.open_table("a")
    room.settle()
    (room.folder / "a" / "journal.sqlite").rename(room.folder / "moved")
    assert room.alert_kinds == [("a", "not-recording")]


def test_an_old_damaged_record_holds_back_no_later_hand(room):
    dealer = room.open_table("a")
    fold_around(dealer, 2)
    with closing(sqlite3.connect(room.folder / "a" / "journal.sqlite")) as database, database:
        database.execute("DROP TRIGGER no_update_of_events")
        database.execute("UPDATE events SET body = '{' WHERE sequence = 2")
    room.wait()
    fold_around(dealer)
    assert hand_numbers(room) == [3]
    assert ("a", "journal-damaged") in room.alert_kinds


def test_a_journal_of_format_1_opens_on_the_floor(room):
    (room.folder / "a").mkdir()
    with closing(sqlite3.connect(room.folder / "a" / "journal.sqlite")) as database:
        database.executescript((ROOT / "tests/journal/journal-format-1.sql").read_text())
    room.open_table("a", RAZZ)
    room.wait()
    steps = room.get("hands/1/1")["steps"]
    stored, journalled = as_stored(room.folder / "hub", "a"), as_journalled(room.folder / "a")
    assert stored["records"] == journalled["records"]
    assert "ruled" in {step["kind"] for step in steps}
    assert not [step for step in steps if "cannot show" in step["text"]]


@pytest.mark.parametrize(
    "payload",
    [b"", b"\xff\xfe", b"[]", b'{"format": 2}', b"[" * 100_000, b" " * (MOST_BYTES + 1)],
    ids=["empty", "not text", "a list", "a newer format", "nested", "too large"],
)
def test_a_bad_message_is_logged_and_holds_back_no_other(room, payload, caplog):
    room.hub.inbox.put("b", "report", payload)
    fold_around(room.open_table("a"))
    assert (hand_numbers(room), list(room.get("state")["tables"])) == ([1], ["a"])
    assert "A message from table 'b' was dropped" in caplog.text


def test_records_of_a_newer_table_are_kept_and_passed_over(room):
    dealer = room.open_table("a")
    room.settle()
    fold_around(dealer)
    room.outboxes["a"].report()
    report = json.loads(room.hub.inbox.waiting.pop()[2]) | {"unheard-of": 1}
    report["records"][0]["event"] = {"type": "act"}
    report["records"][0]["outputs"] += [{"kind": k, "body": {}} for k in ("new", "alert")]
    room.hub.inbox.put("a", "report", json.dumps(report).encode())
    texts = [step["text"] for step in room.get("hands/1/1")["steps"]]
    assert "A record here is in a form that this hub cannot show" in texts
    assert texts[-1] == "Next hand"


def test_a_hub_that_cannot_write_says_so_and_catches_up(room):
    dealer = room.open_table("a")
    room.settle()
    room.store.database.execute("PRAGMA query_only = true")
    fold_around(dealer, 2)
    assert room.get("state")["hub"]["health"]["recording"] is False
    assert room.order("stakes", tables=["a"], level="Level 2").status_code == 503
    room.store.database.execute("PRAGMA query_only = false")
    room.wait()
    assert room.client.get("/healthz").json == {"ok": True, "broker": True, "recording": True}
    assert holds_exactly(room, "a")
