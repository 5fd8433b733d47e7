"""Why the table decided as it did, in sentences for the log."""

from tableside.play.hand import Hand


def reasons(before: Hand, after: Hand) -> list[str]:
    """What one event changed."""
    if after.number != before.number:
        return [f"Hand {before.number} is over, and hand {after.number} starts clean."]
    said = [
        f"Seat {number} {seat.presence.value}."
        for number, seat in after.seats.items()
        if number in before.seats and seat.presence is not before.seats[number].presence
    ]
    if after.waiting and after.waiting != before.waiting:
        said.append(f"No ruling yet: {after.waiting}.")
    if (street := after.street) and street != before.street:
        seats, late = ", ".join(map(str, street.seats)), " It was read too late for a prompt."
        ruling = f" {street.ruling.reason}." if street.ruling else ""
        said.append(
            f"Street {street.number} is dealt to seats {seats}.{ruling}{late * street.late}"
        )
    if after.check and after.check != before.check:
        said.append(f"{after.check.reason}.")
    if after.result and after.result != before.result:
        said.append(f"{after.result.headline}: {after.result.why}.")
    return said
