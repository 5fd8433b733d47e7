"""Says who moves when a tournament's tables differ by two players or more."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from tableside.floor.messages import Players

WALKING_SECONDS = 120


class Move(NamedTuple):
    """`seat` is None where the table does not yet know who has the big blind."""

    source: str
    seat: int | None
    target: str
    to_seat: int
    is_big_blind: bool


def _move(source: str, seated: list[int], target: str, empty: list[int], order: str) -> Move:
    """The next big blind moves, to the seat that will take the big blind soonest.

    With only stud there are no blinds, so a player moves to the seat of the same number.
    """
    if order == "stud":
        seat = next((each for each in empty if each in seated), seated[0])
        return Move(source, seat, target, seat if seat in empty else empty[0], is_big_blind=False)
    return Move(source, seated[0] if order == "big-blind" else None, target, empty[0], True)


def moves_to_balance(tables: Mapping[str, Players], coming: Mapping[str, int] = {}) -> list[Move]:
    """From the fullest table to the shortest, until none differ by two. An empty one is broken.

    `coming` counts the players who are already on their way to each table.
    """
    tables = {name: players for name, players in tables.items() if players.seats}
    seated = {name: list(players.seats) for name, players in tables.items()}
    empty = {name: list(p.empty_seats[coming.get(name, 0) :]) for name, p in tables.items()}
    counts = {name: len(seated[name]) + coming.get(name, 0) for name in tables}
    moves: list[Move] = []
    while with_room := [name for name in tables if empty[name]]:
        source, target = max(counts, key=counts.__getitem__), min(with_room, key=counts.__getitem__)
        if counts[source] - counts[target] < 2 or not seated[source]:
            break
        move = _move(source, seated[source], target, empty[target], tables[source].order)
        seated[source].remove(move.seat or seated[source][0])
        empty[target].remove(move.to_seat)
        counts[source], counts[target] = counts[source] - 1, counts[target] + 1
        moves.append(move)
    return moves


def has_a_spare_table(tables: Mapping[str, Players]) -> bool:
    """Whether the players of the shortest table would fit in the others' empty seats."""
    playing = sorted((each for each in tables.values() if each.seats), key=lambda p: len(p.seats))
    room = sum(len(each.empty_seats) for each in playing[1:])
    return len(playing) > 1 and room >= len(playing[0].seats)


class Balancer:
    """Follows one tournament. A player who was told to move is counted at the new table.

    Otherwise that table would still look short while the player crossed the room, and a second
    player would be sent after the first.
    """

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._walking: list[tuple[str, float]] = []  # to which table, and until when
        self.moves: list[Move] = []

    def follow(self, tables: Mapping[str, Players], now: float) -> None:
        counts = Counter({name: len(players.seats) for name, players in tables.items()})
        left, arrived = self._counts - counts, counts - self._counts
        for move in self.moves:
            if left[move.source] and move.source in tables:
                left[move.source] -= 1
                self._walking.append((move.target, now + WALKING_SECONDS))
        walking = []
        for target, until in self._walking:
            if arrived[target]:
                arrived[target] -= 1
            elif now < until:
                walking.append((target, until))
        self._counts, self._walking = counts, walking
        self.moves = moves_to_balance(tables, Counter(target for target, _ in walking))
