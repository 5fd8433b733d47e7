"""Cards, and reads of cards that may be in doubt."""

import re
from dataclasses import dataclass
from typing import TypeAlias

RANKS = "23456789TJQKA"
SUITS = "cdhs"  # rising, as rule S2 orders them
SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
ACE = 14

_SIGN_TO_LETTER = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")


class CardError(ValueError):
    """Text that names no card."""


@dataclass(frozen=True, slots=True, order=True)
class Card:
    """One of the 52 cards. Cards sort by rank, ace high, then by suit."""

    rank: int
    suit: str

    def __post_init__(self) -> None:
        if not 2 <= self.rank <= ACE or self.suit not in SUIT_NAMES:
            raise CardError(f"There is no card of rank {self.rank} and suit {self.suit!r}.")

    def __str__(self) -> str:
        return RANKS[self.rank - 2] + self.suit

    @property
    def low_rank(self) -> int:
        """The rank where the ace plays low."""
        return 1 if self.rank == ACE else self.rank

    @property
    def label(self) -> str:
        """The card as a screen shows it, such as 10♠."""
        return RANKS[self.rank - 2].replace("T", "10") + SUIT_SIGNS[self.suit]


DECK = tuple(Card(rank, suit) for rank in range(2, ACE + 1) for suit in SUITS)
_BY_NAME = {str(card).lower(): card for card in DECK}

# What a face-up card may be: one candidate when sure, all 52 when unread.
Read: TypeAlias = frozenset[Card]
UNREAD: Read = frozenset(DECK)


def sure_card(read: Read) -> Card | None:
    """The card, if the read leaves no doubt."""
    return next(iter(read)) if len(read) == 1 else None


def read_name(read: Read) -> str:
    """A read as text: the card, or ?? while it is in doubt."""
    return str(sure_card(read) or "??")


def card_names(text: str) -> list[str]:
    """Text cut into what should be cards, each written like "ks"."""
    plain = re.sub(r"[\s,;]", "", text.translate(_SIGN_TO_LETTER).lower()).replace("10", "t")
    return [plain[start : start + 2] for start in range(0, len(plain), 2)]


def parse_cards(text: str) -> tuple[Card, ...]:
    """Parse cards such as "Ks7d". Letter case, spaces, commas, 10 and ♠ are all accepted."""
    names = card_names(text)
    if any(name not in _BY_NAME for name in names):
        raise CardError(
            f"{text!r:.60} is not a card or a run of cards. Write each as a rank "
            "(2-9, T, J, Q, K, A) and a suit (c, d, h, s), such as Ks or Td."
        )
    return tuple(_BY_NAME[name] for name in names)


def parse_card(text: str) -> Card:
    """Parse exactly one card."""
    if text in _BY_NAME:
        return _BY_NAME[text]
    cards = parse_cards(text)
    if len(cards) != 1:
        raise CardError(f"{text!r} is not one card. Write a rank and a suit, such as Ks.")
    return cards[0]
