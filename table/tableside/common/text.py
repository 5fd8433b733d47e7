"""Reading the text and TOML files that people save, and writing cells for spreadsheets."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tomli
from charset_normalizer import from_bytes

MEGABYTE = 2**20
MOST_NESTING = 20
# What editors and spreadsheets save. Among all code pages, a short file's is often guessed wrongly.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
_TOML_ADVICE = (
    'Write each line as name = value, with text in straight quotes ("razz"), amounts as plain '
    "numbers (1000), commas in lists, and # before a note."
)
_LONG_NUMBER = re.compile(r"0[xob][\da-fA-F_]{1000}")  # Python reads these, but cannot print them
_NUMBER = re.compile(r"-\d[\d,]*(\.\d+)?")


class TextError(ValueError):
    """A file that cannot be read as text. The message names the file, the cause and the remedy."""


def read_text(path: Path, most_bytes: int = MEGABYTE) -> str:
    """The text of a file in any common encoding. Every line end becomes \\n."""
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


def decode_text(raw: bytes, origin: object) -> str:
    """The same for a file's bytes, as when it was uploaded. `origin` names it in an error."""
    raw = raw.removeprefix(BOM_UTF8)  # a Windows editor may have added lines after the mark
    decoded = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False)
    if (best := decoded.best()) is None or "\0" in (text := str(best)):
        raise TextError(f"{origin} is not a text file. Save it as plain UTF-8 text.")
    # Files that were joined end to end keep a byte-order mark each.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n")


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
        where = f"{error.msg:.100} on line {first_line + error.lineno - 1}, column {error.colno}"
        raise TextError(f"{refusal}: {where}. {_TOML_ADVICE}") from error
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
