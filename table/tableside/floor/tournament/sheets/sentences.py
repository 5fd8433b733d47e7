"""Reads what a sheet says in words above or below its rows, such as "20 minute levels"."""

import re
from dataclasses import dataclass, field

from tableside.floor.tournament.sheets import notation
from tableside.floor.tournament.sheets.notation import AMOUNT, LENGTH, ColourUp

_MOST_LEVEL = 999
_STACK = re.compile(
    rf"\b(?:start(?:ing)? (?:stack|chips?)(?: size| count)?|stack|chips)(?: is| of)?\W*({AMOUNT})"
    rf"(?! ?(?:min|hour|h\b))"
    rf"|(?<![\d.,])({AMOUNT}) (?:in )?(?:starting |tournament )?(?:chips|stack)",
    re.I,
)
_BARE_LENGTH = re.compile(r"\b(?:levels?|breaks?)(?: length| time| duration)?:? ([\d:]+)$", re.I)
_RANGE = re.compile(
    r"levels? (\d+) ?(?:(?:-|\u2013|to|through) ?(\d+)|\+|on\b|and (?:up|on))", re.I
)
_EVERY = re.compile(r"\b(?:every|each) (\w+?)(?:st|nd|rd|th)? levels?", re.I)
_AFTER = re.compile(r"(?:after|end of) (?:levels?|lvl) ?(\d+(?:(?:, ?|,? and | ?& ?)\d+)*)", re.I)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight")


@dataclass
class Facts:
    """All that the sentences gave. `breaks` and `colour_ups` are by the level that they follow."""

    starting_stack: int | None = None
    level_seconds: int | None = None
    break_seconds: int | None = None
    seconds_by_level: dict[int, int] = field(default_factory=dict)
    breaks: dict[int, tuple[str, int | None]] = field(default_factory=dict)
    colour_ups: dict[int, ColourUp] = field(default_factory=dict)
    big_blind_ante: bool = False

    def take(self, text: str) -> bool:
        """Note what a line says, and tell whether any of it was understood."""
        clauses = re.split(r"[;|•·]|\. | - |, (?=\D|\d+\W?min)", text[:500])
        return any([self._take_clause(clause.strip(" .")) for clause in clauses])  # noqa: C419

    def _take_timing(self, clause: str) -> bool:
        bare = _BARE_LENGTH.search(clause)
        seconds = notation.length_in(clause) or (notation.parse_length(bare[1]) if bare else None)
        without_lengths = LENGTH.sub("", clause)
        after, every = _AFTER.search(without_lengths), _EVERY.search(clause)
        levels = list(map(int, re.findall(r"\d+", after[1]))) if after else []
        colour_up = notation.colour_up_in(clause)
        if colour_up:
            self.colour_ups |= dict.fromkeys(levels, colour_up)
        if (
            re.search(r"\b(breaks?|dinner|lunch)\b", clause, re.I)
            and "regist" not in clause.lower()
        ):
            pause = notation.break_name(clause), seconds
            self.breaks |= dict.fromkeys(levels, pause)
            if every and (step := _count(every[1])):
                self.breaks = dict.fromkeys(range(step, _MOST_LEVEL, step), pause) | self.breaks
            elif not levels:
                self.break_seconds = seconds or self.break_seconds
                return bool(seconds) and "every" not in clause.lower()
            return True
        if seconds and (span := _RANGE.search(clause)):
            numbers = range(int(span[1]), min(int(span[2] or _MOST_LEVEL), _MOST_LEVEL) + 1)
            self.seconds_by_level |= dict.fromkeys(numbers, seconds)
        elif seconds and re.search(r"\b(levels?|rounds?|blinds)\b", clause, re.I):
            self.level_seconds = seconds
        else:
            return bool(colour_up and levels)
        return True

    def _take_clause(self, clause: str) -> bool:
        stack = None if re.search("re-?buy|add-?on", clause, re.I) else _STACK.search(clause)
        if stack and not (self.starting_stack or notation.colour_up_in(clause)):
            self.starting_stack = sum(notation.parse_amounts(stack[1] or stack[2])) or None
        ante = bool(notation.BIG_BLIND_ANTE.search(clause))
        self.big_blind_ante |= ante
        return self._take_timing(clause) or ante or bool(stack)


def _count(word: str) -> int:
    if word.isdigit():
        return int(word)
    return _NUMBERS.index(word.lower()) + 1 if word.lower() in _NUMBERS else 0
