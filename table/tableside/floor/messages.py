"""What a table and the hub say to each other, over MQTT or within one box."""

from typing import Annotated, Final, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from tableside.common.types import Json

FORMAT: Final = 1
HEARTBEAT_SECONDS = 5.0
MOST_BYTES = 4 * 1024 * 1024
TABLE_ID = r"[^\x00-\x1f/+#]{1,64}"

_LATEST_TIME = 4e9  # seconds since 1970; a box's clock can be anywhere

Number = Annotated[int, Field(ge=0, lt=2**53)]
Label = Annotated[str, Field(max_length=200)]


class Message(BaseModel):
    """Unknown keys are passed over, so that a newer table can talk to an older hub."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Announcement(Message):
    kind: str
    body: Json


class Record(Message):
    """One event of a journal, with what it announced."""

    sequence: Number
    hand: Number
    source: str
    t: float
    wall_time: AwareDatetime
    event: Json
    outputs: list[Announcement]

    @property
    def at(self) -> float:
        return min(max(self.wall_time.timestamp(), 0), _LATEST_TIME)


Seats = Annotated[tuple[Annotated[int, Field(ge=1, le=99)], ...], Field(max_length=99)]


class Players(Message):
    """The seats of those still in, and the empty ones. `chips` is null if a stack is unknown.

    Where `order` is "big-blind", each list begins with the seat that the big blind reaches first.
    """

    seats: Seats
    empty_seats: Seats
    order: Label
    chips: Number | None = None


class Status(Message):
    """A table at a glance. It holds no card, so it can give no player an edge."""

    name: Label
    game: Label
    stakes: Annotated[dict[Label, Label], Field(max_length=20)]
    level: Label | None = None
    stakes_waiting: bool = False
    hand: Number
    street: Label | None = None
    decided: bool = False
    players: Number | None = None
    corrections: Number = 0
    seats: Number
    seats_filled: Number
    seating: Players | None = None
    camera: Label
    panel: Label | None = None
    recording: bool = True
    floor_called: bool = False
    paused: bool = False
    simulated: bool = False
    closed: bool = False


class Report(Message):
    """A table's status, and the records that follow sequence `after`.

    `stamp` is the wall time of record `after`, by which the hub knows a journal that was put back
    from a backup. `refused` gives the reason for each of the floor's commands that was not taken.
    `more` says that further records wait, and `asks` that the table wants a reply at once.
    `clock` is the table's wall time as it sends, in seconds since 1970.
    """

    format: Literal[1] = FORMAT
    journal: Label
    number: Number
    status: Status
    after: Number
    stamp: AwareDatetime | None = None
    records: list[Record] = []
    more: bool = False
    asks: bool = False
    clock: float | None = None
    refused: dict[Label, str] = {}


class Reply(Message):
    """The hub's answer to report `number`: it holds the journal up to sequence `have`.

    With `resume`, the table goes on from that sequence.
    """

    format: Literal[1] = FORMAT
    journal: Label
    number: Number
    have: Number
    resume: Number | None = None
    commands: list[Json] = []
