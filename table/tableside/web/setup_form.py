"""What the set-up page offers, and the values that it starts from."""

from dataclasses import asdict

from tableside.common.types import Json
from tableside.rules.games import GAMES, HOUSES, ROTATIONS
from tableside.settings.values import Settings
from tableside.settings.variants import parse_variant

_YES_OR_NO = {"true": "yes", "false": "no"}
_ROTATION_TITLES = {"horse": "H.O.R.S.E.", "8-game": "Eight-game", "mixed": "Your own rotation"}

# Each amount's label, and the kinds of game that use it.
AMOUNTS = {
    "ante": ("Ante", "stud blinds"),
    "bring_in": ("Bring-in", "stud"),
    "small_blind": ("Small blind", "blinds"),
    "big_blind": ("Big blind", "blinds"),
    "big_blind_ante": ("Big blind ante", "blinds"),
    "small_bet": ("Small bet", "stud limit"),
    "big_bet": ("Big bet", "stud limit"),
    "point": ("Value of a point", "rows"),
    "smallest_chip": ("Smallest chip", "stud blinds"),
    "buy_in": ("Usual buy-in", "stud blinds rows"),
}

# Each house rule's label, and the words for its values. One with none is a number.
HOUSE_RULES: dict[str, tuple[str, dict[str, str]]] = {
    "tournament": ("Tournament rules", _YES_OR_NO),
    "raises": ("Raises in a limit round", {}),
    "raises_in_two_round_games": ("Raises in a game of two rounds", {}),
    "uncapped": (
        "No cap on raises",
        {"heads-up": "when two are left in the hand", "last-two": "when only two are dealt in"},
    ),
    "bare_raise": (
        "After saying only “raise”",
        {"several-motions": "chips in several motions", "one-motion": "chips in one motion"},
    ),
    "straddle": (
        "Straddles",
        {"never": "never", "not-in-limit": "not in limit", "always": "always"},
    ),
    "button": ("The button", {"dead": "dead button", "moving": "always moves forward"}),
    "small_blind_counts_as_big": ("Pot-limit counts the small blind as big", _YES_OR_NO),
    "kill": ("Kill pots", {"none": "none", "half": "half kill", "full": "full kill"}),
    "clock_seconds": ("Seconds on the clock", {}),
    "tied_boards": ("Stud: tied boards go by", {"position": "position", "suit": "suit"}),
    "open_pair_big_bet": ("Stud: an open pair allows the big bet", _YES_OR_NO),
    "common_card_opener": (
        "Stud: first after a common card",
        {"best-board": "the best board", "as-sixth": "as on sixth street"},
    ),
    "may_skip_last_burn": ("Stud: a short deck may skip the burn", _YES_OR_NO),
    "odd_chip_by": (
        "Stud: the odd chip goes by",
        {"all-seven": "all seven cards", "five-played": "the five played"},
    ),
    "progressive_fantasyland": ("Progressive Fantasyland", _YES_OR_NO),
}

GAME_TITLES = {name: game.title for name, game in GAMES.items()} | _ROTATION_TITLES

_PLAIN_KEYS = {"name", "game", "betting", "house", "rotation", "hands_per_game", "seats"}
_PLAIN_KEYS |= {"show_pot", "rotating_deal"}
# The sections that the page may change, and their keys. The hub's password is not among them.
SECTIONS = {
    "stakes": set(AMOUNTS),
    "rules": set(HOUSE_RULES),
    "camera": {"source"},
    "panel": {"port"},
}
CHANGEABLE = {*_PLAIN_KEYS, *SECTIONS, "zones"}


def _kind(name: str) -> str:
    game = GAMES[name]
    return "stud" if game.is_stud else "rows" if game.is_open_face else "blinds"


def _kinds_of_game() -> dict[str, list[str]]:
    rotations = {
        name: sorted({"limit", *(_kind(parse_variant(each).name) for each in games)})
        for name, games in ROTATIONS.items()
    }
    own = {"mixed": ["stud", "blinds", "limit"]}
    return {name: [_kind(name)] for name in GAMES} | rotations | own


def form_values(settings: Settings) -> Json:
    """By the names of the form's fields, such as stakes.ante. The camera's address is not here."""
    values = settings.model_dump(mode="json", include={*_PLAIN_KEYS, "stakes", "rules"})
    for section in ("stakes", "rules"):
        given = values.pop(section)
        values |= {f"{section}.{key}": given[key] for key in SECTIONS[section]}
    return values | {"seats": len(settings.seat_numbers), "rotation": ", ".join(settings.rotation)}


def form_hints() -> Json:
    houses = {name: asdict(house) for name, house in HOUSES.items()}
    return {"kinds": _kinds_of_game(), "houses": houses}
