"""The settings on the set-up page's form. The page draws whatever is listed here.

To offer a new setting, add one `Field` to `GROUPS`.
"""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Literal

from tableside.common.types import Json
from tableside.rules.betting import Structure
from tableside.rules.games import GAMES, HOUSES, ROTATIONS, SEATS
from tableside.settings.values import Settings
from tableside.settings.variants import parse_variant

_OWN_ROTATION = "mixed"
_ROTATION_TITLES = {"horse": "H.O.R.S.E.", "8-game": "Eight-game", "mixed": "Your own rotation"}
_YES_OR_NO = {"true": "yes", "false": "no"}


@dataclass(frozen=True)
class Field:
    """`name` is the setting's key, after its section and a dot if it has one.

    With `choices`, which give the words for each value, it is a menu. `shown_for` has the words
    that bring the field into view: a kind of game (stud, blinds, rows), a betting structure,
    `one-game`, `rotation` or `mixed`. A field with none is always shown.
    """

    name: str
    label: str
    kind: Literal["text", "amount", "count", "list", "tick", "menu"] = "menu"
    choices: Mapping[str, str] = field(default_factory=dict)
    shown_for: str = ""
    example: str = ""


def _amount(name: str, label: str, shown_for: str) -> Field:
    return Field(name, label, "amount", shown_for=shown_for)


def _rule(key: str, label: str, choices: Mapping[str, str] | None = None) -> Field:
    """A house rule. Left empty, it is as the chosen house has it."""
    return Field(f"rules.{key}", label, "menu" if choices else "count", choices or {})


_GAME_TITLES = {name: game.title for name, game in GAMES.items()} | _ROTATION_TITLES

GROUPS = {
    "game": [
        Field("game", "Game", choices=_GAME_TITLES),
        Field("betting", "Betting", choices={s: s for s in Structure}, shown_for="one-game"),
        Field("rotation", "Games in order", "list", {}, "mixed", "razz, pot-limit omaha"),
        Field("hands_per_game", "Hands of each game", "count", {}, "rotation", "one orbit"),
        Field("seats", "Seats", choices={str(count): str(count) for count in SEATS[1:]}),
        Field("name", "Table's name", "text"),
        Field(
            "house",
            "House rules",
            choices={"roberts": "Robert's Rules (cash)", "tda": "TDA (tournament)"},
        ),
    ],
    "stakes": [
        _amount("stakes.ante", "Ante", "stud blinds"),
        _amount("stakes.bring_in", "Bring-in", "stud"),
        _amount("stakes.small_blind", "Small blind", "blinds"),
        _amount("stakes.big_blind", "Big blind", "blinds"),
        _amount("stakes.big_blind_ante", "Big blind ante", "blinds"),
        _amount("stakes.small_bet", "Small bet", "limit"),
        _amount("stakes.big_bet", "Big bet", "limit"),
        _amount("stakes.least_bet", "Least bet", "spread-limit"),
        _amount("stakes.most_bet", "Most bet", "spread-limit"),
        _amount("stakes.round_pot_to", "Round the pot up to", "pot-limit"),
        _amount("stakes.point", "Value of a point", "rows"),
        _amount("stakes.smallest_chip", "Smallest chip", "stud blinds"),
        _amount("stakes.buy_in", "Usual buy-in", "stud blinds rows"),
    ],
    "keying": [
        Field(
            "keying",
            "The dealer keys",
            choices={"every-action": "every action", "bets-only": "only the bets"},
            shown_for="stud blinds",
        ),
    ],
    "cash": [
        _amount("rake.percent", "Rake, in per cent", ""),
        _amount("rake.cap", "Most rake in a hand", ""),
        _amount("rake.step", "Rake in steps of", ""),
        _amount("rake.jackpot", "Jackpot drop", ""),
        _amount("rake.jackpot_from", "Jackpot drop from a pot of", ""),
        Field("rake.no_flop_no_drop", "No flop, no drop", "tick"),
        Field("options.tips", "Key tips", "tick"),
        Field("options.chop", "The blinds may chop", "tick"),
        Field("options.more_straddles", "Re-straddles, button straddles and other sizes", "tick"),
        Field("options.bomb_pots", "Bomb pots", "tick"),
        Field("options.run_twice", "Running it twice", "tick"),
    ],
    "rules": [
        _rule("tournament", "Tournament rules", _YES_OR_NO),
        _rule("raises", "Raises in a limit round"),
        _rule("raises_in_two_round_games", "Raises in a game of two rounds"),
        _rule(
            "uncapped",
            "No cap on raises",
            {"heads-up": "when two are left in the hand", "last-two": "when only two are dealt in"},
        ),
        _rule(
            "bare_raise",
            "After saying only “raise”",
            {"several-motions": "chips in several motions", "one-motion": "chips in one motion"},
        ),
        _rule(
            "straddle",
            "Straddles",
            {"never": "never", "not-in-limit": "not in limit", "always": "always"},
        ),
        _rule("button", "The button", {"dead": "dead button", "moving": "always moves forward"}),
        _rule("small_blind_counts_as_big", "Pot-limit counts the small blind as big", _YES_OR_NO),
        _rule("kill", "Kill pots", {"none": "none", "half": "half kill", "full": "full kill"}),
        _rule("clock_seconds", "Seconds on the clock"),
        _rule("tied_boards", "Stud: tied boards go by", {"position": "position", "suit": "suit"}),
        _rule("open_pair_big_bet", "Stud: an open pair allows the big bet", _YES_OR_NO),
        _rule(
            "common_card_opener",
            "Stud: first after a common card",
            {"best-board": "the best board", "as-sixth": "as on sixth street"},
        ),
        _rule("may_skip_last_burn", "Stud: a short deck may skip the burn", _YES_OR_NO),
        _rule(
            "odd_chip_by",
            "Stud: the odd chip goes by",
            {"all-seven": "all seven cards", "five-played": "the five played"},
        ),
        _rule("progressive_fantasyland", "Progressive Fantasyland", _YES_OR_NO),
        Field("show_pot", "Give the pot's total in the prompt in every game", "tick"),
        Field("rotating_deal", "The deal passes round in stud", "tick"),
    ],
}

