"""`tableside audit` and `tableside export`: hand histories in and out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click

from tableside.cli.options import PATH, json_option, print_json
from tableside.histories import audit as auditing
from tableside.histories.files import read_sections
from tableside.histories.phh import History, HistoryError, parse_hand
from tableside.histories.writing import as_toml
from tableside.rules.games import HOUSES

MOST_UNREADABLE = 1000


def _hands(file: str) -> Iterator[tuple[str | None, History | HistoryError]]:
    """One unreadable hand, or file, does not lose the others."""
    in_a_row = 0
    for section, fields in read_sections(Path(file)):
        try:
            hand = fields if isinstance(fields, HistoryError) else parse_hand(fields)
        except HistoryError as error:
            hand = HistoryError(f"{_name(file, section)}: {error}")
        yield section, hand
        in_a_row = in_a_row + 1 if isinstance(hand, HistoryError) else 0
        if in_a_row == MOST_UNREADABLE:
            why = f"{in_a_row} hands in a row cannot be read, so the rest is skipped"
            yield None, HistoryError(f"{file}: {why}. Check that it is the right file.")
            return


def _name(file: str, section: str | None) -> str:
    return file if section is None else f"{file} [{section}]"


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--house",
    type=click.Choice(HOUSES, case_sensitive=False),
    help="[default: the one that an export names, or else roberts]",
)
@json_option
def audit(files: tuple[str, ...], house: str | None, as_json: bool) -> None:
    """Check .phh and .phhs hand histories. Exit status 1 means an illegal hand."""
    counts: Counter[str] = Counter(legal=0, illegal=0)
    for file in files:
        for section, history in _hands(file):
            if isinstance(history, HistoryError):
                counts["unreadable"] += 1
                click.echo(f"Error: {history}", err=True)
                continue
            verdict = auditing.audit(history, HOUSES[house] if house else None)
            counts["illegal" if verdict.problems else "legal"] += 1
            if as_json:
                stacks = verdict.stacks and [history.money(s) for s in verdict.stacks]
                record = {"file": file, "section": section, "legal": not verdict.problems}
                problems = [asdict(problem) for problem in verdict.problems]
                print_json(record | {"problems": problems, "finishing_stacks": stacks})
                continue
            for problem in verdict.problems:
                where = f"{_name(file, section)}, action {problem.action}"
                click.echo(f"{where}: {problem.message} ({problem.rule})")
    if not as_json:
        click.echo(", ".join(f"{count} {kind}" for kind, count in counts.items()))
    raise SystemExit(2 if counts["unreadable"] else 1 if counts["illegal"] else 0)


@click.command()
@click.argument("data", type=PATH, metavar="DIR")
def export(data: Path) -> None:
    """Write the tracked hands in a table's data folder to standard output, as a .phhs file."""
    # Imported here, so that `audit` does not wait for the table's code to load.
    from tableside.journal.writer import JournalReader

    fields = None
    for when, fields in JournalReader(data).timed_histories():
        click.echo(f"[{fields['hand']}]\n{as_toml(fields, when)}".encode())
    if fields is None:
        click.echo(f"No hand in {data} had its betting followed to the end.", err=True)
