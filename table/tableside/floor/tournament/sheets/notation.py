"""Reads amounts, lengths of time, breaks and colour-ups as tournament directors write them."""

import re
from decimal import Decimal
from typing import NamedTuple

from tableside.floor.tournament.sheets.cells import DATE_MARK
from tableside.rules.money import parse_money, show_money

LONGEST_SECONDS = 24 * 3600
HALF_A_DAY = 12 * 3600  # a sheet's times may be on a twelve-hour clock
_MOST_HOURS = 3  # so 1:30 is an hour and a half, and 20:00 is twenty minutes

AMOUNT = r"(?:T?\$|T|[€£])?\d+(?:[.,'\u2019]\d+)*(?: ?[KM](?![A-Z]))?"
_NOTHING = re.compile(r"[\s\-\u2013\u2014/]*|n/?a|none|nil|no( antes?)?|0+", re.I)
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,'\u2019 ])\d{3}(\1\d{3})*([.,]00)?")
_MULTIPLES = {"K": 1000, "M": 1_000_000}
_BETWEEN_AMOUNTS = re.compile(
    r"[/\\+&()\u2013\u2014]|(?<=[\w ])-|,? ?\b(?:to|with|antes?|bba?|big blind|blinds?)\b:?", re.I
)
BIG_BLIND_ANTE = re.compile(r"\bbba\b|\b(bb|big[- ]blind)[- ]?antes?\b", re.I)

_HOURS = r"(\d{1,2}(?:[.,]\d+)?)[- ]?(?:hours?|hrs?|h)(?![a-z])"
_MINUTES = r"(\d{1,3}(?:[.,]\d+)?)[- ]?(?:minutes?|mins?|m|['\u2019\u2032])(?![a-z\d])"
LENGTH = re.compile(rf"(?<![\d.,])(?:{_HOURS}(?: ?(\d\d?)(?: ?m[a-z]*)?\b)?|{_MINUTES})", re.I)
_WITH_COLONS = re.compile(r"(\d{1,3}):(\d\d)(?::(\d\d))?")
_TIME_OF_DAY = re.compile(r"(\d\d?)(?:[:.](\d\d))?(?::00)? ?(?:([ap])\.?m?\.?)?", re.I)

_BREAK_WORD = r"break|dinner|lunch|pause|intermission|recess|end of (?:day|play|flight)"
BREAK = re.compile(rf"\b(?:{_BREAK_WORD})\b", re.I)
_OPENS_WITH_BREAK = re.compile(rf"\W*(?!no\b)(?:\w+\W+){{0,2}}(?:{_BREAK_WORD})\b", re.I)
_COLOUR_UP = re.compile(
    r"\b(?:colou?r(?:ing)?[- ]?(?:up|off|out)|chip[- ]?(?:up|race)|race(?:[- ]?off)?|remove)\b",
    re.I,
)
_CHIP_COLOUR = re.compile(
    r"\b(white|red|green|black|blue|purple|yellow|orange|pink|gr[ae]y|brown)s?\b", re.I
)
_NOT_A_CHIP = re.compile(r"\b(levels?|break|day) ?#?\d+((, | and | & )\d+)*|\d+:\d+", re.I)


def is_nothing(text: str) -> bool:
    """Whether a cell is empty, or holds a dash or a word that means the same."""
    return bool(_NOTHING.fullmatch(text))


def _number_and_multiple(text: str) -> tuple[int, int]:
    number = re.sub(r"^(T?\$|T|[€£]) ?| ?[$€£]$", "", text.strip().upper())
    multiple = _MULTIPLES.get(number[-1:], 1)
    number = number.rstrip("KM ") if multiple > 1 else number
    # No chip has three decimal places, so 1.500 can only be fifteen hundred.
    if grouped := _GROUPED.fullmatch(number):
        number = number.removesuffix(grouped[3] or "").replace(grouped[1], "")
    try:
        return parse_money(number.replace(",", ".")), multiple
    except ValueError:
        raise ValueError(
            f"{text.strip()[:40]!r} is not an amount. Write it like 200, 1,500 or 1.5K"
        ) from None


