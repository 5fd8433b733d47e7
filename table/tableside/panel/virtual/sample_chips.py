"""The chips and the button that come with the virtual panel."""

from collections.abc import Mapping

from tableside.panel.chip_list import BUTTON, Worth
from tableside.panel.virtual.panel import VirtualPanel
from tableside.rules.games import SEATS

_VALUES = (1, 5, 25, 100, 500)
_OF_EACH = 100


def _uid(batch: int, number: int) -> str:
    return f"E00401FF{batch:04X}{number:04X}"


SAMPLE_CHIPS: dict[str, Worth] = {
    _uid(value, number): 100 * value for value in _VALUES for number in range(_OF_EACH)
}
SAMPLE_CHIPS[_uid(0, 0)] = BUTTON
UNKNOWN_TAGS = [_uid(0xFFFF, number) for number in range(_OF_EACH)]


def push(
    panel: VirtualPanel, seat: int, *worths: Worth | None, chips: Mapping[str, Worth] = SAMPLE_CHIPS
) -> None:
    """Add one of `chips` of each worth to a seat. None stands for a tag that is not enrolled.

    There is one button, so that is moved. Raises ValueError if no such tag is left.
    """
    pushed: set[str] = set()
    for worth in worths:
        tags = [tag for tag in (chips if worth else UNKNOWN_TAGS) if chips.get(tag) == worth]
        for other in SEATS if worth == BUTTON else ():
            panel.place(other, panel.tags_at(other).difference(tags))
        in_use = pushed.union(*map(panel.tags_at, SEATS))
        if not (free := [tag for tag in tags if tag not in in_use]):
            raise ValueError("All of those are on the table. Pull some in first.")
        pushed.add(free[0])
    panel.place(seat, panel.tags_at(seat) | pushed)


def pull_in(panel: VirtualPanel, *seats: int, chips: Mapping[str, Worth] = SAMPLE_CHIPS) -> None:
    """Take everything but the button off these seats' readers."""
    for seat in seats:
        panel.place(seat, (tag for tag in panel.tags_at(seat) if chips.get(tag) == BUTTON))
