"""Replacing a street's ruling, and noting when that overturns a prompt."""

from dataclasses import replace

from tableside.play.dealing import waits
from tableside.play.hand import Hand, Street
from tableside.rules.order import Ruling


def ruled_again(street: Street, ruling: Ruling | None, now: float, *, corrected: bool) -> Street:
    """A correction by a person always prompts. A doubt that the camera settles late does not."""
    old = street.ruling
    if old and ruling and not (old.kind.is_check or street.late) and old.seat != ruling.seat:
        street = replace(street, overturned=None if corrected else old.seat)
    stale = bool(old and old.kind.is_check) and now - street.dealt_at > waits.NEXT_CARD
    return replace(street, ruling=ruling, late=not corrected and (street.late or stale))


def with_street(hand: Hand, street: Street) -> Hand:
    return replace(hand, streets=(*hand.streets[:-1], street))
