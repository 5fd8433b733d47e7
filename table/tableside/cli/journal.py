"""`tableside verify` and `tableside backup`: looking after a table's or a hub's stored data."""

from dataclasses import asdict
from pathlib import Path

import click

from tableside.cli.options import PATH, json_option, print_json
from tableside.common.errors import JournalError
from tableside.floor.store import FILE_NAME as STORE_NAME
from tableside.journal.backup import back_up, drop_old_backups
from tableside.journal.format import FILE_NAME
from tableside.journal.verify import MOST_PROBLEMS, Report, verify_database, verify_journal
from tableside.settings.file import load_settings
from tableside.settings.values import Panel


def _database(data: Path) -> Path:
    """A table's journal, or else a hub's store. A table's own store is rebuilt from its journal."""
    try:
        found = [file for file in (data, data / FILE_NAME, data / STORE_NAME) if file.is_file()]
    except OSError as error:
        raise JournalError(f"{data} cannot be read ({error.strerror}). Allow reading.") from error
    if not found:
        raise JournalError(
            f"There is no {data / FILE_NAME}. Name a table's or a hub's data folder."
        )
    return found[0]


def _set_up(config: Path) -> list[Path]:
    """The settings, with the taught deck and the list of chips if the table has them."""
    # Imported here, so that data can be checked on a computer where OpenCV does not load.
    from tableside.app.panel_link import chips_path
    from tableside.vision.reading.taught_deck import deck_path

    panel = load_settings(config).panel or Panel()
    return [
        file for file in (config, deck_path(config), chips_path(config, panel)) if file.exists()
    ]


def _verify(file: Path) -> Report:
    return verify_database(file) if file.name == STORE_NAME else verify_journal(file)


def _describe(report: Report) -> str:
    if report.problems:
        lines = [f"{report.file}: {problem.message}" for problem in report.problems]
        more = ["There may be more."] * (len(lines) == MOST_PROBLEMS)
        return "\n".join([*lines, *more, "Keep this file. A backup may hold what it has lost."])
    if report.format is None:
        return f"{report.file} is whole."
    events, hands = (
        f"{count:,} {thing}{'s' * (count != 1)}"
        for count, thing in ((report.events, "event"), (report.hands, "hand"))
    )
    notes = [f"{events} in {hands}", f"format {report.format}"]
    if report.unchecked:
        notes.append(f"{report.unchecked:,} written before checksums were kept")
    if report.pruned:
        notes.append(f"{report.pruned:,} older ones dropped by retention_days")
    return f"{report.file} is whole: {'; '.join(notes)}."


@click.command()
@click.argument("data", type=PATH, metavar="DIR")
@json_option
def verify(data: Path, as_json: bool) -> None:
    """Check a data folder, or one journal's file, for damage and gaps. Exit status 1 means some.

    The table or the hub may be running.
    """
    report = _verify(_database(data))
    if as_json:
        print_json(asdict(report) | {"file": str(report.file), "ok": not report.problems})
    else:
        click.echo(_describe(report))
    raise SystemExit(1 if report.problems else 0)


@click.command()
@click.argument("data", type=PATH, metavar="DIR")
@click.argument("to", type=PATH)
@click.option("--config", type=PATH, help="Copy these settings too, with their deck and chip list.")
@click.option("--keep", type=click.IntRange(1), help="Remove all but this many dated copies in TO.")
def backup(data: Path, to: Path, config: Path | None, keep: int | None) -> None:
    """Copy a table's or a hub's data folder, even while it runs, and verify the copy.

    The copy is the new folder TO, or a dated folder inside TO if that exists. To go back to it,
    stop the table and put the copy in place of DIR.
    """
    database = _database(data)
    if database == data:
        raise JournalError(f"{data} is a file. Name the data folder that it is in.")
    copy = back_up(database, to, _set_up(config) if config else [], left_out=[STORE_NAME])
    report = _verify(copy / database.name)
    click.echo(f"Copied {data} to {copy}.\n{_describe(report)}")
    # An older copy may be the last whole one.
    if any(problem.kind != "unrecorded" for problem in report.problems):
        raise SystemExit(1)
    if keep and copy != to:
        drop_old_backups(data, to, keep)