def parse_amounts(text: str) -> list[int]:
    """The hundredths in such as "200", "1K/2K", "1,000-2,000" or "100/200 (25 ante)"."""
    if DATE_MARK in text or re.fullmatch(r"\d\d?-[A-Z][a-z]{2}|[A-Z][a-z]{2}-\d\d", text):
        raise ValueError(
            f"the spreadsheet has turned this cell into a date, {text.removesuffix(DATE_MARK)}"
            ". Type it again here, like 5/10".replace(" .", ".")
        )
    parts = [] if is_nothing(text) else filter(str.strip, _BETWEEN_AMOUNTS.split(text))
    numbers = [_number_and_multiple(part) for part in parts]
    amounts = [number * multiple for number, multiple in numbers]
    if len(numbers) > 1 and numbers[0][1] == 1 and numbers[0][0] <= numbers[1][0]:
        amounts[0] *= numbers[1][1]  # 1/2K is short for 1K/2K
    return amounts


def _decimal(text: str | None) -> Decimal:
    return Decimal((text or "0").replace(",", "."))


def length_in(text: str) -> int | None:
    """The seconds in the first length that is written with a unit, as in "Break, 15 min"."""
    found = LENGTH.search(text)
    if found is None:
        return None
    return round(_decimal(found[1]) * 3600 + _decimal(found[2] or found[3]) * 60)


def parse_length(text: str) -> int:
    """The seconds in such as "20", "20 min", "1h30", "0:20", "20:00" or "00:20:00"."""
    seconds = length_in(text)
    if re.fullmatch(r"\d{1,4}([.,]\d\d?)?", text):
        seconds = round(_decimal(text) * 60)
    elif colons := _WITH_COLONS.fullmatch(text):
        first, second, third = (int(part or 0) for part in colons.groups())
        in_hours = first <= _MOST_HOURS
        seconds = first * 3600 + second * 60 + third if in_hours else first * 60 + second
    if not (seconds and seconds <= LONGEST_SECONDS):
        raise ValueError(f"{text[:40]!r} is not a length of time. Write it like 20 or 20 min")
    return seconds


def time_of_day(text: str) -> int | None:
    """The seconds from midnight in such as "19:20" or "7:20 PM". A bare number gives None."""
    found = _TIME_OF_DAY.fullmatch(text)
    if not (found and (found[2] or found[3])):
        return None
    hour = int(found[1]) % 12 + 12 * (found[3] in "pP") if found[3] else int(found[1])
    return hour * 3600 + int(found[2] or 0) * 60


def names_a_break(text: str) -> bool:
    """True of "15 min dinner break", and not of "Registration ends after the break"."""
    return bool(_OPENS_WITH_BREAK.match(LENGTH.sub("", text)))


def break_name(text: str) -> str:
    if ending := re.search(r"end of (day|play|flight)( \d\w?\b)?", text, re.I):
        return ending[0].capitalize()
    meal = re.search("dinner|lunch", text, re.I)
    return f"{meal[0].capitalize()} break" if meal else "Break"


class ColourUp(NamedTuple):
    """`chips` are the values that leave play, in hundredths, where the sheet names them."""

    words: str
    chips: tuple[int, ...]


def colour_up_of(chips_named: str) -> ColourUp:
    """From the words that say which chips go, such as "25s & 100s" or "greens"."""
    leaving = re.split(r"\b(?:to|for|into)\b", chips_named, flags=re.I)[0]
    numbers = re.findall(AMOUNT, _NOT_A_CHIP.sub("", LENGTH.sub("", leaving)), re.I)
    chips = tuple(sorted({chip for number in numbers for chip in parse_amounts(number)}))
    names = list(map(show_money, chips)) or [c.lower() for c in _CHIP_COLOUR.findall(leaving)]
    return ColourUp(f"Colour up the {' and '.join(names)} chips" if names else "Colour up", chips)


def colour_up_in(text: str) -> ColourUp | None:
    """The colour-up that a cell mentions, as in "Break: race off the 25s"."""
    found = _COLOUR_UP.search(text)
    if found is None:
        return None
    after = colour_up_of(re.split(r"[;(]|\. ", text[found.end() :].lstrip(" ("))[0])
    before = re.search(rf"({AMOUNT})('?s| chips?)\W*$", text[: found.start()], re.I)
    return colour_up_of(before[1]) if before and not after.chips else after
