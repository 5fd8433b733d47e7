"""A game together with its betting structure, and the names that people write for them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from tableside.rules.betting import Structure
from tableside.rules.games import GAMES, Game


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
        if self.game.is_stud or self.game.is_open_face:
            return self.game.title
        return f"{self.game.title}, {self.structure}"


@lru_cache(maxsize=256)
def parse_variant(text: str, usual: Structure = Structure.LIMIT) -> Variant:
    """Such as "razz" or "pot-limit omaha". Stud is limit unless the text says otherwise."""
    named = next((s for s in Structure if _bare(text).startswith(_bare(s))), None)
    name = game_name(_bare(text).removeprefix(_bare(named)) if named else text, GAMES)
    if GAMES[name].is_stud and named not in (None, Structure.LIMIT):
        raise ValueError(f"{name} is played only as limit; change the betting")
    return Variant(name, named or (Structure.LIMIT if GAMES[name].is_stud else usual))
