"""Options that several commands share."""

import json
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tableside.rules.games import HOUSES
from tableside.vision.errors import InputError

if TYPE_CHECKING:
    from tableside.vision.networks import Networks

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


def _open_networks(path: Path | None) -> "Networks":
    # OpenCV loads only now, so that other commands start quickly.
    from tableside.training.stock import open_checkpoint
    from tableside.vision.detector import Detector
    from tableside.vision.networks import Networks
    from tableside.vision.yolo import open_onnx

    if path is None or path.is_dir():
        return Networks(path)
    if not path.is_file():
        raise InputError(
            f"{path} is not there. Name a .pt or .onnx detector, or a folder that "
            "`tableside train` wrote, with finder.onnx and reader.onnx."
        )
    return Detector(open_checkpoint(path) if path.suffix.lower() == ".pt" else open_onnx(path))


def _use_deck(networks: "Networks", path: Path) -> None:
    from tableside.vision.taught import TaughtDeck

    deck = TaughtDeck.load(path)
    try:
        networks.use_deck(deck)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def load_networks(
    path: Path | None, config: Path | None = None, *, deck: Path | None = None
) -> "Networks":
    """What `models_option` names, with this `deck` or the one taught at the table of `config`."""
    from tableside.vision.taught import deck_path

    networks = _open_networks(path)
    if deck:
        _use_deck(networks, deck)
    elif config and deck_path(config).exists():
        try:
            _use_deck(networks, deck_path(config))
        except InputError as error:  # a table reads well enough without it to play on
            click.echo(f"{error} Going on without it.", err=True)
    return networks


def _json_number(amount: Decimal) -> int | float:
    return int(amount) if amount == int(amount) else float(amount)


def print_json(record: Mapping[str, object]) -> None:
    click.echo(json.dumps(record, default=_json_number))
