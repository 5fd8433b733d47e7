"""The amounts of a table's settings, and the stakes that they give each game."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import chain
from math import gcd
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator

from tableside.rules.games import GAMES
from tableside.rules.money import as_decimal, parse_money
from tableside.rules.opening import Stakes
from tableside.settings.variants import Variant, parse_variant, structure_named


def _as_written(amount: object) -> Decimal:
    return as_decimal(parse_money(amount if isinstance(amount, Decimal) else str(amount)))


Money = Annotated[Decimal, BeforeValidator(_as_written)]

_RISING = (
    *(("small_blind", "big_blind"), ("small_bet", "big_bet"), ("bring_in", "small_bet")),
    ("least_bet", "most_bet"),
)
_PAID_IN_CHIPS = ("ante", "big_blind_ante", "round_pot_to", *dict.fromkeys(chain(*_RISING)))


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class Amounts(Section):
    ante: Money | None = None
    bring_in: Money | None = None
    small_bet: Money | None = None
    big_bet: Money | None = None
    least_bet: Money | None = None
    most_bet: Money | None = None
    small_blind: Money | None = None
    big_blind: Money | None = None
    big_blind_ante: Money | None = None
    smallest_chip: Money | None = None
    round_pot_to: Money | None = None
    point: Money | None = None
    buy_in: Money | None = None


def _table_name(text: str) -> str:
    variant = parse_variant(text)
    return str(variant) if structure_named(text) else variant.name


class TableAmounts(Amounts):
    """A table named after a game, such as [stakes.razz], overrides the amounts for that game.

    One that also names the betting, such as [stakes."no-limit holdem"], overrides that in turn.
    """

    by_game: dict[str, Amounts] = {}

    def __hash__(self) -> int:
        return hash((self.small_bet, self.big_blind, *self.by_game))

    @model_validator(mode="before")
    @classmethod
    def _gather_games(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        tables = [key for key in values if isinstance(values[key], dict) and key != "by_game"]
        games = {_table_name(key): values[key] for key in tables}
        return {"by_game": games} | {k: v for k, v in values.items() if k not in tables}


class Level(Section):
    """What the floor has set: `stakes` in place of the file's, and a tournament level's name.

    Stakes that came from the `tournament` clock are for tournament chips, which are never raked.
    """

    stakes: TableAmounts | None = None
    label: str | None = None
    tournament: bool = False


@dataclass(frozen=True, slots=True)
class GameStakes:
    """In hundredths. `bets` is None where the settings give too little to follow the betting."""

    bets: Stakes | None
    ante: int
    small_blind: int
    big_blind: int
    big_blind_ante: int
    point: int
    buy_in: int


def _given(amounts: Amounts) -> dict[str, int]:
    written = amounts.model_dump(exclude={"by_game"}, exclude_none=True)
    return {name: parse_money(amount) for name, amount in written.items()}


def _overrides(table: TableAmounts, name: str) -> dict[str, int]:
    """For a game's name, with or without its betting."""
    game, variant = (table.by_game.get(key, Amounts()) for key in (name.split()[-1], name))
    return _given(game) | _given(variant)


def _given_for(table: TableAmounts, name: str) -> dict[str, int]:
    return _given(table) | _overrides(table, name)


def _as_spread(given: dict[str, int]) -> dict[str, int]:
    """In spread-limit the least bet does the small bet's work, and is the usual bring-in."""
    least = given.get("least_bet", given.get("big_blind", given.get("bring_in", 0)))
    return {"bring_in": least} | given | {"small_bet": least}


