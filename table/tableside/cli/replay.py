"""`tableside replay`: the live pipeline over a recording, as fast as it goes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import click

from tableside.app.evidence_log import SUFFIX, logged_evidence, read_lines, writing_log
from tableside.app.hand_recording import recorded_hands
from tableside.app.networks import load_networks
from tableside.app.replay import rule_on, settings_for_video, watch
from tableside.cli.games import game_option
from tableside.cli.options import PATH, json_option, models_option, print_json
from tableside.common.errors import InputError
from tableside.common.types import Json
from tableside.live.table import Explain
from tableside.play.dealing.showdown import BUTTON_DRAW
from tableside.play.views.outputs import Output
from tableside.vision.capture.sources import VideoFile


def _with_outcomes(outputs: Iterable[Output]) -> Iterator[Json]:
    """The prompts, and each hand's result once the hand is over and it can no longer change."""
    result: Json | None = None
    for output in outputs:
        body = output.body
        if output.kind == "prompt":
            yield body
        elif output.kind == "result":
            paid = {payout["seat"] for payout in body["payouts"]}
            winners = sorted({*body["winners"], *paid})
            result = {"kind": "result", "t": body["t"], "hand": body["hand"], "winners": winners}
            result = None if body["rule"] == BUTTON_DRAW else result
        elif output.kind == "hand":
            yield from [result] if result and body["winners"] else []
            result = None
    yield from [result] if result else []


def _line(output: Output) -> str:
    body = output.body
    when = f"{body['t']:8.2f} s  hand {body['hand']}"
    if output.kind == "result":
        return f"{when}  end       {body['headline']}: {body['why']} ({body['rule']})"
    correction = f"Correction, not seat {body['corrects']}. " if "corrects" in body else ""
    return f"{when}  street {body['street']}  {correction}{body['reason']} ({body['rule']})"


def _print(outputs: Iterable[Output], *, as_json: bool, results: bool) -> None:
    if as_json:
        for record in _with_outcomes(outputs):
            if results or record["kind"] != "result":
                print_json(record)
        return
    for output in outputs:
        if output.kind in ("prompt", "result"):
            click.echo(_line(output))


def _noting(outputs: Iterable[Output], kept: list[Output]) -> Iterator[Output]:
    for output in outputs:
        kept += [output] if output.kind in ("prompt", "result") else []
        yield output


@click.command()
@click.argument("video", type=PATH)
@click.option("--config", type=PATH, help="The table's settings. With no zones, seats are found.")
@game_option
@models_option
@json_option
@click.option("--results", is_flag=True, help="Print JSON, with each hand's winners too.")
@click.option("--log", type=PATH, help=f"Write the evidence and each reason to this {SUFFIX} file.")
def replay(
    video: Path,
    config: Path | None,
    game: str | None,
    models: Path | None,
    as_json: bool,
    results: bool,
    log: Path | None,
) -> None:
    """Print the prompts that a recording gives.

    In place of the VIDEO, you may name a file from --log, or hands that a table recorded.
    Recorded hands carry their own settings.
    """
    if log and (log.suffix.lower() != SUFFIX or log.resolve() == video.resolve()):
        raise InputError(f"{log} cannot be the log. Name a new file that ends in {SUFFIX}.")
    film = None if video.suffix.lower() == SUFFIX else VideoFile(video)
    lines = [] if film else read_lines(video)
    play: Callable[[Explain | None], Iterator[Output]]
    if hands := recorded_hands(video, lines):
        play = hands.replay
    else:
        settings = settings_for_video(config, video, game)
        if film:
            evidence = watch(film.frames(), settings, load_networks(models, config))
        else:
            evidence = logged_evidence(video, lines)
        play = partial(rule_on, evidence, settings)
    decided: list[Output] = []
    with writing_log(log) if log else nullcontext() as explain:
        _print(_noting(play(explain), decided), as_json=as_json or results, results=results)
    if film and film.shortfall:
        click.echo(film.shortfall, err=True)
    if hands and not hands.agrees_with(decided):
        click.echo(f'The table decided otherwise at the time. See "decided" in {video}.', err=True)
    if not decided:
        advice = "A film must begin before the deal, from a camera that is held still. "
        given = f"--config {config}" if config else f"--game {game}"
        advice += f"To see what is read, run: tableside demo {video} {given}"
        click.echo(f"No street was seen in {video}. {advice if film else ''}".strip(), err=True)
