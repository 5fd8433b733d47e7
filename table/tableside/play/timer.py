"""Waiting, without a clock."""


class Timer:
    """Answers whether waits have run out, and notes when the first unfinished one will."""

    def __init__(self, now: float) -> None:
        self.now = now
        self.wake_at: float | None = None

    def elapsed(self, since: float, seconds: float) -> bool:
        deadline = since + seconds
        if deadline > self.now and (self.wake_at is None or deadline < self.wake_at):
            self.wake_at = deadline
        return deadline <= self.now
