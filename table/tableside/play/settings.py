"""A table's settings, read from TOML and checked."""

import difflib
import shutil
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal

import tomlkit
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails
from tomlkit.exceptions import TOMLKitError

from tableside.rules.games import GAMES, HOUSES, SEATS, CommonCardOpener, Game, House, TiedBoards
from tableside.rules.sightings import BOARD_ZONE

ZONE_NAMES = (*map(str, SEATS), BOARD_ZONE)
_SMALLEST_ZONE = 0.0005
# A room's one file may carry stakes for games that are not followed.
_STAKED_GAMES = (
    *GAMES,
    *("holdem", "omaha", "omaha8", "27-triple-draw", "27-single-draw", "badugi"),
    *("ofc", "pineapple"),
)


class SettingsError(Exception):
    """Settings that cannot be used. The message names the file, the cause and the remedy."""


def _tidy(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def game_name(text: str) -> str:
    """The name in GAMES that this text means, forgiving case and "stud-8"."""
    name = "".join(letter for letter in text.lower() if letter.isalnum())
    if name not in GAMES:
        raise ValueError(f"{text!r} is not a game that Tableside follows; use {', '.join(GAMES)}")
    return name


def _polygon(corners: tuple[tuple[float, float], ...]) -> tuple[tuple[float, float], ...]:
    if not all(0 <= part <= 1 for corner in corners for part in corner):
        raise ValueError("corners are fractions of the frame, from 0 to 1, not pixels")
    edges = zip(corners, corners[1:] + corners[:1], strict=True)
    if abs(sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in edges)) / 2 < _SMALLEST_ZONE:
        raise ValueError("a zone needs three or more corners, in order, around room for a card")
    return corners


Tidy = BeforeValidator(_tidy)
Amount = Annotated[Decimal, Field(ge=0)] | None
Polygon = Annotated[tuple[tuple[float, float], ...], AfterValidator(_polygon)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class GameStakes(_Section):
    ante: Amount = None
    bring_in: Amount = None
    small_bet: Amount = None
    big_bet: Amount = None
    small_blind: Amount = None
    big_blind: Amount = None
    smallest_chip: Amount = None
    point: Amount = None


class Stakes(GameStakes):
    """A table named after a game, such as [stakes.razz], overrides the amounts for that game."""

    by_game: dict[str, GameStakes] = {}

    @model_validator(mode="before")
    @classmethod
    def _gather_games(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        games = {name: values[name] for name in _STAKED_GAMES if name in values}
        return {"by_game": games} | {k: v for k, v in values.items() if k not in games}


class Rules(_Section):
    tied_boards: Annotated[TiedBoards | None, Tidy] = None
    common_card_opener: Annotated[CommonCardOpener | None, Tidy] = None
    may_skip_last_burn: bool | None = None


class Camera(_Section):
    source: Annotated[str, BeforeValidator(lambda value: str(value).strip()), Field(min_length=1)]
    width: Annotated[int, Field(gt=0)] = 1920
    height: Annotated[int, Field(gt=0)] = 1080


class Settings(_Section):
    format: Literal[1] = 1
    name: str = "Table"
    game: Annotated[str, AfterValidator(game_name)] = "stud"
    betting: Annotated[Literal["limit", "pot-limit", "no-limit"], Tidy] = "limit"
    house: Annotated[Literal["roberts", "tda"], Tidy] = "roberts"
    stakes: Stakes = Stakes()
    rules: Rules = Rules()
    camera: Camera | None = None
    zones: dict[str, Polygon] = {}

    @field_validator("zones")
    @classmethod
    def _known_zones(cls, zones: dict[str, Polygon]) -> dict[str, Polygon]:
        tidied = {name.strip().lower(): corners for name, corners in zones.items()}
        for name in tidied.keys() - ZONE_NAMES:
            raise ValueError(f"there is no zone {name!r}; use seats 1 to 8, or board")
        return tidied

    @property
    def game_rules(self) -> Game:
        return GAMES[self.game]

    @property
    def house_rules(self) -> House:
        return replace(HOUSES[self.house], **self.rules.model_dump(exclude_none=True))

    @property
    def game_stakes(self) -> GameStakes:
        own = self.stakes.by_game.get(self.game, GameStakes())
        return self.stakes.model_copy(update=own.model_dump(exclude_none=True))


_SECTIONS: dict[str, type[_Section]] = {"stakes": GameStakes, "rules": Rules, "camera": Camera}


def _describe(problem: ErrorDetails) -> str:
    place = [str(part) for part in problem["loc"] if part != "by_game"]
    name = ".".join(place[:2] if place[0] == "zones" else place)
    if problem["type"] == "extra_forbidden":
        known = list((_SECTIONS[place[0]] if len(place) > 1 else Settings).model_fields)
        close = difflib.get_close_matches(place[-1].lower(), known, 1)
        remedy = f"Did you mean {close[0]}?" if close else f"Use one of: {', '.join(known)}."
        return f"there is no setting {name}. {remedy}"
    if problem["type"] == "value_error":
        return f"{name}: {problem['ctx']['error']}."
    if place[0] == "zones":
        return f"{name}: write a zone as a list of corners, such as [[0, 0], [0.2, 0], [0.2, 0.4]]."
    if problem["type"] == "missing":
        return f"{name} is missing. Add it."
    if place == ["format"]:
        return "it is in a newer format. Upgrade Tableside."
    return f"{name} is {problem['input']!r}. {problem['msg'].replace('Input', 'It')}."


def check_settings(values: Mapping[str, Any], origin: object) -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        problems = dict.fromkeys(_describe(problem) for problem in error.errors())
        raise SettingsError("\n".join(f"{origin}: {problem}" for problem in problems)) from error


def _read_document(path: Path) -> tomlkit.TOMLDocument:
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise SettingsError(
            f"{path} cannot be opened ({error.strerror}). Check the path."
        ) from error
    try:
        text = raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        return tomlkit.parse(text)
    except UnicodeError as error:
        raise SettingsError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except TOMLKitError as error:
        raise SettingsError(f"{path} is not valid TOML: {error}. Correct that line.") from error


def _tidy_keys(section: object) -> Any:
    if not isinstance(section, dict):
        return section
    return {key.strip().lower(): _tidy_keys(value) for key, value in section.items()}


def load_settings(path: Path) -> Settings:
    values = _tidy_keys(_read_document(path).unwrap())
    if not values:
        raise SettingsError(f'{path} is empty. It needs at least a line such as game = "stud".')
    return check_settings(values, path)


def save_zones(path: Path, zones: object) -> Settings:
    """Replace the file's zones, keeping its comments and all else."""
    document = _read_document(path)
    settings = check_settings(_tidy_keys(document.unwrap()) | {"zones": zones}, path)
    key = next((key for key in document if key.strip().lower() == "zones"), "zones")
    document[key] = {name: list(map(list, settings.zones[name])) for name in sorted(settings.zones)}
    target = path.resolve()
    draft = target.with_name(target.name + ".new")
    try:
        draft.write_bytes(tomlkit.dumps(document).encode())
        shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise SettingsError(f"{path} cannot be saved ({error.strerror}). Allow writing.") from error
    return settings
