"""Every wait in following a deal, in seconds. None of them limits how long a dealer may pause."""

# A card in the air lands and is read within this long, and no player acts sooner.
NEXT_CARD = 0.8
# With no sight of the cards as they are dealt, only a table that is quiet this long is done.
QUIET = 2.0
# A board that shows up at a neighbour's within this long was slid there; later, it is a copy.
# Also, no street follows another sooner, and a deal's first two cards are no further apart.
SAME_MOMENT = 3.0
# A fold that is in plain view is reported within this long.
FOLD_SEEN = 1.5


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
