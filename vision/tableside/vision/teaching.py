"""Checking a deck that is spread face up, and adapting the reader to it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tableside.rules.cards import DECK, Card, sure_card
from tableside.vision.crops import Pixels, upright_crop
from tableside.vision.faces import Face, is_other_corner, pair_corners
from tableside.vision.fitting import Example, fit_deck
from tableside.vision.networks import Index, Networks
from tableside.vision.photos import find_indices
from tableside.vision.spread import UnclearSpreadError, name_indices
from tableside.vision.taught import TaughtDeck

_FEWEST_TO_TEACH = 44
_MOST_INDICES = 450  # two decks, with an index in every corner
_MOST_NAMED = 12
_WHOLE_DECK = "Spread the whole deck, with a corner of every card showing."


def _listed(cards: Iterable[Card]) -> str:
    return " ".join(card.label for card in cards)


@dataclass(frozen=True)
class Lesson:
    """`deck` is what was learnt. If nothing could be, `advice` says what to do."""

    cards: tuple[Card, ...]
    deck: TaughtDeck | None = None
    advice: str = ""

    @property
    def found(self) -> int:
        return len(self.cards)

    @property
    def missing(self) -> tuple[Card, ...]:
        return tuple(card for card in DECK if card not in self.cards)

    @property
    def doubled(self) -> tuple[Card, ...]:
        return tuple(card for card in DECK if self.cards.count(card) > 1)

    @property
    def summary(self) -> str:
        sentences = ["The deck has been learnt."] if self.deck else []
        if len(self.missing) > _MOST_NAMED:
            sentences.append(f"Only {len(set(self.cards))} of the 52 cards can be read.")
        elif self.missing:
            sentences.append(f"Missing, or not showing clearly: {_listed(self.missing)}.")
        if self.doubled:
            sentences.append(f"Doubled: {_listed(self.doubled)}.")
        if not (self.missing or self.doubled):
            sentences.append("All 52 cards are there, once each.")
        return " ".join([*sentences, self.advice]).strip()


def _likely_indices(networks: Networks, picture: Pixels) -> list[Index]:
    """The finder's word is enough here: the reader may not know this deck's letters."""
    indices = [i for i in find_indices(networks, picture) if i.spot.score >= 0.3 or i.legible > 0.9]
    plain = [index.spot.height for index in indices if index.spot.score * index.legible > 0.5]
    usual = np.median(plain) if plain else 0
    indices = [index for index in indices if 0.6 * usual < index.spot.height < 1.6 * usual]
    return indices[:_MOST_INDICES]


def _side_by_side(pictures: Sequence[Pixels], found: list[list[Index]]) -> list[Index]:
    """The indices of several pictures, as if those lay far apart in one."""
    pitch = np.array([3 * max(picture.shape[1] for picture in pictures), 0])
    return [
        replace(index, spot=index.spot.shifted(place * pitch))
        for place, indices in enumerate(found)
        for index in indices
    ]


def _cards(indices: list[Index]) -> tuple[Card, ...]:
    """Each card once, however many of its corners show."""
    faces = pair_corners(indices)
    spans = [np.abs(face.span) for face in faces if face.is_whole]
    if spans:
        faces = [replace(face, usual_span=np.median(spans, axis=0)) for face in faces]
    cards: list[Face] = []
    for face in faces:
        if sure_card(face.read) and not any(_is_same_card(face, other) for other in cards):
            cards.append(face)
    return tuple(face.card for face in cards)


def _is_same_card(face: Face, other: Face) -> bool:
    return any(is_other_corner(Face((index,)), other) for index in face.indices)


def teach(networks: Networks, pictures: Sequence[Pixels], *, check_only: bool = False) -> Lesson:
    """Between them, the pictures show each card of the deck once. `networks` is not changed."""
    found = [_likely_indices(networks, picture) for picture in pictures]
    places = [
        (p, index.spot) for p, indices in zip(pictures, found, strict=True) for index in indices
    ]
    indices = _side_by_side(pictures, found)
    if len(indices) < _FEWEST_TO_TEACH:
        return Lesson(_cards(indices), advice=_WHOLE_DECK)
    crops = np.array([upright_crop(picture, spot.top, spot.bottom) for picture, spot in places])
    try:
        named = name_indices(indices, crops)
    except UnclearSpreadError as error:
        return Lesson(_cards(indices), advice=str(error))
    cards = _cards([named.get(index, index) for index in indices])
    if sum(count == 1 for count in Counter(cards).values()) < _FEWEST_TO_TEACH:
        return Lesson(_cards(indices), advice=_WHOLE_DECK)
    examples = [
        Example(*place, sure_card(Face((named[index],)).read) if index in named else None)
        for place, index in zip(places, indices, strict=True)
    ]
    return Lesson(cards, None if check_only else fit_deck(networks, examples))
