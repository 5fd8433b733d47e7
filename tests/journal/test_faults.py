"""Power cuts, failing disks, damage and a jumping clock."""

import os
import resource
import sqlite3
import tempfile
import time
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from benchmarks import kills
from tableside.journal import writer
from tableside.journal.verify import verify_journal
from tableside.journal.writer import Journal, JournalReader
from tableside.live import recorder
from tests.support import Dealer, run

NOBODY = 65534


def test_a_killed_table_comes_back_into_the_same_hand(tmp_path):
    trial = kills.Trial(tmp_path, seed=1).run(kills=2)
    assert trial.faults == []
    assert len(trial.restart_seconds) == 3


def test_a_real_table_with_a_second_copy_a_full_disk_and_then_a_power_cut(tmp_path):
    (config := tmp_path / "table.toml").write_text('game = "razz"')

    def tap(number, **fields):
        return kills.call(address, {"id": str(number), "turn": "1.0"} | fields)

    def fill_the_disk(process=0):
        resource.prlimit(process, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))

    def free_it_and_wait():
        resource.prlimit(table.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        deadline = time.monotonic() + 60
        while not kills.call(address)["recording"]:  # with no further tap
            assert time.monotonic() < deadline
            time.sleep(0.2)

    with kills.start_table(config) as table:
        try:
            address = kills.address_of(table)
            second = run("run", "--config", config, "--port", 0, "--no-browser")
            assert (second.returncode, "Another table" in second.stderr) == (2, True)
            tap(1, type="set-card", seat=1, place=0, card="Kd")
            fill_the_disk(table.pid)
            view = tap(2, type="set-card", seat=2, place=0, card="Ks")
            assert (view["recording"], "space" in view["recording_fault"]) == (False, True)
            free_it_and_wait()
        finally:
            table.kill()
    with kills.start_table(config, preexec_fn=fill_the_disk) as table:
        try:
            address = kills.address_of(table)
            view = tap(3, type="all-dealt")
            assert (view["prompt"]["seat"], view["recording"]) == (2, False)
            free_it_and_wait()
        finally:
            table.kill()
    journal = JournalReader(tmp_path / "table-data")
    assert [record["event"].get("id") for record in journal.hand(1)] == [None, "1", "2", None, "3"]
    assert verify_journal(journal.path).problems == []


@pytest.fixture
def public_folder():
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o755)
        yield Path(scratch)


@contextmanager
def read_only(folder):
    user, files = os.geteuid(), list(folder.iterdir())
    for path in (*files, folder):
        path.chmod(0o555)
    os.seteuid(user or NOBODY)  # no permission stops root
    try:
        yield
    finally:
        os.seteuid(user)
        for path in (folder, *files):
            path.chmod(0o755)


def first_card(folder):
    with closing(Journal(folder)) as journal:
        dealer = Dealer(journal, camera=False)
        dealer.tap_in("1:9d, 3:4c")
        dealer.tap("all-dealt")
        dealer.tap("next-hand")
        dealer.tap_in("1:Kd")
    return journal.path


def test_a_table_that_starts_on_a_read_only_disk_resumes_prompts_and_catches_up(public_folder):
    first_card(public_folder)
    with read_only(public_folder):
        dealer = Dealer(journal := Journal(public_folder), camera=False)
        dealer.tap_in("3:5c")
        view = dealer.view
        assert (view["hand"], view["prompt"]["seat"], view["recording"]) == (2, 3, False)
    dealer.wait(3)
    assert dealer.view["recording"]
    journal.close()
    with closing(Journal(public_folder)) as journal:
        assert Dealer(journal, camera=False).cards(3) == ["5c"]


def test_a_long_fault_drops_the_oldest_events_and_leaves_a_gap_that_is_found(
    public_folder, monkeypatch
):
    monkeypatch.setattr(recorder, "MOST_WAITING", 2)
    path = first_card(public_folder)
    with read_only(public_folder):
        dealer = Dealer(journal := Journal(public_folder), camera=False)
        dealer.tap_in("3:5c, 1:2d, 3:7h")
    dealer.wait(3)
    journal.close()
    (problem,) = verify_journal(path).problems
    assert (problem.kind, problem.message.split()[0]) == ("unrecorded", "2")
    with closing(Journal(public_folder)) as journal:
        assert Dealer(journal, camera=False).cards(3) == ["5c", "7h"]


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda raw: b"not a database" * 100, id="overwritten"),
        pytest.param(lambda raw: raw[: len(raw) // 2], id="cut short"),
        pytest.param(lambda raw: raw[:4096] + bytes(len(raw) - 4096), id="zeroed"),
        pytest.param(lambda raw: raw.replace(b'"card":"Kd"', b'"card":"Qd"'), id="one letter"),
    ],
)
def test_a_damaged_journal_is_set_aside_whole(tmp_path, spoil):
    for number in (1, 2):
        path = first_card(tmp_path)
        path.write_bytes(damaged := spoil(path.read_bytes()))
        assert verify_journal(path).problems
        with closing(Journal(tmp_path)) as journal:
            view = Dealer(journal, camera=False).view
            aside = f"journal-damaged-{number}.sqlite"
            assert (view["recording"], view["journal_set_aside"], view["hand"]) == (True, aside, 1)
            assert journal.records_after(1)[0]["outputs"][0]["body"]["kind"] == "journal-damaged"
        assert (tmp_path / aside).read_bytes() == damaged


