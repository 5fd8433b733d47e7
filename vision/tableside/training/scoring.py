"""Scoring the models on labelled photographs."""

import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from tableside.rules.cards import Card, CardError, parse_card, sure_card
from tableside.vision.errors import InputError
from tableside.vision.networks import Networks
from tableside.vision.photos import load_picture, read_photo

LABELS = "labels.jsonl"


@dataclass(frozen=True)
class Label:
    """`optional` cards are partly covered: reading one is neither right nor wrong."""

    image: Path
    cards: frozenset[Card]
    optional: frozenset[Card]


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


def find_sets(folder: Path) -> list[Path]:
    files = sorted(folder.rglob(LABELS))
    if not files:
        raise InputError(
            f"{folder} holds no {LABELS}. Name a folder with one, that has a line for each "
            'picture such as {"image": "a.jpg", "cards": ["Ks", "7d"]}.'
        )
    return files


def read_labels(path: Path) -> list[Label]:
    """The labels of pictures. Lines about videos are passed over."""
    labels = []
    raw = path.read_bytes()
    for number, line in enumerate(raw.decode(json.detect_encoding(raw), "replace").splitlines(), 1):
        try:
            if line.strip() and "video" not in (entry := json.loads(line)):
                cards, optional = entry["cards"], entry.get("optional") or []
                parsed = (frozenset(map(parse_card, names)) for names in (cards, optional))
                labels.append(Label(path.parent / entry["image"].strip(), *parsed))
        except CardError as error:
            raise InputError(f"{path}, line {number}: {error}") from error
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(
                f"{path}, line {number}, is not a label. "
                'Write it as {"image": "a.jpg", "cards": ["Ks", "7d"]}.'
            ) from error
    return labels


def sure_cards(networks: Networks, image: Path) -> set[Card]:
    faces = read_photo(networks, load_picture(image))
    return {card for face in faces if (card := sure_card(face.read))}
