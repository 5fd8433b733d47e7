"""The floor's orders for a tournament: to set it up or change it, and to work its clock."""

import sqlite3
import uuid
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from tableside.common.types import Json
from tableside.floor.hub import MOST_TABLES, Hub
from tableside.floor.tournament.clock import Clock
from tableside.floor.tournament.sheets.notation import LONGEST_SECONDS, parse_amounts
from tableside.floor.tournament.sheets.reading import read_structure
from tableside.floor.tournament.structure import Structure
from tableside.floor.tournament.tournament import MOST_TOURNAMENTS, Tournament, stored_tournaments
from tableside.play.events import Label
from tableside.play.taps import RefusedError
from tableside.rules.money import show_money

_FIGURES = ("starting_stack", "entries", "extra_chips", "players_left")


def _one_amount(written: object) -> int | None:
    amounts = [] if written is None else parse_amounts(str(written))
    if len(amounts) > 1:
        raise ValueError("give one amount, such as 20,000")
    return sum(amounts) or None


Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Chips = Annotated[Annotated[int, Field(lt=10**14)] | None, BeforeValidator(_one_amount)]
HeadCount = Annotated[int, Field(ge=1, le=1_000_000)] | None


def find_tournament(database: sqlite3.Connection, key: str) -> Tournament:
    if tournament := stored_tournaments(database).get(key):
        return tournament
    raise RefusedError("There is no such tournament. It may have been ended on another screen.")


def _same_place(old: Structure, place: int, new: Structure) -> int:
    """The row of an edited structure that stands for the row being played."""
    level, names = old.played_from(place), [each.name for each in new.levels]
    if level.name not in names:
        raise RefusedError(f"The tournament is at {level.name}, which the new structure lacks.")
    found = names.index(level.name)
    return found - (old.levels[place].is_break and found > 0 and new.levels[found - 1].is_break)


def _with_structure(tournament: Tournament, sheet: str, new: Structure) -> Tournament:
    """A level that is being played keeps the time that has run."""
    clock, old = tournament.clock, tournament.structure
    if not clock.started:
        return tournament.but(sheet=sheet, structure=new, clock=Clock())
    place = _same_place(old, clock.place, new)
    same_row = new.levels[place].is_break == old.levels[clock.place].is_break
    elapsed = min(clock.elapsed, new.levels[place].seconds or 0) if same_row else 0
    clock = clock.model_copy(update={"place": place, "elapsed": elapsed})
    return tournament.but(sheet=sheet, structure=new, clock=clock, announced=place)


class TournamentChange(BaseModel):
    """Sets up the tournament with this `id`, or changes only the fields that are given."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    id: Id = Field(default_factory=lambda: uuid.uuid4().hex[:12])
    title: Label | None = None
    structure: str | None = None
    tables: Annotated[tuple[str, ...], Field(max_length=MOST_TABLES)] | None = None
    starting_stack: Chips = None
    entries: HeadCount = None
    extra_chips: Chips = None
    players_left: HeadCount = None

    @staticmethod
    def fields_of(tournament: Tournament) -> Json:
        """A stored tournament, as the order that would set it up."""
        figures = tournament.model_dump(include={"id", "title", "tables", *_FIGURES})
        chips = {name: figures[name] for name in ("starting_stack", "extra_chips")}
        shown = {name: amount and show_money(amount) for name, amount in chips.items()}
        return figures | shown | {"structure": tournament.sheet}

    def _new(self, structure: Structure | None, others: int) -> Tournament:
        if structure is None or self.structure is None:
            raise RefusedError("There is no such tournament. To set one up, give its structure.")
        if others >= MOST_TOURNAMENTS:
            raise RefusedError(f"A hub runs {MOST_TOURNAMENTS} tournaments at most. End one first.")
        return Tournament(
            id=self.id,
            title=structure.title or "Tournament",
            sheet=self.structure,
            structure=structure,
            starting_stack=structure.starting_stack,
        )

    def _check_tables(self, database: sqlite3.Connection, others: list[Tournament]) -> None:
        names = dict(map(tuple, database.execute("SELECT id, name FROM tables")))
        taken = {table: other.title for other in others for table in other.tables}
        for table in self.tables or ():
            if table not in names:
                raise RefusedError(f"There is no table {table!r}. Nothing was changed.")
            if table in taken:
                raise RefusedError(
                    f"{names[table]} is in {taken[table]}. Take it out of that first."
                )

    def carry_out(self, hub: Hub) -> Json:
        """Raises StructureError if the structure cannot be read."""
        structure = None if self.structure is None else read_structure(self.structure)
        with hub.order_transaction(set()) as database:
            others = stored_tournaments(database)
            tournament = others.pop(self.id, None) or self._new(structure, len(others))
            tournament = tournament.at(hub.director.now())
            self._check_tables(database, list(others.values()))
            if structure and self.structure and self.structure != tournament.sheet:
                tournament = _with_structure(tournament, self.structure, structure)
            changes = self.model_dump(include=set(_FIGURES), exclude_unset=True)
            tables = tournament.tables if self.tables is None else tuple(dict.fromkeys(self.tables))
            title = self.title or tournament.title
            tournament.but(title=title, tables=tables, **changes).save(database)
        return {"id": self.id}


class ClockChange(BaseModel):
    """`add` and `set` change the time left by, or to, `seconds`. `go` starts the row at `place`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    id: Id
    do: Literal["start", "pause", "add", "set", "go", "resend", "end"]
    seconds: Annotated[int, Field(ge=-LONGEST_SECONDS, le=LONGEST_SECONDS)] | None = None
    place: Annotated[int, Field(ge=0)] | None = None

    @model_validator(mode="after")
    def _has_what_it_needs(self) -> Self:
        needed = {"add": "seconds", "set": "seconds", "go": "place"}.get(self.do)
        if needed and getattr(self, needed) is None:
            raise ValueError(f"give the {needed}")
        return self

    def _changed(self, tournament: Tournament, now: float) -> Clock:
        clock, levels, seconds = tournament.clock, tournament.structure.levels, self.seconds or 0
        left = clock.seconds_left(levels)
        match self.do:
            case "start":
                return clock.running(levels, now)
            case "pause":
                return clock.paused()
            case "add" | "set":
                if left is None:
                    raise RefusedError("This break has no length. Resume the clock to end it.")
                return clock.with_seconds_left(levels, seconds + left * (self.do == "add"))
            case "go":
                if self.place is None or self.place >= len(levels):
                    raise RefusedError(f"The structure has only {len(levels)} levels and breaks.")
                return clock.moved_to(self.place)
            case _:
                return clock

    def carry_out(self, hub: Hub) -> None:
        with hub.order_transaction(set()) as database:
            now = hub.director.now()
            tournament = find_tournament(database, self.id).at(now)
            tournament.but(clock=self._changed(tournament, now)).save(database)
            if self.do == "resend":
                query = "UPDATE levels_sent SET level = '' WHERE table_id = ?"
                database.executemany(query, ([table] for table in tournament.tables))
            elif self.do == "end":
                database.execute("DELETE FROM tournaments WHERE id = ?", (self.id,))
