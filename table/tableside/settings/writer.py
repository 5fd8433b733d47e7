"""Changing a TOML file in place, so that its comments, its order and its spelling stay."""

import re
from collections import Counter
from collections.abc import Mapping, MutableMapping
from decimal import Decimal
from enum import Enum
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.items import AoT, Comment, Null, Table

Changes = Mapping[str, Any]

_ZONES = "zones"
_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\.|.)*?"""|\'\'\'.*?\'\'\'|"(?:\\.|[^"])*"|\'[^\']*\'|(#[^\n]*)', re.DOTALL
)


def merged(values: Mapping[str, Any], changes: Changes) -> dict[str, Any]:
    """None removes a key, and a section changes key by key. Zones are replaced as a whole."""
    result = dict(values)
    for key, change in changes.items():
        if change is None:
            result.pop(key, None)
        elif isinstance(change, dict) and key != _ZONES:
            section = result.get(key)
            result[key] = merged(section if isinstance(section, dict) else {}, change)
        else:
            result[key] = change
    return result


def _as_toml(value: object) -> Any:
    match value:
        case Decimal():
            return tomlkit.value(f"{value:f}")
        case Enum():
            return value.value
        case tuple() | list():
            return [_as_toml(part) for part in value]
        case _:
            return value


def tidy_key(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.strip().lower())


def _spelling(section: Mapping[str, Any], name: str) -> str:
    return next((key for key in section if tidy_key(key) == name), name)


def _lines_of(section: object) -> Container | None:
    """None for a section that is written on one line, or in several places."""
    lines = section.value if isinstance(section, Table) else section
    return lines if isinstance(lines, Container) else None


def _set(section: MutableMapping[str, Any], key: str, value: object) -> None:
    """A new key follows the last one, as any comment below that introduces the next section."""
    lines = None if key in section else _lines_of(section)
    body = lines.body if lines is not None else []
    keys = [n for n, (name, item) in enumerate(body) if name and not isinstance(item, Table | AoT)]
    if lines is not None and keys and keys[-1] + 1 < len(body):
        lines._insert_at(keys[-1] + 1, key, value)  # tomlkit has no public way to choose a place
    else:
        section[key] = value


def _remove(section: MutableMapping[str, Any], key: str) -> None:
    """The comment above the key goes too, so that it does not seem to describe the next."""
    lines = _lines_of(section)
    body = lines.body if lines is not None else []
    at = next((n for n, (name, _) in enumerate(body) if name and name.key == key), 0)
    while at and isinstance(body[at - 1][1], Comment):
        at -= 1
        body[at] = None, Null()
    section.pop(key, None)


def _edit(section: MutableMapping[str, Any], changes: Changes, checked: Mapping[str, Any]) -> None:
    for name, change in changes.items():
        key = _spelling(section, name)
        if change is None:
            _remove(section, key)
        elif name == _ZONES:
            zones = section.setdefault(key, tomlkit.table())
            for gone in [zone for zone in zones if isinstance(zones[zone], dict)]:
                del zones[gone]  # rows written as 1.front come back as "1.front"
            dropped = dict.fromkeys(zone.strip().lower() for zone in zones)
            _edit(zones, dropped | checked[name], checked[name])
        elif isinstance(change, dict):
            _edit(section.setdefault(key, tomlkit.table()), change, checked[name])
        elif section.get(key) != (value := _as_toml(checked[name])):
            _set(section, key, value)


def _comments(text: str) -> Counter[str]:
    return Counter(found.rstrip() for found in _STRING_OR_COMMENT.findall(text) if found)


def edited(document: tomlkit.TOMLDocument, changes: Changes, checked: Mapping[str, Any]) -> str:
    """The text with each key of `changes` set as in `checked`, which is their tidy form."""
    before = document.as_string()
    _edit(document, changes, checked)
    after = document.as_string()
    # A comment whose line has gone moves to the end.
    if orphans := list((_comments(before) - _comments(after)).elements()):
        return "\n".join([after.rstrip("\n"), "", *orphans, ""])
    return after
