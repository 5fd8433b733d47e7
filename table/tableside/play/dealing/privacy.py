"""Which faces may be recorded. One that its player is only looking at reaches no record."""

from collections.abc import Mapping
from dataclasses import replace

from tableside.play.dealing import follower_of
from tableside.play.dealing.showdown import cards_of
from tableside.play.hand import Hand
from tableside.rules.sightings import Sighting


def made_public(hand: Hand, sightings: Mapping[str, Sighting]) -> dict[str, Sighting]:
    """Hands are tabled with fingers still on them, so at a showdown those faces count too."""
    public = {zone: replace(sighting, private=()) for zone, sighting in sightings.items()}
    if not follower_of(hand.game).may_show_down(hand):
        return public
    at_seats = {n: sightings[str(n)] for n in hand.seats if str(n) in sightings}
    whole = {
        number
        for number, seen in at_seats.items()
        if len({*cards_of(hand, hand.seats[number]), *seen.reads, *seen.private})
        >= hand.game.hand_cards
    }
    for number, seen in at_seats.items():
        tabled = number in whole or not seen.face_down
        # Two hands on show, or one that lies open, is a showdown. One in the fingers is not.
        joins = any(number in whole or not at_seats[other].private for other in whole - {number})
        if seen.private and hand.seats[number].live and tabled and joins:
            known = {*cards_of(hand, hand.seats[number]), *seen.reads}
            # A face beyond those that the hand can have is one corner of them, misread.
            new = [read for read in seen.private if read not in known]
            spare = new[max(0, hand.game.hand_cards - len(known)) :]
            reads = (*seen.reads, *(read for read in seen.private if read not in spare))
            turned = (*seen.turned, *range(len(seen.reads), len(reads)))
            public[seen.zone] = replace(seen, reads=reads, turned=turned, private=())
    return public
