"""`tableside train` and `tableside render`, which need the extra `[train]`."""

from importlib.util import find_spec
from pathlib import Path

import click

from tableside.cli.options import PATH
from tableside.common.errors import InputError
from tableside.training.plan import Plan

_COUNT = click.IntRange(min=1)
_SEED = click.IntRange(min=0)
_GAMES = ("stud", "razz", "stud8", "holdem", "omaha", "omaha8")


def _prepare(out: Path, *modules: str) -> None:
    if missing := [module for module in modules if find_spec(module) is None]:
        raise InputError(
            f"This needs {', '.join(missing)}. In the project's folder, run `make setup-train` "
            'or pip install ".[train]".'
        )
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{out} cannot be made ({error.strerror}). Choose another.") from error


@click.command(context_settings={"show_default": True})
@click.option("--out", type=PATH, default="runs/train", help="For scenes, checkpoints and models.")
@click.option("--seed", type=_SEED, default=Plan.seed)
@click.option("--scenes", type=click.IntRange(min=32), default=Plan.scenes)
@click.option("--finder-epochs", type=_COUNT, default=Plan.finder_epochs)
@click.option("--reader-epochs", type=_COUNT, default=Plan.reader_epochs)
@click.option("--only", type=click.Choice(["indices", "segmenter"]), help="Train just these.")
@click.option("--from-shipped", is_flag=True, help="Start from the shipped weights.")
def train(
    out: Path,
    seed: int,
    scenes: int,
    finder_epochs: int,
    reader_epochs: int,
    only: str | None,
    from_shipped: bool,
) -> None:
    """Train the models on rendered scenes. Run it again to resume."""
    _prepare(out, "ultralytics", "onnx", "resvg_py")
    from tableside.training import recipe

    plan = Plan(out, seed, scenes, finder_epochs, reader_epochs)
    for path in recipe.train(plan, only, from_shipped=from_shipped):
        click.echo(f"Wrote {path}")


@click.command(context_settings={"show_default": True})
@click.argument("out", type=PATH, metavar="DIR")
@click.option("--seed", type=_SEED, default=1, help="Picks the deals, players, house and deck.")
@click.option("--hands", type=_COUNT, default=6)
@click.option(
    "--game", type=click.Choice(_GAMES, case_sensitive=False), help="By default, a stud game."
)
@click.option(
    "--4k", "in_4k", is_flag=True, help="A standard deck in 4K, not a jumbo one in 1080p."
)
@click.option("--demo", is_flag=True, help="Render the demo's recording instead.")
def render(out: Path, seed: int, hands: int, game: str | None, in_4k: bool, demo: bool) -> None:
    """Render a recording of a full-size table, with its settings and its truth."""
    _prepare(out, "resvg_py", "PIL")
    from tableside.rendering.recordings.demo import render_demo
    from tableside.rendering.recordings.recording import render_hands

    video = render_demo(out) if demo else render_hands(out, seed, hands, game, in_4k=in_4k)
    click.echo(f"Wrote {video}")
