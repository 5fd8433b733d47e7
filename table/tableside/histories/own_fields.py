"""Reading the fields that an export adds, for what PHH itself cannot say about a hand."""

from collections.abc import Mapping
from typing import Any

from tableside.histories.files import Fields, HistoryError
from tableside.rules.games import HOUSES, House
from tableside.rules.pots import Winners
from tableside.settings.variants import Variant, parse_variant

# PHH has no code for these games, so each is written as the nearest that it has.
WRITTEN_AS = {"omaha5": "omaha", "big-o": "omaha8"}
_RAKE_AMOUNTS = ("percent", "step", "cap", "jackpot", "jackpot_from")


def true_variant(fields: Fields, game: str) -> Variant | None:
    """Another program may use `_game` for something else, so what does not fit is passed over."""
    if "_game" not in fields:
        return None
    try:
        variant = parse_variant(str(fields["_game"])[:80])
    except ValueError:
        return None
    named = str(variant).casefold() == str(fields["_game"]).strip().casefold()
    return variant if named and WRITTEN_AS.get(variant.name, variant.name) == game else None


def is_true(fields: Mapping[str, Any], name: str, *, usually: bool = False) -> bool:
    return str(fields.get(name, usually)).strip().lower() == "true"


def rake_terms(fields: Fields) -> tuple[dict[str, object], bool] | None:
    """The amounts of `_rake` as they are written, and whether no flop means no drop."""
    terms = fields.get("_rake")
    if not isinstance(terms, dict):  # another program may use the name for the amount taken
        return None
    if not terms.keys() <= {*_RAKE_AMOUNTS, "no_flop_no_drop"}:
        raise HistoryError("_rake must hold settings of [rake], such as {percent = 10, cap = 5}.")
    amounts = {name: terms[name] for name in _RAKE_AMOUNTS if name in terms}
    return amounts, is_true(terms, "no_flop_no_drop", usually=True)


def drop_taken(fields: Fields) -> list[object]:
    """The rake and the jackpot drop that an export says were taken, if it does."""
    match fields.get("_drop"):
        case {"rake": rake, "jackpot": jackpot} if rake_terms(fields):
            return [rake, jackpot]
        case _:
            return []


def house_of(fields: Fields) -> House | None:
    if "_house" not in fields:
        return None
    if (name := str(fields["_house"]).strip().lower()) not in HOUSES:
        raise HistoryError(f"_house is {name!r:.40}. Use {' or '.join(HOUSES)}.")
    return HOUSES[name]


def own_rules(fields: Fields) -> Mapping[str, Any]:
    if "_rules" not in fields:
        return {}
    # Imported here, so that other histories do not wait for the settings' code to load.
    from tableside.settings.values import Rules

    try:
        return Rules.model_validate(fields["_rules"]).model_dump(exclude_none=True)
    except ValueError as error:
        raise HistoryError("_rules must hold settings of [rules], such as {raises = 4}.") from error


def rulings(fields: Fields) -> dict[int, tuple[str, object]]:
    """The rule that lets an action stand, and the player's total after it, by its number."""
    found, listed = {}, fields.get("_rulings", [])
    for each in listed if isinstance(listed, list) else [listed]:
        match each:
            case {"action": int(number), "rule": str(rule), "total": total}:
                found[number] = rule, total
            case _:
                raise HistoryError(
                    '_rulings must list such as {action = 7, rule = "A9", total = 5}.'
                )
    return found


def _lists_of(value: object, most: int) -> list[Any]:
    if not (isinstance(value, list) and 0 < len(value) <= most):
        raise HistoryError("_winners must list each pot's high and low, such as [[[1, 2], [3]]].")
    return value


def named_winners(fields: Fields, players: int) -> tuple[Winners, ...]:
    """For each pot and each of its boards, whom the dealer named. Players count from 0."""
    if "_winners" not in fields:
        return ()

    def places(share: object) -> list[int]:
        named = _lists_of(share, players)
        if not all(type(number) is int and 0 < number <= players for number in named):
            raise HistoryError(f"_winners names no player. Use 1 to {players}.")
        return [number - 1 for number in dict.fromkeys(named)]

    return tuple(
        [places(share) for share in _lists_of(pot, 2)]
        for pot in _lists_of(fields["_winners"], 2 * players)
    )
