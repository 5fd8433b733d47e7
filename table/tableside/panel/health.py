"""The panel's health in words, for the screens and for `tableside doctor`."""

from collections.abc import Iterable
from dataclasses import dataclass

from tableside.panel.messages import Status
from tableside.panel.readers import Readers

_WORDS = {
    None: "unknown",
    Status.INCOMPLETE: "incomplete",
    Status.NO_READER: "absent",
    Status.FAULT: "fault",
}


@dataclass(frozen=True, slots=True)
class Health:
    """`readers` has "ok", "incomplete", "absent", "fault" or "unknown" for each seat."""

    connected: bool
    ok: bool
    text: str
    readers: dict[str, str]


def _at(seats: list[str]) -> str:
    return f"seat{'s' * (len(seats) > 1)} {', '.join(seats)}"


def health_of(lost: str | None, readers: Readers, seats: Iterable[int]) -> Health:
    """`lost` is why there is no connection, or None if there is one."""
    each = {str(seat): _WORDS.get(readers.status(seat), "ok") for seat in seats}
    if lost:
        return Health(False, False, lost, each)
    absent, faulty = ([s for s in each if each[s] == word] for word in ("absent", "fault"))
    if len(absent) == len(each):
        return Health(True, True, "Panel connected: keys and lamps, with no readers.", each)
    problems = [f"no reader answers at {_at(absent)}"] * bool(absent)
    problems += [f"the reader has failed at {_at(faulty)}"] * bool(faulty)
    if problems:
        return Health(True, False, f"Panel: {', and '.join(problems)}. Check the wiring.", each)
    if unread := [seat for seat in each if each[seat] == "incomplete"]:
        text = f"Panel: the scan is incomplete at {_at(unread)}. That is too many tags, or noise."
        return Health(True, False, text, each)
    return Health(True, True, "Panel connected.", each)
