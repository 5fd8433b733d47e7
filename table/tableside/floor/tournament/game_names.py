"""Reads which games a row or column of a mixed structure is for, such as "Razz & Stud 8"."""

import re
from typing import NamedTuple

from tableside.rules.betting import Structure as Betting
from tableside.rules.games import GAMES

_SPLIT = r"(?:\W*(?:hi(?:gh)?\W*low?(?: split)?|h/l|8|eight)(?:\W*or\W*better|/?b\b)?)+"
_DEUCE = r"(?:2\W*7|deuce(?:\W*to\W*seven)?)(?: lowball)?"
_ABBREVIATIONS = {
    r"nlhe?": "no-limit holdem",
    r"plo(?=8?\b)": "pot-limit omaha",
    r"f?lhe": "limit holdem",
    r"o\W?8": "omaha8",
    r"big\W*bet": "no-limit pot-limit",
}
_BETTING = {
    r"no\W*limit|nl": Betting("no-limit"),
    r"pot\W*limit|pl": Betting("pot-limit"),
    r"(?:fixed\W*)?limit|fl": Betting.LIMIT,
}
# A longer name comes before any that it begins with.
_GAMES = {
    rf"stud{_SPLIT}": "stud8",
    r"stud": "stud",
    r"razz": "razz",
    r"hold\W*em": "holdem",
    r"big\W*o": "big-o",
    r"(?:5|five)\W*card omaha|omaha\W*5": "omaha5",
    rf"omaha{_SPLIT}": "omaha8",
    r"omaha": "omaha",
    rf"(?:{_DEUCE}\W*)?(?:single\W*draw|sd)": "27-single-draw",
    rf"(?:{_DEUCE}\W*)?(?:triple\W*draw|td)(?:\W*{_DEUCE})?|{_DEUCE}": "27-triple-draw",
    r"badugi": "badugi",
    r"flop|blind|button|board|draw": "",
}
_FILLER = re.compile(r"\b(games?|and|only|poker|texas|(7|seven)\W*card|all|high|hi|rounds?)\b")
_TERMS = [*_BETTING, *_GAMES]
_TERM = re.compile("|".join(rf"\b({term})\b" for term in _TERMS))

NAMED, FAMILY, BY_BETTING = range(3)


class Claim(NamedTuple):
    """A game that some stakes are for. A closer claim, with a lower `distance`, wins."""

    game: str
    betting: Betting | None
    distance: int


def _family(game: str) -> list[str]:
    """The games that a word also stands for, unless they have stakes of their own."""
    if game == "stud":
        return [name for name, each in GAMES.items() if each.family.has_bring_in]
    if game == "omaha":
        return [name for name, each in GAMES.items() if each.plays_exactly_two]
    blinds = [name for name, each in GAMES.items() if each.family.has_blinds]
    return [] if game else blinds


def _written_out(text: str) -> str:
    for short, long in _ABBREVIATIONS.items():
        text = re.sub(rf"\b{short}(?![a-z])", long, text.lower())
    return text


def names_only_games(text: str) -> bool:
    rest = _FILLER.sub("", _TERM.sub("", _written_out(text)))
    return bool(claims_in(text)) and not any(map(str.isalnum, rest))


def claims_in(text: str) -> list[Claim]:
    """Words for the betting apply to the games after them, or to every game if none follows."""
    claims: list[Claim] = []
    bettings: list[Betting] = []
    followed = False
    for found in _TERM.finditer(_written_out(text)):
        term = _TERMS[(found.lastindex or 1) - 1]
        if term in _BETTING:
            bettings, followed = [*([] if followed else bettings), _BETTING[term]], False
            continue
        game, followed = _GAMES[term], True
        for betting in bettings or (None,):
            claims += [Claim(game, betting, NAMED)] * (game in GAMES)
            claims += [Claim(other, betting, FAMILY) for other in _family(game)]
    if not followed:
        claims += [Claim(game, betting, BY_BETTING) for betting in bettings for game in GAMES]
    return [claim for claim in claims if not GAMES[claim.game].family.has_rows]
