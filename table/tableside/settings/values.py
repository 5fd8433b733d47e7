"""A table's settings, as checked values."""

import re
from dataclasses import fields, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    create_model,
    field_validator,
    model_validator,
)

from tableside.rules.games import GAMES, HOUSES, MOST_STUD_PLAYERS, ROTATIONS, SEATS, House
from tableside.rules.open_face import ROWS
from tableside.rules.sightings import BOARD_ZONE
from tableside.rules.structures import Structure
from tableside.settings.cash_game import Options, RakeSettings
from tableside.settings.stakes import GameStakes, Money, Section, TableAmounts, stakes_for
from tableside.settings.variants import Variant, game_name, parse_variant

_SMALLEST_ZONE = 0.0005
_OWN_ROTATION = "mixed"


def row_zone(seat: int, row: str) -> str:
    return f"{seat}.{row}"


ROW_ZONES = tuple(row_zone(seat, row) for seat in SEATS for row in ROWS)


def _tidy(value: object) -> object:
    if not isinstance(value, str):
        return value
    return re.sub(r"[\s_]+", "-", re.sub(r"['\u2019.]", "", value.strip().lower()))


def _polygon(corners: tuple[tuple[float, float], ...]) -> tuple[tuple[float, float], ...]:
    if not all(0 <= part <= 1 for corner in corners for part in corner):
        raise ValueError("corners are fractions of the frame, from 0 to 1, not pixels")
    edges = zip(corners, corners[1:] + corners[:1], strict=True)
    if abs(sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in edges)) / 2 < _SMALLEST_ZONE:
        raise ValueError("a zone needs three or more corners, in order, around room for a card")
    return corners


def _game_or_rotation(text: str) -> str:
    return game_name(text, [*GAMES, *ROTATIONS, _OWN_ROTATION])


def _variant(text: str) -> str:
    parse_variant(text)
    return text


def _stripped(value: object) -> object:
    return value.strip() if isinstance(value, str) else value


def _port(text: str) -> str:
    return text.lower() if text.lower() in ("auto", "virtual") else text


def _topic_name(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", text):
        raise ValueError('use up to 64 letters, digits, - and _, such as "table-7"')
    return text


Tidy = BeforeValidator(_tidy)
Name = Annotated[str, BeforeValidator(_stripped), Field(min_length=1)]
Polygon = Annotated[tuple[tuple[float, float], ...], AfterValidator(_polygon)]
SeatNumber = Annotated[int, Field(ge=SEATS[0], le=SEATS[-1])]
Count = Annotated[int, Field(ge=1, le=1000)]


def _override(kind: Any) -> Any:
    """The type and the default of a setting that overrides one field of `House`."""
    if kind in (int, bool):
        return (Count if kind is int else bool) | None, None
    return Annotated[kind | None, Tidy], None


if TYPE_CHECKING:
    Rules = Section
else:
    Rules = create_model(
        "Rules",
        __base__=Section,
        __module__=__name__,
        __doc__="The [rules] section: any field of `House`, in place of the profile's value.",
        **{field.name: _override(field.type) for field in fields(House)},
    )


class Camera(Section):
    source: Name
    width: Annotated[int, Field(gt=0)] = 3840
    height: Annotated[int, Field(gt=0)] = 2160


class Panel(Section):
    """`port` is "auto", "virtual", a device or a pyserial URL. `chips` is a CSV file."""

    port: Annotated[Name, AfterValidator(_port)] = "auto"
    chips: Name | None = None


class Hub(Section):
    """The room's MQTT broker. `table` names this table in its topics."""

    host: Name
    port: Annotated[int, Field(ge=1, le=65535)] | None = None  # 1883, or 8883 with TLS
    username: Name | None = None
    password: str | None = Field(default=None, repr=False)
    tls: bool = False
    ca_file: Name | None = None
    table: Annotated[Name, AfterValidator(_topic_name)] | None = None


@lru_cache(maxsize=64)
def _house(profile: str, rules: Rules) -> House:
    return replace(HOUSES[profile], **rules.model_dump(exclude_none=True))


class Settings(Section):
    format: Literal[1] = 1
    name: Annotated[str, BeforeValidator(_stripped)] = "Table"
    game: Annotated[str, AfterValidator(_game_or_rotation)] = "stud"
    betting: Annotated[Structure, Tidy] = Structure.LIMIT
    house: Annotated[Literal["roberts", "tda"], Tidy] = "roberts"
    keying: Annotated[Literal["every-action", "bets-only"], Tidy] = "every-action"
    rotation: tuple[Annotated[str, AfterValidator(_variant)], ...] = ()
    hands_per_game: Count | None = None
    seats: Annotated[int, Field(ge=2, le=SEATS[-1])] | None = None
    rotating_deal: bool = False
    show_pot: bool = False
    stakes: TableAmounts = TableAmounts()
    players: dict[SeatNumber, Annotated[Money | Literal["?"], BeforeValidator(_stripped)]] = Field(
        default_factory=dict
    )
    rules: Rules = Rules()
    rake: RakeSettings = RakeSettings()
    options: Options = Options()
    camera: Camera | None = None
    zones: dict[str, Polygon] = Field(default_factory=dict)
    panel: Panel | None = None
    hub: Hub | None = None
    retention_days: Annotated[int, Field(ge=1, le=36500)] | None = None

    @field_validator("zones", mode="before")
    @classmethod
    def _known_zones(cls, zones: Any) -> Any:
        if not isinstance(zones, dict):
            return zones
        flat: dict[str, Any] = {}
        for name, zone in zones.items():
            # TOML reads the key 1.front as a table named 1.
            parts = zone if isinstance(zone, dict) else {"": zone}
            flat |= {f"{name}.{row}".strip(". ").lower(): parts[row] for row in parts}
        for name in sorted(flat.keys() - {*map(str, SEATS), BOARD_ZONE, *ROW_ZONES}):
            raise ValueError(f"there is no zone {name!r}; use 1 to 10, board, or such as 1.front")
        return flat

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        if bool(self.rotation) != (self.game == _OWN_ROTATION):
            raise ValueError('write game = "mixed" together with rotation = ["razz", "holdem"]')
        if self.game in GAMES:
            parse_variant(f"{self.betting} {self.game}")
        if self.seats and self._highest_seat > self.seats:
            raise ValueError(f"seat {self._highest_seat} is in use; raise seats from {self.seats}")
        return self

    @property
    def _highest_seat(self) -> int:
        zoned = (int(zone.partition(".")[0]) for zone in self.zones if zone != BOARD_ZONE)
        return max([0, *zoned, *self.players])

    @property
    def seat_numbers(self) -> range:
        return SEATS[: self.seats or max(MOST_STUD_PLAYERS, self._highest_seat)]

    @property
    def variants(self) -> list[Variant]:
        """The rotation, or the one game."""
        names = self.rotation or ROTATIONS.get(self.game, (self.game,))
        return [parse_variant(name, self.betting) for name in names]

    @property
    def house_rules(self) -> House:
        return _house(self.house, self.rules)

    def stakes_for(self, variant: Variant, amounts: TableAmounts | None = None) -> GameStakes:
        mixed = self.game not in GAMES or GAMES[self.game].family.has_bring_in
        return stakes_for(amounts or self.stakes, variant, mixed=mixed)
