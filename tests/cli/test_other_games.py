"""Flop and Open-Face hands from rendered pixels, through the real model, to the result."""

import numpy as np

from tableside.cli.replay import follow
from tableside.play.settings import Camera, Settings
from tableside.rules.cards import parse_cards
from tableside.rendering import stage
from tableside.rendering.recording import Painter
from tableside.rendering.stage import FRAME_RATE, SEAT_CENTRES, Pose, Thing
from tableside.vision.sources import Frame


class Film:
    def __init__(self):
        self.things, self.t = [], 0.5

    def lay(self, cards, x, y, shown=1, step=115, wait=0.8):
        laid = [
            Thing(
                card, keys=[(self.t, Pose(x + step * place, y, 2, shown, len(self.things) + place))]
            )
            for place, card in enumerate(parse_cards(cards))
        ]
        self.things += laid
        self.t += wait
        return laid

    def take(self, things):
        for thing in things:
            thing.until = min(thing.until, self.t)

    def announced(self, networks, zones, **settings):
        painter = Painter(np.random.default_rng(2), "neoclassical", noise=1, busy=False)
        times = np.arange(0, self.t + 1.5, 1 / FRAME_RATE)
        frames = (Frame(float(t), painter.frame(self.things, t)) for t in times)
        table = Settings(camera=Camera(source="0"), zones=zones, **settings)
        return [(output.kind, output.body) for output in follow(frames, table, networks)]


def box(left, top, right, bottom):
    return [
        (x / 1920, y / 1080)
        for x, y in ((left, top), (right, top), (right, bottom), (left, bottom))
    ]


def test_holdem(networks):
    film = Film()
    down = {seat: film.lay("2c2d", *SEAT_CENTRES[seat], 0, 30, 0.3) for seat in (2, 4, 7)}
    film.t += 2.5
    film.lay("KdKs8h", 720, 720, wait=1.5)
    film.take(down[2])
    film.t += 1
    film.lay("8c", 1065, 720)
    film.lay("2s", 1180, 720, wait=1.5)
    for seat, cards in ((4, "4c4h"), (7, "Tc9s")):
        film.take(down[seat])
        film.lay(cards, *SEAT_CENTRES[seat] - (60, 0))
    film.t += 2
    film.take(film.things)
    seen = film.announced(
        networks, stage.zones() | {"board": box(620, 610, 1300, 830)}, game="holdem"
    )
    prompts = [(body["street"], body["seat"]) for kind, body in seen if kind == "prompt"]
    assert prompts == [(1, 7), (2, 2), (3, 4), (4, 4)]
    assert [body["headline"] for kind, body in seen if kind == "result"] == ["Seat 7 wins"]
    assert [(kind, body["hand"]) for kind, body in seen[-2:]] == [("checkpoint", 2), ("hand", 1)]


def test_open_face(networks):
    film, left = Film(), {1: 200, 2: 1150}
    rows = {"front": 200, "middle": 420, "back": 640}
    zones = {
        f"{seat}.{row}": box(x - 90, y - 105, x + 560, y + 105)
        for seat, x in left.items()
        for row, y in rows.items()
    }
    for seat, cards in {
        1: "QsQh2s KdKc4h3h2h 9c7c5c3c2c",
        2: "4s6s6h 7s7h4d3d2d JsJh5d6d8h",
    }.items():
        for y, row in zip(rows.values(), cards.split(), strict=True):
            film.lay(row, left[seat], y, wait=0.4)
        film.t += 1
    results = [
        body for kind, body in film.announced(networks, zones, game="ofc") if kind == "result"
    ]
    assert [body["headline"] for body in results] == ["Seat 2 pays 16 points to seat 1"]
