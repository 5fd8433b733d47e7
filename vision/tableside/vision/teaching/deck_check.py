"""Checking a deck that is spread face up, and adapting the reader to it."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace

import numpy as np

from tableside.rules.cards import DECK, Card, sure_card
from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.faces import Face, is_other_corner, pair_corners
from tableside.vision.reading.networks import Index, Networks, strongest_first
from tableside.vision.reading.photos import find_indices
from tableside.vision.reading.taught_deck import TaughtDeck
from tableside.vision.teaching.fitting import Example, fit_deck
from tableside.vision.teaching.spread import name_indices

_FEWEST_TO_TEACH = 40
_MOST_INDICES = 450  # two decks, with an index in every corner
_MOST_NAMED = 12
_SEARCHED_PX = (22, 32)
_ROUNDS = 2
_ADVICE = "Spread the whole deck in order, a row for each suit, with a corner of each card showing."


def _listed(cards: Iterable[Card]) -> str:
    return " ".join(card.label for card in cards)


@dataclass(frozen=True)
class DeckCheck:
    """The cards found in a spread. `deck` is what was learnt, or else `advice` says what to do."""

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
    """Trust the finder alone, as the reader may not know the letters of this deck."""
    detections = [index.detection for index in find_indices(networks, picture)]
    plain = [detection.height for detection in detections if detection.score > 0.7]
    if not plain:
        return []
    usual = float(np.median(plain))
    detections += [
        detection for px in _SEARCHED_PX for detection in networks.find(picture, px / usual)
    ]
    detections = [detection for detection in detections if 0.6 < detection.height / usual < 1.6]
    indices = networks.read(picture, strongest_first(detections)[:_MOST_INDICES])
    return [index for index in indices if index.detection.score >= 0.3 or index.legible > 0.9]


def _cards(indices: list[Index]) -> list[Face]:
    """The sure faces: each card once, however many of its corners show."""
    faces = pair_corners(indices)
    if spans := [np.abs(face.span) for face in faces if face.is_whole]:
        faces = [replace(face, usual_span=np.median(spans, axis=0)) for face in faces]
    cards: list[Face] = []
    for face in faces:
        corners = [Face((index,)) for index in face.indices]
        known = any(is_other_corner(corner, other) for corner in corners for other in cards)
        if sure_card(face.read) and not known:
            cards.append(face)
    return cards


def _check(found: list[list[Index]]) -> DeckCheck:
    return DeckCheck(tuple(face.card for indices in found for face in _cards(indices)))


def _examples(picture: Pixels, indices: list[Index], doubled: tuple[Card, ...]) -> list[Example]:
    """Of a card that is read twice one may be misread, so neither is learnt from."""
    cards = (sure_card(Face((index,)).read) for index in indices)
    return [
        Example(picture, index.detection, None if card in doubled else card)
        for index, card in zip(indices, cards, strict=True)
    ]


def teach_deck(
    networks: Networks, pictures: Sequence[Pixels], *, check_only: bool = False
) -> DeckCheck:
    """Between them, the pictures show each card of the deck once. `networks` is not changed."""
    found = [_likely_indices(networks, picture) for picture in pictures]
    checked = _check([name_indices(indices) for indices in found])
    if len(set(checked.cards) - set(checked.doubled)) < _FEWEST_TO_TEACH:
        return replace(checked, advice=_ADVICE)
    if check_only:
        return checked
    taught = copy(networks)
    for _ in range(_ROUNDS):  # what the first has learnt settles the cards that it could not name
        named = [name_indices(indices) for indices in found]
        doubled = _check(named).doubled
        seen = list(zip(pictures, named, strict=True))
        examples = [e for picture, each in seen for e in _examples(picture, each, doubled)]
        taught.use_deck(fit_deck(networks, examples))
        found = [
            taught.read(picture, [index.detection for index in each]) for picture, each in seen
        ]
    return replace(_check([name_indices(indices) for indices in found]), deck=taught.deck)
