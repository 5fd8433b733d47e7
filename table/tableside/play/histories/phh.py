"""Reading hand histories in the PHH format. Amounts become integers of the smallest unit used."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import tomli

from tableside.rules.betting import Structure
from tableside.rules.cards import Card, CardError, parse_card
from tableside.rules.games import GAMES, Game
from tableside.rules.opening import Post, Stakes

VARIANTS = {
    "FT": ("holdem", Structure.LIMIT),
    "NT": ("holdem", Structure.NO_LIMIT),
    "PO": ("omaha", Structure.POT_LIMIT),
    "FO/8": ("omaha8", Structure.LIMIT),
    "F7S": ("stud", Structure.LIMIT),
    "F7S/8": ("stud8", Structure.LIMIT),
    "FR": ("razz", Structure.LIMIT),
    "F2L3D": ("27-triple-draw", Structure.LIMIT),
    "N2L1D": ("27-single-draw", Structure.NO_LIMIT),
    "FB": ("badugi", Structure.LIMIT),
}
_ACTION = re.compile(
    r"d (?P<deal>dh) p(?P<to>\d{1,2}) (?P<hole>.+)|d (?P<turn>db) (?P<board>.+)"
    r"|p(?P<by>\d{1,2}) (?:(?P<plain>f|cc|pb)|(?P<bet>cbr) (?P<amount>\d{1,18}(?:\.\d{0,8})?)"
    r"|(?P<hand>sd|sm)(?: (?P<held>.+))?)"
)
_MOST_DECIMALS, _MOST_CHIPS = 8, 10**18


class HistoryError(Exception):
    """A history that cannot be read. The message names the file, the cause and the remedy."""


class Action(NamedTuple):
    """`player` counts from 0. A card that was not seen is None; `cards` is None for "sm -"."""

    number: int
    verb: str
    player: int
    amount: int = 0
    cards: tuple[Card | None, ...] | None = ()


@dataclass(frozen=True, slots=True)
class History:
    game: Game
    stakes: Stakes
    posts: tuple[Post, ...]
    antes_make_side_pots: bool
    stacks: tuple[int | None, ...]
    actions: tuple[Action, ...]
    decimals: int

    def money(self, chips: int) -> Decimal:
        return Decimal(chips).scaleb(-self.decimals)


def read_hands(path: Path) -> Iterator[tuple[str | None, dict[str, Any]]]:
    """Each hand's fields, with its section's name if the file holds several."""
    try:
        raw = path.read_bytes()
        utf16 = json.detect_encoding(raw) == "utf-16"
        # Only names and notes are ever outside ASCII, and no ruling depends on them.
        text = raw.decode("utf-16" if utf16 else "utf-8-sig", "replace")
        # tomli is tomllib, compiled.
        fields = tomli.loads(text, parse_float=Decimal)
    except OSError as error:
        raise HistoryError(
            f"{path} cannot be opened ({error.strerror}). Check the path."
        ) from error
    except tomli.TOMLDecodeError as error:
        raise HistoryError(f"{path} is not a PHH file: {error}. Correct that line.") from error
    if not fields:
        raise HistoryError(f"{path} holds no hand. Export or copy it again.")
    if all(isinstance(section, dict) for section in fields.values()):
        yield from fields.items()
    else:
        yield None, fields


def _field(fields: dict[str, Any], name: str) -> Any:
    if name not in fields:
        raise HistoryError(f"{name} is missing. Add it.")
    return fields[name]


def _amount(value: object, name: str) -> Decimal:
    try:
        number = Decimal(str(value))
    except InvalidOperation:
        number = Decimal("NaN")
    unknown_stack = name == "starting_stacks" and number.is_infinite() and number > 0
    signed = name == "blinds_or_straddles"
    if not (
        unknown_stack
        or (number.is_finite() and 0 <= (abs(number) if signed else number) < _MOST_CHIPS)
    ):
        raise HistoryError(f"{name} holds {value!s:.40}, which is no amount. Write a plain number.")
    return number


def _amounts(fields: dict[str, Any], name: str, players: int) -> list[Decimal]:
    values = _field(fields, name)
    if not isinstance(values, list) or len(values) != players:
        raise HistoryError(f"{name} must be a list with one amount for each of {players} players.")
    return [_amount(value, name) for value in values]


@lru_cache(maxsize=4096)
def _cards(text: str) -> tuple[Card | None, ...] | None:
    if text == "-":
        return None
    plain = text.replace(" ", "").replace("10", "t")
    names = (plain[start : start + 2] for start in range(0, len(plain), 2))
    return tuple(None if "?" in name and len(name) == 2 else parse_card(name) for name in names)


@lru_cache(maxsize=4096)
def _match(text: str) -> re.Match[str] | None:
    return _ACTION.fullmatch(" ".join(text.partition("#")[0].lower().split()))


def _match_actions(texts: object, players: int) -> dict[int, re.Match[str]]:
    if not isinstance(texts, list):
        raise HistoryError("actions must be a list, such as ['d dh p1 AcKs', 'p1 f'].")
    matches = {}
    for index, text in enumerate(texts):
        match = _match(str(text))
        if not match and not str(text).partition("#")[0].strip():
            continue
        if not match:
            raise HistoryError(f"action {index}, {text!r}, is not PHH. Write it like 'p2 cbr 40'.")
        if not 1 <= int(match["to"] or match["by"] or 1) <= players:
            raise HistoryError(f"action {index}, {text!r}, names no player. Use p1 to p{players}.")
        matches[index] = match
    return matches


def _action(index: int, match: re.Match[str], decimals: int) -> Action:
    verb = match["deal"] or match["turn"] or match["plain"] or match["bet"] or match["hand"]
    try:
        cards = _cards(match["hole"] or match["board"] or match["held"] or "")
    except CardError as error:
        raise HistoryError(f"action {index}: {error}") from error
    amount = int(Decimal(match["amount"]).scaleb(decimals)) if match["amount"] else 0
    return Action(index, verb, int(match["to"] or match["by"] or 1) - 1, amount, cards)


def _decimals(amounts: list[Decimal]) -> int:
    """None where every amount is whole; otherwise cents, or finer if the amounts are."""
    finest = max(-int(a.normalize().as_tuple().exponent) for a in set(amounts) if a.is_finite())
    if finest > _MOST_DECIMALS:
        raise HistoryError(f"an amount has over {_MOST_DECIMALS} decimal places. Round it.")
    return max(2, finest) if finest > 0 else 0


def parse_hand(fields: dict[str, Any]) -> History:
    fields = {name.strip().lower(): value for name, value in fields.items()}
    variant = str(_field(fields, "variant")).strip().upper()
    if variant not in VARIANTS:
        raise HistoryError(f"variant {variant!r} cannot be audited. Use {', '.join(VARIANTS)}.")
    game, structure = GAMES[VARIANTS[variant][0]], VARIANTS[variant][1]
    listed = _field(fields, "starting_stacks")
    if not isinstance(listed, list) or len(listed) < 2:
        raise HistoryError("starting_stacks must list the stacks of two or more players.")
    count = len(listed)
    stacks, antes = _amounts(fields, "starting_stacks", count), _amounts(fields, "antes", count)
    blinds = (
        [Decimal(0)] * count if game.is_stud else _amounts(fields, "blinds_or_straddles", count)
    )
    names = ["small_bet", "big_bet"] if structure is Structure.LIMIT else ["min_bet", "min_bet"]
    sizes = [_amount(_field(fields, name), name) for name in names + ["bring_in"] * game.is_stud]
    if not all(sizes):
        raise HistoryError("a bet size or the bring-in is 0. Give the stakes that were played.")
    matches = _match_actions(_field(fields, "actions"), count)
    bets = [Decimal(match["amount"]) for match in matches.values() if match["amount"]]
    decimals = _decimals([*stacks, *antes, *blinds, *sizes, *bets])

    def chips(amount: Decimal) -> int:
        return int(abs(amount).scaleb(decimals))

    def post(ante: Decimal, blind: Decimal) -> Post:
        if blind >= 0:
            return Post(chips(ante), chips(blind))
        # D6: of a post out of position one big blind is live, and the rest dead.
        big_blind = max(min(max(blinds), sizes[0]), sizes[0] * (-blind == sizes[0]))
        live = chips(big_blind) if -blind >= big_blind else 0
        return Post(chips(ante) + chips(blind) - live, live, in_turn=True)

    posts = list(map(post, antes, blinds))
    return History(
        game,
        Stakes(structure, *map(chips, sizes)),
        # Heads-up, the list still starts with the small blind, which p2 posts on the button (D4).
        tuple(reversed(posts) if count == 2 else posts),
        fields.get("ante_trimming_status") is True,
        tuple(chips(stack) if stack.is_finite() else None for stack in stacks),
        tuple(_action(index, match, decimals) for index, match in matches.items()),
        decimals,
    )
