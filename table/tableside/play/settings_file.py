"""Reading and writing a table's settings as TOML, with errors that say what to change."""

import difflib
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import ValidationError
from pydantic_core import ErrorDetails
from tomlkit.exceptions import TOMLKitError

from tableside.play.settings import Camera, Hub, Panel, Rules, Settings
from tableside.play.stakes import Amounts, Section

_SECTIONS: dict[str, type[Section]] = {
    "stakes": Amounts,
    "rules": Rules,
    "camera": Camera,
    "panel": Panel,
    "hub": Hub,
}


class SettingsError(Exception):
    """Settings that cannot be used. The message names the file, the cause and the remedy."""


def _describe(problem: ErrorDetails) -> str:
    place = [str(part) for part in problem["loc"] if part != "by_game"]
    if not place:
        return f"{problem['ctx']['error']}."
    name = ".".join(place[:2] if place[0] in ("zones", "players") else place)
    if problem["type"] == "extra_forbidden":
        known = list((_SECTIONS[place[0]] if len(place) > 1 else Settings).model_fields)
        close = difflib.get_close_matches(place[-1].lower(), known, 1)
        remedy = f"Did you mean {close[0]}?" if close else f"Use one of: {', '.join(known)}."
        return f"there is no setting {name}. {remedy}"
    if problem["type"] == "value_error":
        return f"{name}: {problem['ctx']['error']}."
    if place[0] == "zones":
        return f"{name}: write a zone as a list of corners, such as [[0, 0], [0.2, 0], [0.2, 0.4]]."
    if place[0] == "players":
        return f'{name}: write a seat from 1 to 10 and its stack, such as 3 = 200 or 3 = "?".'
    if problem["type"] == "missing":
        return f"{name} is missing. Add it."
    if place == ["format"]:
        return "it is in a newer format. Upgrade Tableside."
    return f"{name} is {problem['input']!r}. {problem['msg'].replace('Input', 'It')}."


def check_settings(values: Mapping[str, Any], origin: object) -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        problems = dict.fromkeys(_describe(problem) for problem in error.errors())
        raise SettingsError("\n".join(f"{origin}: {problem}" for problem in problems)) from error


def read_document(path: Path) -> tomlkit.TOMLDocument:
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise SettingsError(
            f"{path} cannot be opened ({error.strerror}). Check the path."
        ) from error
    try:
        text = raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        return tomlkit.parse(text)
    except UnicodeError as error:
        raise SettingsError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except TOMLKitError as error:
        raise SettingsError(f"{path} is not valid TOML: {error}. Correct that line.") from error


def tidy_keys(section: object) -> Any:
    if not isinstance(section, dict):
        return section
    return {key.strip().lower(): tidy_keys(value) for key, value in section.items()}


def load_settings(path: Path) -> Settings:
    values = tidy_keys(read_document(path).unwrap())
    if not values:
        raise SettingsError(f'{path} is empty. It needs at least a line such as game = "stud".')
    return check_settings(values, path)


def save_zones(path: Path, zones: object) -> Settings:
    """Replace the file's zones, keeping its comments and all else."""
    document = read_document(path)
    settings = check_settings(tidy_keys(document.unwrap()) | {"zones": zones}, path)
    key = next((key for key in document if key.strip().lower() == "zones"), "zones")
    document[key] = {name: list(map(list, settings.zones[name])) for name in sorted(settings.zones)}
    target = path.resolve()
    draft = target.with_name(target.name + ".new")
    try:
        draft.write_bytes(tomlkit.dumps(document).encode())
        shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise SettingsError(f"{path} cannot be saved ({error.strerror}). Allow writing.") from error
    return settings
