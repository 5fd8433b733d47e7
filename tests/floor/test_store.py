"""The hub's file: retention, backups, damage and other formats."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from tableside.floor.store import Store, StoreError
from tests.floor.room import as_journalled, as_stored, fold_around
from tests.support import run

DAY = 24 * 3600


def test_retention_drops_old_hands_for_good_and_keeps_an_open_alert(room, monkeypatch):
    dealer = room.open_table("a")
    dealer.tap("call-floor")
    fold_around(dealer, 2)
    room.start_hub(retention_days=30)
    now = time.time()
    for days_ago in (32, 25, 18, 11, 4):
        with monkeypatch.context() as earlier:
            earlier.setattr(time, "time", lambda then=now - days_ago * DAY: then)
            room.settle()
        fold_around(dealer)
    room.wait(10)
    assert [hand["hand"] for hand in room.get("hands")["hands"]] == [7, 6, 5, 4, 3]
    assert as_stored(room.folder / "hub", "a")["records"][0][0] == 9
    assert room.alert_kinds == [("a", "floor-call")]


@pytest.mark.parametrize("restarts", [0, 2])
def test_a_clock_that_is_ahead_drops_nothing(room, monkeypatch, restarts):
    fold_around(room.open_table("a"))
    room.start_hub(retention_days=30)
    room.settle()
    later = time.time() + 400 * DAY
    monkeypatch.setattr(time, "time", lambda: later)
    room.wait()
    for _ in range(restarts):
        room.start_hub(retention_days=30)
        room.wait()
    assert len(room.get("hands")["hands"]) == 1


def test_a_hub_put_back_from_its_backup_catches_up(room):
    dealer = room.open_table("a")
    fold_around(dealer, 2)
    room.settle()
    assert run("backup", room.folder / "hub", room.folder / "copy").returncode == 0
    fold_around(dealer, 2)
    room.order("ruling", journal=1, hand=1, reason="It stands.")
    room.store.close()
    shutil.rmtree(room.folder / "hub")
    (room.folder / "copy").rename(room.folder / "hub")
    room.start_hub()
    assert len(as_stored(room.folder / "hub", "a")["hands"]) == 2
    room.wait()
    assert as_stored(room.folder / "hub", "a") == as_journalled(room.folder / "a")
    assert len(room.get("hands/1/1")["floor_rulings"]) == 1


@pytest.mark.parametrize("kept", [0, 4096], ids=["its header", "its pages"])
def test_a_damaged_store_is_set_aside_and_made_again(room, kept):
    fold_around(room.open_table("a"), 2)
    room.settle()
    room.store.close()
    damaged = room.store.path.read_bytes()[:kept].ljust(room.store.path.stat().st_size, b"x")
    room.store.path.write_bytes(damaged)
    room.start_hub()
    room.wait()
    assert (room.folder / "hub" / "floor-damaged-1.sqlite").read_bytes() == damaged
    assert (len(room.get("hands")["hands"]), room.alert_kinds) == (2, [("", "damaged-store")])


@pytest.mark.parametrize(
    ("change", "cause"),
    [("user_version = 99", "newer format"), ("application_id = 1", "another program's")],
)
def test_a_file_that_is_not_for_this_release_is_refused_untouched(room, change, cause):
    room.store.close()
    with closing(sqlite3.connect(room.store.path)) as database:
        database.execute(f"PRAGMA {change}")
    before = room.store.path.read_bytes()
    with pytest.raises(StoreError, match=cause):
        Store(room.folder / "hub")
    assert room.store.path.read_bytes() == before


def test_a_store_in_the_first_format_opens_whole_and_takes_a_tournament(room):
    room.store.close()
    room.store.path.unlink()
    with closing(sqlite3.connect(room.store.path)) as database:
        database.executescript(Path(__file__).with_name("store-format-1.sql").read_text())
        before = [line for line in database.iterdump() if line.startswith("INSERT")]
    room.start_hub()
    with_no_drop = [f"{row[:-2]},0,0,0);" if 'INTO "hands"' in row else row for row in before]
    with closing(sqlite3.connect(room.store.path)) as database:
        assert [line for line in database.iterdump() if line.startswith("INSERT")] == with_no_drop
    assert room.alert_kinds == [("a", "floor-call")]
    hand = room.get("hands/1/1")
    assert (hand["result"], hand["floor_rulings"][0]["reason"]) == ("Seat 2 wins", "It stands.")
    order = {"id": "t", "structure": "100/200", "tables": ["a"]}
    assert room.client.post("/api/floor/tournament", json=order).json["ok"]
    room.start_hub()
    assert room.get("state")["tournaments"]["t"]["level"] == "Level 1"


def test_a_second_hub_on_the_same_folder_is_refused(room):
    with pytest.raises(StoreError, match="Another hub is using"):
        Store(room.folder / "hub")
