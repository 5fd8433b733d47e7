"""A tournament's clock. It is worked out from the time of day, so it needs no timer."""

from collections.abc import Sequence

from tableside.floor.tournament.structure import Level, Stored


class Clock(Stored):
    """At the time `since`, the row at `place` had been running for `elapsed` seconds.

    `since` is in seconds since 1970, and is None while the clock is stopped.
    """

    place: int = 0
    elapsed: float = 0
    since: float | None = None
    started: bool = False

    def at(self, levels: Sequence[Level], now: float) -> "Clock":
        """The clock as it stands now. It waits at a break with no length, and on the last level."""
        if self.since is None:
            return self
        place, elapsed = self.place, self.elapsed + max(0, now - self.since)
        while (seconds := levels[place].seconds) and elapsed >= seconds and place + 1 < len(levels):
            place, elapsed = place + 1, elapsed - seconds
        if seconds is None:
            return Clock(place=place, started=True)
        return Clock(place=place, elapsed=min(elapsed, seconds), since=now, started=True)

    def seconds_left(self, levels: Sequence[Level]) -> float | None:
        seconds = levels[self.place].seconds
        return None if seconds is None else max(0, seconds - self.elapsed)

    def running(self, levels: Sequence[Level], now: float) -> "Clock":
        place = self.place + (levels[self.place].seconds is None)
        return Clock(place=place, elapsed=self.elapsed, since=now, started=True)

    def paused(self) -> "Clock":
        return self.model_copy(update={"since": None})

    def with_seconds_left(self, levels: Sequence[Level], seconds: float) -> "Clock":
        length = levels[self.place].seconds
        elapsed = 0 if length is None else length - max(0, seconds)
        return self.model_copy(update={"elapsed": elapsed})

    def moved_to(self, place: int) -> "Clock":
        return self.model_copy(update={"place": place, "elapsed": 0})
