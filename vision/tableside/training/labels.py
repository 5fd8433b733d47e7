"""Reading `labels.jsonl`, as people and their tools save it."""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tableside.common.errors import InputError
from tableside.common.text import MEGABYTE, TextError, read_text
from tableside.rules.cards import Card, CardError, parse_cards

LABELS = "labels.jsonl"

_MOST_BYTES = 64 * MEGABYTE
_EXAMPLE = '{"image": "a.jpg", "cards": ["Ks", "7d"]}'
_TITLE = re.compile(r"[^{}\n]*\n")
_BETWEEN = re.compile(r"(?:[\s,\[\]\ufeff\x1a]|#.*)*+")  # so that a JSON list will do as well

Box = tuple[float, float, float, float]  # left, top, right and bottom, in pixels


@dataclass(frozen=True)
class Label:
    """`optional` cards are partly covered: reading one is neither right nor wrong.

    `backs` has a box for each face-down pile, if they are labelled. Those in `ignore` do not count.
    """

    image: Path
    cards: frozenset[Card]
    optional: frozenset[Card]
    backs: tuple[Box, ...] | None = None
    ignore: tuple[Box, ...] = ()


def find_sets(folder: Path) -> list[Path]:
    files = sorted(path for path in folder.rglob("*") if path.name.lower() == LABELS)
    if not files:
        raise InputError(
            f"{folder} holds no {LABELS}. Name a folder with one, that has a line for each "
            f"picture such as {_EXAMPLE}."
        )
    return files


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().casefold()


def _picture(folder: Path, name: str) -> Path:
    """Windows and macOS would find it under other letter case, accents or slashes."""
    path = folder / name.strip().replace("\\", "/")
    with suppress(OSError):
        if not path.exists():
            alike = [p for p in path.parent.iterdir() if _plain(p.name) == _plain(path.name)]
            return alike[0] if len(alike) == 1 else path
    return path


def _cards(names: str | list[str]) -> frozenset[Card]:
    runs = names.split(";") if isinstance(names, str) else [*names]
    return frozenset(card for run in runs for card in parse_cards(run))


def _boxes(written: list[list[float]]) -> tuple[Box, ...]:
    corners = ([*map(float, box)] for box in written)
    return tuple((min(a, c), min(b, d), max(a, c), max(b, d)) for a, b, c, d in corners)


def _labels(text: str, path: Path) -> Iterator[Label]:
    title, decoder = _TITLE.match(text), json.JSONDecoder()
    at = title.end() if title else 0
    while (between := _BETWEEN.match(text, at)) and (start := between.end()) < len(text):
        try:
            written, at = decoder.raw_decode(text, start)
            entry: dict[str, Any] = {_plain(key): value for key, value in written.items()}
            if "video" not in entry:
                cards, optional = _cards(entry["cards"]), _cards(entry.get("optional") or [])
                backs = None if entry.get("backs") is None else _boxes(entry["backs"])
                ignore = _boxes(entry.get("ignore") or [])
                yield Label(_picture(path.parent, entry["image"]), cards, optional, backs, ignore)
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            line = text.count("\n", 0, start) + 1
            if isinstance(error, CardError):
                raise InputError(f"{path}, line {line}: {error}") from error
            raise InputError(
                f"{path}, line {line}, is not a label. Write it as {_EXAMPLE}."
            ) from error


def read_labels(path: Path) -> list[Label]:
    """The labels of pictures. Lines about videos are skipped."""
    try:
        return list(_labels(read_text(path, _MOST_BYTES), path))
    except TextError as error:
        raise InputError(str(error)) from error
