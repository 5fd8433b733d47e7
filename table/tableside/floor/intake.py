"""Storing a table's records once each, and noting the hands, alerts and rulings in them."""

import json
import logging
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BeforeValidator, Field, ValidationError

from tableside.common.types import Json
from tableside.floor.commands import withdraw_command
from tableside.floor.messages import Label, Message, Number, Record, Report
from tableside.floor.wording import game_title, stakes_text
from tableside.rules.money import parse_money

LONGEST_HAND_SECONDS = 15 * 60  # more than this is a break, and would spoil hands an hour
_STEP_BACK = 500

_log = logging.getLogger(__name__)


_Money = Annotated[int, BeforeValidator(parse_money)]  # it comes as text, and is kept as hundredths


class _Lineup(Message):
    variant: Label


class _Checkpoint(Message):
    hand: Number
    lineup: _Lineup


class _Output(Message):
    """The keys that the hub reads from a table's outputs. Each kind of output has some."""

    hand: Number
    kind: Label = ""
    text: str = ""
    headline: str | None = None
    phh: Json | None = None
    stakes: dict[str, str] = Field(default_factory=dict)
    level: str | None = None
    players: tuple[Number, ...] = ()
    corrections: Number = 0
    rake: _Money = 0
    jackpot: _Money = 0
    tips: _Money = 0


class _FloorEvent(Message):
    type: str
    id: str
    name: str = ""
    reason: str = ""
    hand: Number = 0
    alert: Number = 0


def add_ruling(
    database: sqlite3.Connection, ruling: Mapping[str, object], journal: int, at: float, now: float
) -> bool:
    """Store a ruling, and say if it is new. One made at the hub comes back in a journal too."""
    values = {**ruling, "journal": journal, "at": at, "now": now}
    added = database.execute(
        "INSERT OR IGNORE INTO rulings SELECT :id, table_id, key, :hand, :now, :at, :name, :reason "
        "FROM journals WHERE key = :journal",
        values,
    ).rowcount
    if added:
        database.execute(
            "UPDATE hands SET rulings = rulings + 1 WHERE journal = :journal AND number = :hand",
            values,
        )
    return bool(added)


