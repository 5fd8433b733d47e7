"""Deal simulated sightings to the table's rules, with misses and doubts, and score each prompt.

python benchmarks/sightings.py --hands 10000
"""

import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial

import click

from tableside.live.table import Table
from tableside.rendering.recordings.conditions import Conditions, Viewpoint
from tableside.rules.cards import DECK, UNREAD, Card, Read
from tableside.rules.order import first_to_act
from tableside.rules.sightings import Passage, Sighting, View
from tableside.settings.values import Camera, Settings

_HANDS_A_TABLE = 50
_TICK = 0.25
_SEATS = {name: zone for name, zone in Viewpoint(Conditions()).zones.items() if name.isdigit()}
_SAME_COLOUR = dict(zip("cdhs", "shdc", strict=True))


@dataclass(frozen=True)
class Rates:
    """Of upcards, those that are not seen, seen only late, and in doubt.

    `no_backs` is of seats whose hole cards are never seen. `missed_backs` is of each other sight
    of backs: as one is dealt, as it lies there, and as a hand is lifted or mucked.
    """

    missed: float
    late: float
    doubtful: float
    no_backs: float
    missed_backs: float


@dataclass
class _Seat:
    number: int
    backs_show: bool
    down: bool = False
    board: list[Card] = field(default_factory=list)
    reads: list[Read] = field(default_factory=list)
    overdue: list[tuple[float, Read]] = field(default_factory=list)


