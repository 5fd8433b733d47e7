"""Acting out stud hands: the deal, and what players do to their cards meanwhile."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.random import Generator

from tableside.rules.cards import DECK, Card
from tableside.training import stage
from tableside.training.glyphs import pick
from tableside.training.placing import rotation
from tableside.training.props import CHIP_COLOURS, SKINS, heading
from tableside.training.stage import DEALER, SEAT_CENTRES, Pose, Thing
from tableside.vision.crops import Point

_PITCH = 0.27
_REACH = 0.3


@dataclass(frozen=True)
class HandPlan:
    """Each seat's seven cards in the order dealt, and the street on which it folds."""

    cards: Mapping[int, tuple[Card, ...]]
    folds: Mapping[int, int]
    tabled_after: int | None = None


@dataclass(frozen=True)
class DealtStreet:
    """The truth about a street. `t` is when its last card came to rest."""

    hand: int
    street: int
    t: float
    boards: dict[int, list[str]]


def random_plan(rng: Generator) -> HandPlan:
    seats = sorted(rng.choice(range(1, 9), rng.integers(2, 9), replace=False).tolist())
    deck = [DECK[place] for place in rng.permutation(len(DECK))]
    staying = rng.permutation(seats).tolist()[: pick(rng, (1, 2, 2, 3))]
    folds = {s: pick(rng, (3, 3, 3, 4, 4, 5, 6)) for s in seats if s not in staying}
    cards = {s: tuple(deck.pop() for _ in range(folds.get(s, 7))) for s in seats}
    all_in = len(staying) == 2 and rng.random() < 0.2
    return HandPlan(cards, folds, max(3, *folds.values(), 3) if all_in else None)


@dataclass
class _Player:
    seat: int
    centre: Point
    angle: float
    spread: float
    askew: float = 3
    holes: list[Thing] = field(default_factory=list)
    board: list[Thing] = field(default_factory=list)


