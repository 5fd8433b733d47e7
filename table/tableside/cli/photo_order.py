"""`tableside order PHOTO`: the grouping of a photograph's cards, and the ruling on them."""

from pathlib import Path

import click

from tableside.app.networks import load_networks
from tableside.app.photo_ruling import PHOTO_GAMES, PhotoRuling, rule_on_photo
from tableside.cli.games import checked_game
from tableside.cli.options import print_json
from tableside.common.errors import InputError
from tableside.vision.capture.pictures import load_picture
from tableside.vision.reading.annotate import save_picture


def _lines(ruling: PhotoRuling) -> list[str]:
    groups = {f"Seat {seat}": hand for seat, hand in ruling.hands.items()}
    groups |= {"Board": ruling.board} if ruling.board else {}
    lines = [
        f"{name}: " + " ".join(f.card.label + "?" * (len(f.read) > 1) for f in group.faces)
        for name, group in groups.items()
    ]
    if ruling.answer:
        lines.append(f"{'' if ruling.sure else 'In doubt. '}{ruling.answer} ({ruling.rule})")
    return [*lines, *([] if ruling.answer else ["There is no ruling."]), *ruling.doubts]


def order_from_photo(
    photo: Path,
    game: str,
    house: str,
    annotate: Path | None,
    models: Path | None,
    deck: Path | None,
    *,
    as_json: bool,
) -> None:
    game = checked_game(game, PHOTO_GAMES)
    if annotate and annotate.resolve() == photo.resolve():
        raise InputError(f"{annotate} is the photograph itself. Choose another name.")
    picture = load_picture(photo)
    ruling = rule_on_photo(load_networks(models, deck=deck), picture, game, house)
    if annotate:
        save_picture(annotate, ruling.marked)
    if as_json:
        # As for typed cards, `seat` is who is first and `reason` is the ruling.
        first = ruling.seats[0] if ruling.kind in ("bring-in", "first-to-act") else None
        print_json(ruling.as_json() | {"seat": first, "reason": ruling.answer})
    else:
        click.echo("\n".join(_lines(ruling)))
