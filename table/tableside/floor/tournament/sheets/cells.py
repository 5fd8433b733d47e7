"""Turns a structure's file into text, and that text into rows of cells."""

import csv
import io
import zipfile
from collections.abc import Iterable
from datetime import date, time, timedelta
from importlib.resources import files

from tableside.common.text import MEGABYTE, decode_text

MOST_FILE_BYTES = MEGABYTE
MOST_CHARACTERS = 40_000
MOST_ROWS, MOST_COLUMNS = 1000, 60
LONGEST_CELL = 300  # characters
DATE_MARK = "(date)"
_MOST_UNPACKED_BYTES = 20 * MEGABYTE
_MOST_SHEETS = 20
_ZIP_MARK, _OLD_EXCEL_MARK, _PDF_MARK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF"
_REMEDY = "Save it as .xlsx or CSV, or copy its cells and paste them."

Row = list[str]


class StructureError(ValueError):
    """A structure cannot be read. The message gives the line, the cause and the remedy."""


def samples() -> dict[str, str]:
    """The text of each sample structure, by its title."""
    texts = (file.read_text("utf-8") for file in (files(__package__) / "samples").iterdir())
    return {text.partition("\n")[0]: text for text in sorted(texts, reverse=True)}


def _cell_text(value: object) -> str:
    """A workbook's cell as it was most likely typed."""
    match value:
        case None:
            return ""
        case float():
            return f"{value:.2f}".removesuffix(".00")
        case date():
            return f"{value:%Y-%m-%d} {DATE_MARK}"
        case time():
            return f"{value:%H:%M:%S}".removesuffix(":00")
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00")
        case _:
            return " ".join(str(value).split())


def _with_tabs(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        map(_cell_text, row) for row in rows
    )
    return "\n".join(line.rstrip("\t") for line in text.getvalue().split("\n")).rstrip()


def _sheets_of_workbook(content: bytes) -> dict[str, str]:
    import openpyxl  # slow to import, and a table seldom needs it

    unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
    if unpacked > _MOST_UNPACKED_BYTES:
        raise StructureError("That workbook is over 20 MB unpacked. Paste the structure's cells.")
    workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    # One row more than the limit is read, so that a sheet that is too long is refused, not cut.
    return {
        sheet.title: _with_tabs(sheet.iter_rows(1, MOST_ROWS + 1, 1, MOST_COLUMNS, True))
        for sheet in visible[:_MOST_SHEETS]
    }


def sheets_in(content: bytes) -> dict[str, str]:
    """The text of each sheet of a workbook, by name. A text file is one sheet, named ""."""
    if len(content) > MOST_FILE_BYTES:
        raise StructureError("That file is over 1 MB. Copy the structure's cells and paste them.")
    if content.startswith((_OLD_EXCEL_MARK, _PDF_MARK)):
        raise StructureError(f"That is a PDF, or an old or locked Excel file. {_REMEDY}")
    if not content.startswith(_ZIP_MARK):
        return {"": decode_text(content, "That file")}
    try:
        return _sheets_of_workbook(content)
    except StructureError:
        raise
    except Exception as error:  # openpyxl has no error class of its own for a damaged file
        raise StructureError(f"That file cannot be read as an .xlsx workbook. {_REMEDY}") from error


def split_cells(text: str, delimiter: str) -> list[tuple[int, Row]]:
    """Each row that has anything in it, with its line number. Very long cells are cut."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    rows = ([" ".join(c.split())[:LONGEST_CELL] for c in row[:MOST_COLUMNS]] for row in reader)
    return [(reader.line_num, row) for row in rows if any(map(str.isalnum, "".join(row)))]
