"""Finds the heading row of a structure sheet, and what each of its columns holds."""

import csv
import re
from contextlib import suppress
from itertools import pairwise, zip_longest
from typing import NamedTuple

from tableside.floor.tournament.game_names import names_only_games
from tableside.floor.tournament.sheets.cells import LONGEST_CELL, Row, StructureError, split_cells
from tableside.floor.tournament.sheets.notation import AMOUNT, LENGTH, names_a_break

_SMALL, _BIG = "(?:small|sm|little|sb)(?: blinds?)?", "(?:big|large|bb)(?: blinds?)?"
_AMOUNT_HEADINGS = {
    "big_blind_ante": "(?:bb|big blind|button|btn) ?antes?|bba|antes? (?:bb|bba|big blind)",
    "blinds": f"(?:blinds?|(?:blinds )?{_SMALL} {_BIG})(?: (?:and )?(?:bb )?antes?)?",
    "small_blind": _SMALL,
    "big_blind": _BIG,
    "ante": "antes?",
    "bring_in": "bring ?ins?|low card|force|forced bet",
    "small_bet": "small bet|completion|complete|low(?:er)? limit",
    "big_bet": "big bet|(?:high|upper) limit",
    "limits": "(?:betting )?limits?|stakes|bets|betting",
}
_HEADINGS = _AMOUNT_HEADINGS | {
    "level": "(?:blind )?(?:level|lvl|lv|lev|round|rd|stage)s?(?: no| number)?|no|nr|#",
    "length": "(?:level |round |blind )?(?:duration|length|minutes|mins?)(?: in)?(?: min\\w*)?"
    "|(?:level|round|blind) time|time (?:in )?min\\w*|(?:time|minutes) (?:per|a) level",
    "start": "starts?(?: time| at)?|begins|(?:time )?elapsed(?: time)?|(?:running|total) time",
    "time": "time|clock",
    "game": "games?|variant|game type",
    "smallest_chip": "(?:smallest|lowest|min|minimum) chip",
    "colour_up": "colou?r ?ups?|chip ?(?:up|race)|race(?: off)?|remove(?: chips)?|chips removed",
    "break": "breaks?(?: after| length| min\\w*)?",
    "notes": "notes?|comments?|remarks?|info|details",
}
_DELIMITERS = "\t;|,"
_HEADING_WITHIN = 40  # rows
_LONGEST_HEADING = 80  # characters
_TYPED_LEVEL = re.compile(
    rf"\W*(?:(?:level|lvl|l)? ?(?P<level>\d{{1,3}})[\s:.),;|-]+)??(?:blinds:? )?"
    rf"(?P<blinds>{AMOUNT} ?[/\u2013-] ?{AMOUNT}(?: ?/ ?{AMOUNT})?)(?![\d/]|[.,]\d)"
    rf"(?P<ante>[\s,;(+]*(?:(?:bb |big blind )?ante|bba):? {AMOUNT}\)?"
    rf"|[\s,;(+]*{AMOUNT} (?:(?:bb |big blind )?ante|bba)\)?)?(?P<rest>.*)",
    re.I,
)


class Column(NamedTuple):
    """`holds` is a key of the headings above, or "". `games` are any that the heading names."""

    heading: str
    holds: str = ""
    games: str = ""

    @property
    def has_amounts(self) -> bool:
        return self.holds in _AMOUNT_HEADINGS


class Sheet(NamedTuple):
    """The lines above the headings, the columns, and the rows below with their line numbers."""

    titles: list[str]
    columns: list[Column]
    rows: list[tuple[int, Row]]


def _holds(words: str) -> str:
    plain = " ".join(re.findall(r"[a-z\d]+", words.lower())) or words.strip()
    return next((name for name, form in _HEADINGS.items() if re.fullmatch(form, plain)), "")


def column_of(heading: str) -> Column:
    """From such as "SB", "Time (min)", "Stud ante" or "Blinds (Hold'em)"."""
    if len(heading) > _LONGEST_HEADING:
        return Column(heading)
    if holds := _holds(heading):
        return Column(heading, holds)
    words = re.split(r"[\s():]+", heading)
    for cut in range(1, len(words)):
        first, last = " ".join(words[:cut]), " ".join(words[cut:])
        for games, name in ((first, last), (last, first)):
            if _holds(name) in _AMOUNT_HEADINGS and names_only_games(games):
                return Column(heading, _holds(name), games.strip())
    return Column(heading, _holds(re.sub(r"\(.*\)", "", heading)))


def is_heading_row(row: Row) -> bool:
    if any(re.match(r"\W*\d+[\d\W]*$", cell) for cell in row):
        return False
    columns = [column_of(cell) for cell in row if cell]
    known = sum(bool(column.holds) for column in columns)
    # A title such as "No limit" also reads as a heading, but stands alone.
    enough = known > 1 or [(each.holds, each.games) for each in columns] == [("blinds", "")]
    return enough and any(column.has_amounts for column in columns)


def _under(upper: Row, lower: Row) -> list[Column]:
    """The columns of two heading rows, where the upper may span several of the lower."""
    columns, span = [], ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        span = above or span
        column = column_of(below or above)
        if below and column.has_amounts and names_only_games(span):
            column = column._replace(games=column.games or span)
        elif _holds(span) == "limits" and column.holds.endswith("_blind"):
            column = column._replace(holds=column.holds.replace("blind", "bet"))
        columns.append(column)
    return columns


