"""Giving tags their values, from the command line or from a running table's page."""

import threading
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Annotated

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from tableside.common.types import Json
from tableside.panel.chip_list import (
    BUTTON,
    ChipList,
    Worth,
    parse_chip_list,
    parse_worth,
    read_chip_list,
    show_worth,
)
from tableside.panel.messages import MOST_TAGS
from tableside.panel.protocol.link import PanelError
from tableside.panel.readers import Stack
from tableside.settings.values import SeatNumber


def add_to_list(chips: ChipList, more: ChipList, path: Path, *, replace: bool, how: str) -> None:
    """Save the two lists as one. `how` tells the user how to ask for values to be replaced."""
    clashes = chips.clashes(more.worth)
    if clashes and not replace:
        raise PanelError(
            f"{len(clashes)} of these tags already have another value: {clashes[0]} is "
            f"{show_worth(chips.worth[clashes[0]])}. Nothing was changed. Take them out, or {how}."
        )
    chips.add(more)
    chips.save(path)


def stack_as_list(tags: Collection[str], worth: Worth) -> ChipList:
    if worth == BUTTON and len(tags) > 1:
        raise PanelError(f"{len(tags)} tags are on the reader. Leave only the button there.")
    return ChipList(dict.fromkeys(sorted(tags), worth))


def count_by_worth(worths: Collection[Worth]) -> dict[str, int]:
    """How many tags have each value, from the button up."""
    return Counter(map(show_worth, sorted(worths, key=lambda w: 0 if w == BUTTON else w)))


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")

    replace: bool = False


class _StackRequest(_Request):
    """`tags` are those that the person was shown, so that no other can be enrolled unseen."""

    seat: SeatNumber
    tags: Annotated[frozenset[str], Field(min_length=1, max_length=MOST_TAGS)]
    value: Annotated[str, Field(max_length=40)]


class _FileRequest(_Request):
    file: Base64Bytes


class Enrolment:
    """The chip list of a running table, whose readers `stacks` looks at.

    `worth` has the values now in use, and `saved` is called so that they are read again.
    """

    def __init__(
        self,
        path: Path,
        worth: Mapping[str, Worth],
        stacks: Callable[[], Mapping[int, Stack]],
        saved: Callable[[], None],
    ) -> None:
        self.path, self._worth, self._stacks, self._saved = path, worth, stacks, saved
        self._saving = threading.Lock()

    def _stack_view(self, seat: int, stack: Stack) -> Json:
        known = [self._worth[tag] for tag in stack.tags if tag in self._worth]
        return stack._asdict() | {
            "seat": seat,
            "tags": sorted(stack.tags),
            "values": list(count_by_worth(known).items()),
            "unknown": len(stack.tags) - len(known),
        }

    def view(self) -> Json:
        stacks = self._stacks().items()
        return {
            "file": self.path.name,
            "totals": list(count_by_worth(list(self._worth.values())).items()),
            "stacks": [self._stack_view(seat, stack) for seat, stack in stacks if stack.tags],
        }

    def _read_stack(self, request: _StackRequest) -> ChipList:
        worth, stack = parse_worth(request.value), self._stacks().get(request.seat)
        if stack is None or stack.tags != request.tags:
            raise PanelError(f"The tags at seat {request.seat} have changed. Count them again.")
        if not (stack.complete and stack.steady):
            raise PanelError("Not every tag is read each time. Enrol a smaller stack.")
        return stack_as_list(stack.tags, worth)

    def enrol(self, body: object) -> str:
        """Add a stack or a file, and say what was done. Raises ValueError, and changes nothing."""
        request: _FileRequest | _StackRequest
        try:
            if isinstance(body, dict) and "file" in body:
                request = _FileRequest.model_validate(body)
                more = parse_chip_list(request.file, "That file")
            else:
                request = _StackRequest.model_validate(body)
                more = self._read_stack(request)
            with self._saving:
                chips = read_chip_list(self.path) if self.path.exists() else ChipList()
                new = len(more.worth.keys() - chips.worth.keys())
                how = "tick Replace earlier values"
                add_to_list(chips, more, self.path, replace=request.replace, how=how)
        except PanelError as error:
            raise ValueError(str(error)) from error
        self._saved()
        counts = count_by_worth(more.worth.values()).items()
        enrolled = ", ".join(f"{count} of {worth}" for worth, count in counts)
        return f"Enrolled {enrolled or 'nothing'} ({new} new)."
