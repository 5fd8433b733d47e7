"""Runs the hub's tournaments: sends each level to its tables, and tells the floor what is due."""

import sqlite3
import uuid
from collections.abc import Callable, Mapping

from tableside.common.types import Json
from tableside.floor.commands import queue_command, withdraw_command
from tableside.floor.hub_alerts import HubAlerts
from tableside.floor.messages import Players
from tableside.floor.tiles import KnownTable
from tableside.floor.tournament.balancing import Balancer, Move, has_a_spare_table
from tableside.floor.tournament.tournament import Tournament, stored_tournaments
from tableside.play.events import SetStakes
from tableside.rules.money import show_money

_LONGEST_LABEL = 80

Tables = Mapping[str, KnownTable]


def _level_label(tournament: Tournament) -> str:
    """What the dealers' screens call the level. They read of a colour-up there too."""
    structure, place = tournament.structure, tournament.clock.place
    words = (structure.played_from(place).name, structure.levels[place].colour_up)
    return " · ".join(filter(None, words))[:_LONGEST_LABEL]


def _level_command(tournament: Tournament) -> SetStakes:
    level = tournament.structure.played_from(tournament.clock.place)
    return SetStakes(
        id=uuid.uuid4().hex,
        stakes=level.table_amounts(tournament.starting_stack),
        level=_level_label(tournament),
        game=level.game,
        tournament=True,
        name="the tournament clock",
    )


def _players_by_table(tournament: Tournament, tables: Tables) -> dict[str, Players]:
    known = ((name, tables[name].status) for name in tournament.tables if name in tables)
    return {name: s.seating for name, s in known if s.seating and not s.closed}


def _move_text(move: Move, tables: Tables) -> str:
    who = [f"seat {move.seat}"] * bool(move.seat) + ["the next big blind"] * move.is_big_blind
    mover = ", ".join(who) + "," * (len(who) > 1)
    return f"Move {mover} to {tables[move.target].status.name}, seat {move.to_seat}"


def _balance_text(moves: list[Move], tables: Tables) -> str:
    """The moves from one table, after the counts that call for the first of them."""
    source, target = (tables[table].status for table in (moves[0].source, moves[0].target))
    most, fewest = (len(each.seating.seats) if each.seating else 0 for each in (source, target))
    counts = f"It has {most} players, and {target.name} has {fewest}"
    return ". ".join([counts, *(_move_text(move, tables) for move in moves)])


def _head_count(tournament: Tournament, tables: Tables) -> Json:
    """The floor's own figures outrank the tables', and no average is given from a part of them."""
    at_tables = _players_by_table(tournament, tables).values()
    left = tournament.players_left or sum(len(each.seats) for each in at_tables) or None
    chips = None
    if tournament.entries and tournament.starting_stack:
        chips = tournament.entries * tournament.starting_stack + (tournament.extra_chips or 0)
    elif sum(len(each.seats) for each in at_tables if each.chips is not None) == left:
        chips = sum(each.chips or 0 for each in at_tables)
    average = round(chips / left / 100) * 100 if chips and left else None
    level = tournament.structure.played_from(tournament.clock.place)
    big_blind = level.stakes.get("", {}).get("big_blind")
    return {
        "players_left": left,
        "entries": tournament.entries,
        "chips_in_play": chips and show_money(chips),
        "average_stack": average and show_money(average),
        "average_big_blinds": round(average / big_blind) if average and big_blind else None,
    }


