"""Reading and writing a table's settings as TOML, with errors that say what to change."""

import difflib
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import ValidationError
from pydantic_core import ErrorDetails
from tomlkit.exceptions import TOMLKitError

from tableside.common.errors import SettingsError
from tableside.common.saving import replacing
from tableside.common.text import TextError, parse_toml, read_text
from tableside.common.validation import what_is_wrong
from tableside.rules.money import DOTTED_THOUSAND
from tableside.settings.cash_game import Options, RakeSettings
from tableside.settings.stakes import Amounts, Section, stakes_faults
from tableside.settings.values import Camera, Hub, Panel, Rules, Settings
from tableside.settings.writer import Changes, edited, merged, tidy_key

__all__ = ["SettingsError", "change_settings", "check_settings", "load_settings", "save_zones"]

FORMAT = 1
MOST_BYTES = 64 * 1024
_MOST_PROBLEMS_SHOWN = 10
_MOST_LINES_TRIED = 30
_SECTIONS: dict[str, type[Section]] = {
    "stakes": Amounts,
    "rules": Rules,
    "rake": RakeSettings,
    "options": Options,
    "camera": Camera,
    "panel": Panel,
    "hub": Hub,
}


def _nearest(place: list[str]) -> str:
    key, known = place[-1], (_SECTIONS[place[0]] if len(place) > 1 else Settings).model_fields
    if key in Settings.model_fields:
        return f"Move {key} to the top of the file, above the first [section]."
    for name, section in _SECTIONS.items():
        if key in section.model_fields:
            return f"Move {key} under [{name}]."
    close = difflib.get_close_matches(key.lower(), known, 1)
    return f"Did you mean {close[0]}?" if close else f"Use one of: {', '.join(known)}."


def _describe(problem: ErrorDetails) -> str:
    place = [str(part) for part in problem["loc"] if part != "by_game"]
    if not place:
        return f"{problem['ctx']['error']}."
    name = ".".join(place[:2] if place[0] in ("zones", "players") else place)
    if problem["type"] == "extra_forbidden":
        return f"there is no setting {name}. {_nearest(place)}"
    if problem["type"] == "value_error":
        if type(amount := problem["input"]) in (int, float) and amount < 0:
            return f"{name} is {amount}. It should be 0 or more."
        return f"{name}: {problem['ctx']['error']}."
    if place[0] == "zones":
        return f"{name}: write a zone as a list of corners, such as [[0, 0], [0.2, 0], [0.2, 0.4]]."
    if place[0] == "players":
        return f'{name}: write a seat from 1 to 10 and its stack, such as 3 = 200 or 3 = "?".'
    if problem["type"] == "missing":
        return f"{name} is missing. Add it."
    if problem["type"] == "model_type":
        return f"{name} is a section. Write [{name}] on a line, and its settings below."
    value = "wrong" if place[-1] == "password" else f"{problem['input']!r:.60}"
    return f"{name} is {value}. It {what_is_wrong(problem)}."


def _holds(section: object, place: list[str]) -> bool:
    if not (place and isinstance(section, dict)):
        return not place
    return any(_holds(section[key], place[1:]) for key in section if tidy_key(key) == place[0])


def _bare(line: str) -> str:
    return re.sub(r"""[_"']+=""", "=", tidy_key(line))


def _line_of(problem: ErrorDetails, text: str) -> int | None:
    """The first line by whose end the setting at fault is set."""
    place = [str(part) for part in problem["loc"] if part != "by_game"]
    place = place[:2] if place[:1] in (["zones"], ["players"]) else place
    lines = text.split("\n")
    likely = (n for n, line in enumerate(lines, 1) if place and f"{place[-1]}=" in _bare(line))
    for number in islice(likely, _MOST_LINES_TRIED):
        with suppress(TextError):
            if _holds(parse_toml("\n".join(lines[:number]), ""), place):
                return number
    return None


def check_settings(values: Mapping[str, Any], origin: object, text: str = "") -> Settings:
    """With the `text` that the values came from, an error names its line."""
    # Asked first, as a newer file's other settings would only look like mistakes.
    if isinstance(found := values.get("format"), int) and found > FORMAT:
        raise SettingsError(
            f"{origin}: it is in a newer format ({found}; this release reads up to {FORMAT}). "
            "Upgrade Tableside."
        )
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        # A stack that is no amount is not "?" either, which need not be said.
        errors = [p for p in error.errors() if "literal['?']" not in p["loc"]]
        found_on = {_describe(p): _line_of(p, text) for p in errors[:_MOST_PROBLEMS_SHOWN]}
        problems = (f"{origin}: {why}" + f" See line {n}." * bool(n) for why, n in found_on.items())
        raise SettingsError("\n".join(problems)) from error


def _tidy_keys(section: object, path: Path) -> Any:
    if not isinstance(section, dict):
        return section
    tidy = {}
    for key, value in section.items():
        name = tidy_key(key)
        if name in tidy:
            raise SettingsError(f"{path}: {name} is set twice, spelt two ways. Remove one.")
        tidy[name] = _tidy_keys(value, path)
    return tidy


def _number(text: str) -> float | str:
    """As a float, 2.500 could no longer be told from 2.5, and an amount so written is refused."""
    return text.lstrip("+") if DOTTED_THOUSAND.fullmatch(text.lstrip("+")) else float(text)


def _read(path: Path) -> tuple[str, dict[str, Any]]:
    try:
        text = read_text(path, MOST_BYTES)
        values = parse_toml(text, f"{path} is not valid TOML", parse_float=_number)
        return text, _tidy_keys(values, path)
    except TextError as error:
        raise SettingsError(str(error)) from error


def load_settings(path: Path) -> Settings:
    text, values = _read(path)
    if not values:
        raise SettingsError(f'{path} is empty. It needs at least a line such as game = "stud".')
    return check_settings(values, path, text)


def change_settings(
    path: Path, changes: Changes, try_out: Callable[[Settings], None] | None = None
) -> Settings:
    """Change the file, keeping its comments. If `try_out` raises, it stays as it was."""
    text, values = _read(path)
    settings = check_settings(merged(values, changes), path)
    # Stakes that were wrong already do not stand in the way of saving zones, say.
    if changes.keys() & {"stakes", "game", "betting", "rotation"} and (
        faults := stakes_faults(settings.stakes, settings.variants)
    ):
        raise SettingsError(f"{path}: {' '.join(faults)} Nothing was saved.")
    try:
        changed = edited(tomlkit.parse(text), changes, settings.model_dump())
    except TOMLKitError as error:
        raise SettingsError(f"{path} cannot be changed ({error}). Edit it by hand.") from error
    if len(changed.replace("\n", "\r\n").encode()) > MOST_BYTES:
        raise SettingsError(f"{path} would be over {MOST_BYTES // 1024} KB. Use fewer corners.")
    try:
        line_end = "\r\n" if b"\r" in path.read_bytes() else "\n"
        with replacing(path, changed.replace("\r\n", "\n").replace("\n", line_end).encode()):
            if try_out:
                try_out(settings)
    except OSError as error:
        raise SettingsError(f"{path} cannot be saved ({error.strerror}). Allow writing.") from error
    return settings


def save_zones(path: Path, zones: object) -> Settings:
    """Replace the file's zones, keeping its comments and all else."""
    return change_settings(path, {"zones": zones})
