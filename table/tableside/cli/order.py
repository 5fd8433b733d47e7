"""`tableside order`: who is first, from typed upcards or from a photograph."""

import re
from collections import Counter
from pathlib import Path

import click

from tableside.cli.games import checked_game
from tableside.cli.options import (
    PATH,
    deck_option,
    house_option,
    json_option,
    models_option,
    print_json,
)
from tableside.play.views.outputs import ruling_json
from tableside.rules.cards import UNREAD, Read, parse_cards, sure_card
from tableside.rules.games import GAMES, HOUSES, MOST_STUD_PLAYERS, SEATS, STUD_GAMES, UPCARDS
from tableside.rules.order import first_to_act

_EXAMPLE = "such as 1:Kd 2:Ks, or 1:Kd9c 2:Ks7d on fourth street"


def _is_a_file_name(words: tuple[str, ...]) -> bool:
    """Typed boards have no dot or slash in them."""
    return any(re.search(r"[./\\]", word) for word in words)


def _reads(text: str) -> list[Read]:
    return [
        read
        for part in re.split(r"(\?\?)", text)
        for read in ([UNREAD] if part == "??" else (frozenset({c}) for c in parse_cards(part)))
    ]


def _parse_boards(words: tuple[str, ...]) -> dict[int, list[Read]]:
    before, *parts = re.split(r"(?:^|(?<=[\s,]))(\d+)\s*:", " ".join(words))
    if before.strip() or len(parts) < 4:
        raise click.UsageError(f"Give two or more boards as SEAT:CARDS, {_EXAMPLE}.")
    boards: dict[int, list[Read]] = {}
    for seat, cards in zip(map(int, parts[::2]), parts[1::2], strict=True):
        if seat not in SEATS:
            raise click.UsageError(f"There is no seat {seat}: seats are 1 to 10.")
        if seat in boards:
            raise click.UsageError(f"Seat {seat} is given twice. Give its cards together.")
        boards[seat] = _reads(cards)
    lengths = {len(board) for board in boards.values()}
    if len(lengths) > 1 or not 1 <= min(lengths) <= UPCARDS:
        counts = ", ".join(f"seat {seat} has {len(board)}" for seat, board in boards.items())
        raise click.UsageError(
            f"Every seat needs the same number of upcards, one to four, but {counts}. "
            "Leave out seats that have folded."
        )
    copies = Counter(card for b in boards.values() for read in b if (card := sure_card(read)))
    for card, count in copies.items():
        if count > 1:
            raise click.UsageError(f"{card} is given twice, but a deck has one. Check the cards.")
    if len(boards) > MOST_STUD_PLAYERS:
        raise click.UsageError("Stud has at most eight players (S1). Check the seats.")
    return dict(sorted(boards.items()))


@click.command()
@click.option(
    "--game", required=True, help="stud, stud8 or razz. A photograph may be of holdem too."
)
@house_option
@click.option("--all-in", type=int, multiple=True, metavar="SEAT", help="A seat with no chips.")
@click.option("--annotate", type=PATH, help="Save the photograph here, with its grouping drawn.")
@models_option
@deck_option
@json_option
@click.argument("boards", nargs=-1, required=True, metavar="PHOTO | SEAT:CARDS...")
def order(
    game: str,
    house: str,
    all_in: tuple[int, ...],
    annotate: Path | None,
    models: Path | None,
    deck: Path | None,
    as_json: bool,
    boards: tuple[str, ...],
) -> None:
    """Say who is first, or who wins, from a photograph or from typed upcards.

    For example table.jpg, or 1:Kd 2:Ks 5:4c, or 1:Kd9c 2:Ks7d on fourth street.
    ?? is an unread card.
    """
    if _is_a_file_name(boards):
        if len(boards) > 1 or all_in:
            raise click.UsageError("Name one photograph, with no typed cards and no --all-in.")
        # Typed cards are answered at once, without loading the networks.
        from tableside.cli.photo_order import order_from_photo

        order_from_photo(Path(boards[0]), game, house, annotate, models, deck, as_json=as_json)
        return
    game, parsed = checked_game(game, STUD_GAMES), _parse_boards(boards)
    if strangers := set(all_in) - parsed.keys():
        raise click.UsageError(f"Seat {min(strangers)} is all-in but has no board. Give its cards.")
    ruling = first_to_act(GAMES[game], HOUSES[house], parsed, all_in)
    if ruling is None:
        raise click.UsageError(
            "Fewer than two players have chips, so no one acts (B1). Check the --all-in seats."
        )
    if as_json:
        print_json(ruling_json(ruling))
    else:
        click.echo(f"{ruling.reason} ({ruling.rule})")
