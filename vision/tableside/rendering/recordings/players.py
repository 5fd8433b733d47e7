"""What a player does with their hands, cards and chips. Times are in seconds."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from tableside.rendering.objects.glyphs import pick
from tableside.rendering.objects.props import CHIP_COLOURS, heading
from tableside.rendering.recordings.stage import Look, Pose, Thing
from tableside.rendering.recordings.table_shape import TableShape
from tableside.vision.reading.crops import Point

REACH = 0.35


def some_seconds(rng: Generator, least: float, most: float) -> float:
    """Mostly short, and now and then very long, as people's pauses are."""
    return float(least * (most / least) ** rng.random() ** 1.5)


class Arm:
    def __init__(
        self, things: list[Thing], shoulder: Point, rest: Point, style: int, side: int
    ) -> None:
        self._shoulder, self._rest = shoulder, rest
        self._inward = float(np.degrees(np.arctan2(*(shoulder - rest)[::-1])))
        self.thing = Thing("arm", style=style, count=side, keys=[(0, self._pose(rest))])
        things.append(self.thing)

    def _pose(self, tip: Point) -> Pose:
        angle = float(np.degrees(np.arctan2(*(self._shoulder - tip)[::-1])))
        return Pose(0, 0, self._inward + (angle - self._inward + 180) % 360 - 180).moved_to(tip)

    def reach(self, t: float, tip: Point, seconds: float = REACH) -> float:
        self.thing.move(t, seconds, self._pose(tip))
        return t + seconds

    def rest(self, t: float, offset: Point | float = 0) -> float:
        return self.reach(t, self._rest + offset)


