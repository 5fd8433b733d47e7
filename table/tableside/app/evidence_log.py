"""The log of `replay --log`: a line of JSON for each sighting or wait, with what it decided."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tableside.common.errors import InputError
from tableside.live.table import Explain
from tableside.play.events import EVENTS, Event, Seen, Tick
from tableside.rules.sightings import Sighting

SUFFIX = ".jsonl"
_MOST_BYTES = 256 * 2**20  # about a fortnight of play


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


def read_log(path: Path) -> list[tuple[float, list[Sighting]]]:
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise InputError(f"{path} is over the limit of {_MOST_BYTES >> 20} MB. Split it.")
        lines = path.read_text("utf-8-sig", "replace").splitlines()
    except OSError as error:
        raise InputError(f"{path} cannot be opened ({error.strerror}). Check the path.") from error
    evidence: list[tuple[float, list[Sighting]]] = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            fields = {name: value for name, value in json.loads(line).items() if name != "why"}
            event = EVENTS.validate_python(fields)
        except (ValueError, AttributeError, RecursionError) as error:
            raise InputError(
                f"{path}, line {number}, is not evidence. Name a file that `replay --log` wrote."
            ) from error
        sightings = [event.sighting] if isinstance(event, Seen) else []
        # What one frame showed is ruled on together, before any wait runs out.
        if evidence and evidence[-1][0] == event.t:
            evidence[-1][1].extend(sightings)
        else:
            evidence.append((event.t, sightings))
    return evidence
