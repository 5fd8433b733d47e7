"""Teach rendered decks from one spread each, and read other pictures before and after."""

import time
from pathlib import Path

import click
import cv2
import numpy as np
from numpy.random import Generator

from tableside.rendering.objects.art import Deck, load_deck
from tableside.rendering.optics import photograph
from tableside.rendering.scenes.spreads import NEW_DECK_ORDER, render_spread
from tableside.rules.cards import DECK, Card, sure_card
from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.networks import Networks
from tableside.vision.reading.photos import read_photo
from tableside.vision.teaching.deck_check import teach_deck

# Never trained on. The first four have other countries' letters; the last is read well already.
DECKS = ("berlin", "rheinland", "Атласные", "slavic_costumes", "tigullio")
_CARD_PX = 190
_IN_A_PICTURE = 4

Labelled = list[tuple[Pixels, set[Card]]]


def _other_pictures(rng: Generator, deck: Deck, passes: int) -> Labelled:
    """Each card `passes` times, in small fans at any angle, size and light."""
    pictures = []
    for places in np.vstack(
        [rng.permutation(52).reshape(-1, _IN_A_PICTURE) for _ in range(passes)]
    ):
        cards, size = [DECK[place] for place in places], _CARD_PX * rng.uniform(0.75, 1.2)
        fan = render_spread(
            rng, deck, cards, size, in_a_row=4, step=rng.uniform(0.35, 0.7), askew=6
        )
        turned = np.ascontiguousarray(np.rot90(fan, int(rng.integers(4))))
        pictures.append((photograph(rng, turned, size / 8), set(cards)))
    return pictures


def _score(networks: Networks, pictures: Labelled) -> str:
    right = wrong = 0
    for picture, cards in pictures:
        sure = {card for face in read_photo(networks, picture) if (card := sure_card(face.read))}
        right, wrong = right + len(sure & cards), wrong + len(sure - cards)
    return f"{right / len(pictures) / _IN_A_PICTURE:6.1%} read and sure, {wrong:2} wrong"


@click.command()
@click.argument("decks", nargs=-1)
@click.option("--passes", default=2, help="How often each card is pictured.")
@click.option("--seed", default=1)
@click.option("--models", type=click.Path(path_type=Path))
def main(decks: tuple[str, ...], passes: int, seed: int, models: Path | None) -> None:
    for name in decks or DECKS:
        rng, deck, networks = np.random.default_rng(seed), load_deck(name), Networks(models)
        spread = cv2.GaussianBlur(render_spread(rng, deck, NEW_DECK_ORDER, _CARD_PX), (0, 0), 0.6)
        spread = (spread + rng.normal(0, 2, spread.shape)).clip(0, 255).astype(np.uint8)
        pictures = _other_pictures(rng, deck, passes)
        before, started = _score(networks, pictures), time.perf_counter()
        checked = teach_deck(networks, [spread])
        seconds = time.perf_counter() - started
        networks.use_deck(checked.deck)
        after = _score(networks, pictures)
        click.echo(f"{name:16} {before} -> {after} ({seconds:.0f} s). {checked.summary}")


if __name__ == "__main__":
    main()
