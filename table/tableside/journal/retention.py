"""How old a record is, on a computer whose clock may be wrong."""

from collections.abc import Callable

DAY = 24 * 3600
_LONGEST_BREAK = 8 * DAY  # a weekly game's, and a day
_PAST_THE_END = 2**62

# The number and the time of the latest record that is numbered no higher than the one given.
Lookup = Callable[[int], tuple[int, float] | None]


def cutoff(now: float, days: int, record_at: Lookup) -> float:
    """The time before which records have been kept for `days`. Times are seconds since 1970.

    A clock that is far ahead at a start looks just like a long break, so no long break is counted.
    """
    left = float(days * DAY)
    longest = min(_LONGEST_BREAK, left / 2)
    number, moment, stride = _PAST_THE_END, now, 1
    # Back through the records, in strides that grow until one would hide a break.
    while (record := record_at(number - stride)) or stride > 1:
        if record is None or (abs(moment - record[1]) > longest and stride > 1):
            stride //= 2
            continue
        if abs(gap := moment - record[1]) <= longest:
            if gap >= left:
                break
            left -= gap
        (number, moment), stride = record, stride * 2
    return min(moment - left, now - days * DAY)
