"""`tableside doctor`: the set-up page's checks, from a terminal."""

from pathlib import Path

import click

from tableside.app.doctor import check_table
from tableside.cli.options import (
    PATH,
    data_beside,
    data_option,
    json_option,
    models_option,
    print_json,
)

_COLOURS = {"ok": "green", "note": "yellow", "fix": "red"}


@click.command()
@click.option("--config", type=PATH, default="table.toml", show_default=True, help="The settings.")
@data_option
@models_option
@json_option
def doctor(config: Path, data: Path | None, models: Path | None, as_json: bool) -> None:
    """Check a table's settings, disk, panel and camera. Lay a card face up in each zone first.

    The exit status is 1 if anything has to be put right.
    """
    findings = check_table(config, data or data_beside(config), models)
    width = max(len(finding.check) for finding in findings)
    for finding in findings:
        if as_json:
            print_json(finding._asdict())
        else:
            state = click.style(f"{finding.state:4}", fg=_COLOURS[finding.state])
            click.echo(f"{state}  {finding.check:{width}}  {finding.text}")
    raise SystemExit(1 if any(finding.state == "fix" for finding in findings) else 0)
