"""An Open-Face hand from rendered pixels, through the real model, to the result."""

import numpy as np

from tableside.app.replay import follow
from tableside.rendering.recordings.conditions import Conditions
from tableside.rendering.recordings.painter import Painter
from tableside.rendering.recordings.stage import Pose, Thing
from tableside.rules.cards import parse_cards
from tableside.settings.values import Camera, Settings
from tableside.vision.capture.sources import Frame


def test_open_face(networks):
    conditions, left = Conditions(jumbo=True), {1: -650, 2: 150}
    painter, rows = Painter(np.random.default_rng(2), "neoclassical", conditions), (-120, 0, 120)
    corners = np.array([(-50, -55), (380, -55), (380, 55), (-50, 55)])
    zones = {
        f"{seat}.{row}": (
            painter.viewpoint.place(corners + np.array([x, y])) / conditions.frame
        ).tolist()
        for seat, x in left.items()
        for row, y in zip(("front", "middle", "back"), rows, strict=True)
    }
    things, t = [], 0.5
    for seat, cards in {
        1: "QsQh2s KdKc4h3h2h 9c7c5c3c2c",
        2: "4s6s6h 7s7h4d3d2d JsJh5d6d8h",
    }.items():
        for y, row in zip(rows, cards.split(), strict=True):
            for place, card in enumerate(parse_cards(row)):
                things.append(
                    Thing("card", card, keys=[(t, Pose(left[seat] + 75 * place, y, 2, "up"))])
                )
            t += 0.6
    frames = (Frame(n / 15, painter.picture(things, n / 15)) for n in range(round(15 * t) + 15))
    settings = Settings(camera=Camera(source="0"), zones=zones, game="ofc")
    results = [out.body for out in follow(frames, settings, networks) if out.kind == "result"]
    assert [body["headline"] for body in results] == ["Seat 2 pays 16 points to seat 1"]
