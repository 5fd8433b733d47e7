"""Group the cards in real photographs of tables, as `tableside order` does, and score the result.

python -m benchmarks.photo_groups ../shared/data/photos
"""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path

import click

from tableside.app.photo_ruling import PhotoRuling, rule_on_photo
from tableside.rules.cards import Card, parse_cards
from tableside.rules.games import GAMES, HOUSES
from tableside.rules.order import first_to_act
from tableside.rules.showdown import rank_hands
from tableside.vision.capture.pictures import load_picture
from tableside.vision.reading.networks import Networks

Groups = list[tuple[Card, ...]]

# Model-labelled. The sets' own labels list each group's cards together, so a size for each group
# is enough. These are hands of blackjack, and are ruled on as if they were boards in stud.
_BLACKJACK = (
    "13 14 13 12 12 423 32 53 42 22 12 33 43 32 12 25 23 24 12 23 42 32 23 23 24 222 12 42 22 43"
)
# In hold'em the board is listed first, and then pairs. These two have a card twice.
_TWO_DECKS = {
    "train_13.jpg": "2sQh7cJhAc 4c9s Qd2s 3h7h 5hAs",
    "ultimate_test.jpg": "5hJhAsQh7c 9s4c 2s3h AsQd",
}


def _cut(names: list[str], sizes: list[int]) -> Groups:
    return [parse_cards("".join(names[a:b])) for a, b in pairwise([0, *accumulate(sizes)])]


def tables(folder: Path) -> Iterator[tuple[Path, str, Groups]]:
    """Each picture of a deal, with its game and its true groups."""

    def labels(name: str) -> list[tuple[Path, list[str]]]:
        lines = map(json.loads, (folder / name / "labels.jsonl").read_text().splitlines())
        return [(folder / name / line["image"], line["cards"]) for line in lines]

    for path, cards in labels("overhead-holdem-wood"):
        if path.name in _TWO_DECKS:
            yield path, "holdem", list(map(parse_cards, _TWO_DECKS[path.name].split()))
        elif path.name.startswith("train"):
            yield path, "holdem", _cut(cards, [5] + [2] * ((len(cards) - 5) // 2))
    for (path, cards), sizes in zip(labels("poker-table-1080p"), _BLACKJACK.split(), strict=True):
        yield path, "stud", _cut(cards, list(map(int, sizes)))


def _true_answer(game: str, groups: Groups) -> set[frozenset[Card]]:
    """The hands that are first or that win. There are none if the deal cannot be ruled on."""
    hands = dict(enumerate(groups[game == "holdem" :]))
    if game == "holdem":
        seats = rank_hands(GAMES[game], hands, groups[0])[0].winners if len(hands) > 1 else ()
    elif len(set(map(len, groups))) == 1:
        boards = {seat: [frozenset({card}) for card in hand] for seat, hand in hands.items()}
        first = first_to_act(GAMES[game], HOUSES["roberts"], boards)
        seats = (first.seat,) if first else ()
    else:
        seats = ()
    return {frozenset(hands[seat]) for seat in seats}


def judge(ruling: PhotoRuling, game: str, groups: Groups) -> dict[str, bool]:
    hands = {seat: frozenset(f.card for f in hand.faces) for seat, hand in ruling.hands.items()}
    board = [frozenset(face.card for face in ruling.board.faces)] if ruling.board else []
    true_board = [frozenset(groups[0])] if game == "holdem" else []
    truth, named = _true_answer(game, groups), {hands[seat] for seat in ruling.seats}
    same = Counter([*hands.values(), *board]) == Counter(map(frozenset, groups))
    return {
        "pictures": True,
        "grouped right": same and board == true_board,
        "that have an answer": bool(truth),
        "right and sure": ruling.sure and named == truth,
        "right, with a doubt": bool(named) and not ruling.sure and named == truth,
        "wrong, with a doubt": bool(named) and not ruling.sure and named != truth,
        "wrong and sure": ruling.sure and named != truth,
    }


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
def main(folder: Path) -> None:
    networks, counts = Networks(), dict[str, Counter[str]]()
    for path, game, groups in tables(folder):
        ruling = rule_on_photo(networks, load_picture(path), game)
        marks = judge(ruling, game, groups)
        counts.setdefault(path.parent.name, Counter()).update({k: int(v) for k, v in marks.items()})
        if not marks["grouped right"] or marks["wrong and sure"]:
            click.echo(f"{path.name}: {json.dumps(ruling.as_json(), ensure_ascii=False)}")
    for name, count in counts.items():
        click.echo(f"{name}: " + "; ".join(f"{number} {what}" for what, number in count.items()))


if __name__ == "__main__":
    main()
