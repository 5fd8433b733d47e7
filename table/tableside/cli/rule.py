"""`tableside rule`: one betting question."""

import re
from dataclasses import asdict
from typing import Any, get_args

import click

from tableside.cli.options import house_option, json_option, print_json
from tableside.rules.actions import Word
from tableside.rules.ask import ask
from tableside.rules.money import split_amounts
from tableside.rules.structures import Structure

# More often one amount than two, though here it is two.
_LIKE_THOUSANDS = re.compile(r"(?<![\d.])([1-9]\d?),([1-9]\d\d)(?!\d)")


def _amounts(_context: click.Context, option: click.Parameter, text: str | None) -> list[str]:
    amounts = split_amounts(text or "")
    if doubt := _LIKE_THOUSANDS.search(text or ""):
        reading = f"{option.opts[0]} is read as {' and '.join(amounts)}"
        click.echo(f"{reading}. If {doubt[0]} is one amount, leave out its comma.", err=True)
    return amounts


@click.command()
@click.option("--betting", required=True, metavar=f"[{'|'.join(Structure)}]")
@click.option("--size", required=True, help="The big blind, this round's limit bet, or the least.")
@click.option("--most", help="For spread-limit: the most that a bet or raise may add.")
@click.option("--bets", callback=_amounts, help="This round's totals so far, such as 100,300.")
@click.option("--pot", help="For pot-limit: all in the middle and out in front.")
@click.option("--round-pot-to", metavar="CHIP", help="Round the pot-limit maximum up to this chip.")
@click.option("--out", default="0", help="What the player already has out this round.")
@click.option("--acted", is_flag=True, help="The player has already had a turn this round.")
@click.option("--stack", help="What the player has behind, if known.")
@click.option("--heads-up", is_flag=True, help="Only two players are in the hand.")
@click.option("--others-all-in", is_flag=True, help="Every other player is all-in.")
@click.option("--bring-in", help="Stud's third street: the size of the bring-in.")
@click.option("--open-pair", metavar="BIG_BET", help="Stud high's fourth street shows a pair.")
@click.option("--smallest-chip", default="0.01")
@click.option("--says", metavar=f"[{'|'.join(get_args(Word))}]", help="Before any chips went out.")
@click.option("--to", help="The total named. Without --says, it counts as silent chips.")
@click.option("--chips", callback=_amounts, help="The chips of the first motion, such as 25,25,5.")
@click.option("--more-chips", callback=_amounts, help="The chips of later motions.")
@click.option("--in-turn/--out-of-turn", default=True)
@house_option
@json_option
def rule(as_json: bool, **question: Any) -> None:
    """Say what a player may do, or rule on what they did. Exit status 1 means not legal.

    For example: --betting no-limit --size 100 --bets 100,300 --to 450
    """
    try:
        answer = ask(**question)
    except ValueError as error:
        raise click.UsageError(f"{error}.") from error
    if as_json:
        print_json(asdict(answer))
    else:
        verdict = {None: "May", True: "Legal:", False: "Not legal:"}[answer.legal]
        click.echo(f"{verdict} {answer.reason} ({answer.rule})")
    raise SystemExit(1 if answer.legal is False else 0)
