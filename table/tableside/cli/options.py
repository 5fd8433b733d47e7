"""Options that several commands share."""

import json
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path

import click

from tableside.rules.games import HOUSES

PATH = click.Path(path_type=Path, readable=False)

json_option = click.option("--json", "as_json", is_flag=True, help="Write one JSON object a line.")
config_option = click.option("--config", type=PATH, required=True, help="The table's settings.")
data_option = click.option(
    "--data", type=PATH, help="The journal's folder.  [default: CONFIG-data]"
)
house_option = click.option(
    "--house", type=click.Choice(HOUSES, case_sensitive=False), default="roberts", show_default=True
)
models_option = click.option(
    "--model",
    "--models",
    "models",
    type=PATH,
    help="Your own card detector (.pt or .onnx), or a folder from `tableside train`.",
)
deck_option = click.option("--deck", type=PATH, help="A deck's file from `tableside teach`.")


def data_beside(config: Path) -> Path:
    return config.with_name(f"{config.stem}-data")


def _json_number(amount: Decimal) -> int | float:
    return int(amount) if amount == int(amount) else float(amount)


def print_json(record: Mapping[str, object]) -> None:
    click.echo(json.dumps(record, default=_json_number))
