"""`tableside train` and `tableside render`, which need the extra `[train]`."""

from importlib.util import find_spec
from pathlib import Path

import click

from tableside.cli.options import PATH
from tableside.training.plan import Plan
from tableside.vision.errors import InputError

_COUNT = click.IntRange(min=1)
_SEED = click.IntRange(min=0)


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
def train(out: Path, seed: int, scenes: int, finder_epochs: int, reader_epochs: int) -> None:
    """Train the models on rendered scenes. Run it again to resume."""
    _prepare(out, "ultralytics", "onnx", "resvg_py")
    from tableside.training import recipe

    for path in recipe.train(Plan(out, seed, scenes, finder_epochs, reader_epochs)):
        click.echo(f"Wrote {path}")


@click.command(context_settings={"show_default": True})
@click.argument("out", type=PATH, metavar="DIR")
@click.option("--seed", type=_SEED, default=1, help="Picks the deals, game, house and deck.")
@click.option("--hands", type=_COUNT, default=6)
@click.option("--demo", is_flag=True, help="Render the demo's recording instead.")
def render(out: Path, seed: int, hands: int, demo: bool) -> None:
    """Render a recording of stud hands, with its settings and its truth."""
    _prepare(out, "resvg_py", "PIL")
    from tableside.training.demo import render_demo
    from tableside.training.recording import render_hands

    click.echo(f"Wrote {render_demo(out) if demo else render_hands(out, seed, hands)}")
