"""The log of `replay --log`: a line of JSON for each sighting or wait, with what it decided."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from tableside.common.errors import InputError
from tableside.common.text import MEGABYTE, TextError, read_text
from tableside.common.types import Json
from tableside.live.table import Explain
from tableside.play.events import EVENTS, Event, Seen, Tick
from tableside.rules.sightings import Passage, Sighting

SUFFIX = ".jsonl"
_MOST_BYTES = 256 * MEGABYTE  # about a fortnight of play


@contextmanager
def writing_log(path: Path) -> Iterator[Explain]:
    try:
        file = path.open("w", encoding="utf-8")
    except OSError as error:
        raise InputError(f"{path} cannot be written ({error.strerror}). Choose another.") from error

    def explain(event: Event, reasons: list[str]) -> None:
        if isinstance(event, Seen | Tick):
            line = {"type": event.type} | event.model_dump(mode="json", exclude_defaults=True)
            print(
                json.dumps(line | ({"why": reasons} if reasons else {}), ensure_ascii=False),
                file=file,
            )

    with file:
        yield explain


def not_evidence(path: Path, line: int) -> InputError:
    return InputError(
        f"{path}, line {line}, is not evidence. "
        "Name a file that `replay --log` wrote, or hands that a table recorded."
    )


def read_lines(path: Path) -> list[tuple[int, Json]]:
    """Each line's number and its JSON object."""
    try:
        text = read_text(path, _MOST_BYTES)
    except TextError as error:
        raise InputError(str(error)) from error
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            lines += [(number, {**json.loads(line)})] if line.strip() else []
        except (ValueError, TypeError, RecursionError) as error:
            raise not_evidence(path, number) from error
    return lines


def _moved_up(known: dict[str, Sighting], joined: Sighting) -> list[Sighting]:
    """The seats after a new one, under their new numbers. The log has only what changed there."""
    later = [
        seen for zone, seen in known.items() if zone.isdigit() and int(zone) >= int(joined.zone)
    ]
    return [replace(seen, zone=str(int(seen.zone) + 1), passage=None) for seen in later]


def logged_evidence(
    path: Path, lines: list[tuple[int, Json]]
) -> list[tuple[float, list[Sighting]]]:
    """The sightings of each frame. One frame's are ruled on together, before any wait runs out."""
    evidence: list[tuple[float, list[Sighting]]] = []
    known: dict[str, Sighting] = {}
    for number, line in lines:
        try:
            event = EVENTS.validate_python({name: line[name] for name in line if name != "why"})
        except (ValueError, RecursionError) as error:
            raise not_evidence(path, number) from error
        sightings = [event.sighting] if isinstance(event, Seen) else []
        if sightings and sightings[0].passage is Passage.JOINED and sightings[0].zone.isdigit():
            sightings += _moved_up(known, sightings[0])
        known |= {sighting.zone: sighting for sighting in sightings}
        if evidence and evidence[-1][0] == event.t:
            evidence[-1][1].extend(sightings)
        else:
            evidence.append((event.t, sightings))
    return evidence


def read_log(path: Path) -> list[tuple[float, list[Sighting]]]:
    return logged_evidence(path, read_lines(path))
