"""`tableside replay`: the live pipeline over a recording, as fast as it goes."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

import click

from tableside.app.evidence_log import SUFFIX, read_log, writing_log
from tableside.app.networks import load_networks
from tableside.app.replay import rule_on, settings_for_video, watch
from tableside.cli.options import PATH, config_option, json_option, models_option, print_json
from tableside.common.errors import InputError
from tableside.common.types import Json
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


def _print(outputs: Iterable[Output], *, as_json: bool, results: bool) -> int:
    """Returns how many lines there were."""
    lines = 0
    if as_json:
        for record in _with_outcomes(outputs):
            if results or record["kind"] != "result":
                print_json(record)
                lines += 1
    for output in () if as_json else outputs:
        if output.kind in ("prompt", "result"):
            click.echo(_line(output))
            lines += 1
    return lines


@click.command()
@click.argument("video", type=PATH)
@config_option
@models_option
@json_option
@click.option("--results", is_flag=True, help="Print JSON, with each hand's winners too.")
@click.option("--log", type=PATH, help=f"Write the evidence and each reason to this {SUFFIX} file.")
def replay(
    video: Path, config: Path, models: Path | None, as_json: bool, results: bool, log: Path | None
) -> None:
    """Print the prompts that a recording gives. A file from --log can stand in for the VIDEO."""
    if log and (log.suffix.lower() != SUFFIX or log.resolve() == video.resolve()):
        raise InputError(f"{log} cannot be the log. Name a new file that ends in {SUFFIX}.")
    recording = None if video.suffix.lower() == SUFFIX else VideoFile(video)
    settings = settings_for_video(config, video)
    if recording:
        evidence = watch(recording.frames(), settings, load_networks(models, config))
    else:
        evidence = read_log(video)
    with ExitStack() as stack:
        explain = stack.enter_context(writing_log(log)) if log else None
        outputs = rule_on(evidence, settings, explain)
        lines = _print(outputs, as_json=as_json or results, results=results)
    if recording and recording.shortfall:
        click.echo(recording.shortfall, err=True)
    if not lines:
        click.echo(
            f"No street was seen in {video}. To see what is read in each zone, "
            f"run: tableside demo {video} --config {config}",
            err=True,
        )
