"""A simulated dealer, who plays a real table's camera and keys, and now and then slips."""

import random
import uuid
from collections.abc import Iterator
from contextlib import suppress

from tableside.common.types import Json
from tableside.live.table import Table
from tableside.play.events import COMMANDS, Reported
from tableside.play.taps import RefusedError
from tableside.rules.cards import DECK, UNREAD, Card, Read
from tableside.rules.games import GAMES, UPCARDS
from tableside.rules.sightings import Passage, Sighting, View
from tableside.settings.values import Settings

_GAMES = (
    ("razz", "limit"),
    ("holdem", "no-limit"),
    ("stud", "limit"),
    ("omaha", "pot-limit"),
    ("stud8", "limit"),
    ("holdem", "limit"),
)
_BOARD_CARDS = (0, 3, 4, 5)  # in each round
_MOST_KEYS = 120

Pauses = Iterator[float]  # seconds to wait before the next move


def simulated_settings(number: int) -> Settings:
    """Stud tables have a camera and no keyed betting; the others are keyed throughout."""
    game, betting = _GAMES[(number - 1) % len(_GAMES)]
    unit, seats = (1, 2, 5)[(number - 1) // len(_GAMES) % 3], 8 - number * 5 % 3
    values: Json = {"name": f"Table {number}", "game": game, "betting": betting}
    if GAMES[game].is_stud:
        stakes = {"ante": 1, "bring_in": 2, "small_bet": 5, "big_bet": 10}
        zones = {str(n): [[n / 10, 0], [n / 10 + 0.1, 0], [n / 10, 1]] for n in range(1, seats + 1)}
        values |= {"camera": {"source": "simulated"}, "zones": zones}
    else:
        stakes = {"small_blind": 1, "big_blind": 2}
        values |= {"seats": 9, "players": dict.fromkeys(range(1, seats + 1), 2000 * unit)}
    return Settings.model_validate(values | {"stakes": {k: v * unit for k, v in stakes.items()}})


class SimulatedDealer:
    def __init__(self, table: Table, settings: Settings, seed: int) -> None:
        self._table, self._seats = table, list(map(int, settings.zones))
        self._random, self._t = random.Random(seed), 0.0
        self._deck: list[Card] = []
        self._pauses = self._play()

    def move(self) -> float:
        """Make the next move. Gives the table time, from the start, when another is due."""
        self._table.advance(self._t)
        self._t += next(self._pauses)
        return self._t

    def _play(self) -> Pauses:
        self._table.advance(self._t, [Sighting(str(seat)) for seat in self._seats])
        yield self._random.uniform(0, 20)
        while True:
            self._deck, number = self._random.sample(DECK, len(DECK)), self._table.view()["hand"]
            yield from self._stud_hand() if self._seats else self._keyed_hand()
            if self._chance(0.03):
                self._tap("call-floor")
            yield 6
            if self._table.view()["hand"] == number:
                self._tap("next-hand")
            yield 4

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def _tap(self, kind: str, **fields: object) -> None:
        command = {"type": kind, "id": uuid.uuid4().hex, "turn": self._table.view()["turn"]}
        with suppress(RefusedError):  # like a real dealer, this one then moves on
            self._table.submit(COMMANDS.validate_python(command | fields))

    def _see(self, seat: int, reads: list[Read], *, face_down: bool = True) -> None:
        self._table.advance(self._t, [Sighting(str(seat), View.CLEAR, face_down, tuple(reads))])

    def _stud_street(self, boards: dict[int, list[Read]]) -> Pauses:
        misread = []
        for seat, board in boards.items():
            card = self._deck.pop()
            read = UNREAD if self._chance(0.01) else frozenset([card])
            if self._chance(0.002):
                read = next((cards[0] for cards in boards.values() if cards), read)
            if read != {card}:
                misread.append({"seat": seat, "place": len(board), "card": str(card)})
            board.append(read)
            self._see(seat, board)
            yield 0.8
        for correction in misread:
            yield 5
            self._tap("set-card", **correction)

    def _stud_hand(self) -> Pauses:
        boards: dict[int, list[Read]] = {seat: [] for seat in self._seats}
        for seat in boards:
            self._see(seat, [])
            yield 0.8
        for street in range(UPCARDS):
            yield from self._stud_street(boards)
            for seat in list(boards):
                yield self._random.uniform(2, 5)
                if len(boards) > 1 and self._chance(0.3 if street else 0.5):
                    del boards[seat]
                    self._table.advance(self._t, [Sighting(str(seat), passage=Passage.MUCKED)])
            yield 4
            if len(boards) == 1:
                break
        for seat, board in boards.items() if len(boards) > 1 else ():
            hole_cards = [frozenset([self._deck.pop()]) for _ in range(3)]
            self._see(seat, board + hole_cards, face_down=False)
            yield 3
        yield 5
        for seat in boards:
            self._table.advance(self._t, [Sighting(str(seat), passage=Passage.MUCKED)])

    def _act(self, turn: Json) -> Pauses:
        if turn["call"] != "0" and self._chance(0.002):
            self._tap("act", seat=turn["seat"], says="raise", amount=1)
            yield 8
            self._tap("resolve", how="floor")
            return
        keys = [key for key in turn["keys"] if "asks" not in key and "All-in" not in key["label"]]
        weights = [{"fold": 5, "raise": 0.7}.get(key["says"], 4) for key in keys]
        key = self._random.choices(keys, weights)[0]
        self._tap("act", seat=turn["seat"], says=key["says"], amount=key.get("amount"))
        yield self._random.uniform(2, 5)

    def _keyed_hand(self) -> Pauses:
        if self._chance(0.01):
            text = "The button is at the wrong seat"
            self._table.submit(Reported(kind="misplaced-button", text=text, source="panel"))
        yield 10
        for _ in range(_MOST_KEYS):
            view = self._table.view()
            betting, board = view["betting"], view["board"]
            if view["result"] or not betting:
                return
            if betting["turn"] and board["next_place"] >= _BOARD_CARDS[(view["street"] or 1) - 1]:
                yield from self._act(betting["turn"])
            elif board["room"]:
                self._tap("set-card", seat=0, place=board["next_place"], card=str(self._deck.pop()))
                yield 1.5
            elif betting["award"]:
                yield 6
                self._tap("award", high=[self._random.choice(betting["award"]["seats"])])
