"""Cutting a PHH file into hands, so that a long file is cheap and one bad hand loses no other."""

import re
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from tableside.common.text import MEGABYTE, TextError, parse_toml, read_text

MOST_BYTES = 128 * MEGABYTE
MOST_HAND_CHARACTERS = 64 * 1024
_SECTION = re.compile(
    r"""\n[ \t]*\[(?:[\w -]+|"[^"\n]*"|'[^'\n]*')\][ \t]*(?:#.*)?$""", re.MULTILINE
)
_VARIANT = re.compile(r"""\n[ \t"']*variant[ \t"']*=""", re.IGNORECASE)

Fields = dict[str, Any]


class HistoryError(Exception):
    """A history that cannot be read. The message names the file, the cause and the remedy."""


def _long_string_end(text: str, start: int, place: int) -> int | None:
    """Where the multi-line string closes, if one is open at this place in a hand."""
    most = start + MOST_HAND_CHARACTERS
    for quotes in ('"""', "'''"):
        if text.count(quotes, start, place) % 2 and (end := text.find(quotes, place, most)) > 0:
            return end
    return None


def _pieces(text: str) -> Iterator[str]:
    """What comes before the first [section], then each section from the line end before it."""
    start = position = 0
    first = _SECTION.search(text)
    single = first is None or _VARIANT.search(text, 0, first.start())  # its sections are its own
    while not single and (section := _SECTION.search(text, position)):
        if closed_at := _long_string_end(text, start, section.start()):
            position = closed_at
        else:
            yield text[start : section.start()]
            start, position = section.span()
    yield text[start:]


def _hands_in(piece: str, path: Path, first_line: int) -> Fields:
    if len(piece) > MOST_HAND_CHARACTERS:
        raise TextError(
            f"{path}: the hand from line {first_line + 1} is over the limit of "
            f"{MOST_HAND_CHARACTERS // 1024} KB. Start each hand with a line such as [1]."
        )
    refusal = f"{path} is not a PHH file"
    return parse_toml(piece, refusal, first_line=first_line, parse_float=Decimal)


def read_sections(path: Path) -> Iterator[tuple[str | None, Fields | HistoryError]]:
    """Each hand's fields or why they cannot be read, with its section's name if it has one."""
    try:
        text = "\n" + read_text(path, MOST_BYTES)
    except TextError as error:
        yield None, HistoryError(str(error))
        return
    line, empty = 0, True
    for piece in _pieces(text):
        try:
            fields = _hands_in(piece, path, line)
        except TextError as error:
            empty = False
            yield None, HistoryError(str(error))
        else:
            empty = empty and not fields
            several = all(isinstance(section, dict) for section in fields.values())
            yield from fields.items() if several else [(None, fields)]
        line += piece.count("\n")
    if empty:
        yield None, HistoryError(f"{path} holds no hand. Export or copy it again.")


def read_hands(path: Path) -> Iterator[tuple[str | None, Fields]]:
    """The same, but raising at the first hand that cannot be read."""
    for section, fields in read_sections(path):
        if isinstance(fields, HistoryError):
            raise fields
        yield section, fields
