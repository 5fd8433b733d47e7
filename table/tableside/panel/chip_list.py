"""What each tag is worth, kept in a CSV file that people may edit."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Final, Literal, NamedTuple

from tableside.common.saving import save
from tableside.common.text import MEGABYTE, TextError, decode_text, read_text, spreadsheet_cell
from tableside.panel.protocol.link import PanelError
from tableside.rules.money import DOTTED_THOUSAND, as_decimal, parse_money, show_money

BUTTON: Final = "button"
Worth = int | Literal["button"]  # hundredths

MOST_BYTES = 8 * MEGABYTE
_DELIMITERS = ",;\t|"
_UID_NAMES = ("uid", "tag", "taguid", "tagid")
_VALUE_NAMES = ("value", "denomination", "worth", "amount")
_HEADER_WITHIN = 20  # rows
_UID = re.compile("[0-9A-F]{16}")
_THOUSANDS = re.compile(r"000(\.\d+)?\D*")
# The two cells that an unquoted 2,500 or 2,50 leaves in a list with commas between its columns.
_CUT_AT_A_COMMA = re.compile(r"\D{0,4}\d{1,3},(\d{3}(\.\d\d?)?|50)\s?([$€£]|USD|EUR|GBP)?")
_HOLDS_NUMBERS = re.compile(
    r"count|qty|quantity|number|serial|batch|stock|#|\b(no|nr|num|id|lot|rack|set|box)\b", re.I
)
_NOT_IN_HEADING = re.compile(r"\([^()]*\)|[^a-z]")
_NOT_IN_UID = re.compile(r"^0X|[\s:'-]")
_NOT_IN_AMOUNT = re.compile(r"[$€£]|USD|EUR|GBP|(?<=\d)[\s'\u2019](?=\d{3}\b)", re.IGNORECASE)


def parse_uid(text: str) -> str:
    digits = _NOT_IN_UID.sub("", text.strip().upper())
    if re.fullmatch("[0-9A-F]{14}E0", digits) and not digits.startswith("E0"):
        return bytes.fromhex(digits)[::-1].hex().upper()  # as phones show it, low byte first
    if not re.fullmatch("E0[0-9A-F]{14}", digits):
        raise ValueError(f"{text[:40]!r} is not a tag's UID; write 16 hex digits, E0 first")
    return digits


def parse_worth(text: str) -> Worth:
    if text.strip().lower() in (BUTTON, "dealer", "dealer button"):
        return BUTTON
    amount = _NOT_IN_AMOUNT.sub("", text).strip()
    if DOTTED_THOUSAND.fullmatch(amount):
        whole, _, part = amount.partition(".")
        raise ValueError(f"{text!r} could be {whole}{part} or about {whole}; write it with no dot")
    if re.fullmatch(r"[\d.]*,\d{1,2}|\d{1,3}(\.\d{3}){2,}", amount):  # a decimal comma
        amount = amount.replace(".", "").replace(",", ".")
    try:
        if not amount.startswith("0,") and (hundredths := parse_money(amount)):
            return hundredths
    except ValueError:
        pass
    raise ValueError(f"{text[:40]!r} is not a chip's value; write it like 25, 0.50 or button")


def show_worth(worth: Worth) -> str:
    return "the button" if worth == BUTTON else show_money(worth)


@dataclass
class ChipList:
    """`notes` are each tag's cells in any other columns, which are kept as they are."""

    worth: dict[str, Worth] = field(default_factory=dict)
    notes: dict[str, dict[str, str]] = field(default_factory=dict)

    def clashes(self, others: Mapping[str, Worth]) -> list[str]:
        """The tags that are already worth something else."""
        return sorted(tag for tag, worth in others.items() if self.worth.get(tag, worth) != worth)

    def add(self, other: "ChipList") -> None:
        self.worth |= other.worth
        for tag, notes in other.notes.items():
            self.notes[tag] = self.notes.get(tag, {}) | notes

    def save(self, path: Path) -> None:
        columns = list(dict.fromkeys(name for notes in self.notes.values() for name in notes))
        writer = csv.writer(text := io.StringIO())
        writer.writerow(["uid", "value", *map(spreadsheet_cell, columns)])
        for tag, worth in self.worth.items():
            notes = [spreadsheet_cell(self.notes.get(tag, {}).get(name)) for name in columns]
            value = worth if worth == BUTTON else str(as_decimal(worth))
            if notes and _CUT_AT_A_COMMA.fullmatch(f"{value},{notes[0]}"):
                value += ".00"
            writer.writerow([tag, value, *notes])
        try:
            # The mark is what makes a spreadsheet read the notes as UTF-8.
            save(path, text.getvalue().encode("utf-8-sig"))
        except OSError as error:
            raise PanelError(
                f"{path} cannot be written ({error.strerror}). Check the folder, and close any "
                "spreadsheet that has it open."
            ) from error


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    for row in reader:
        cells = [cell.strip() for cell in row]
        if any(cells) and not cells[0].startswith("#"):
            yield reader.line_num, cells


