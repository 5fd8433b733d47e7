"""Opening the networks that a command names, with the deck that was taught."""

from pathlib import Path

import click

from tableside.common.errors import InputError
from tableside.training.stock import open_checkpoint
from tableside.vision.reading.detector import Detector
from tableside.vision.reading.networks import Networks
from tableside.vision.reading.taught_deck import TaughtDeck, deck_path
from tableside.vision.reading.yolo import open_onnx


def _open_networks(path: Path | None) -> Networks:

    if path is None or path.is_dir():
        return Networks(path)
    if not path.is_file():
        raise InputError(
            f"{path} is not there. Name a .pt or .onnx detector, or a folder that "
            "`tableside train` wrote, with finder.onnx and reader.onnx."
        )
    return Detector(open_checkpoint(path) if path.suffix.lower() == ".pt" else open_onnx(path))


def _use_deck(networks: Networks, path: Path) -> None:

    deck = TaughtDeck.load(path)
    try:
        networks.use_deck(deck)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def load_networks(
    path: Path | None, config: Path | None = None, *, deck: Path | None = None
) -> Networks:
    """What `--model` names, with this `deck` or the one taught at the table of `config`."""

    networks = _open_networks(path)
    if deck:
        _use_deck(networks, deck)
    elif config and deck_path(config).exists():
        try:
            _use_deck(networks, deck_path(config))
        except InputError as error:  # a table reads well enough without it to play on
            click.echo(f"{error} Going on without it.", err=True)
    return networks
