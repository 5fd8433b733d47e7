import json
import os
import sqlite3
from contextlib import closing

import pytest

from tableside.journal.verify import verify_journal
from tableside.journal.writer import FORMAT, Journal, JournalError, JournalReader
from tableside.live.table import Table
from tableside.play.taps import RepeatedError
from tableside.settings.values import Camera, Settings
from tests.support import ROOT, Dealer


@pytest.fixture
def journal(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        yield journal


def query(journal, sql):
    with closing(sqlite3.connect(journal.path)) as database:
        return database.execute(sql).fetchall()


def restart(journal, **settings):
    journal.close()
    return Dealer(Journal(journal.path.parent), **settings)


def test_every_event_is_recorded_with_what_it_announced(journal):
    dealer = Dealer(journal)
    dealer.deal("1:Kd, 3:5c|5s")
    dealer.tap("set-card", seat=1, place=0, card="2d")
    events = query(journal, "SELECT sequence, hand, source, t, body FROM events")
    assert [row[0] for row in events] == list(range(1, 15))
    assert [row[2] for row in events] == ["table", *["camera"] * 12, "screen"]
    assert json.loads(events[-2][4])["reads"] == ["5c 5s"]
    prompts = query(journal, "SELECT sequence, body FROM outputs WHERE kind = 'prompt'")
    assert [(number, json.loads(body)["seat"]) for number, body in prompts] == [(13, 3), (14, 1)]
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        query(journal, "DELETE FROM events")


def test_a_restart_resumes_the_hand_with_its_corrections(journal):
    dealer = Dealer(journal)
    dealer.deal("1:Ad, 3:6c")
    dealer.muck(1, 3)
    dealer.deal("1:Kd, 3:5c")
    dealer.tap("set-card", seat=1, place=0, card="2d")
    dealer = restart(journal)
    assert (dealer.view["hand"], dealer.cards(1), dealer.view["prompt"]["seat"]) == (2, ["2d"], 1)
    dealer.show("1:Kd 2s, 3:5c As")
    assert dealer.prompts == [(4, "first-to-act", 1)]
    times = [t for (t,) in query(journal, "SELECT t FROM events")]
    assert times == sorted(times)


def test_a_restart_after_undoing_next_hand(journal):
    dealer = Dealer(journal, camera=False)
    dealer.tap_in("1:Kd, 3:5c")
    dealer.tap("next-hand")
    dealer.tap("undo")
    dealer = restart(journal, camera=False)
    assert (dealer.view["hand"], dealer.cards(3)) == (1, ["5c"])


def test_play_goes_on_unrecorded_and_the_record_catches_up(journal):
    dealer = Dealer(journal, camera=False)
    with closing(sqlite3.connect(journal.path)) as intruder:
        intruder.execute("BEGIN EXCLUSIVE")
        dealer.tap_in("1:Kd")
        assert (dealer.view["recording"], dealer.cards(1)) == (False, ["Kd"])
    dealer.tap_in("3:5c")
    assert dealer.view["recording"]
    dealer = restart(journal, camera=False)
    assert (dealer.cards(1), dealer.cards(3)) == (["Kd"], ["5c"])


def test_a_streams_password_is_not_recorded(journal):
    Table(Settings(camera=Camera(source="rtsp://admin:hunter2@localhost/1")), journal)
    recorded = query(journal, "SELECT body FROM events UNION SELECT body FROM outputs")
    assert len(recorded) == 2
    assert "hunter2" not in str(recorded)


def fixture(folder, number):
    script = (ROOT / "tests" / "journal" / f"journal-format-{number}.sql").read_text("utf-8")
    with closing(sqlite3.connect(folder / "journal.sqlite")) as database:
        database.executescript(script)
    return JournalReader(folder)


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_every_format_is_read_as_it_is_and_upgraded_with_every_record(tmp_path, number):
    reader = fixture(tmp_path, number)
    name, records = reader.id, reader.records_after(0)
    report = verify_journal(reader.path)
    assert (report.format, report.events, report.problems) == (number, len(records), [])
    with closing(Journal(tmp_path)) as journal:
        Table(Settings(), journal)
    assert (reader.id, reader.records_after(0)[:-1]) == (name, records)
    report = verify_journal(reader.path)
    assert (report.format, report.events, report.problems) == (FORMAT, len(records) + 1, [])


def test_a_journal_in_format_2_opens(tmp_path):
    (history,) = fixture(tmp_path, 2).histories()
    assert history["finishing_stacks"] == ["97", "104", "99"]
    with closing(Journal(tmp_path)) as journal:
        settings = Settings(**journal.records_after(0, 1)[0]["event"]["settings"])
        table = Table(settings, journal)
        view = table.view()
        assert (view["hand"], view["game"], view["level"]) == (2, "holdem", "Level 2")
        assert view["betting"]["bets"] == {"1": "5", "2": "10", "3": "30"}
        assert table.hand.record.early.keys() == {2}
        assert journal.has_floor_command("level-2")
        assert journal.hand(1)[-1]["outputs"][0]["body"]["reason"] == "The fold stands"


@pytest.mark.parametrize("name", ["2-in-mid-hand", "3", "4"])
def test_a_hand_that_the_camera_was_following_keeps_its_cards_bets_and_stacks(tmp_path, name):
    fixture(tmp_path, name)
    for _ in range(2):  # as it is upgraded, and at the next start
        with closing(Journal(tmp_path)) as journal:
            settings = Settings(**journal.records_after(0, 1)[0]["event"]["settings"])
            view = Table(settings, journal).view()
        live = [seat for seat in view["seats"] if seat["status"] == "live"]
        cards = {seat["seat"]: [card["card"] for card in seat["cards"]] for seat in live}
        assert cards == {1: ["Kd", "4s"], 6: ["9h", "9c"]}
        assert [seat["stack"] for seat in view["seats"] if seat["seated"]] == ["94", "97", "89"]
        assert (view["hand"], view["betting"]["bets"]) == (1, {"6": "5"})


def test_a_hand_left_in_format_3_keeps_what_its_events_meant_then(tmp_path):
    """A player sitting out of a tournament, a waiting level, a mark, a rebuy and a bare amount."""
    fixture(tmp_path, "3-keyed")
    for _ in range(2):
        with closing(Journal(tmp_path)) as journal:
            settings = Settings(**journal.records_after(0, 1)[0]["event"]["settings"])
            view = Table(settings, journal).view()
        stacks = [seat["stack"] for seat in view["seats"] if seat["seated"]]
        assert stacks == ["495", "490", "500", "680", "0", "500"]
        assert view["betting"]["bets"] == {"1": "5", "2": "10", "4": "20", "5": "90"}
        assert (view["stakes"]["big_blind"], view["to_act"]) == ("10", 6)


def test_a_call_from_before_the_upgrade_counts_once(tmp_path):
    fixture(tmp_path, "3-keyed")
    with closing(Journal(tmp_path)) as journal:
        assert journal.has_floor_command("call")


@pytest.mark.parametrize("command", [{"type": "pause"}, {"type": "call-floor"}, {"type": "clock"}])
def test_a_command_counts_once_across_restarts(journal, command):
    dealer = Dealer(journal)
    dealer.tap(**command, id="once")
    dealer = restart(restart(journal).table._recorder.journal)
    with pytest.raises(RepeatedError):
        dealer.tap(**command, id="once")


@pytest.mark.parametrize("size", [0, 1, 50, None])
def test_a_journal_cut_to_nothing_or_removed_is_not_replaced_in_silence(journal, size):
    Dealer(journal).tap("call-floor")
    journal.close()
    journal.path.unlink() if size is None else os.truncate(journal.path, size)
    with closing(Journal(journal.path.parent)) as fresh:
        view = Dealer(fresh).view
        outputs = [output for record in fresh.records_after(0) for output in record["outputs"]]
    assert [each["body"]["kind"] for each in outputs if each["kind"] == "alert"] == [
        "journal-damaged"
    ]
    told = (True, None) if size is None else (False, "journal-damaged-1.sqlite")
    assert (view["journal_missing"], view["journal_set_aside"]) == told


def test_a_journal_cut_to_nothing_in_play_is_begun_again_with_the_hand(journal):
    dealer = Dealer(journal, camera=False)
    os.truncate(journal.path, 0)
    dealer.tap_in("1:Kd")
    assert dealer.view["journal_set_aside"] == "journal-damaged-1.sqlite"
    assert restart(journal, camera=False).cards(1) == ["Kd"]


def test_a_past_hand_keeps_its_ruling_under_new_house_rules(journal):
    dealer = Dealer(journal, camera=False, players={1: "?", 2: "?"})
    dealer.tap_in("1:Kc, 2:Ks, 1:9d, 2:9h")
    dealer.tap("next-hand")
    dealer = restart(journal, camera=False, players={1: "?", 2: "?"}, house="tda")
    dealer.tap_in("1:Kc, 2:Ks, 1:9d, 2:9h")
    dealer.tap("next-hand")
    ties = [(r["hand"], r["seat"]) for r in dealer.table.past_rulings() if r["rule"] == "S8"]
    assert ties == [(2, 2), (1, 1)]


def test_a_journal_in_format_1_opens(tmp_path):
    fixture(tmp_path, 1)
    with closing(Journal(tmp_path)) as journal:
        dealer = Dealer(journal)
        assert (dealer.view["hand"], dealer.cards(1), dealer.cards(3)) == (2, ["2d"], ["??"])
        assert dealer.table.past_rulings()[-1]["reason"].startswith("Seat 3 brings in")


def test_two_tables_cannot_share_a_journal(journal):
    with pytest.raises(JournalError, match="Another table"):
        Journal(journal.path.parent)


def test_a_hand_with_only_its_bets_keyed_resumes_with_its_corrections(tmp_path):
    fixture(tmp_path, 5)
    with closing(Journal(tmp_path)) as journal:
        settings = Settings(**journal.records_after(0, 1)[0]["event"]["settings"])
        view = Table(settings, journal).view()
    assert (view["street"], view["pots"]) == (2, [{"amount": "85", "seats": [2, 3]}])


def test_a_newer_format_is_refused(journal):
    query(journal, f"PRAGMA user_version = {FORMAT + 1}")
    journal.close()
    stored = journal.path.read_bytes()
    with pytest.raises(JournalError, match="Upgrade"):
        Journal(journal.path.parent)
    assert journal.path.read_bytes() == stored
