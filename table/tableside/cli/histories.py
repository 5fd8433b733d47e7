"""`tableside audit` and `tableside export`: hand histories in and out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click

from tableside.cli.options import PATH, house_option, json_option, print_json
from tableside.play.histories import audit as auditing
from tableside.play.histories.export import as_toml
from tableside.play.histories.phh import History, HistoryError, parse_hand, read_hands
from tableside.play.journal import stored_histories
from tableside.rules.games import HOUSES


def _hands(file: str) -> Iterator[tuple[str | None, History | HistoryError]]:
    """One unreadable hand, or file, does not lose the others."""
    try:
        for section, fields in read_hands(Path(file)):
            try:
                yield section, parse_hand(fields)
            except HistoryError as error:
                yield section, HistoryError(f"{_name(file, section)}: {error}")
    except HistoryError as error:
        yield None, error


def _name(file: str, section: str | None) -> str:
    return file if section is None else f"{file} [{section}]"


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@house_option
@json_option
def audit(files: tuple[str, ...], house: str, as_json: bool) -> None:
    """Check .phh and .phhs hand histories. Exit status 1 means an illegal hand."""
    counts: Counter[str] = Counter(legal=0, illegal=0)
    for file in files:
        for section, history in _hands(file):
            if isinstance(history, HistoryError):
                counts["unreadable"] += 1
                click.echo(f"Error: {history}", err=True)
                continue
            verdict = auditing.audit(history, HOUSES[house])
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
    histories = stored_histories(data)
    for fields in histories:
        click.echo(f"[{fields['hand']}]\n{as_toml(fields)}".encode())
    if not histories:
        click.echo(f"No hand in {data} had all of its betting keyed in.", err=True)
