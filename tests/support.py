"""What several test modules share."""

import json
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import pytest

from tableside.live.table import Table
from tableside.play.events import COMMANDS
from tableside.rendering.recordings.conditions import Conditions, Viewpoint
from tableside.rules.cards import UNREAD, parse_cards
from tableside.rules.money import parse_money
from tableside.rules.sightings import Passage, Sighting, View
from tableside.settings.values import Camera, Settings

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared" / "data"
TABLESIDE = Path(sys.executable).with_name("tableside")
SEAT_ZONES = {name: zone for name, zone in Viewpoint(Conditions()).zones.items() if name.isdigit()}


def shared(folder):
    if not (SHARED / folder).is_dir():
        pytest.skip(f"the real data is not at {SHARED / folder}")
    return SHARED / folder


def reads(text):
    """Words such as "Ks", "Ks|Kc" (one of these) and "??" (unread)."""
    return tuple(
        UNREAD if word == "??" else frozenset(parse_cards(word.replace("|", "")))
        for word in text.split()
    )


def boards(text):
    """Boards written as "1:Ks 7d, 2:?? 4c"."""
    return {int(part.split(":")[0]): reads(part.split(":")[1]) for part in text.split(",")}


def run(*arguments, **options):
    command = [TABLESIDE, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=600, **options)


def until(condition, seconds=90):
    """Poll until `condition` gives a true value, and return that value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} seconds"
        time.sleep(0.02)
    return value


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


@contextmanager
def serving(*arguments, program=TABLESIDE, **options):
    """Start a server on a free port, and give its address."""
    command = [program, *map(str, arguments), "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            yield server.stdout.readline().split()[3].rstrip("/")
        finally:
            server.terminate()
            assert server.wait(20) == 0


def camera_settings(**values):
    return Settings(camera=Camera(source="0"), zones=SEAT_ZONES | values.pop("more", {}), **values)


def table_for(game, players, betting="limit", **values):
    """A 5/10 table with no camera and these seats' stacks. The highest seat has the button."""
    stakes = {"small_blind": 5, "big_blind": 10} | values.pop("stakes", {})
    return Dealer(
        camera=False, game=game, betting=betting, players=players, stakes=stakes, **values
    )


class Dealer:
    """Plays the camera's and the dealer's part at a table, and keeps what is announced."""

    def __init__(self, journal=None, camera=True, **values):
        settings = camera_settings(**values) if camera else Settings(**values)
        self.table, self.t, self.outputs = Table(settings, journal), 0.0, []
        if camera and not self.view["prompt"]:
            self.outputs += self.table.advance(0, map(Sighting, settings.zones))

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.t += 0.1
            self.outputs += self.table.advance(self.t)

    def see(self, zone, cards="", down=True, view=View.CLEAR, turned=(), **more):
        self.wait(0.3)
        sighting = Sighting(str(zone), view, down, reads(cards), turned, **more)
        self.outputs += self.table.advance(self.t, [sighting])

    def show(self, text):
        for part in text.split(","):
            self.see(*part.strip().split(":"))

    def see_at_once(self, text):
        """A frame in which these seats hold cards and the others none."""
        shown = boards(text)
        sightings = [
            Sighting(str(n), View.CLEAR, n in shown, shown.get(n, ())) for n in range(1, 9)
        ]
        self.outputs += self.table.advance(self.t, sightings)

    def deal(self, text):
        """Hole cards to each of these seats, then their upcards."""
        for seat in boards(text):
            self.see(seat)
        self.show(text)

    def muck(self, *seats):
        for seat in seats:
            self.see(seat, down=False, passage=Passage.MUCKED)
        self.wait(1)

    def tap(self, type, **fields):
        command = {"type": type, "id": uuid.uuid4().hex, "turn": self.view["turn"]} | fields
        self.outputs += self.table.submit(COMMANDS.validate_python(command))

    def key(self, text):
        """Actions for whoever is to act: "f", "x", "c", "b" (bring in), "r40", "a", "a40", "d2"."""
        words = {
            "f": "fold",
            "x": "check",
            "c": "call",
            "b": "bring-in",
            "r": "raise",
            "a": "all-in",
            "p": "pot",
        }
        for word in text.split():
            seat = self.view["betting"]["turn"]["seat"]
            if word[0] == "d":
                self.tap("draw", seat=seat, cards=int(word[1]))
            else:
                amount = parse_money(word[1:]) if word[1:] else None
                self.tap("act", seat=seat, says=words[word[0]], amount=amount)
                assert self.view["betting"]["dispute"] is None, self.view["betting"]["dispute"]

    def tap_in_second_board(self, cards):
        for card in cards.split():
            place = self.view["second_board"]["next_place"]
            self.tap("set-card", seat=0, run=2, place=place, card=card)

    def tap_in(self, text):
        for part in text.split(","):
            seat, cards = part.split(":")
            for card in cards.split():
                self.tap(
                    "set-card", seat=int(seat), place=self.seat(int(seat))["next_place"], card=card
                )

    @property
    def view(self):
        return self.table.view()

    def seat(self, number):
        return self.view["seats"][number - 1] if number else self.view["board"]

    def cards(self, number):
        return [card["card"] for card in self.seat(number)["cards"]]

    @property
    def stacks(self):
        return {seat["seat"]: seat["stack"] for seat in self.view["seats"] if seat["seated"]}

    def badged(self, badge):
        return [seat["seat"] for seat in self.view["seats"] if badge in seat["badges"]]

    def announced(self, kind):
        return [output.body for output in self.outputs if output.kind == kind]

    @property
    def prompts(self):
        """Every prompt so far, as (street, kind, seat)."""
        bodies = [output.body for output in self.outputs if output.kind == "prompt"]
        return [(body["street"], body["kind"], body["seat"]) for body in bodies]