class Script:
    """`fidgets` is how often players peek at, cover, stack, reorder or slide their cards.

    At an `untidy` table, boards lie askew or tight, and phones and jokers come and go.
    """

    def __init__(
        self, rng: Generator, fidgets: float = 0.6, think: float = 1.3, *, untidy: bool = False
    ) -> None:
        self._rng, self._fidgets, self._think, self._untidy = rng, fidgets, think, untidy
        self.t = 1.0
        self.things: list[Thing] = []
        self.streets: list[DealtStreet] = []
        self._hands = 0
        self._layer = 0

    def _add(self, thing: Thing, pose: Pose, t: float) -> Thing:
        thing.keys.append((t, pose))
        self.things.append(thing)
        return thing

    def _pose(self, player: _Player, x: float, y: float, shown: float) -> Pose:
        at = player.centre + rotation(player.angle) @ (x, y) + self._rng.normal(0, 2.5, 2)
        self._layer += 1
        angle = player.angle + self._rng.normal(0, player.askew)
        return Pose(at[0], at[1], angle, shown, self._layer)

    def _board_pose(self, player: _Player, place: int) -> Pose:
        return self._pose(player, -45 + place * player.spread, -32, 1)

    def _arm(self, t: float, at: Point, angle: float, stay: float, reach: float = _REACH) -> None:
        """A hand that reaches in, to arrive at `t`, and leaves after `stay`."""
        near = Pose(at[0], at[1], angle)
        far = near.moved_to(at + heading(angle) * 620)
        arm = self._add(Thing(colour=pick(self._rng, SKINS), is_arm=True), far, t - reach)
        arm.move(t - reach, reach, near)
        arm.move(t + stay, reach, far)
        arm.until = t + stay + reach

    def _player_arm(self, player: _Player, at: Point, stay: float) -> None:
        self.t += _REACH
        self._arm(self.t, at, stage.towards_player(player.seat) + self._rng.normal(0, 8), stay)

    def _deal(self, card: Card, pose: Pose) -> Thing:
        thing = self._add(
            Thing(card), replace(pose.moved_to(DEALER), angle=pose.angle + 40), self.t
        )
        thing.move(self.t, _PITCH, pose)
        if pose.shown and self._rng.random() < 0.25:
            back = np.degrees(np.arctan2(*(DEALER - pose.at)[::-1]))
            self._arm(self.t + _PITCH, pose.at + heading(back) * 30, back, 0.05, _PITCH)
        return thing

    def _peek(self, player: _Player) -> None:
        hole, seconds = player.holes[-1], self._rng.uniform(0.3, 1.5)
        flat = hole.pose
        lifted = replace(flat, shown=pick(self._rng, (0.55, 0.75, 0.99)), layer=self._layer + 0.5)
        self._player_arm(player, flat.at + heading(stage.towards_player(player.seat)) * 30, seconds)
        hole.move(self.t, 0.01, lifted)
        hole.move(self.t + seconds - 0.02, 0.01, flat)
        self.t += seconds

    def _cover(self, player: _Player) -> None:
        seconds = self._rng.uniform(1, 3)
        towards = heading(stage.towards_player(player.seat))
        self._player_arm(player, player.board[0].pose.at - towards * 150, seconds)
        self.t += seconds / 2

    def _rearrange(self, player: _Player, pose_for: Callable[[int], Pose]) -> None:
        self._player_arm(player, player.board[0].pose.at, 0.3)
        for place, thing in enumerate(player.board):
            thing.move(self.t, 0.3, pose_for(place))
        self.t += 0.3 + _REACH

    def _stack(self, player: _Player) -> None:
        self._rearrange(player, lambda _: self._board_pose(player, 0))

    def _reorder(self, player: _Player) -> None:
        player.board.reverse()
        self._rearrange(player, lambda place: self._board_pose(player, place))

    def _slide(self, player: _Player) -> None:
        shift = self._rng.uniform(-1, 1, 2) * (70, 50)
        player.centre = SEAT_CENTRES[player.seat] + shift
        self._rearrange(player, lambda place: self._board_pose(player, place))

    def _pass_over(self, player: _Player) -> None:
        angle = stage.towards_player(player.seat)
        self._arm(self.t + 0.5, player.centre - heading(angle) * 330, angle, 0, 0.5)
        self.t += 0.4

    def _bet(self, player: _Player) -> None:
        line = player.centre + (np.array([960, 600]) - player.centre) * self._rng.uniform(0.28, 0.4)
        start = Pose(*(player.centre + heading(stage.towards_player(player.seat)) * 300))
        colour = pick(self._rng, CHIP_COLOURS)
        for _ in range(self._rng.integers(1, 4)):
            chip = self._add(Thing(colour=colour), start, self.t)
            chip.move(
                self.t, 0.3, Pose(0, 0, layer=900).moved_to(line + self._rng.normal(0, 16, 2))
            )
            chip.move(self.t + 1.6, 0.3, chip.pose.moved_to(stage.POT))
            chip.until = self.t + 1.9
        self.t += 0.15

    def _muck(self, player: _Player, start: float) -> None:
        for thing in player.holes + player.board:
            thing.move(start, 0.4, replace(thing.pose.moved_to(stage.MUCK), shown=0))
            thing.until = thing.keys[-1][0]

    def _fold(self, player: _Player, left_lying: list[_Player]) -> None:
        self._player_arm(player, player.board[0].pose.at, 0.15)
        if self._rng.random() < 0.2:
            for thing in player.board:
                thing.move(self.t, 0.15, self._pose(player, -70, 0, 0))
            left_lying.append(player)
        else:
            self._muck(player, self.t)
        self.t += 0.15

    def _table(self, player: _Player) -> None:
        self._player_arm(player, player.holes[0].pose.at, 0.3)
        for place, thing in enumerate(player.holes):
            thing.move(self.t, 0.3, self._pose(player, -150 + place * 44, 68, 1))
        self.t += 0.5

    def _deal_street(self, plan: HandPlan, players: list[_Player], street: int) -> None:
        for player in players:
            if player is players[-1] and self._rng.random() < 0.25:
                self.t += self._rng.uniform(1, 2.5)
                if self._rng.random() < 0.4 and not player.holes[-1].pose.shown:
                    self._peek(player)
                    self.t += _REACH
            pose = self._board_pose(player, street - 3)
            player.board.append(self._deal(plan.cards[player.seat][street - 1], pose))
            landed = self.t + _PITCH
            self.t += self._rng.uniform(0.3, 0.55)
        boards = {p.seat: [str(card) for card in plan.cards[p.seat][2:street]] for p in players}
        self.streets.append(DealtStreet(self._hands, street, round(landed, 3), boards))

    def _deal_down(self, plan: HandPlan, players: list[_Player], place: int, x: float) -> None:
        for player in players:
            shown = player.holes[0].pose.shown if player.holes else 0
            pose = self._pose(player, -62, 68, 0) if shown else self._pose(player, x, 42, 0)
            player.holes.append(self._deal(plan.cards[player.seat][place], pose))
            self.t += 0.2

    def _betting(self, plan: HandPlan, players: list[_Player], street: int) -> list[_Player]:
        """Act out a round, and return those who folded but left their cards lying face down."""
        left_lying: list[_Player] = []
        self.t += self._think * self._rng.uniform(0.8, 1.3)
        fidgets = (
            self._peek,
            self._cover,
            self._stack,
            self._reorder,
            self._slide,
            self._pass_over,
        )
        for player in list(players):
            if plan.folds.get(player.seat) == street and len(players) > 1:
                self._fold(player, left_lying)
                players.remove(player)
            elif not player.holes[0].pose.shown:
                self._bet(player)
                if self._rng.random() < self._fidgets / len(players) * 1.5:
                    pick(self._rng, fidgets)(player)
        self.t += self._rng.uniform(0.6, 1.2)
        return left_lying

    def _leave_a_prop(self) -> None:
        """At any seat, dealt in or not, in the corner that cards do not reach."""
        seat, start = pick(self._rng, list(SEAT_CENTRES)), self.t + self._rng.uniform(0, 12)
        corner = np.array([170, -95]) * (-1 if 3 <= seat <= 6 else 1)
        lying = Pose(0, 0, self._rng.uniform(-20, 20), 1, -1).moved_to(SEAT_CENTRES[seat] + corner)
        away = lying.moved_to(lying.at + heading(stage.towards_player(seat)) * 500)
        thing = self._add(Thing(prop="phone" if self._rng.random() < 0.6 else "joker"), away, start)
        thing.move(start, 0.4, lying)
        thing.move(start + self._rng.uniform(4, 25), 0.4, away)
        thing.until = thing.keys[-1][0]

    def play(self, plan: HandPlan) -> None:
        self._hands += 1
        u = self._rng.uniform
        players = [
            _Player(seat, SEAT_CENTRES[seat], u(-9, 9) + 180 * (3 <= seat <= 6), u(40, 62))
            for seat in sorted(plan.cards)
        ]
        if self._untidy:
            for player in players:
                player.angle += u(-16, 16)
                player.spread, player.askew = pick(self._rng, ((u(30, 36), 2), (u(48, 62), 8)))
            self._leave_a_prop()
        self._deal_down(plan, players, 0, -140)
        self._deal_down(plan, players, 1, -118)
        left_lying: list[_Player] = []
        for street in range(3, 7):
            if len(players) > 1:
                self._deal_street(plan, players, street)
                for player in left_lying:
                    self._muck(player, self.t + 2.2)
                left_lying = self._betting(plan, players, street)
                for player in players if plan.tabled_after == street else []:
                    self._table(player)
        for player in left_lying:
            self._muck(player, self.t)
        if len(players) > 1:
            self._deal_down(plan, players, 6, -158)
            self.t += self._think
            for player in players:
                self._reorder(player)
                self._table(player)
            self.t += 2.5
        self.t += 1.5 * self._think
        for player in players:
            self._muck(player, self.t)
            self.t += 0.3
        self.t += u(1.2, 2)
