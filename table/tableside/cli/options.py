"""Options that several commands share."""

import json
from collections.abc import Mapping
from pathlib import Path

import click

PATH = click.Path(path_type=Path, readable=False)

json_option = click.option("--json", "as_json", is_flag=True, help="Write one JSON object a line.")
config_option = click.option("--config", type=PATH, required=True, help="The table's settings.")
models_option = click.option(
    "--models", type=PATH, help="A folder from `tableside train`, in place of the shipped weights."
)


def print_json(record: Mapping[str, object]) -> None:
    click.echo(json.dumps(record))
