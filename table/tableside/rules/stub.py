"""Dealing seventh street from a short deck (S11)."""

from collections.abc import Sequence
from dataclasses import dataclass

from tableside.rules.games import House

_BURNS = 3


@dataclass(frozen=True, slots=True)
class ShortDeck:
    common_card: bool
    advice: str
    rule: str = "S11"


def cards_left(players_by_street: Sequence[int]) -> int:
    """The stub after sixth street, given how many players were dealt third to sixth."""
    third, *later = players_by_street
    return 52 - 3 * third - sum(later) - _BURNS


def short_deck(house: House, stub: int, players: int) -> ShortDeck | None:
    """What to do if the stub cannot serve seventh street: a burn, a card each, and one spare."""
    needed = players + 2
    if stub >= needed:
        return None
    short = f"The stub has {stub} for {players} players"
    if stub + _BURNS >= needed:
        return ShortDeck(False, f"{short}: shuffle in the three burn cards, then burn and deal.")
    if house.may_skip_last_burn and stub + _BURNS >= players:
        burn = "burn" if stub + _BURNS > players else "skip the burn"
        advice = f"{short}: shuffle in the three burn cards, {burn}, and use the last card."
        return ShortDeck(False, advice)
    first = "shuffle in the three burn cards, then " if stub < 3 else ""
    return ShortDeck(True, f"{short}: {first}burn and turn one common card.")
