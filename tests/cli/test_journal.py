"""`tableside verify` and `tableside backup`."""

import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from tableside.cli.main import main
from tableside.floor.store import Store
from tableside.journal.writer import Journal, JournalReader
from tests.support import Dealer, json_lines


def tableside(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    return result.exit_code, result.output


@pytest.fixture
def data(tmp_path):
    """The folder of a table that is still running."""
    with closing(Journal(tmp_path / "razz data")) as journal:
        dealer = Dealer(journal, game="razz")
        dealer.deal("1:Kd, 3:5c")
        dealer.muck(1, 3)
        dealer.deal("1:2d, 3:7c")
        yield journal.path.parent


def tamper(data, statement):
    with closing(sqlite3.connect(data / "journal.sqlite")) as database:
        triggers = "SELECT name FROM sqlite_schema WHERE type = 'trigger'"
        for (name,) in database.execute(triggers).fetchall():
            database.execute(f"DROP TRIGGER {name}")
        database.executescript(statement)


def test_a_running_tables_journal_is_whole(data):
    assert tableside("verify", data) == (
        0,
        f"{data / 'journal.sqlite'} is whole: 19 events in 2 hands; format 5.\n",
    )


@pytest.mark.parametrize(
    ("statement", "kind", "sequence"),
    [
        ("DELETE FROM events WHERE sequence IN (5, 6)", "missing", 5),
        ("DELETE FROM events WHERE sequence = 1", "missing", 1),
        ("DELETE FROM events WHERE sequence > 17", "missing", 18),
        ("DELETE FROM outputs WHERE sequence = 13", "altered", 13),
        ("UPDATE outputs SET body = replace(body, 'Kd', 'Qd')", "altered", 13),
        ("UPDATE events SET t = 'x' WHERE sequence = 9", "altered", 9),
        ("UPDATE events SET body = CAST(x'fffe' AS TEXT) WHERE sequence = 9", "altered", 9),
        ("DROP TABLE outputs", "damaged", None),
    ],
)
def test_what_is_missing_or_altered_is_found(data, statement, kind, sequence):
    tamper(data, statement)
    status, output = tableside("verify", data, "--json")
    (report,) = json_lines(output)
    assert (status, report["ok"]) == (1, False)
    assert [(p["kind"], p["sequence"]) for p in report["problems"]] == [(kind, sequence)]


def test_what_cannot_be_verified_is_bad_input(data, tmp_path):
    assert tableside("verify", tmp_path / "nothing")[0] == 2
    assert not (tmp_path / "nothing").exists()
    tamper(data, "PRAGMA user_version = 99")
    status, output = tableside("verify", data)
    assert (status, "newer format (99" in output) == (2, True)


def test_a_backup_of_a_running_table_resumes_its_hand(data, tmp_path):
    (data / "pins.json").write_text("{}")
    (data / "floor.sqlite").write_text("rebuilt from the journal")
    (config := tmp_path / "razz.toml").write_text('game = "razz"')
    copy, beside = tmp_path / "copy", {"razz.deck.npz", "chips.csv"}
    for name in beside:
        (tmp_path / name).write_text("kept")
    assert tableside("backup", data, copy, "--config", config)[0] == 0
    names = {file.name for file in copy.iterdir()}
    assert names == {"journal.sqlite", "pins.json", "razz.toml", *beside}
    assert copy.stat().st_mode & 0o77 == 0
    assert JournalReader(copy).records_after(0) == JournalReader(data).records_after(0)
    with closing(Journal(copy)) as journal:
        assert Dealer(journal, game="razz").view["prompt"]["seat"] == 3


def test_old_backups_go_only_once_a_whole_one_is_made(data, tmp_path):
    (other := tmp_path / "backups" / "razz data-by hand").mkdir(parents=True)
    for _ in range(3):
        status, output = tableside("backup", data, other.parent, "--keep", 2)
    *dated, last = sorted(other.parent.iterdir())
    assert (status, len(dated), last, str(dated[-1]) in output) == (0, 2, other, True)
    tamper(data, "DELETE FROM events WHERE sequence = 5")
    assert tableside("backup", data, other.parent, "--keep", 1)[0] == 1
    assert all(folder.exists() for folder in dated)


def test_a_backup_overwrites_nothing_and_leaves_nothing_if_it_fails(data, tmp_path):
    (file := tmp_path / "notes.txt").write_text("mine")
    for target in (file, data / "copy", tmp_path / "no" / "such"):
        assert tableside("backup", data, target)[0] == 2
    (broken := tmp_path / "broken").mkdir()
    (broken / "journal.sqlite").write_text("not a database" * 100)
    assert tableside("backup", broken, tmp_path / "copy")[0] == 2
    assert (file.read_text(), {*tmp_path.iterdir()}) == ("mine", {file, data, broken})


def test_a_backup_is_not_hidden_inside_an_older_one(data, tmp_path):
    assert [tableside("backup", data, tmp_path / "copy")[0] for _ in range(2)] == [0, 2]
    assert [file.name for file in (tmp_path / "copy").iterdir()] == ["journal.sqlite"]


def test_a_running_hub_is_backed_up(tmp_path):
    with closing(Store(tmp_path / "hub")) as store:
        with store.database:
            store.database.execute("INSERT INTO commands (id, table_id, body) VALUES (1, 2, 3)")
        assert tableside("backup", tmp_path / "hub", tmp_path / "copy")[0] == 0
    with closing(Store(tmp_path / "copy")) as store:
        assert store.database.execute("SELECT count(*) FROM commands").fetchone()[0] == 1
