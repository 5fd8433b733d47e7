"""The amounts of a table's settings, and the stakes that they give each game."""

from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from math import gcd
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator

from tableside.play.variants import Variant, game_name
from tableside.rules.betting import Structure
from tableside.rules.games import GAMES
from tableside.rules.money import as_decimal, parse_money
from tableside.rules.opening import Stakes


def _as_written(amount: object) -> Decimal:
    return as_decimal(parse_money(amount if isinstance(amount, Decimal) else str(amount)))


Money = Annotated[Decimal, BeforeValidator(_as_written)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class Amounts(Section):
    ante: Money | None = None
    bring_in: Money | None = None
    small_bet: Money | None = None
    big_bet: Money | None = None
    small_blind: Money | None = None
    big_blind: Money | None = None
    big_blind_ante: Money | None = None
    smallest_chip: Money | None = None
    point: Money | None = None
    buy_in: Money | None = None


class TableAmounts(Amounts):
    """A table named after a game, such as [stakes.razz], overrides the amounts for that game."""

    by_game: dict[str, Amounts] = {}

    def __hash__(self) -> int:
        return hash((self.small_bet, self.big_blind, *self.by_game))

    @model_validator(mode="before")
    @classmethod
    def _gather_games(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        tables = [key for key in values if isinstance(values[key], dict) and key != "by_game"]
        games = {game_name(key, GAMES): values[key] for key in tables}
        return {"by_game": games} | {k: v for k, v in values.items() if k not in tables}


class Level(Section):
    """What the floor has set: `stakes` in place of the file's, and a tournament level's name."""

    stakes: TableAmounts | None = None
    label: str | None = None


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


@lru_cache(maxsize=256)
def stakes_for(table: TableAmounts, variant: Variant, *, mixed: bool) -> GameStakes:
    game, own = variant.game, table.by_game.get(variant.name, Amounts())
    shared = table.model_dump(exclude={"by_game"}, exclude_none=True)
    if mixed and not game.is_stud:
        shared.pop("ante", None)  # in a rotation, the table's ante is the stud games'
    given = {k: parse_money(v) for k, v in (shared | own.model_dump(exclude_none=True)).items()}
    blinds = not (game.is_stud or game.is_open_face)
    big_blind = given.get("big_blind", given.get("small_bet", 0)) * blinds
    small_bet = given.get("small_bet", big_blind)
    big_bet = given.get("big_bet", 2 * small_bet)
    if variant.structure is not Structure.LIMIT:
        small_bet = big_bet = big_blind
    bring_in = given.get("bring_in", 0) * game.is_stud
    ante, table_ante = given.get("ante", 0), given.get("big_blind_ante", 0) * blinds
    small_blind = given.get("small_blind", 0) * blinds
    amounts = (ante, table_ante, bring_in, small_blind, big_blind, small_bet, big_bet)
    chip = given.get("smallest_chip") or gcd(100, *amounts)
    if "small_blind" not in given:
        small_blind = big_blind // 2 // chip * chip or big_blind
    playable = small_bet and big_bet and (bring_in or big_blind)
    usual_buy_in = 20 * big_bet if variant.structure is Structure.LIMIT else 100 * big_blind
    return GameStakes(
        Stakes(variant.structure, small_bet, big_bet, bring_in, chip) if playable else None,
        ante,
        small_blind,
        big_blind,
        table_ante,
        given.get("point", 0),
        given.get("buy_in", usual_buy_in),
    )
