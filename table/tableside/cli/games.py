"""The --game option, which takes a game's name however it is spelt."""

from collections.abc import Sequence

import click

from tableside.rules.games import GAMES, ROTATIONS
from tableside.settings.variants import game_name


def checked_game(text: str, names: Sequence[str] = (*GAMES, *ROTATIONS)) -> str:
    try:
        return game_name(text, names)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="'--game'") from error


game_option = click.option(
    "--game",
    callback=lambda _context, _option, text: text and checked_game(text),
    help="The game, such as razz or holdem, in place of --config. Seats are found from the deal.",
)
