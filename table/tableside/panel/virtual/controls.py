"""What the virtual panel's page shows, and the requests by which it works the panel."""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from tableside.common.types import Json
from tableside.panel.chip_list import BUTTON, Worth, show_worth
from tableside.panel.keys import HELD
from tableside.panel.messages import KEYS, Status
from tableside.panel.virtual.panel import VirtualPanel
from tableside.panel.virtual.sample_chips import SAMPLE_CHIPS, pull_in, push
from tableside.rules.games import SEATS
from tableside.settings.values import SeatNumber

_UNKNOWN = "unknown"
_FAULTS = {
    "ok": None,
    "incomplete": Status.INCOMPLETE,
    "absent": Status.NO_READER,
    "fault": Status.FAULT,
}


class _Control(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Press(_Control):
    do: Literal["press"]
    key: str
    hold: bool = False


class _Push(_Control):
    do: Literal["push"]
    seat: SeatNumber
    tag: str


class _Reader(_Control):
    do: Literal["reader"]
    seat: SeatNumber
    state: Literal["ok", "incomplete", "absent", "fault"]


class _Clear(_Control):
    do: Literal["clear"]
    seat: SeatNumber | None = None


class _Cable(_Control):
    do: Literal["plug", "unplug", "reset"]


_CONTROLS: TypeAdapter[_Press | _Push | _Reader | _Clear | _Cable] = TypeAdapter(
    Annotated[_Press | _Push | _Reader | _Clear | _Cable, Field(discriminator="do")]
)


class Controls:
    """At a table, `chips`, `seats` and `report` are that table's. By itself it has no report."""

    def __init__(
        self,
        panel: VirtualPanel,
        chips: Mapping[str, Worth] = SAMPLE_CHIPS,
        seats: Callable[[], Iterable[int]] = lambda: SEATS,
        report: Callable[[], Json | None] = lambda: None,
    ) -> None:
        self._panel, self._chips, self._seats, self._report = panel, chips, seats, report

    def _worths(self) -> dict[str, Worth | None]:
        """What can be put on a reader, by its label."""
        values = sorted({worth for worth in self._chips.values() if isinstance(worth, int)})
        worths: list[Worth] = [*values, BUTTON]
        return {**{show_worth(worth): worth for worth in worths}, _UNKNOWN: None}

    def _seat(self, seat: int) -> Json:
        lamps, fault = self._panel.lamps, self._panel.faults.get(seat)
        worths = (self._chips.get(tag) for tag in sorted(self._panel.tags_at(seat)))
        return {
            "seat": seat,
            "lamp": "on" if seat in lamps.steady else "blinks" if seat in lamps.blinking else "off",
            "tags": [show_worth(worth) if worth else _UNKNOWN for worth in worths],
            "reader": next(name for name, status in _FAULTS.items() if status is fault),
        }

    def view(self) -> Json:
        return {
            "port": self._panel.port,
            "keys": [{"key": key, "held": HELD.get(key)} for key in KEYS],
            "tags": list(self._worths()),
            "seats": [self._seat(seat) for seat in self._seats()],
            "table": self._report(),
        }

    def work(self, request: object) -> None:
        """Raises ValueError for a request that cannot be carried out."""
        panel = self._panel
        match control := _CONTROLS.validate_python(request):
            case _Press():
                if control.key not in KEYS:
                    raise ValueError(f"The keys are {', '.join(KEYS)}.")
                panel.press(control.key, hold=control.hold)
            case _Push():
                if control.tag not in (worths := self._worths()):
                    raise ValueError(f"The tags are {', '.join(worths)}.")
                push(panel, control.seat, worths[control.tag], chips=self._chips)
            case _Reader():
                panel.break_reader(control.seat, _FAULTS[control.state])
            case _Clear():
                pull_in(panel, *([control.seat] if control.seat else SEATS), chips=self._chips)
            case _Cable():
                {"plug": panel.plug, "unplug": panel.unplug, "reset": panel.reset}[control.do]()