def _find_headings(rows: list[tuple[int, Row]]) -> Sheet | None:
    cells = [row for _, row in rows[: _HEADING_WITHIN + 1]]
    first = last = next((n for n, row in enumerate(cells) if is_heading_row(row)), -1)
    if first < 0:
        return None
    if any(map(is_heading_row, cells[first + 1 : first + 2])):
        last += 1
    elif first and any(map(names_only_games, cells[first - 1][1:])):
        first -= 1
    columns = _under(cells[first] if first < last else [], cells[last])
    return Sheet([" ".join(filter(None, row)) for row in cells[:first]], columns, rows[last + 1 :])


def _without_cut_thousands(sheet: Sheet) -> Sheet:
    """Between commas, an unquoted 1,000 is put together again. A 1,500 could be two cells."""
    rows = []
    for line, cut in sheet.rows:
        row = cut[:1]
        for cell in cut[1:]:
            if re.match(r"0\d\d(?!\d)", cell) and row[-1][-1:].isdigit():
                row[-1] += f",{cell}"
            else:
                row.append(cell)
        if row[0][-1:].isdigit() and re.search(r"^\d", "".join(row[len(sheet.columns) :])):
            raise StructureError(
                f"Line {line} has more cells than there are headings. "
                "Write its amounts with no commas, like 1500."
            )
        rows.append((line, row))
    return sheet._replace(rows=rows)


def _headings_between_spaces(line: str) -> Row:
    words, row = line.split(), list[str]()
    while words:
        count = next((n for n in (3, 2) if _holds(" ".join(words[:n])) not in ("", "blinds")), 1)
        row.append(" ".join(words[:count]))
        del words[:count]
    return row


def _between_spaces(lines: list[tuple[int, str]]) -> Sheet | None:
    """Text copied from a PDF has only spaces between its cells, and nothing for an empty one."""
    heads = (_headings_between_spaces(text) for _, text in lines[:_HEADING_WITHIN])
    found = (
        (place, row)
        for place, row in enumerate(heads)
        if is_heading_row(row) and all(map(_holds, row))
    )
    place, headings = next(found, (0, []))
    if not headings:
        return None
    columns, rows = list(map(column_of, headings)), []
    width = sum(column.holds != "notes" for column in columns)
    for line, text in lines[place + 1 :]:
        closed = re.sub(r"(?<=\w) ?/ ?(?=\S)", "/", re.sub(r"^level ?", "", text, flags=re.I))
        words = LENGTH.sub(lambda length: length[0].replace(" ", ""), closed).split()
        if not re.match(r"\W?\d", closed) or names_a_break(text):
            rows.append((line, [text]))
        elif len(words) < width or "".join(words[width:])[:1].isdigit():
            raise StructureError(
                f"Line {line} does not have one value for each heading. "
                "Write 0 for an empty cell, and no spaces within an amount."
            )
        else:
            rows.append((line, [*words[:width], " ".join(words[width:])]))
    return Sheet([text for _, text in lines[:place]], columns, rows)


def _without_headings(lines: list[tuple[int, str]]) -> Sheet | None:
    """Lines as they are typed in a note, such as "Level 3: 100/200 ante 25, 20 min"."""
    titles: list[str] = []
    rows: list[tuple[int, Row]] = []
    for line, text in lines:
        level = _TYPED_LEVEL.fullmatch(text)
        if level is None:
            rows.append((line, [text])) if rows else titles.append(text)
            continue
        length = LENGTH.search(level["rest"])
        rest = LENGTH.sub("", level["rest"], count=1).strip(" ,;|-()")
        if rest[:1].isdigit():
            raise StructureError(
                f"Line {line} has a number that could be an ante or a length. "
                "Add a heading row, such as: Level, Blinds, Ante, Minutes."
            )
        blinds = f"{level['blinds']} + {(level['ante'] or '').strip(' ,;+()')}".rstrip("+ ")
        rows.append((line, [level["level"] or "", blinds, length[0] if length else "", rest]))
    columns = list(map(column_of, ("Level", "Blinds", "Length", "Notes")))
    return Sheet(titles, columns, rows) if rows else None


def side_by_side(sheet: Sheet) -> list[Sheet]:
    """A printed structure often carries on in a second set of columns to the right."""
    headings = [column.heading for column in sheet.columns]
    first = next(filter(None, headings))
    starts = [place for place, heading in enumerate(headings) if heading == first]
    if column_of(first).holds != "level":
        return [sheet]
    return [
        Sheet(sheet.titles, sheet.columns[start:end], [(n, r[start:end]) for n, r in sheet.rows])
        for start, end in pairwise([0, *starts[1:], None])
    ]


def find_sheet(text: str) -> Sheet:
    """Read the text with whichever separator shows the most headings."""
    found: dict[str, Sheet] = {}
    for delimiter in _DELIMITERS:
        with suppress(csv.Error):
            sheet = _find_headings(split_cells(text, delimiter))
            found |= {delimiter: sheet} if sheet and len(sheet.columns) > 1 else {}
    if found:
        best = max(found, key=lambda d: sum(bool(column.holds) for column in found[d].columns))
        return _without_cut_thousands(found[best]) if best == "," else found[best]
    numbered = enumerate(text.split("\n"), 1)
    lines = [
        (number, " ".join(line.split())[:LONGEST_CELL]) for number, line in numbered if line.strip()
    ]
    if sheet := _between_spaces(lines) or _without_headings(lines):
        return sheet
    raise StructureError(
        "No levels were found. Put a heading row above them, such as: Level, Blinds, Ante, Minutes."
    )