class _Deals:
    def __init__(self, seed: int, rates: Rates) -> None:
        self._rng, self._rates, self._t = random.Random(seed), rates, 0.0
        game, house = ("stud", "razz", "stud8")[seed % 3], ("roberts", "tda")[seed % 2]
        values = {"game": game, "house": house, "zones": _SEATS}
        self._settings = Settings.model_validate(values | {"camera": Camera(source="0")})
        self._table, self._seats = Table(self._settings), list[_Seat]()
        self._opener: tuple[int, str, int] | None = None  # street, kind and seat, once it is dealt
        self._prompted, self.counts = False, Counter[str]()
        self._send(*map(Sighting, self._settings.zones))

    def _send(self, *sightings: Sighting) -> None:
        for output in self._table.advance(self._t, sightings):
            if output.kind != "prompt":
                continue
            said = tuple(output.body[key] for key in ("street", "kind", "seat"))
            if said[1] == "check-seat":
                self.counts["checks"] += 1
            elif said != self._opener:
                self.counts["wrong"] += 1
                click.echo(f"wrong: {output.body}, when it is {self._opener}")
            elif not self._prompted:
                self._prompted = True
                self.counts["right"] += 1

    def _show(self, seat: _Seat, view: View = View.CLEAR, passage: Passage | None = None) -> None:
        self._send(Sighting(str(seat.number), view, seat.down, tuple(seat.reads), passage=passage))

    def _sees_backs(self, seat: _Seat) -> bool:
        return seat.backs_show and self._rng.random() >= self._rates.missed_backs

    def _deal_hole_cards(self) -> None:
        for seat in self._seats * 2:
            self._wait(self._rng.uniform(0.2, 0.5))
            seat.down = self._sees_backs(seat)
            self._show(seat, passage=Passage.DEALT if self._sees_backs(seat) else None)
        for seat in self._seats:
            if self._rng.random() < 0.25:
                seat.down = False
                self._show(seat, passage=Passage.LIFTED if self._sees_backs(seat) else None)

    def _wait(self, seconds: float) -> None:
        end = self._t + seconds
        while self._t < end:
            self._t = min(end, self._t + _TICK)
            for seat in self._seats:
                if due := [read for at, read in seat.overdue if at <= self._t]:
                    seat.overdue = [(at, read) for at, read in seat.overdue if at > self._t]
                    seat.reads += due
                    self._show(seat)
            self._send()

    def _read(self, card: Card) -> Read:
        if self._rng.random() >= self._rates.doubtful:
            return frozenset({card})
        others = (
            Card(card.rank, _SAME_COLOUR[card.suit]),
            Card(self._rng.randint(2, 14), card.suit),
        )
        return self._rng.choice([UNREAD, *(frozenset({card, other}) for other in others)])

    def _note_opener(self, street: int) -> None:
        boards = {seat.number: [frozenset({card}) for card in seat.board] for seat in self._seats}
        ruling = first_to_act(self._settings.variants[0].game, self._settings.house_rules, boards)
        assert ruling
        self._opener, self._prompted = (street, ruling.kind, ruling.seat), False
        self.counts["streets"] += 1

    def _deal_street(self, street: int, deck: list[Card]) -> None:
        for seat in self._seats:
            pauses = seat is self._seats[-1] and self._rng.random() < 0.25
            self._wait(self._rng.uniform(1, 2.5) if pauses else self._rng.uniform(0.3, 0.55))
            seat.board.append(card := deck.pop())
            if seat is self._seats[-1]:
                self._note_opener(street)
            luck = self._rng.random()
            if luck >= self._rates.missed + self._rates.late:
                seat.reads.append(self._read(card))
                self._show(seat)
            elif luck >= self._rates.missed:
                seat.overdue.append((self._t + self._rng.uniform(0.5, 5), self._read(card)))

    def _muck(self, seat: _Seat) -> None:
        self._seats.remove(seat)
        self._send(
            Sighting(str(seat.number), passage=Passage.MUCKED if self._sees_backs(seat) else None)
        )

    def _bet(self) -> None:
        self._wait(self._rng.uniform(2, 4))
        for seat in list(self._seats):
            self._wait(self._rng.uniform(0.3, 1.5))
            if len(self._seats) > 1 and self._rng.random() < 0.3:
                self._muck(seat)
            elif self._rng.random() < 0.1:
                self._show(seat, View.COVERED)
                self._wait(self._rng.uniform(0.3, 2))
                self._show(seat)
        self._wait(self._rng.uniform(1, 2))

    def play_hand(self) -> None:
        rng, deck = self._rng, self._rng.sample(DECK, len(DECK))
        numbers = sorted(rng.sample(range(1, 9), rng.randint(2, 8)))
        self._seats = [_Seat(number, rng.random() >= self._rates.no_backs) for number in numbers]
        self._deal_hole_cards()
        for street in range(3, 7):
            if len(self._seats) > 1:
                self._deal_street(street, deck)
                self._bet()
        for seat in list(self._seats):
            self._muck(seat)
            self._wait(0.3)
        self._opener = None
        self._wait(3)


def play(rates: Rates, hands: int, seed: int) -> Counter[str]:
    deals = _Deals(seed, rates)
    for _ in range(hands):
        deals.play_hand()
    return deals.counts


@click.command(context_settings={"show_default": True})
@click.option("--hands", default=10_000)
@click.option("--missed", default=0.012)
@click.option("--late", default=0.003)
@click.option("--doubtful", default=0.002)
@click.option("--no-backs", default=0.002)
@click.option("--missed-backs", default=0.1)
def main(hands: int, **rates: float) -> None:
    tables = range(-(-hands // _HANDS_A_TABLE))
    with ProcessPoolExecutor() as pool:
        counts = sum(
            pool.map(partial(play, Rates(**rates), _HANDS_A_TABLE), tables), Counter[str]()
        )
    click.echo(
        f"{len(tables) * _HANDS_A_TABLE} simulated hands, {counts['streets']} streets\n"
        f"wrong confident prompts: {counts['wrong']}\n"
        f"streets prompted right: {counts['right'] / counts['streets']:.1%}\n"
        f'"check seat" prompts: {counts["checks"]}'
    )
    sys.exit(counts["wrong"] * 2000 >= hands)


if __name__ == "__main__":
    main()