def test_damage_that_only_a_reader_meets_begins_a_new_journal_with_the_hand(tmp_path):
    path = first_card(tmp_path)
    path.write_bytes(path.read_bytes().replace(b'"card":"9d"', b'"card"!"9d"'))
    with closing(Journal(tmp_path)) as journal:
        dealer = Dealer(journal, camera=False)
        dealer.table.check_records(after=2, most=100)
        assert dealer.view["journal_set_aside"] is None
        dealer.table.check_records(after=0, most=100)
        assert dealer.view["journal_set_aside"] == "journal-damaged-1.sqlite"
    with closing(Journal(tmp_path)) as journal:
        assert Dealer(journal, camera=False).cards(1) == ["Kd"]


def test_a_journal_that_is_deleted_in_play_is_begun_again_with_the_hand(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        dealer = Dealer(journal, camera=False)
        dealer.tap_in("1:Kd")
        for file in list(tmp_path.iterdir()):
            file.unlink()
        dealer.tap_in("3:5c")
        assert not dealer.view["recording"]
        dealer.wait(3)
    with closing(Journal(tmp_path)) as journal:
        dealer = Dealer(journal, camera=False)
        assert (dealer.cards(1), dealer.cards(3)) == (["Kd"], ["5c"])


@pytest.fixture
def clock(monkeypatch):
    """The computer's date, which a test moves by setting `days`."""
    real_time = time.time

    class Clock(datetime):
        days = 0

        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + timedelta(cls.days)

    monkeypatch.setattr(time, "time", lambda: real_time() + Clock.days * 86400)
    for module in (writer, recorder):
        monkeypatch.setattr(module, "datetime", Clock)
    return Clock


@pytest.mark.parametrize("days", [-4000, 4000])
def test_a_jump_of_the_clock_changes_no_ruling_and_drops_no_hand(tmp_path, clock, days):
    players = {1: 900, 2: 900, 3: 900}
    values = {"game": "holdem", "betting": "no-limit", "stakes": {"big_blind": 10}}
    with closing(Journal(tmp_path)) as journal:
        dealer = Dealer(journal, camera=False, players=players, retention_days=1, **values)
        dealer.tap("seat", seat=3, do="leave")
        dealer.tap("clock")
        clock.days = days
        dealer.table.advance(10)
        assert (dealer.view["clock"]["seconds"], dealer.view["leavers"]) == (50, {"3": "900"})
        dealer.tap("next-hand")
        dealer.table.advance(1000)
        assert journal.records_after(0)[0]["sequence"] == 1
    assert verify_journal(journal.path).problems == []


def deal_a_hand(dealer):
    dealer.tap_in("1:Kd, 3:5c")
    if dealer.view["dealt_key"]:
        dealer.tap("all-dealt")
    dealer.tap("next-hand")


def hands_kept(journal):
    with closing(sqlite3.connect(journal.path)) as database:
        return [n for (n,) in database.execute("SELECT DISTINCT hand FROM events ORDER BY 1")]


@pytest.mark.parametrize("hub", [None, {"host": "hub"}])
def test_retention_drops_old_hands_but_none_that_the_hub_lacks(tmp_path, clock, hub):
    values = {"camera": False, "retention_days": 30, "hub": hub}
    with closing(Journal(tmp_path)) as journal:
        clock.days = -50
        dealer = Dealer(journal, **values)
        for clock.days in (-50, 4000, -35, -28, -21, -14, -7, 0):
            deal_a_hand(dealer)
        dealer.tap_in("1:2d")
    with closing(Journal(tmp_path)) as journal:
        dealer = Dealer(journal, **values)
        dealer.table.advance(1)
        if hub:
            assert hands_kept(journal) == list(range(1, 10))
            dealer.table.delivered(journal.last_sequence())
            dealer.table.advance(1000)
        # Hand 3's last record stays, as it holds the checkpoint of hand 4.
        assert (hands_kept(journal), len(journal.hand(3))) == (list(range(3, 10)), 1)
    report = verify_journal(journal.path)
    assert (report.problems, report.pruned > 0) == ([], True)
    with closing(Journal(tmp_path)) as journal:
        assert Dealer(journal, **values).cards(1) == ["2d"]


@pytest.mark.parametrize("ahead", [20, 4000])
def test_a_clock_that_is_ahead_at_each_start_drops_no_hand_early(tmp_path, clock, ahead):
    def start_and_play():
        with closing(Journal(tmp_path)) as journal:
            dealer = Dealer(journal, camera=False, retention_days=30)
            deal_a_hand(dealer)
            dealer.table.advance(1000)
        return hands_kept(journal)[0]

    assert [start_and_play() for clock.days in (-22, -15, -8, -1)] == [1] * 4
    assert [start_and_play() for clock.days in (ahead, ahead + 1, ahead + 2)] == [1] * 3
    # If the date was right after all, the hands go in their turn as play goes on.
    assert [start_and_play() for clock.days in (ahead + 9, ahead + 16, ahead + 23)] == [1, 2, 3]