class Player:
    """`restless` is how often they handle their cards, from 0 to 1."""

    def __init__(
        self, rng: Generator, things: list[Thing], shape: TableShape, seat: int, restless: float
    ) -> None:
        self._shape = shape
        self._rng, self._things, self.seat, self._restless = rng, things, seat, restless
        self.upright, side = shape.facing(seat) + 90, pick(rng, (1, -1))
        self._card_arm, self._chip_arm = (
            Arm(
                things,
                self.at(-420, 170 * way),
                self.at(rng.uniform(-30, 70), 120 * way),
                seat,
                hand,
            )
            for hand, way in enumerate((side, -side), 1)
        )
        for place in range(rng.integers(2, 5)):
            at = self.at(28 + 38 * (place // 2), -side * (105 + 42 * (place % 2)))
            self._chips(0, at, int(rng.integers(4, 18)))
        self._habit = pick(rng, (self._guard, self._guard, self._lift, self._cap, self._peek))
        self.holes: list[Thing] = []
        self.board: list[Thing] = []
        self._homes: list[Pose] = []
        self._cap_chip: Thing | None = None
        self._hole_spot, self._board_spot, self._spread = np.zeros(2), np.zeros(2), 0.0
        self.tabled = False

    def at(self, inward: float, right: float = 0) -> Point:
        return self._shape.before_seat(self.seat, inward, right)

    def _chips(self, t: float, at: Point, count: int) -> Thing:
        pose = Pose(0, 0, self.upright + 180, layer=t).moved_to(at)
        style = int(self._rng.integers(len(CHIP_COLOURS)))
        self._things.append(chips := Thing("chips", style=style, count=count, keys=[(t, pose)]))
        return chips

    def _card_at(self, spot: Point, askew: float, t: float) -> Pose:
        angle = self.upright + self._rng.normal(0, askew)
        return Pose(0, 0, angle, layer=t).moved_to(self.at(*spot))

    def new_hand(self) -> None:
        u = self._rng.uniform
        self.holes, self.board, self._homes, self.tabled = [], [], [], False
        self._hole_spot = np.array([u(75, 115), u(-40, 20)])
        self._board_spot = self._hole_spot + np.array([u(55, 95), u(-35, 0)])
        self._spread = u(23, 34)

    def hole_place(self, card: Thing, t: float) -> Pose:
        """Where the next face-down card is to land."""
        self.holes.append(card)
        self._homes.append(self._card_at(self._hole_spot + self._rng.normal(0, 8, 2), 12, t - 1000))
        return self._homes[-1]

    def board_place(self, card: Thing, t: float) -> Pose:
        spot = self._board_spot + np.array([self._rng.normal(0, 2), self._spread * len(self.board)])
        self.board.append(card)
        return replace(self._card_at(spot, 3, t), look="up")

    def put_cards_back(self, t: float) -> float:
        """Break off whatever they are doing with their hole cards."""
        for card, home in zip(self.holes, self._homes, strict=True):
            card.move(t, REACH, home)
        if self._cap_chip:
            self._cap_chip.until, self._cap_chip = t, None
        return self._card_arm.reach(t, self.at(*self._hole_spot))

    def _guard(self, t: float) -> None:
        over = self._hole_spot + np.array([self._rng.uniform(5, 60), self._rng.normal(0, 8)])
        self._card_arm.reach(t, self.at(*over))

    def _peek(self, t: float) -> None:
        """The nearest card's end is bent up behind the fingers, and its index shows."""
        rng, card, home = self._rng, self.holes[-1], self._homes[-1]
        t = self._card_arm.reach(t, self.at(*self._hole_spot + np.array([rng.uniform(-25, 0), 38])))
        card.move(
            t,
            0.01,
            home.moved_to(home.at - heading(self.upright - 90) * 25, look="peeked", layer=t),
        )
        t += some_seconds(rng, 0.4, 9)
        card.move(t, 0.01, home)
        if pick(rng, (True, False)):
            self._guard(t)
        else:
            self._card_arm.rest(t)

    def _carry(self, t: float, spot: Point, look: Look, seconds: float) -> None:
        rng = self._rng
        t = self._card_arm.reach(t, self.at(*self._hole_spot))
        fingers = rng.uniform(-15, 10) if look == "held" else rng.uniform(-10, 45)
        self._card_arm.reach(t, self.at(spot[0] + fingers, spot[1] + 20 * (look == "held")), 0.4)
        for place, card in enumerate(self.holes):
            fanned = spot + np.array([0, 20 * place * (look == "held")])
            card.move(t, 0.4, replace(self._card_at(fanned, 4, t + place / 100), look=look))
        self._card_arm.rest(self.put_cards_back(t + 0.4 + seconds))

    def _lift(self, t: float) -> None:
        spot = np.array([self._rng.uniform(-260, -60), self._hole_spot[1]])
        self._carry(t, spot, "down", some_seconds(self._rng, 2, 45))

    def _flash(self, t: float) -> None:
        spot = self._hole_spot - np.array([self._rng.uniform(0, 70), 0])
        self._carry(t, spot, "held", some_seconds(self._rng, 0.5, 7))

    def _cap(self, t: float) -> None:
        t = self._card_arm.reach(t, self.at(*self._hole_spot))
        self._cap_chip = self._cap_chip or self._chips(t, self._homes[-1].at, 1)
        self._card_arm.rest(t + 0.1)

    def _is_idle(self, t: float) -> bool:
        return all(thing.keys[-1][0] <= t for thing in (self._card_arm.thing, *self.holes))

    def handle_cards(self, t: float) -> None:
        rng = self._rng
        if not self.tabled and self._is_idle(t) and rng.random() < self._restless:
            habits = (
                *[self._habit] * 6,
                self._peek,
                self._peek,
                self._guard,
                self._lift,
                self._flash,
            )
            pick(rng, habits)(t)

    def fidget(self, t: float) -> None:
        """With the other hand: shift it, riffle chips, or cover, square or slide the board."""
        rng, arm, chance = self._rng, self._chip_arm, self._rng.random() / self._restless
        if chance < 0.12 and self.board:
            t = arm.reach(t, self.board[-1].pose.at + heading(self.upright - 90) * 60)
            arm.rest(t + some_seconds(rng, 0.5, 12))
        elif chance < 0.24 and self.board:
            t = arm.reach(t, self.board[-1].pose.at)
            self._board_spot = self._board_spot + rng.uniform((-15, -45), (15, 45))
            cards, self.board = rng.permutation(np.array(self.board)).tolist(), []
            spread, self._spread = self._spread, pick(rng, (self._spread, self._spread, 2))
            for place, card in enumerate(cards):
                card.move(t, 0.3, self.board_place(card, t + place / 100))
            self._spread = spread
            arm.rest(t + 0.3)
        elif chance < 0.6:
            for _ in range(pick(rng, (1, 1, 5))):
                t = arm.rest(t, rng.normal(0, 12, 2))

    def make_room(self, t: float) -> None:
        """A card is on its way to the board."""
        if self._chip_arm.thing.keys[-1][0] > t:
            self._chip_arm.rest(t)

    def draw_in(self, t: float, card: Thing, pose: Pose) -> float:
        """Fetch a card that landed out of place."""
        t = self._chip_arm.reach(t, card.pose.at + heading(self.upright + 90) * 15)
        card.move(t, REACH, pose)
        return self._chip_arm.rest(
            self._chip_arm.reach(t, pose.at + heading(self.upright + 90) * 25)
        )

    def bet(self, t: float) -> Thing:
        spot = self.at(self._rng.uniform(265, 320), self._rng.uniform(-50, 50))
        chips = self._chips(t, self.at(70), int(self._rng.integers(1, 5)))
        chips.keys[0] = (t, chips.pose.moved_to(self._chip_arm.thing.pose_at(t).at))
        chips.move(t, 0.45, chips.pose.moved_to(spot))
        self._chip_arm.rest(self._chip_arm.reach(t, spot))
        return chips

    def fold(self, t: float) -> tuple[float, list[Thing]]:
        """When they let go of their cards, and the cards, which may be left for the dealer."""
        rng, cards, t = self._rng, self.holes + self.board, self.put_cards_back(t)
        style = pick(rng, ("toss", "toss", "toss", "push", "push", "leave"))
        spot = self._hole_spot + np.array([rng.uniform(40, 80), 0])
        if self.board:
            for card in cards:
                card.move(t, 0.2, self._card_at(spot, 5, t))
            t = self._card_arm.reach(t, self.at(*spot), 0.25)
        seconds, to = rng.uniform(0.5, 0.9), self.at(*spot)
        if style == "toss":
            seconds, away = rng.uniform(0.25, 0.55), self.at(rng.uniform(340, 400), 0)
            to = away + (self._shape.muck - away) * rng.random() ** 0.5
            self._card_arm.reach(t, self.at(spot[0] + 60, spot[1]), 0.15)
        else:
            to = self.at(rng.uniform(310, 380), spot[1]) if style == "push" else to
            self._card_arm.reach(t, to + heading(self.upright - 90) * rng.uniform(-30, 25), seconds)
        for card in cards:
            turn = rng.normal(0, 60 if style == "toss" else 6)
            card.move(
                t,
                seconds,
                Pose(0, 0, self.upright + turn, layer=t).moved_to(to + rng.normal(0, 7, 2)),
            )
        self._card_arm.rest(t + (0.2 if style == "toss" else seconds))
        self.holes, self.board, self._homes = [], [], []
        return t + seconds, cards

    def table(self, t: float) -> float:
        """Turn the hole cards up. Returns when the last is down."""
        rng, t = self._rng, self.put_cards_back(t)
        inward = self._board_spot[0] - rng.uniform(92, 105) if self.board else rng.uniform(90, 190)
        inward, gap = max(inward, 45), pick(rng, (0.02, 0.02, rng.uniform(0.2, 1.5)))
        for place, card in enumerate(self.holes):
            if card.pose.look != "up":
                t += gap * (place > 0)
                spot = np.array([inward, self._board_spot[1] + self._spread * 1.1 * place])
                self._homes[place] = replace(self._card_at(spot, 3, t), look="up")
                card.move(t, 0.2, self._homes[place])
        fingertips = self._card_arm.reach(t, self.at(inward - rng.uniform(25, 50), spot[1]), 0.2)
        self._card_arm.rest(fingertips + pick(rng, (0, 0, some_seconds(rng, 0.3, 8))))
        self.tabled = True
        return t + 0.2

    def let_go(self, t: float) -> list[Thing]:
        """The hand is over, and the dealer may take these cards."""
        if not self.tabled and self.holes:
            t = self.put_cards_back(t)
        self._card_arm.rest(t)
        self.make_room(t)
        return self.holes + self.board