class _Header(NamedTuple):
    """`uid` and `value` are places in `names`."""

    names: list[str]
    uid: int
    value: int

    @classmethod
    def among(cls, cells: list[str]) -> "_Header | None":
        named = ((place, cell.lower()) for place, cell in enumerate(cells) if cell)
        places = {_NOT_IN_HEADING.sub("", name): place for place, name in reversed(list(named))}
        uid, value = (
            next((places[name] for name in names if name in places), None)
            for names in (_UID_NAMES, _VALUE_NAMES)
        )
        return None if uid is None or value is None else cls(cells, uid, value)

    def may_have_cut(self, cells: list[str]) -> bool:
        """Whether the value may run on into the next cell, as that is no column of numbers."""
        pair = cells[self.value : self.value + 2]
        if len(pair) < 2 or not _CUT_AT_A_COMMA.fullmatch(",".join(pair)):
            return False
        if len(cells) > len(self.names) or _THOUSANDS.fullmatch(pair[1]):
            return True
        return not _HOLDS_NUMBERS.search(self.names[self.value + 1])


def _find_table(text: str) -> tuple[str, _Header, Iterator[tuple[int, list[str]]]]:
    """Whichever delimiter shows both columns, the header, and the rows under it."""
    usual = _Header(["uid", "value"], 0, 1)
    for delimiter in _DELIMITERS:
        rows = _rows(text, delimiter)
        for _, (line, cells) in zip(range(_HEADER_WITHIN), rows, strict=False):
            if header := _Header.among(cells):
                return delimiter, header, rows
            if len(cells) > 1 and _UID.fullmatch(_NOT_IN_UID.sub("", cells[0].upper())):
                return delimiter, usual, chain([(line, cells)], rows)
    if text.strip():
        raise ValueError("there is no header row; put uid,value above the tags")
    return ",", usual, iter(())


def _whole_cells(header: _Header, cells: list[str], delimiter: str) -> list[str]:
    """With an unquoted 1,000 put together again, where it can be nothing else."""
    value, width = header.value, len(header.names)
    cells += [""] * (max(header.uid, value) + 1 - len(cells))
    too_many = max(place for place, cell in enumerate(cells) if cell) + 1 - width
    end = value + 1
    while end - value <= too_many and _THOUSANDS.fullmatch(cells[end]):
        end += 1
    cells[value:end] = [",".join(cells[value:end])]
    if any(cells[width:]):
        raise ValueError("there is a cell too many; write a value with no comma, like 2500 or 0.50")
    if delimiter == "," and header.may_have_cut(cells):
        whole, rest = cells[value : value + 2]
        raise ValueError(
            f"there is a cell too many if {whole},{rest} is one value; write it with no comma, "
            f"like 2500 or 2.50, or else as {whole}.00,{rest}"
        )
    return cells


def _add_row(chips: ChipList, header: _Header, cells: list[str]) -> None:
    tag, worth = parse_uid(cells[header.uid]), parse_worth(cells[header.value])
    if chips.clashes({tag: worth}):
        raise ValueError(f"{tag} is {show_worth(chips.worth[tag])} further up; delete one row")
    chips.worth[tag] = worth
    chips.notes[tag] = {
        name or f"column {place + 1}": cell
        for place, (name, cell) in enumerate(zip(header.names, cells, strict=False))
        if cell and place not in (header.uid, header.value)
    }


def _chips_in(read: Callable[[], str], origin: object) -> ChipList:
    chips, where = ChipList(), str(origin)
    try:
        delimiter, header, rows = _find_table(read())
        for line, cells in rows:
            where = f"{origin}, line {line}"
            if another := _Header.among(cells):  # two lists pasted together
                header = another
            else:
                _add_row(chips, header, _whole_cells(header, cells, delimiter))
    except TextError as error:
        raise PanelError(str(error)) from error
    except csv.Error as error:
        raise PanelError(f"{where}: {error}. Save the file again as CSV.") from error
    except ValueError as error:
        raise PanelError(f"{where}: {error}.") from error
    return chips


def read_chip_list(path: Path) -> ChipList:
    return _chips_in(lambda: read_text(path, MOST_BYTES), path)


def parse_chip_list(content: bytes, origin: str) -> ChipList:
    return _chips_in(lambda: decode_text(content, origin), origin)
