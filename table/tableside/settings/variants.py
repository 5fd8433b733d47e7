"""A game together with its betting structure, and the names that people write for them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from tableside.rules.games import GAMES, Game
from tableside.rules.structures import Structure


def _bare(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def game_name(text: str, names: Iterable[str]) -> str:
    """The one of `names` that this text means, forgiving such as "Stud-8" and "H.O.R.S.E."."""
    known = {_bare(name): name for name in names}
    if _bare(text) not in known:
        raise ValueError(f"{text!r} is not a game here; use {', '.join(known.values())}")
    return known[_bare(text)]


@dataclass(frozen=True, slots=True)
class Variant:
    name: str
    structure: Structure

    def __str__(self) -> str:
        return f"{self.structure} {self.name}"

    @property
    def game(self) -> Game:
        return GAMES[self.name]

    @property
    def title(self) -> str:
        family = self.game.family
        if family.has_rows or (family.has_bring_in and self.structure is Structure.LIMIT):
            return self.game.title
        return f"{self.game.title}, {self.structure}"


def structure_named(text: str) -> Structure | None:
    """The structure that a text such as "Pot Limit Omaha" starts with, if any."""
    return next((each for each in Structure if _bare(text).startswith(_bare(each))), None)


@lru_cache(maxsize=256)
def parse_variant(text: str, usual: Structure = Structure.LIMIT) -> Variant:
    """Such as "razz" or "pot-limit omaha". The betting is `usual` if the game allows that."""
    named = structure_named(text)
    name = game_name(_bare(text).removeprefix(_bare(named)) if named else text, GAMES)
    allowed = GAMES[name].family.structures
    if named and named not in allowed:
        raise ValueError(f"{name} is played only as {' or '.join(allowed)}; change the betting")
    return Variant(name, named or (usual if usual in allowed else allowed[0]))
