"""`tableside read` and `tableside score`: cards in photographs."""

from pathlib import Path

import click
from rich.console import Console
from rich.progress import track
from rich.table import Table
from rich.text import Text

from tableside.app.networks import load_networks
from tableside.cli.options import PATH, deck_option, json_option, models_option, print_json
from tableside.common.errors import InputError
from tableside.training.scoring import Score, find_sets, read_labels, score_picture
from tableside.vision.capture.pictures import load_picture
from tableside.vision.reading.annotate import annotate_photo, save_picture
from tableside.vision.reading.backs import find_piles
from tableside.vision.reading.crops import Point
from tableside.vision.reading.faces import Face
from tableside.vision.reading.photos import confidence, each_card_once, read_photo


def _targets(images: tuple[str, ...], annotate: Path | None) -> list[Path | None]:
    """Where each annotated picture goes. None may overwrite a photograph, or another."""
    if annotate is None:
        return [None] * len(images)
    if annotate.suffix and not annotate.is_dir():
        if len(images) > 1:
            raise InputError(f"{annotate} can hold only one picture. Name a folder.")
        if annotate.resolve() == Path(images[0]).resolve():
            raise InputError(f"{annotate} is the photograph itself. Choose another name.")
        return [annotate]
    taken = {Path(image).resolve() for image in images}
    targets: list[Path | None] = []
    for stem in (Path(image).stem for image in images):
        target, copy = annotate / f"{stem}-read.jpg", 1
        while target.resolve() in taken:
            copy += 1
            target = annotate / f"{stem}-read-{copy}.jpg"
        taken.add(target.resolve())
        targets.append(target)
    return targets


def _report(image: str, faces: list[Face], piles: list[Point], as_json: bool) -> None:
    if as_json:
        cards = [
            {"card": str(f.card), "confidence": round(confidence(f), 3), "sure": len(f.read) == 1}
            for f in faces
        ]
        print_json(
            {"image": image, "cards": cards, "face_down": [[round(x), round(y)] for x, y in piles]}
        )
    else:
        names = " ".join(f"{face.card}{'' if len(face.read) == 1 else '?'}" for face in faces)
        down = f"{len(piles)} face-down pile{'s' * (len(piles) > 1)}" if piles else ""
        click.echo(f"{image}: {'; '.join(filter(None, (names, down))) or 'no cards'}")


@click.command()
@click.argument("images", nargs=-1, required=True, metavar="IMAGE...")
@click.option("--annotate", type=PATH, help="Save what was read, to this picture or folder.")
@models_option
@deck_option
@json_option
def read(
    images: tuple[str, ...],
    annotate: Path | None,
    models: Path | None,
    deck: Path | None,
    as_json: bool,
) -> None:
    """Read the cards in photographs. A ? marks a card that is not sure."""
    networks, problems = load_networks(models, deck=deck), []
    for image, target in zip(images, _targets(images, annotate), strict=True):
        try:
            picture = load_picture(Path(image))
        except InputError as error:
            problems.append(str(error))
            continue
        faces = each_card_once(read_photo(networks, picture))
        piles = find_piles(networks, picture, faces)
        _report(image, faces, piles, as_json)
        if target:
            save_picture(target, annotate_photo(picture, faces, piles))
    if problems:
        raise InputError("\nError: ".join(problems))


def _print_table(scores: list[Score]) -> None:
    table = Table("Set", "Cards", "Read and sure", "Sure and wrong", "Confusions", box=None)
    for each in scores:
        share = "-" if each.share_read is None else f"{each.share_read:.1%}"
        confusions = [f"{pair} ({n})" if n > 1 else pair for pair, n in each.confusions.items()]
        counts = (str(each.cards), share, str(each.sure_and_wrong))
        table.add_row(Text(each.name), *counts, ", ".join(confusions))
    Console().print(table)
    for each in scores:
        if each.piles or each.piles_invented:
            found = f"{each.piles_found} of {each.piles} face-down piles found"
            click.echo(f"{each.name}: {found}, and {each.piles_invented} invented")


@click.command()
@click.argument("folder", type=PATH, metavar="DIR")
@models_option
@deck_option
@json_option
def score(folder: Path, models: Path | None, deck: Path | None, as_json: bool) -> None:
    """Score the models on each labelled set of photographs under DIR."""
    labelled = [(path.parent, label) for path in find_sets(folder) for label in read_labels(path)]
    if not labelled:
        raise InputError(f'No label under {folder} has an "image". Only pictures can be scored.')
    scores = {where: Score(where.resolve().name) for where, _ in labelled}
    networks, total, console = load_networks(models, deck=deck), Score("all"), Console(stderr=True)
    for where, label in track(
        labelled, "Reading", console=console, transient=True, disable=not console.is_terminal
    ):
        score_picture(networks, label, (scores[where], total))
    if not as_json:
        _print_table([*scores.values(), total])
        return
    for each in (*scores.values(), total):
        counts = {"pictures": each.pictures, "cards": each.cards}
        counts |= {"read_and_sure": each.read_and_sure, "sure_and_wrong": each.sure_and_wrong}
        counts |= {"piles": each.piles, "piles_found": each.piles_found}
        counts["piles_invented"] = each.piles_invented
        print_json({"set": each.name, **counts, "confusions": each.confusions})
