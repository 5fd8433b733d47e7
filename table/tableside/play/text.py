"""Text as people save it, and as spreadsheets read it."""

import codecs
import re
from pathlib import Path

MEGABYTE = 2**20
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16's, which it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NUMBER = re.compile(r"-\d[\d,]*(\.\d+)?")


class TextError(ValueError):
    """A file that cannot be read as text. The message names the file, the cause and the remedy."""


def _encoding(raw: bytes) -> str:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    if len(raw) >= 2 and raw[:2].count(0) == 1:  # UTF-16 with no mark
        return "utf-16-le" if raw[0] else "utf-16-be"
    return "utf-8-sig"


def decode_text(raw: bytes, origin: object) -> str:
    """UTF-8, UTF-16 or Windows-1252, with or without a mark. Every line end becomes \\n."""
    encoding = _encoding(raw)
    try:
        text = raw.decode(encoding)
    except UnicodeError as error:
        if encoding != "utf-8-sig":
            raise TextError(f"{origin} is cut short or damaged. Save it again as UTF-8.") from error
        text = raw.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    if "\0" in text:
        raise TextError(f"{origin} is not a text file. Save it as plain UTF-8 text.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, most_bytes: int = MEGABYTE) -> str:
    try:
        with path.open("rb") as file:
            # A device or a pipe has no size to ask for, so the read itself is bounded.
            raw = file.read(most_bytes + 1)
    except OSError as error:
        raise TextError(f"{path} cannot be opened ({error.strerror}). Check the path.") from error
    if len(raw) > most_bytes:
        raise TextError(
            f"{path} is over the limit of {most_bytes / MEGABYTE:g} MB. "
            "Check that it is the right file, or split it."
        )
    return decode_text(raw, path)


def spreadsheet_cell(value: object) -> str:
    """A CSV cell that no spreadsheet takes for a formula. The csv module does the quoting."""
    text = "" if value is None else str(value)
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if risky and not _NUMBER.fullmatch(text) else text
