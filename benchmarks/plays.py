"""Simulated play at a real table, recorded once so that many tables can replay it."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from tableside.common.types import Json
from tableside.demo.simulated_dealer import SimulatedDealer, simulated_settings
from tableside.floor.messages import Status
from tableside.floor.outbox import status_of
from tableside.journal.writer import Journal, JournalReader
from tableside.live.table import Table


@dataclass(frozen=True)
class Play:
    """A journal's records, and the table's status after each."""

    records: list[Json]
    statuses: list[Status]


def record_play(folder: Path, number: int, events: int) -> Play:
    settings, reader = simulated_settings(number), JournalReader(folder / f"play-{number}")
    statuses: list[Status] = []
    with closing(Journal(reader.path.parent)) as journal:
        table = Table(settings, journal)
        dealer = SimulatedDealer(table, settings, number)
        while len(statuses) < events:
            dealer.move()
            new = reader.last_sequence() - len(statuses)
            statuses += [status_of(table.view(), simulated=True)] * new
        return Play(reader.records_after(0, events), statuses[:events])
