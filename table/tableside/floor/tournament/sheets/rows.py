"""Reads the rows of a structure sheet, one at a time, into drafts of its levels and breaks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from tableside.floor.tournament.game_names import claims_in
from tableside.floor.tournament.sheets import notation
from tableside.floor.tournament.sheets.cells import Row, StructureError
from tableside.floor.tournament.sheets.columns import Column, Sheet, is_heading_row
from tableside.floor.tournament.sheets.notation import ColourUp, is_nothing
from tableside.floor.tournament.structure import Hundredths, Level

_LEVEL_NUMBER = re.compile(
    r"(?:level|lvl|lv|l|round|rd|#)?\W{0,2}(\d{1,3})(?:\.0|st|nd|rd|th)?\W{0,2}", re.I
)
_PAIRS = {"blinds": ("small_blind", "big_blind", "ante"), "limits": ("small_bet", "big_bet")}
_LONGEST_NOTE = 120
_MOST_GROUPS = 12
_LONGEST_STEP = 3 * 3600  # from one starting time to the next
# A sentence such as "Break after level 6" says where it applies, wherever it stands.
_SAYS_WHERE = re.compile(r"\b(?:(?:after|end of) (?:levels?|lvl) ?\d|every|each)", re.I)
_SAYS_AFTER = re.compile(r"\b(after|end of|follow)", re.I)


@dataclass
class Draft:
    """A level or a break as far as its rows give it. A break has a `break_name`."""

    line: int
    number: int | None = None
    break_name: str | None = None
    seconds: int | None = None
    starts_at: int | None = None
    stakes: dict[str, Hundredths] = field(default_factory=dict)
    smallest_chip: int | None = None
    colour_up: ColourUp | None = None
    note: str = ""
    game: str | None = None

    def finished(self) -> Level:
        return Level(
            name=self.break_name or f"Level {self.number}",
            seconds=self.seconds,
            stakes=self.stakes,
            game=self.game,
            smallest_chip=None if self.break_name else self.smallest_chip,
            colour_up=self.colour_up.words if self.colour_up else None,
            note=self.note,
        )


@dataclass
class Drafts:
    """`sentences` are the rows that are neither a level nor a break, with their line numbers."""

    levels: list[Draft] = field(default_factory=list)
    sentences: list[tuple[int, str]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    colour_up_due: ColourUp | None = None

    def add(self, draft: Draft) -> Draft:
        draft.colour_up, self.colour_up_due = draft.colour_up or self.colour_up_due, None
        self.levels.append(draft)
        return draft

    @property
    def last_level(self) -> Draft | None:
        return next((each for each in reversed(self.levels) if not each.break_name), None)


class _Cells:
    """One row, looked up by what its columns hold."""

    def __init__(self, columns: list[Column], row: Row) -> None:
        self.pairs = [
            (column or Column("", "notes"), cell)
            for column, cell in zip_longest(columns, row)
            if cell and not is_nothing(cell)
        ]
        self.text = " ".join(cell for _, cell in self.pairs)
        found = _LEVEL_NUMBER.fullmatch(self["level"])
        self.number = int(found[1]) if found else None

    def __getitem__(self, holds: str) -> str:
        return next((cell for column, cell in self.pairs if column.holds == holds), "")

    @property
    def amounts(self) -> list[tuple[Column, str]]:
        written = ((column, cell) for column, cell in self.pairs if column.has_amounts)
        return [(column, cell) for column, cell in written if not notation.colour_up_in(cell)]

    @property
    def notes(self) -> str:
        """The notes, with any words in a column that has no heading."""
        return "; ".join(
            cell
            for column, cell in self.pairs
            if column.holds == "notes" or not (column.heading or cell.isdigit())
        )

    @property
    def is_break(self) -> bool:
        naming = [column for column, cell in self.pairs if notation.names_a_break(cell)]
        in_place_of_level = any(each.has_amounts or each.holds == "level" for each in naming)
        return in_place_of_level or bool(naming and not self.amounts)

    @property
    def is_level(self) -> bool:
        if self["level"]:
            return self.number is not None
        return any(re.match(r"\W*T?\W*\d", cell) for _, cell in self.amounts)

    @property
    def colour_up(self) -> ColourUp | None:
        if self["colour_up"]:
            return notation.colour_up_of(self["colour_up"])
        return next(filter(None, (notation.colour_up_in(cell) for _, cell in self.pairs)), None)


def _amounts_in(column: Column, cell: str) -> Iterator[tuple[str, int]]:
    names, amounts = _PAIRS.get(column.holds, (column.holds,)), notation.parse_amounts(cell)
    if not min(2, len(names)) <= len(amounts) <= len(names):
        wanted = "two amounts, like 100/200" if len(names) > 1 else "one amount"
        raise ValueError(f"{cell[:40]!r} under {column.heading[:40]!r} should be {wanted}")
    by_big_blind = notation.BIG_BLIND_ANTE.search(f"{column.heading} {cell}")
    for name, amount in zip(names, amounts, strict=False):
        if amount:
            yield "big_blind_ante" if name == "ante" and by_big_blind else name, amount


def _stakes_in(cells: _Cells) -> dict[str, Hundredths]:
    stakes: dict[str, Hundredths] = {}
    for column, cell in cells.amounts:
        own = stakes.setdefault(column.games or cells["game"], {})
        for name, amount in _amounts_in(column, cell):
            if own.setdefault(name, amount) != amount:
                raise ValueError(
                    f"it has two amounts for the {name.replace('_', ' ')}. "
                    "Name each column's games in its heading, like Stud ante"
                )
    return {games: amounts for games, amounts in stakes.items() if amounts}


def _break_in(line: int, cells: _Cells) -> Draft:
    written = [cells["length"], *(cell for _, cell in cells.amounts)]
    bare = next((cell for cell in written if re.fullmatch(r"[\d:.]+", cell)), None)
    # "Break (5)" and "Break 15" give minutes, but "Break 2" is the second break.
    in_name = re.search(r"(?<=\()\d{1,3}(?=\))|(?<=break )[1-9][05]$", cells.text, re.I)
    seconds = notation.length_in(cells.text)
    if seconds is None and (bare := bare or (in_name and in_name[0])):
        seconds = notation.parse_length(bare)
    name = notation.break_name(cells.text)
    return Draft(line, None, name, seconds, notation.time_of_day(cells["start"]))


def _level_for(drafts: Drafts, line: int, cells: _Cells, *, numbered: bool) -> Draft:
    """A new level, or the last one if this row only gives its stakes for more games."""
    last = drafts.levels[-1] if drafts.levels else None
    if last is None or last.break_name or not numbered or cells.number not in (None, last.number):
        return drafts.add(Draft(line, cells.number))
    adds_games = (cells["game"] and cells["game"] not in last.stakes) or not last.stakes
    return last if adds_games else drafts.add(Draft(line, cells.number))


def _add_level(drafts: Drafts, line: int, cells: _Cells, *, numbered: bool) -> None:
    stakes = _stakes_in(cells)
    for games in [games for games in stakes if games and not claims_in(games)]:
        drafts.remarks.append(f"{games[:40]!r} is not a game here, so its stakes are left out.")
        del stakes[games]
    level = _level_for(drafts, line, cells, numbered=numbered)
    level.stakes |= stakes
    if len(level.stakes) > _MOST_GROUPS:
        raise ValueError(f"a level can have stakes for {_MOST_GROUPS} groups of games at most")
    if cells["length"]:
        level.seconds = notation.parse_length(cells["length"])
    if level.starts_at is None:
        level.starts_at = notation.time_of_day(cells["start"])
    if chips := notation.parse_amounts(cells["smallest_chip"]):
        level.smallest_chip = chips[0]
    after = cells["break"] or (cells.notes if notation.names_a_break(cells.notes) else "")
    if after:
        is_number = re.fullmatch(r"[\d:.]+", after)
        seconds = notation.parse_length(after) if is_number else notation.length_in(after)
        drafts.add(
            Draft(line, None, notation.break_name(after), seconds, None, {}, None, cells.colour_up)
        )
    elif cells.colour_up and _SAYS_AFTER.search(cells.notes):
        drafts.colour_up_due = cells.colour_up
    elif cells.colour_up:
        level.colour_up = cells.colour_up
    else:
        level.note = level.note or cells.notes[:_LONGEST_NOTE]


def _add_row(drafts: Drafts, line: int, cells: _Cells, *, numbered: bool) -> None:
    last = drafts.levels[-1] if drafts.levels else None
    is_placed = not _SAYS_WHERE.search(cells.text)
    colour_up = cells.colour_up
    has_length = cells["length"] or notation.length_in(cells.text)
    if is_placed and (cells.is_break or (colour_up and has_length and not cells.amounts)):
        pause = drafts.add(_break_in(line, cells))
        pause.colour_up = colour_up or pause.colour_up
        if not (colour_up or notation.names_a_break(cells.notes)):
            pause.note = cells.notes[:_LONGEST_NOTE]
    elif cells.is_level:
        _add_level(drafts, line, cells, numbered=numbered)
    elif is_placed and colour_up and last and last.break_name:
        last.colour_up = colour_up
    elif is_placed and colour_up:
        drafts.colour_up_due = colour_up
    elif cells["level"] and len(cells.amounts) > 1 and cells.amounts[0][1][0].isdigit():
        raise ValueError(f"{cells['level'][:40]!r} is not a level's number. Write it like 7")
    elif cells.text:
        drafts.sentences.append((line, cells.text))


def _with_time_settled(sheet: Sheet) -> list[Column]:
    """A column headed Time holds starting times if they keep rising, and otherwise lengths."""
    columns = list(sheet.columns)
    for place in (place for place, column in enumerate(columns) if column.holds == "time"):
        cells = [cell for _, row in sheet.rows for cell in row[place : place + 1]]
        times = [time for time in map(notation.time_of_day, cells) if time is not None]
        has_lengths = any(column.holds == "length" for column in columns)
        steps = [(later - time) % notation.HALF_A_DAY for time, later in pairwise(times)]
        are_starts = has_lengths or (len(steps) > 1 and all(0 < s <= _LONGEST_STEP for s in steps))
        columns[place] = columns[place]._replace(holds="start" if are_starts else "length")
    return columns


def read_rows(sheet: Sheet, drafts: Drafts) -> None:
    """Add a sheet's rows to `drafts`. A table of prizes below the levels ends them."""
    columns = _with_time_settled(sheet)
    numbered = any(column.holds == "level" for column in columns)
    for line, row in sheet.rows:
        cells, last = _Cells(columns, row), drafts.last_level
        if cells.number == 1 and last and (last.number or 0) > 1:
            drafts.remarks.append(f"The numbers begin again at line {line}, so reading ends there.")
            return
        try:
            if not is_heading_row(row):
                _add_row(drafts, line, cells, numbered=numbered)
        except ValueError as error:
            raise StructureError(f"Line {line}: {error}.") from error