@dataclass
class Intake:
    """Stores one report from a table, within the caller's transaction."""

    database: sqlite3.Connection
    table: str
    report: Report
    now: float
    journal: int = 0
    have: int = 0
    in_play: int = 0
    alerts_changed: bool = False
    worth_a_reply: bool = False
    sent_again: set[str] = field(default_factory=set)  # commands that now name another hand

    def take(self) -> int | None:
        """Store what is new. Gives the sequence from which the table must go on, if it must."""
        report = self.report
        row = self.database.execute(
            "SELECT key, have, in_play, table_id FROM journals WHERE id = ? "
            "ORDER BY table_id = ? DESC, key DESC LIMIT 1",
            (report.journal, self.table),
        ).fetchone()
        if row is None:
            self._open_journal(have=0)
        elif row["table_id"] == self.table or self._take_over(row):
            self.journal, self.have, self.in_play, _ = row
        elif report.after > row["have"]:
            return int(row["have"])  # the table's stamp at that record will settle it
        else:
            self._open_journal(have=0)
        if report.after > self.have:
            return self.have
        if report.stamp and self._differs(report.after, report.stamp.timestamp()):
            return max(0, report.after - _STEP_BACK)
        for record in report.records:
            if record.sequence <= self.have and self._differs(
                record.sequence, record.wall_time.timestamp()
            ):
                self._branch(record)
            if record.sequence > self.have:
                self._store(record)
        self._save_place()
        if report.records and not report.more and report.records[-1].sequence == self.have:
            self._follow_result(report.records[-1])
        reached = report.records[-1].sequence if report.records else report.after
        return reached if report.more else None

    def _take_over(self, journal: sqlite3.Row) -> bool:
        """Adopt the journal if this table is only its old table renamed, and say whether it is.

        Its finished hands stay under the name that they were played at.
        """
        query = "SELECT stamp FROM records WHERE journal = ? AND sequence = ?"
        last = self.database.execute(query, (journal["key"], journal["have"])).fetchone()
        stamp = self.report.stamp and self.report.stamp.timestamp()
        if not last or (self.report.after, stamp) != (journal["have"], last["stamp"]):
            return False
        for rows in (
            "journals SET table_id = :table WHERE key = :key",
            "commands SET table_id = :table WHERE journal = :key",
            "hands SET table_id = :table WHERE journal = :key AND number = :in_play",
        ):
            self.database.execute(f"UPDATE {rows}", dict(journal) | {"table": self.table})
        return True

    def _open_journal(self, have: int) -> None:
        query = "INSERT INTO journals (table_id, id) VALUES (?, ?)"
        key = self.database.execute(query, (self.table, self.report.journal)).lastrowid
        self.journal, self.have, self.in_play = key or 0, have, 0

    def _save_place(self) -> None:
        query = "UPDATE journals SET have = ?, in_play = ? WHERE key = ?"
        self.database.execute(query, (self.have, self.in_play, self.journal))

    def _differs(self, sequence: int, stamp: float) -> bool:
        row = self.database.execute(
            "SELECT stamp FROM journals CROSS JOIN records ON journal = key "
            "WHERE table_id = ? AND id = ? AND sequence = ? ORDER BY key DESC LIMIT 1",
            (self.table, self.report.journal, sequence),
        ).fetchone()
        return row is not None and row[0] != stamp

    def _branch(self, record: Record) -> None:
        """The table has gone on from a backup. What it has lost stays here, under the old key."""
        _log.warning("Table %s has gone back to record %d.", self.table, record.sequence)
        self._open_journal(have=record.sequence - 1)

    def _store(self, record: Record) -> None:
        stamp, body = record.wall_time.timestamp(), record.model_dump_json()
        self.database.execute(
            "INSERT INTO records VALUES (?, ?, ?, ?, ?)",
            (self.journal, record.sequence, self.now, stamp, body),
        )
        self.have = record.sequence
        try:
            if record.event.get("type") in ("stakes", "acknowledge", "floor-ruling"):
                self._note_command(record, _FloorEvent.model_validate(record.event))
            for output in record.outputs:
                if output.kind == "checkpoint":
                    self._open_hand(record, _Checkpoint.model_validate(output.body))
                elif output.kind in ("prompt", "result", "history", "drop", "hand", "alert"):
                    self._note(record, output.kind, _Output.model_validate(output.body))
        except ValidationError:
            # To refuse the record would hold back all that follow it.
            _log.warning(
                "Record %d of table %s is kept, but not understood.", self.have, self.table
            )

    def _change_hand(self, number: int, change: str, *values: object) -> None:
        query = f"UPDATE hands SET {change} WHERE journal = ? AND number = ?"
        self.database.execute(query, (*values, self.journal, number))

    def _end_hand(self, record: Record) -> None:
        self._change_hand(
            self.in_play,
            "last = ?, received = ?, ended = coalesce(decided, ?), "
            "seconds = max(0, min(? - began_t, ?))",
            *(record.sequence, self.now, record.at, record.t, LONGEST_HAND_SECONDS),
        )

    def _follow_result(self, latest: Record) -> None:
        """A hand is past once it has a result, as a dispute comes while its cards still lie there.

        No record says that a result was taken back, so this goes by the table's status.
        """
        status = self.report.status
        if status.hand != self.in_play:
            return
        if status.decided:
            self._end_hand(latest)
            values = (stakes_text(status.stakes, status.level), status.players, status.corrections)
            self._change_hand(status.hand, "stakes = ?, players = ?, corrections = ?", *values)
        else:
            self.database.execute(
                "UPDATE hands SET last = NULL, decided = NULL, ended = NULL, seconds = NULL "
                "WHERE journal = ? AND number = ? AND coalesce(decided, ended) IS NOT NULL",
                (self.journal, self.in_play),
            )

    def _go_back_to(self, number: int) -> None:
        """Drop the hands that Undo took back, and file their alerts and rulings under this one."""
        place = {"journal": self.journal, "hand": number}
        self.database.execute(
            "DELETE FROM hands WHERE journal = :journal AND number > :hand", place
        )
        later = "WHERE journal = :journal AND hand > :hand"
        for rows in ("alerts", "rulings"):
            moved = self.database.execute(f"UPDATE {rows} SET hand = :hand {later}", place)
            self._change_hand(number, f"{rows} = {rows} + ?", moved.rowcount)
        waiting = self.database.execute(
            "UPDATE commands SET body = json_set(body, '$.hand', :hand) "
            "WHERE journal = :journal AND json_extract(body, '$.hand') > :hand RETURNING id",
            place,
        )
        self.sent_again.update(command for (command,) in waiting)
        self.alerts_changed = True

    def _open_hand(self, record: Record, checkpoint: _Checkpoint) -> None:
        if checkpoint.hand > self.in_play:
            self._end_hand(record)
        elif checkpoint.hand < self.in_play:  # "Next hand" was undone
            self._go_back_to(checkpoint.hand)
        self.in_play, self.worth_a_reply = checkpoint.hand, True
        place = (self.journal, self.in_play, self.table, self.now, record.sequence, record.t)
        self.database.execute(
            "INSERT INTO hands (journal, number, table_id, received, first, began_t, game) "
            "VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE "
            "SET game = excluded.game, last = NULL, ended = NULL, seconds = NULL",
            (*place, game_title(checkpoint.lineup.variant)),
        )

    def _note(self, record: Record, kind: str, output: _Output) -> None:
        if kind == "prompt" and output.kind == "check-seat":
            self._change_hand(output.hand, "checks = checks + 1")
        elif kind == "result":
            self._change_hand(output.hand, "result = ?, decided = ?", output.headline, record.at)
        elif kind == "history":
            self._change_hand(output.hand, "phh = ?", output.phh and json.dumps(output.phh))
        elif kind == "drop":
            amounts = (output.rake, output.jackpot, output.tips)
            self._change_hand(output.hand, "rake = ?, jackpot = ?, tips = ?", *amounts)
        elif kind == "hand":
            stakes = stakes_text(output.stakes, output.level)
            change = "stakes = ?, players = ?, corrections = ?, result = ?"
            values = (stakes, len(output.players), output.corrections, output.headline)
            self._change_hand(output.hand, change, *values)
        elif kind == "alert":
            place = (self.table, self.journal, record.sequence, output.hand, self.now, record.at)
            self.database.execute(
                "INSERT INTO alerts (table_id, journal, sequence, hand, received, at, kind, text) "
                "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (*place, output.kind, output.text),
            )
            self._change_hand(output.hand, "alerts = alerts + 1")
            self.alerts_changed = True

    def _note_command(self, record: Record, event: _FloorEvent) -> None:
        withdraw_command(self.database, self.table, event.id)
        self.worth_a_reply = True
        if event.type == "floor-ruling":
            add_ruling(self.database, event.model_dump(), self.journal, record.at, self.now)
        elif event.type == "acknowledge":
            self.database.execute(
                "UPDATE alerts SET acknowledged = ?, name = ? "
                "WHERE journal = ? AND sequence = ? AND acknowledged IS NULL",
                (record.at, event.name, self.journal, event.alert),
            )
            self.alerts_changed = True
