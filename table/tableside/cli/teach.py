"""`tableside teach`: check a deck that is spread face up, and adapt the reader to it."""

from collections import deque
from contextlib import closing
from itertools import islice
from pathlib import Path

import click

from tableside.app.camera import FRAMES_TIMED, open_source
from tableside.app.networks import load_networks
from tableside.cli.options import PATH, json_option, models_option, print_json
from tableside.common.errors import InputError
from tableside.settings.file import load_settings
from tableside.vision.capture.pictures import load_picture
from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.taught_deck import TaughtDeck, deck_path

_MOST_PICTURES = 52


def _from_camera(config: Path | None) -> Pixels:
    camera = load_settings(config).camera if config else None
    if config is None or camera is None:
        raise InputError(
            "There is no picture to learn from. Name photographs of the spread deck, "
            "or with --config the settings of a table that has a [camera]."
        )
    with closing(open_source(camera, config.parent).frames()) as frames:
        last = deque(islice(frames, FRAMES_TIMED), 1)  # by then the exposure has settled
    if not last or (picture := last[0].picture) is None:
        raise InputError("The camera gives no picture. Check it with `tableside doctor`.")
    return picture


def _forget(path: Path) -> None:
    try:
        if path.exists():
            TaughtDeck.load(path)  # so that a slip of the finger deletes no other file
        path.unlink()
    except OSError as error:
        raise InputError(f"{path} cannot be deleted ({error.strerror}). Check the path.") from error
    click.echo(f"Deleted {path}")


@click.command()
@click.argument("images", nargs=-1, type=PATH, metavar="[IMAGE]...")
@click.option("--config", type=PATH, help="The table to teach. With no IMAGE, its camera looks.")
@click.option("--out", type=PATH, help="Where the deck is kept. By default, beside the settings.")
@click.option("--check", is_flag=True, help="Only say which cards are missing or doubled.")
@click.option("--forget", is_flag=True, help="Delete the deck that was taught.")
@models_option
@json_option
def teach(
    images: tuple[Path, ...],
    config: Path | None,
    out: Path | None,
    check: bool,
    forget: bool,
    models: Path | None,
    as_json: bool,
) -> None:
    """Learn a deck that is spread face up, and check it.

    Spread it in order, a row for each suit, so that a corner of every card shows.
    """
    from tableside.vision.teaching.deck_check import teach_deck

    path = out or (deck_path(config) if config else Path("deck.npz"))
    if config:
        load_settings(config)
    if forget:
        return _forget(path)
    if path.suffix.lower() != ".npz" or not path.parent.is_dir():
        raise InputError(f"{path} cannot hold a deck. Name a .npz file in a folder that exists.")
    if len(images) > _MOST_PICTURES:
        raise InputError(f"A deck needs at most {_MOST_PICTURES} pictures. Show each card once.")
    networks = load_networks(models)
    if check and path.exists():
        networks.use_deck(TaughtDeck.load(path))
    pictures = [load_picture(image) for image in images] or [_from_camera(config)]
    checked = teach_deck(networks, pictures, check_only=check)
    if checked.deck:
        checked.deck.save(path)
    if as_json:
        faults = {name: list(map(str, getattr(checked, name))) for name in ("missing", "doubled")}
        saved = str(path) if checked.deck else None
        print_json({"found": checked.found, **faults, "saved": saved, "summary": checked.summary})
    else:
        click.echo(checked.summary + (f"\nWrote {path}" if checked.deck else ""))
    if checked.missing or checked.doubled or not (check or checked.deck):
        click.get_current_context().exit(1)
    return None
