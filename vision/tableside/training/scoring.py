"""Scoring the models on labelled photographs."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from tableside.rules.cards import Card, sure_card
from tableside.training.labels import LABELS, Label, find_sets, read_labels
from tableside.vision.networks import Networks
from tableside.vision.photos import read_photo
from tableside.vision.pictures import load_picture

__all__ = ["LABELS", "Label", "Score", "find_sets", "read_labels", "sure_cards"]


@dataclass
class Score:
    name: str
    pictures: int = 0
    cards: int = 0
    read_and_sure: int = 0
    confusions: Counter[str] = field(default_factory=Counter)

    @property
    def sure_and_wrong(self) -> int:
        return self.confusions.total()

    @property
    def share_read(self) -> float | None:
        return self.read_and_sure / self.cards if self.cards else None

    def count(self, label: Label, sure: set[Card]) -> None:
        self.pictures += 1
        self.cards += len(label.cards)
        self.read_and_sure += len(sure & label.cards)
        missed = sorted(label.cards - sure)
        for wrong in sorted(sure - label.cards - label.optional):
            # Labels give no positions, so the likeliest truth is a missed card that is half alike.
            alike = [c for c in missed if c.rank == wrong.rank] or [
                c for c in missed if c.suit == wrong.suit
            ]
            self.confusions[f"{alike[0] if alike else 'nothing'} as {wrong}"] += 1


def sure_cards(networks: Networks, image: Path) -> set[Card]:
    faces = read_photo(networks, load_picture(image))
    return {card for face in faces if (card := sure_card(face.read))}
