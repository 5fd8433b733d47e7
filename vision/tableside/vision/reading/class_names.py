"""The names that card detectors give their 52 classes."""

import re
from collections.abc import Mapping

from tableside.rules.cards import DECK, RANKS, SUIT_NAMES, SUIT_SIGNS, Card

_RANK_WORDS = (
    *("two deuce 02", "three trey 03", "four 04", "five 05", "six 06", "seven 07", "eight 08"),
    *("nine 09", "ten 10", "jack knave 11", "queen 12", "king 13", "ace 1 01"),
)


def _spellings(card: Card) -> list[str]:
    ranks = [RANKS[card.rank - 2].lower(), *_RANK_WORDS[card.rank - 2].split()]
    suits = [card.suit, SUIT_SIGNS[card.suit], SUIT_NAMES[card.suit], SUIT_NAMES[card.suit][:-1]]
    return [form for r in ranks for s in suits for form in (r + s, f"{r}of{s}", s + r)]


_CARDS = {spelling: card for card in DECK for spelling in _spellings(card)}


def card_named(name: str) -> Card | None:
    """From such as 10H, Th, H10, ten of hearts and Hearts_Ten. None for a joker or a back."""
    return _CARDS.get(re.sub("[^a-z0-9♣♦♥♠]", "", name.lower()))


def classes_of_cards(names: Mapping[int, object]) -> dict[Card, list[int]]:
    """For each card in the deck's order, its classes: one as a rule, and none if it has no name."""
    cards = {number: card_named(str(name)) for number, name in names.items()}
    return {card: [number for number in cards if cards[number] == card] for card in DECK}