class Director:
    """The hub calls it under its own lock. `now` gives the seconds since 1970."""

    def __init__(
        self, database: sqlite3.Connection, alerts: HubAlerts, now: Callable[[], float]
    ) -> None:
        self._database, self._alerts, self.now = database, alerts, now
        self._balancers: dict[str, Balancer] = {}
        # The tables that players are to move to, by the table that they are to leave.
        self._alerted: dict[str, list[str]] = {t: [] for t in alerts.tables_with("unbalanced")}

    def keep_up(self, tables: Tables) -> set[str]:
        """Do whatever has fallen due. Gives the tables that have a new level to be sent."""
        tournaments = list(map(self._advance, stored_tournaments(self._database).values()))
        self._balance(tournaments, tables)
        return self._send_levels(tournaments, tables)

    def _advance(self, stored: Tournament) -> Tournament:
        """The clock is stored again only as it changes level, since it runs by the time of day."""
        tournament = stored.at(self.now())
        place = tournament.clock.place
        if tournament.clock.started and place != stored.announced:
            for level in tournament.structure.levels[stored.announced + 1 : place + 1]:
                if level.colour_up:
                    text = f"{tournament.title}, {level.name.lower()}: {level.colour_up}"
                    self._alerts.add("", "colour-up", text)
            tournament.but(announced=place).save(self._database)
        return tournament

    def _send_levels(self, tournaments: list[Tournament], tables: Tables) -> set[str]:
        """A level that a table has not yet taken is replaced, so it catches up in one step."""
        database, changed = self._database, set()
        sent = {row["table_id"]: row for row in database.execute("SELECT * FROM levels_sent")}
        for tournament in tournaments:
            level = tournament.structure.played_from(tournament.clock.place)
            due = (
                f"{_level_label(tournament)} {tournament.starting_stack} {level.model_dump_json()}"
            )
            command = None
            for table in tournament.tables:
                last, journal = (
                    sent.pop(table, None),
                    tables[table].journal if table in tables else None,
                )
                # A table with a new journal has forgotten its level.
                if last and last["level"] == due and journal in (None, last["journal"]):
                    continue
                if last:
                    withdraw_command(database, table, last["command"])
                command = command or _level_command(tournament)
                queue_command(database, table, None, command)
                values = (table, journal, due, command.id)
                database.execute("REPLACE INTO levels_sent VALUES (?, ?, ?, ?)", values)
                changed.add(table)
        for table, last in sent.items():  # these have left their tournament
            withdraw_command(database, table, last["command"])
            database.execute("DELETE FROM levels_sent WHERE table_id = ?", (table,))
        return changed | sent.keys()

    def _balance(self, tournaments: list[Tournament], tables: Tables) -> None:
        """Players are still sitting down before the start, and a silent table's count is old."""
        self._balancers = {t.id: self._balancers.get(t.id) or Balancer() for t in tournaments}
        by_source: dict[str, list[Move]] = {}
        for tournament in (each for each in tournaments if each.clock.started):
            players, balancer = (
                _players_by_table(tournament, tables),
                self._balancers[tournament.id],
            )
            balancer.follow({t: p for t, p in players.items() if not tables[t].lost}, self.now())
            for move in balancer.moves:
                by_source.setdefault(move.source, []).append(move)
        for table in self._alerted.keys() - by_source.keys():
            self._alerts.passed(table, "unbalanced")
        for table, moves in by_source.items():
            text = _balance_text(moves, tables)
            # The big blind moves on with each hand, which changes the words but is no new alert.
            is_new = self._alerted.get(table) != [move.target for move in moves]
            (self._alerts.add if is_new else self._alerts.reword)(table, "unbalanced", text)
        self._alerted = {t: [move.target for move in moves] for t, moves in by_source.items()}

    def _view(self, tournament: Tournament, tables: Tables) -> Json:
        clock, levels = tournament.clock, tournament.structure.levels
        players, balancer = (
            _players_by_table(tournament, tables),
            self._balancers.get(tournament.id),
        )
        state = "running" if clock.since else "paused" if clock.started else "waiting"
        left = clock.seconds_left(levels)
        return _head_count(tournament, tables) | {
            "title": tournament.title,
            "state": state,
            "place": clock.place,
            "seconds_left": left and round(left, 2),
            "level": _level_label(tournament),
            "levels": tournament.structure.levels_view,
            "tables": {
                t: len(players[t].seats) if t in players else None for t in tournament.tables
            },
            "moves": [
                {"table": move.source, "seat": move.seat, "to_table": move.target}
                | {"to_seat": move.to_seat, "text": _move_text(move, tables)}
                for move in (balancer.moves if balancer else ())
                if move.target in tables
            ],
            "spare_table": has_a_spare_table(players),
        }

    def views(self, tables: Tables) -> dict[str, Json]:
        """Each tournament as the screens show it, by its id."""
        tournaments = stored_tournaments(self._database).items()
        return {key: self._view(each.at(self.now()), tables) for key, each in tournaments}
