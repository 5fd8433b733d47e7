"""A table's state: the hand, and what is needed to replay it or take a tap back."""

from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict

from tableside.play.events import Act, AnyTimeCommand, CardCommand, Event, Resolve, Seen, Tap
from tableside.play.hand import Hand
from tableside.play.lineup import Lineup
from tableside.settings.values import Settings


class Checkpoint(BaseModel):
    """All that one hand carries over to the next. A restart replays from the last of these."""

    t: float = 0
    settings: Settings
    lineup: Lineup
    hand: int = 1
    sightings: list[Seen] = []
    leftovers: list[str] = []
    cards: list[CardCommand] = []  # tapped in before the game was put right


class Announced(BaseModel):
    """When prompts and alerts were last given, so that none is repeated. Undo leaves this alone."""

    model_config = ConfigDict(frozen=True)

    prompted_at: float = 0
    dispute_due: float | None = None  # when an illegal action left waiting becomes an alert
    duplicate_in_hand: int = 0
    floor_called_at: float | None = None


def is_undoable(event: Event) -> bool:
    return isinstance(event, Tap) and not isinstance(event, AnyTimeCommand)


def _is_chip_read(taps: list[Event]) -> bool:
    """Whether the last of these is the panel's own word that chips were pushed, or taken back."""
    match taps:
        case [*_, Act(by="panel") as act] | [
            Act(by="panel") as act,
            Resolve(by="panel", how="cancel"),
        ]:
            return bool(act.chips)
        case _:
            return False


@dataclass(frozen=True, slots=True)
class State:
    """`hand` is the result of applying `events` to `checkpoint`. Undo drops one and replays."""

    checkpoint: Checkpoint
    hand: Hand
    events: tuple[Event, ...] = ()
    before_next_hand: "State | None" = None
    checks: int = 0
    corrections: int = 0
    memory: Announced = Announced()  # noqa: RUF009  (it is frozen)
    command_ids: tuple[str, ...] = ()

    @property
    def last_tap(self) -> list[int]:
        """The places in `events` that Undo drops: a tap, with the chip reads on either side."""
        taps = [(place, event) for place, event in enumerate(self.events) if is_undoable(event)]
        dropped: list[int] = []

        def drop_reads() -> None:
            while taps and _is_chip_read([event for _, event in taps[-2:]]):
                dropped.append(taps.pop()[0])

        drop_reads()
        if dropped and self.hand.disputed and self.hand.disputed[0].chips:
            return dropped
        if not taps:
            return []
        dropped.append(taps.pop()[0])
        drop_reads()
        return dropped

    @property
    def can_undo(self) -> bool:
        return bool(self.before_next_hand or self.last_tap)

    @property
    def wake_at(self) -> float | None:
        waits = (self.hand.wake_at, self.memory.dispute_due)
        return min((t for t in waits if t is not None), default=None)
