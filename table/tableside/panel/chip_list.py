"""What each tag is worth, kept in a CSV file that people may edit."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Final, Literal

from tableside.panel.link import PanelError
from tableside.play.saving import save
from tableside.play.text import MEGABYTE, TextError, read_text, spreadsheet_cell
from tableside.rules.money import as_decimal, parse_money, show_money

BUTTON: Final = "button"
Worth = int | Literal["button"]  # hundredths

_MOST_BYTES = 8 * MEGABYTE
_DELIMITERS = ",;\t|"
_UID_NAMES = ("uid", "tag", "taguid", "tagid")
_VALUE_NAMES = ("value", "denomination", "worth", "amount")
_HEADER_WITHIN = 20  # rows
_UID = re.compile("[0-9A-F]{16}")
_THOUSANDS = re.compile(r"000(\.\d+)?\D*")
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
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", amount):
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
            notes = (spreadsheet_cell(self.notes.get(tag, {}).get(name)) for name in columns)
            writer.writerow([tag, worth if worth == BUTTON else as_decimal(worth), *notes])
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


def _column(header: list[str], names: tuple[str, ...]) -> int | None:
    plain = [re.sub(r"\(.*\)|[^a-z]", "", cell.lower()) for cell in header]
    return next((plain.index(name) for name in names if name in plain), None)


def _is_header(cells: list[str]) -> bool:
    return None not in (_column(cells, _UID_NAMES), _column(cells, _VALUE_NAMES))


def _find_table(text: str) -> tuple[list[str], Iterator[tuple[int, list[str]]]]:
    """The header and the rows under it, with whichever delimiter shows both columns."""
    for delimiter in _DELIMITERS:
        rows = _rows(text, delimiter)
        for _, (line, cells) in zip(range(_HEADER_WITHIN), rows, strict=False):
            if _is_header(cells):
                return cells, rows
            if len(cells) > 1 and _UID.fullmatch(_NOT_IN_UID.sub("", cells[0].upper())):
                return ["uid", "value"], chain([(line, cells)], rows)
    if text.strip():
        raise ValueError("there is no header row; put uid,value above the tags")
    return [], iter(())


def _add_row(chips: ChipList, header: list[str], cells: list[str]) -> None:
    uid, value = _column(header, _UID_NAMES) or 0, _column(header, _VALUE_NAMES) or 0
    cells += [""] * (len(header) + 1 - len(cells))
    # Only the rest of an unquoted 1,000 looks like this. A cell of 500 could be a count.
    while any(cells[len(header) :]) and _THOUSANDS.fullmatch(cells[value + 1]):
        cells[value : value + 2] = [f"{cells[value]},{cells[value + 1]}"]
    if any(cells[len(header) :]) or _THOUSANDS.fullmatch([*cells, ""][value + 1]):
        raise ValueError("there is a cell too many; write a value with no comma, like 2500 or 0.50")
    tag, worth = parse_uid(cells[uid]), parse_worth(cells[value])
    if chips.clashes({tag: worth}):
        raise ValueError(f"{tag} is {show_worth(chips.worth[tag])} further up; delete one row")
    chips.worth[tag] = worth
    chips.notes[tag] = {
        name or f"column {place + 1}": cell
        for place, (name, cell) in enumerate(zip(header, cells, strict=False))
        if cell and place not in (uid, value)
    }


def read_chip_list(path: Path) -> ChipList:
    chips, where = ChipList(), str(path)
    try:
        header, rows = _find_table(read_text(path, _MOST_BYTES))
        for line, cells in rows:
            where = f"{path}, line {line}"
            if not _is_header(cells):  # two lists pasted together
                _add_row(chips, header, cells)
    except TextError as error:
        raise PanelError(str(error)) from error
    except csv.Error as error:
        raise PanelError(f"{where}: {error}. Save the file again as CSV.") from error
    except ValueError as error:
        raise PanelError(f"{where}: {error}.") from error
    return chips
