"""Reading the hand that an older journal left unfinished as today's events."""

from collections.abc import Iterable, Iterator

from tableside.play.dealing import waits
from tableside.play.events import EVENTS, Event, Seen, Tap, Tick
from tableside.play.outputs import Json
from tableside.rules.sightings import Passage, View

EVENTS_FORMAT = 3


class Upgrade:
    """Before format 3 no event said where cards went, and a seat seen empty had folded."""

    def __init__(self, checkpoint: Json) -> None:
        self._is_old = checkpoint.get("format", 2) < EVENTS_FORMAT
        self._holding = {s["zone"] for s in checkpoint["sightings"] if s["face_down"] or s["reads"]}

    def events(self, stored: Iterable[Json]) -> Iterator[Event]:
        for event in map(EVENTS.validate_python, stored):
            if self._is_old and isinstance(event, Seen):
                if event.sighting.holds_cards:
                    self._holding.add(event.zone)
                elif event.view is View.CLEAR and event.zone in self._holding:
                    self._holding.remove(event.zone)
                    event = event.model_copy(update={"passage": Passage.MUCKED})
            elif self._is_old and isinstance(event, Tap):
                # The tap answered a street, which today's table may still be waiting for.
                yield Tick(t=event.t + waits.NEXT_CARD)
            yield event
