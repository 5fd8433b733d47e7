"""Scoring the models on labelled photographs."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from tableside.rules.cards import Card, sure_card
from tableside.training.labels import LABELS, Box, Label, find_sets, read_labels
from tableside.vision.capture.pictures import load_picture
from tableside.vision.reading.backs import find_piles
from tableside.vision.reading.crops import Point
from tableside.vision.reading.networks import Networks
from tableside.vision.reading.photos import read_photo

__all__ = ["LABELS", "Label", "Score", "find_sets", "read_labels", "sure_cards"]


@dataclass
class Score:
    name: str
    pictures: int = 0
    cards: int = 0
    read_and_sure: int = 0
    confusions: Counter[str] = field(default_factory=Counter)
    piles: int = 0
    piles_found: int = 0
    piles_invented: int = 0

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

    def count_piles(self, label: Label, points: list[Point]) -> None:
        """A point finds one pile at most. A second point on a pile is neither right nor wrong."""
        boxes, unfound = label.backs or (), list(label.backs or ())
        for point in points:
            if box := next((box for box in unfound if _holds(box, point)), None):
                unfound.remove(box)
            self.piles_invented += not any(_holds(box, point) for box in (*boxes, *label.ignore))
        self.piles, self.piles_found = (
            self.piles + len(boxes),
            self.piles_found + len(boxes) - len(unfound),
        )


def _holds(box: Box, point: Point) -> bool:
    return bool(box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3])


def score_picture(networks: Networks, label: Label, scores: Iterable[Score]) -> None:
    faces = read_photo(networks, picture := load_picture(label.image))
    piles = [] if label.backs is None else find_piles(networks, picture, faces)
    for score in scores:
        score.count(label, {card for face in faces if (card := sure_card(face.read))})
        score.count_piles(label, piles)


def sure_cards(networks: Networks, image: Path) -> set[Card]:
    faces = read_photo(networks, load_picture(image))
    return {card for face in faces if (card := sure_card(face.read))}
