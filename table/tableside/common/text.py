"""Text as people save it, and as spreadsheets read it."""

import codecs
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tomli

MEGABYTE = 2**20
MOST_NESTING = 20
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16's, which it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LONG_NUMBER = re.compile(r"0[xob][\da-fA-F_]{1000}")  # Python reads these, but cannot print them
_NUMBER = re.compile(r"-\d[\d,]*(\.\d+)?")

# What people write that TOML forbids, found on the line at fault. That line may hold a password.
_TOML_REMEDIES = (
    ("[\u201c\u201d\u2018\u2019]", "Change the curly quotes to straight ones"),
    ("[\xa0\u200b\u202f\ufeff]", "Type that line again: it holds an invisible character"),
    (r"[=\[,]\s*[$€£]|=\s*\d+[, ]\d", "Write an amount as a plain number, such as 1000 or 0.50"),
    (r"=\s*(True|TRUE|False|FALSE)\b", "Write true and false in small letters"),
    (r'=\s*"[^"]*\\', "Put a value with a backslash in single quotes"),
    (r"=\s*[^\W\d]|=\s*[?/]", 'Put the value in quotes, such as "razz"'),
    (r"^[^=\[\]'\"]*$", "Write it as name = value, or start it with # if it is a note"),
    (r"\[[^\]]*;", "Separate a list with commas"),
)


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
    # Files that were joined end to end keep a mark each.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n")


def read_text(path: Path, most_bytes: int = MEGABYTE) -> str:
    try:
        size = path.stat().st_size
        with path.open("rb") as file:
            # A device or a pipe has no size, so the read itself is bounded too.
            raw = b"" if size > most_bytes else file.read(size or most_bytes + 1)
    except OSError as error:
        raise TextError(f"{path} cannot be opened ({error.strerror}). Check the path.") from error
    if max(size, len(raw)) > most_bytes:
        limit = f"{most_bytes // 1024} KB" if most_bytes < MEGABYTE else f"{most_bytes >> 20} MB"
        raise TextError(f"{path} is over the limit of {limit}. Check that it is the right file.")
    return decode_text(raw, path)


def nests_deeper_than(value: object, most: int) -> bool:
    """Whether parsed JSON or TOML has more than `most` levels of lists and tables."""
    level: list[Any] = [value] if isinstance(value, dict | list) else []
    for _ in range(most):
        members = (each.values() if isinstance(each, dict) else each for each in level)
        level = [member for each in members for member in each if type(member) in (dict, list)]
        if not level:
            return False
    return True


def parse_toml(
    text: str, refusal: str, *, first_line: int = 1, parse_float: Callable[[str], Any] = float
) -> dict[str, Any]:
    """`refusal` opens an error's message, and `first_line` is where the text is in its file."""
    try:
        if _LONG_NUMBER.search(text):
            raise OverflowError
        values = tomli.loads(text, parse_float=parse_float)  # tomli is tomllib, compiled
        too_deep = nests_deeper_than(values, MOST_NESTING)
    except RecursionError:
        too_deep = True
    except tomli.TOMLDecodeError as error:
        line = text.split("\n")[error.lineno - 1].partition("#")[0]
        remedies = (remedy for sign, remedy in _TOML_REMEDIES if re.search(sign, line[:500]))
        where = f"{error.msg:.100} on line {first_line + error.lineno - 1}"
        raise TextError(f"{refusal}: {where}. {next(remedies, 'Correct that line')}.") from error
    except (ValueError, ArithmeticError) as error:
        raise TextError(f"{refusal}: a number is too long. Correct it.") from error
    if too_deep:
        raise TextError(
            f"{refusal}: it nests over {MOST_NESTING} deep. Check that it is the right file."
        )
    return values


def spreadsheet_cell(value: object) -> str:
    """A CSV cell that no spreadsheet takes for a formula. The csv module does the quoting."""
    text = "" if value is None else str(value)
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if risky and not _NUMBER.fullmatch(text) else text