@lru_cache(maxsize=256)
def stakes_for(table: TableAmounts, variant: Variant, *, mixed: bool) -> GameStakes:
    game, shared = variant.game, _given(table)
    if mixed and not game.family.has_bring_in:
        shared.pop("ante", None)  # in a rotation, the table's ante is the stud games'
    given = shared | _overrides(table, str(variant))
    blinds, rules = game.family.has_blinds, variant.structure.rules
    given = _as_spread(given) if rules.has_spread else given
    most_bet = given.get("most_bet", 0) * rules.has_spread
    big_blind = given.get("big_blind", given.get("small_bet", 0)) * blinds
    small_bet = given.get("small_bet", big_blind)
    big_bet = given.get("big_bet", 2 * small_bet)
    small_bet, big_bet = rules.bet_sizes(small_bet, big_bet, big_blind)
    bring_in = given.get("bring_in", 0) * game.family.has_bring_in
    ante, table_ante = given.get("ante", 0), given.get("big_blind_ante", 0) * blinds
    small_blind = given.get("small_blind", 0) * blinds
    amounts = (ante, table_ante, bring_in, small_blind, big_blind, small_bet, big_bet, most_bet)
    chip = given.get("smallest_chip") or gcd(100, *amounts)
    if "small_blind" not in given:
        small_blind = big_blind // 2 // chip * chip or big_blind
    playable = small_bet and big_bet and (bring_in or big_blind)
    bets = Stakes(
        variant.structure,
        small_bet,
        big_bet,
        bring_in,
        chip,
        most_bet=most_bet,
        round_pot_to=given.get("round_pot_to", 0) * rules.counts_pot or 1,
    )
    return GameStakes(
        bets if playable and not (rules.has_spread and most_bet < small_bet) else None,
        ante,
        small_blind,
        big_blind,
        table_ante,
        given.get("point", 0),
        given.get("buy_in", rules.usual_buy_in(big_bet)),
    )


def _words(name: str) -> str:
    return "bring-in" if name == "bring_in" else name.replace("_", " ")


def _out_of_order(given: Mapping[str, int]) -> Iterator[str]:
    for smaller, larger in _RISING:
        if larger in given and given.get(smaller, 0) > given[larger]:
            yield f"the {_words(smaller)} is more than the {_words(larger)}"
    for name in _PAID_IN_CHIPS:
        if given.get(name, 0) % (given.get("smallest_chip") or 1):
            yield f"the {_words(name)} cannot be made up of the smallest chip"


def _unplayable(table: TableAmounts, variant: Variant) -> Iterator[str]:
    """It is no fault to give none of a game's amounts: its hands are followed by their cards."""
    game, given = variant.game, _given_for(table, str(variant))
    if variant.structure.rules.has_spread and not game.family.has_rows:
        least, most = _as_spread(given)["small_bet"], given.get("most_bet", 0)
        if (least or most) and not (least and most):
            yield "spread-limit needs a least bet and a most bet"
        elif least > most:
            yield "the least bet is more than the most bet"
        elif game.family.has_bring_in and given.get("bring_in", 0) > least:
            yield "the bring-in is more than the least bet"
    elif game.family.has_bring_in and (given.get("bring_in") or given.get("small_bet")):
        needed = (name for name in ("bring_in", "small_bet") if not given.get(name))
        yield from (f"{game.title} needs a {_words(name)}" for name in needed)
    elif game.family.has_blinds:
        stakes = stakes_for(table, variant, mixed=False)
        if stakes.small_blind and not stakes.big_blind:
            yield f"{game.title} needs a big blind"
        elif stakes.bets:
            # An amount that was left out follows from the others.
            blinds = {"small_blind": stakes.small_blind, "big_blind": stakes.big_blind}
            bets = {"small_bet": stakes.bets.small_bet, "big_bet": stakes.bets.big_bet}
            yield from _out_of_order(blinds | bets)


def stakes_faults(table: TableAmounts, variants: Iterable[Variant] = ()) -> list[str]:
    """Why no room would play these amounts, or play these games for them, in sentences."""
    faults = list(_out_of_order(_given(table)))
    for name in table.by_game:
        own = _out_of_order(_given_for(table, name))
        title = GAMES[name].title if name in GAMES else name
        faults += [f"in {title}, {fault}" for fault in own if fault not in faults]
    for variant in variants:
        own = _unplayable(table, variant)
        faults += [fault for fault in own if not any(fault in said for said in faults)]
    return [f"{fault[0].upper()}{fault[1:]}." for fault in faults]