# These groups are folded away under their titles, in this order.
_FOLDED_GROUPS = {"cash": "Rake, tips and cash-game options", "rules": "Change single rules"}

FIELDS = {each.name: each for group in GROUPS.values() for each in group}
# The page changes these too. The hub's password is not among them.
_OTHER_LABELS = {"camera.source": "Camera", "panel.port": "Key panel", "zones": "Zones"}
LABELS = {name: each.label for name, each in FIELDS.items()} | _OTHER_LABELS


def first_unknown(changes: Json) -> str | None:
    """The name of a setting among `changes` that the page may not change."""
    sections = {name.partition(".")[0] for name in LABELS if "." in name}
    for key, value in changes.items():
        if key in sections:
            names = (f"{key}.{inner}" for inner in (value if isinstance(value, dict) else ()))
            if unknown := next((name for name in names if name not in LABELS), None):
                return unknown
        elif key not in LABELS or "." in key:
            return key
    return None


def in_the_forms_words(message: str) -> str:
    """A message about the settings file, with the form's labels in place of the file's keys."""

    def label(found: re.Match[str]) -> str:
        section, _, key = found[0].partition(".")
        if section == "zones" and key:
            return f"Zone {key}"
        return LABELS.get(found[0]) or LABELS.get(section) or found[0]

    if message.startswith('write game = "mixed"'):
        return f"List your own rotation under “{LABELS['rotation']}”, such as razz, holdem."
    worded = re.sub(r"^[a-z_]+(\.\w+)*(?=:| is )", label, message, flags=re.MULTILINE)
    return worded[:1].upper() + worded[1:]


def _kind(name: str) -> str:
    family = GAMES[name].family
    return "stud" if family.has_bring_in else "rows" if family.has_rows else "blinds"


def _structures(name: str) -> list[Structure]:
    family = GAMES[name].family
    return [] if family.has_rows else list(family.structures)


def _games() -> Json:
    """For each game, its words for `Field.shown_for`, and the structures that it may be bet in."""
    games = {name: {"kinds": [_kind(name)], "structures": _structures(name)} for name in GAMES}
    for name, rotation in ROTATIONS.items():
        kinds = {"rotation", "limit", *(_kind(parse_variant(each).name) for each in rotation)}
        games[name] = {"kinds": sorted(kinds), "structures": []}
    own = ["rotation", _OWN_ROTATION, "stud", "blinds", "limit", "spread-limit", "pot-limit"]
    return games | {_OWN_ROTATION: {"kinds": own, "structures": []}}


def form_values(settings: Settings) -> Json:
    """Each field's value, by its name. The camera's address is not here."""
    given = settings.model_dump(mode="json", include={name.split(".")[0] for name in FIELDS})
    values = {}
    for name in FIELDS:
        section, _, key = name.partition(".")
        values[name] = (given[section] or {}).get(key) if key else given[section]
    return values | {"seats": len(settings.seat_numbers), "rotation": ", ".join(settings.rotation)}


def form_layout() -> Json:
    """What the page needs to draw the form. Choices are pairs, as JSON would sort their keys."""
    groups = {
        group: [asdict(each) | {"choices": list(each.choices.items())} for each in fields]
        for group, fields in GROUPS.items()
    }
    houses = {name: asdict(house) for name, house in HOUSES.items()}
    folded = list(_FOLDED_GROUPS.items())
    return {"groups": groups, "folded_groups": folded, "games": _games(), "houses": houses}
