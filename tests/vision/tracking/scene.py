"""A rendered table that a test lays things on, watched by the real model."""

import numpy as np

from tableside.rendering.recordings.conditions import Conditions
from tableside.rendering.recordings.painter import Painter
from tableside.rendering.recordings.stage import FRAME_RATE, Pose, Thing
from tableside.rendering.recordings.table_shape import CARD_ROOM
from tableside.rules.cards import parse_card, read_name
from tableside.vision.capture.sources import Frame
from tableside.vision.tracking.frame_guard import FrameGuard


class Scene:
    """Places are in millimetres from a seat's edge of the felt: inward, and to the right."""

    def __init__(
        self, networks, printed_aces=False, camera=lambda picture: picture, back=None, **conditions
    ):
        rng, conditions = np.random.default_rng(5), Conditions(**{"jumbo": True} | conditions)
        self.painter = Painter(rng, "tigullio", conditions, printed_aces=printed_aces)
        if back:
            self.painter._back = np.full((264, 189, 3), back, np.uint8)
        self.guard, self.camera = FrameGuard(networks, self.painter.viewpoint.zones), camera
        self.things, self.sightings, self.frames = [], [], 0

    @property
    def t(self):
        return self.frames / FRAME_RATE

    def pose(self, seat, inward, right=0, look="down", turn=90):
        at = CARD_ROOM.before_seat(seat, inward, right)
        return Pose(*at, CARD_ROOM.facing(seat) + turn, look, layer=len(self.things) + self.t)

    def put(self, thing, pose):
        thing.keys.append((self.t, pose))
        self.things.append(thing)
        return thing

    def lay(self, card, seat=4, inward=175, right=0, look="up"):
        return self.put(Thing("card", parse_card(card)), self.pose(seat, inward, right, look))

    def pitch(self, card, seat=4, inward=175, right=0, look="up"):
        pose = self.pose(seat, inward, right, look)
        thing = self.put(Thing("card", parse_card(card)), pose.moved_to(CARD_ROOM.deck))
        thing.move(self.t, 0.4, pose)
        return thing

    def down(self, seat=4):
        return [self.lay("As", seat, 90, right, "down") for right in (-8, 8)]

    def arm(self, inward, right=0, seat=4, person=4):
        return self.put(Thing("arm", style=person), self.pose(seat, inward, right, turn=180))

    def slide(self, things, to, seconds=0.5):
        by = np.array(to) - things[0].pose.at
        for thing in things:
            thing.move(self.t, seconds, thing.pose.moved_to(thing.pose.at + by))

    def remove(self, *things):
        for thing in things:
            thing.until = self.t

    def play(self, seconds=0.8):
        for _ in range(round(seconds * FRAME_RATE)):
            picture = self.camera(self.painter.picture(self.things, self.t))
            self.sightings += self.guard.see(Frame(self.t, picture))
            self.frames += 1
        return self

    def zone(self, seat=4):
        last = self.guard.told[str(seat)]
        return last.view, last.face_down, [read_name(read) for read in last.reads]

    def passages(self, seat=4):
        return [each.passage for each in self.sightings if each.zone == str(seat) and each.passage]

    @property
    def ever_read(self):
        return {read_name(read) for sighting in self.sightings for read in sighting.reads}
