"""A rendered table that a test lays things on, watched by the real model."""

import numpy as np

from tableside.rules.cards import parse_card, read_name
from tableside.rendering import stage
from tableside.rendering.conditions import Conditions
from tableside.rendering.props import SKINS
from tableside.rendering.recording import Painter
from tableside.rendering.stage import FRAME_RATE, SEAT_CENTRES, Pose, Thing
from tableside.vision.sources import Frame
from tableside.vision.watcher import Watcher


class Scene:
    def __init__(self, networks, busy=False, camera=lambda picture: picture, **conditions):
        rng, conditions = np.random.default_rng(5), Conditions(**conditions)
        self.painter = Painter(rng, "tigullio", noise=2, busy=busy, conditions=conditions)
        self.watcher, self.camera = Watcher(networks, stage.zones()), camera
        self.things, self.sightings, self.frames = [], [], 0

    @property
    def t(self):
        return self.frames / FRAME_RATE

    def put(self, thing, seat, x, y, **pose):
        at = SEAT_CENTRES[seat] + (x, y)
        thing.keys.append((self.t, Pose(*at, layer=len(self.things), **pose)))
        self.things.append(thing)
        return thing

    def up(self, card, seat=4, x=-20, y=-20, shown=1):
        return self.put(Thing(parse_card(card)), seat, x, y, angle=4, shown=shown)

    def down(self, seat=4):
        return [self.up("As", seat, x, 40, shown=0) for x in (-140, -115)]

    def arm(self, seat, x, y):
        return self.put(Thing(colour=SKINS[2], is_arm=True), seat, x, y, angle=270)

    def remove(self, *things):
        for thing in things:
            thing.until = self.t

    def play(self, seconds=0.8):
        for _ in range(round(seconds * FRAME_RATE)):
            picture = self.camera(self.painter.frame(self.things, self.t))
            self.sightings += self.watcher.see(Frame(self.t, picture))
            self.frames += 1
        return self

    def zone(self, seat=4):
        last = [sighting for sighting in self.sightings if sighting.zone == str(seat)][-1]
        return last.view, last.face_down, [read_name(read) for read in last.reads]

    @property
    def ever_read(self):
        return {read_name(read) for sighting in self.sightings for read in sighting.reads}
