"""Acting out hands of stud, hold'em and Omaha, and keeping the truth about them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.random import Generator

from tableside.rendering.objects.glyphs import pick
from tableside.rendering.recordings.players import Arm, Player, some_seconds
from tableside.rendering.recordings.stage import Look, Pose, Thing
from tableside.rendering.recordings.table_shape import CARD_ROOM, TableShape
from tableside.rules.cards import DECK, Card
from tableside.rules.games import Game, House, clockwise_from
from tableside.rules.order import first_to_act
from tableside.rules.showdown import rank_hands
from tableside.vision.reading.crops import Point

Json = dict[str, Any]
_POT = np.array([0.0, -115])


@dataclass(frozen=True)
class HandPlan:
    """Each seat's cards in the order dealt, and the round, from 0, in which it folds.

    One that folds in the round after the last mucks at the showdown.
    """

    game: Game
    cards: Mapping[int, tuple[Card, ...]]
    folds: Mapping[int, int]
    board: tuple[Card, ...] = ()
    button: int = 0
    all_in_after: int | None = None


def random_plan(rng: Generator, game: Game, seats: list[int], button: int) -> HandPlan:
    deck, last = [DECK[place] for place in rng.permutation(len(DECK))], len(game.rounds) - 1
    staying = rng.permutation(seats).tolist()[: pick(rng, (1, 2, 2, 3))]
    rounds = (0, 0, 0, 0, 1, 1, 1, 2, 2, 3, last, last + 1)
    folds = {seat: pick(rng, rounds) for seat in seats if seat not in staying}
    dealt = {s: min(3 + folds.get(s, 4), 7) if game.is_stud else game.hand_cards for s in seats}
    cards = {seat: tuple(deck.pop() for _ in range(dealt[seat])) for seat in seats}
    all_in = max([0, *folds.values()]) if len(staying) > 1 and rng.random() < 0.2 else last
    board = tuple(deck[: game.board_cards])
    return HandPlan(game, cards, folds, board, button, all_in if all_in < last else None)


class Script:
    """`restless` scales how often cards are handled, and `slips` the dealer's errors and pauses."""

    def __init__(
        self,
        rng: Generator,
        house: House,
        seats: list[int],
        restless: float = 0.8,
        slips: float = 1,
        shape: TableShape = CARD_ROOM,
    ) -> None:
        self._rng, self._house, self._slips, self._shape = rng, house, slips, shape
        self.things: list[Thing] = []
        self.t, self._hand = 1.0, 0
        self.streets: list[Json] = []
        self.results: list[Json] = []
        self._players = {seat: Player(rng, self.things, shape, seat, restless) for seat in seats}
        at = shape.before_dealer
        self._deck_arm = Arm(self.things, at(-425, -190), at(110, -70), 0, 1)
        self._arm = Arm(self.things, at(-425, 190), at(90, 60), 0, 2)
        self._button: Thing | None = None
        self._live: list[Player] = []
        self._bets: list[Thing] = []
        self._pot: list[Thing] = []
        self._middle: list[Thing] = []
        self._folded: list[tuple[float, list[Thing]]] = []
        self._pace = 0.3
        self._ready = 0.0  # when the last card that went astray has been put in its place

    def _slip(self, chance: float) -> bool:
        return self._rng.random() < chance * self._slips

    def _new_card(self, card: Card | None, at: Point | None = None) -> Thing:
        """It starts at the deck, unless a place is given."""
        at = self._shape.deck if at is None else at
        pose = Pose(0, 0, self._rng.uniform(-90, 270), layer=self.t).moved_to(at)
        self.things.append(thing := Thing("card", card, keys=[(self.t, pose)]))
        return thing

    def _wash(self) -> None:
        rng, cards = self._rng, [self._new_card(None, self._shape.muck) for _ in range(9)]
        for _ in range(rng.integers(2, 6)):
            for card in cards:
                at = rng.normal(self._shape.before_dealer(325), (150, 70))
                card.move(self.t, 0.4, card.pose.moved_to(at, angle=rng.uniform(0, 180)))
            self._deck_arm.reach(self.t, cards[0].pose.at, 0.4)
            self.t = self._arm.reach(self.t, cards[1].pose.at, 0.4)
        self._take_away(cards)
        self._deck_arm.rest(self.t)

    def _take_away(self, cards: list[Thing]) -> None:
        for card in cards:
            card.move(self.t, 0.5, card.pose.moved_to(self._shape.deck + np.array([0, 40])))
            card.until = self.t + 0.5
        self.t = self._arm.rest(self.t) + 0.3

    def _pitch(self, player: Player, card: Card, *, up: bool) -> float:
        """Returns when the card comes to rest."""
        rng = self._rng
        if self._slip(0.025):
            self.t += some_seconds(rng, 0.8, 14)
        thing, seconds = self._new_card(card), rng.uniform(0.25, 0.5)
        pose = (player.board_place if up else player.hole_place)(thing, self.t)
        self._arm.reach(self.t - 0.1, self._shape.deck + (pose.at - self._shape.deck) * 0.12, 0.15)
        landed = self.t + seconds
        if up:
            player.make_room(self.t - 0.3)
        if up and self._slip(0.015):  # short of the seat, or wide of it
            astray = pick(
                rng, (player.at(rng.uniform(260, 330)), player.at(190, pick(rng, (-1, 1)) * 190))
            )
            thing.move(self.t, seconds, pose.moved_to(astray))
            self._ready = player.draw_in(landed + some_seconds(rng, 0.2, 2), thing, pose)
        else:
            thing.move(self.t, seconds, pose)
        self.t += self._pace * rng.uniform(0.8, 1.3)
        return landed

    def _deal_round(
        self, plan: HandPlan, place: int, *, up: bool, last_down: bool = False
    ) -> float:
        landed = self.t
        for player in self._live:
            own = self._pitch(player, plan.cards[player.seat][place], up=up)
            landed = max(landed, own)
            if last_down:
                player.handle_cards(own + some_seconds(self._rng, 0.1, 4))
        self._arm.rest(self.t)
        return landed

    def _burn(self) -> None:
        card = self._new_card(None)
        card.move(self.t, 0.3, card.pose.moved_to(self._shape.before_dealer(235, -190)))
        self._middle.append(card)
        self.t += 0.4

    def _deal_board(self, cards: tuple[Card, ...], first: int) -> float:
        """The dealer lays the cards down together, and spreads them."""
        things = [self._new_card(card) for card in cards]
        places = [np.array([76.0 * (place - 2), 0]) for place in range(first, first + len(cards))]
        for place, (thing, at) in enumerate(zip(things, places, strict=True)):
            pose = Pose(0, 0, self._rng.normal(0, 2), "up", self.t + place / 100)
            thing.move(self.t, 0.4, pose.moved_to(places[0]))
            thing.move(self.t + 0.45, 0.3, pose.moved_to(at))
        self._arm.reach(self.t, places[0] + np.array([10, 25]), 0.4)
        landed = self.t + (0.75 if len(cards) > 1 else 0.4)
        self._arm.reach(self.t + 0.45, places[-1] + np.array([10, 25]), 0.3)
        self.t = self._arm.rest(landed + self._rng.uniform(0, 0.2))
        self._middle += things
        return landed

    def _drag(self, cards: list[Thing], look: Look = "down") -> None:
        """The dealer draws cards into the muck, with a hand on top of them."""
        at = cards[-1].pose.at
        cover = (
            (at - self._shape.muck)
            / max(1, np.hypot(*(at - self._shape.muck)))
            * self._rng.uniform(-20, 40)
        )
        self.t = self._arm.reach(self.t, at + cover, 0.3)
        for card in cards:
            to = self._shape.muck + self._rng.normal(0, 14, 2)
            card.move(self.t, 0.55, card.pose.moved_to(to, look=look, layer=self.t))
        self.t = self._arm.reach(self.t, self._shape.muck + cover, 0.45)
        self._arm.rest(self.t)
        self._middle += cards

    def _tidy(self) -> None:
        for let_go, cards in self._folded:
            if np.hypot(*(cards[0].pose.at - self._shape.muck)) > 200:
                self.t = max(self.t, let_go - 0.2)
                self._drag(cards)
            else:
                self._middle += cards
        for chips in self._bets:
            chips.move(self.t + 0.3, 0.5, chips.pose.moved_to(_POT + self._rng.normal(0, (45, 14))))
        if self._bets:
            self.t = self._arm.rest(
                self._arm.reach(self._arm.reach(self.t, self._bets[0].pose.at), _POT)
            )
        self._pot, self._bets, self._folded = self._pot + self._bets, [], []

    def _opener(self, plan: HandPlan, round_: int) -> Json:
        seats = [player.seat for player in self._live]
        if not plan.game.is_stud:
            blinds = 0 if round_ else 2 if len(seats) > 2 else 1
            return {"street": round_ + 1, "seat": seats[blinds % len(seats)], "live": sorted(seats)}
        boards = {seat: plan.cards[seat][2 : 3 + min(round_, 3)] for seat in seats}
        reads = {seat: [frozenset({card}) for card in cards] for seat, cards in boards.items()}
        ruling = first_to_act(plan.game, self._house, reads)
        assert ruling
        names = {str(seat): list(map(str, cards)) for seat, cards in boards.items()}
        return {"street": round_ + 3, "seat": ruling.seat, "boards": names}

    def _fold(self, player: Player) -> None:
        self._folded.append(player.fold(self.t))
        self._live.remove(player)

    def _bet(self, plan: HandPlan, round_: int, first: int) -> None:
        rng, players = self._rng, {player.seat: player for player in self._live}
        for seat in clockwise_from(first - 1, players):
            if len(self._live) == 1:
                return
            if plan.folds.get(seat) == round_:
                self._fold(players[seat])
            else:
                self._bets.append(players[seat].bet(self.t))
                players[seat].handle_cards(self.t + rng.uniform(0, 2))
                players[seat].fidget(self.t + 0.9)
            self.t += some_seconds(rng, 0.45, 2) if len(self._live) > 1 else 0

    def _deal(self, plan: HandPlan, round_: int) -> float:
        game, self._ready = plan.game, self.t
        if round_ == 0:
            down = 2 if game.is_stud else game.hand_cards
            for place in range(down):
                landed = self._deal_round(plan, place, up=False, last_down=place + 1 == down)
            return self._deal_round(plan, 2, up=True) if game.is_stud else landed
        self._burn()
        if game.is_stud:
            return self._deal_round(plan, 2 + round_, up=round_ < 4, last_down=round_ == 4)
        first = 0 if round_ == 1 else round_ + 1
        return self._deal_board(plan.board[first : round_ + 2], first)

    def _play_rounds(self, plan: HandPlan) -> None:
        for round_ in range(len(plan.game.rounds)):
            dealt, opener = self._deal(plan, round_), self._opener(plan, round_)
            self.t = max(self.t, max(dealt, self._ready) + some_seconds(self._rng, 1.2, 2.5))
            times = {"hand": self._hand, "dealt": round(dealt, 2), "acted": round(self.t, 2)}
            all_in = plan.all_in_after is not None and round_ > plan.all_in_after
            self.streets.append(times | opener | {"all_in": all_in})
            if not all_in:
                self._bet(plan, round_, opener["seat"])
            if len(self._live) == 1:
                return
            self.t += 0.3
            self._tidy()
            for player in self._live if round_ == plan.all_in_after else ():
                self.t = player.table(self.t) + self._rng.uniform(0, 0.8)

    def _show_down(self, plan: HandPlan) -> float:
        """Returns when the hand was decided: at the last fold, or as the last hand was tabled."""
        decided = self.t if len(self._live) == 1 else self.streets[-1]["dealt"]
        for player in sorted(self._live, key=lambda player: player.seat in plan.folds):
            if len(self._live) > 1 and player.seat in plan.folds:
                decided = self.t
                self._fold(player)
            elif len(self._live) > 1 and any(card.pose.look != "up" for card in player.holes):
                decided = player.table(self.t) - 0.2
                self.t = decided + self._rng.uniform(0.2, 1.2)
        return float(decided)

    def _clear(self, winner: Player) -> None:
        rng = self._rng
        self.t += some_seconds(rng, 2, 4) if len(self._live) > 1 else some_seconds(rng, 0.6, 3)
        self._tidy()
        for chips in self._pot:
            chips.move(self.t, 0.6, chips.pose.moved_to(winner.at(60, rng.normal(0, 25))))
            chips.until = self.t + 1
        for player in self._live:
            cards = player.let_go(self.t)
            self.t += 0.1
            self._drag(cards, pick(rng, ("down", cards[0].pose.look)))
        self._take_away(self._middle)
        self._pot, self._middle = [], []

    def _move_button(self, seat: int) -> None:
        pose = Pose(0, 0, self._shape.facing(seat) + 90).moved_to(
            self._shape.before_seat(seat, 215, 105)
        )
        if self._button is None:
            self._button = Thing("button", keys=[(self.t, pose)])
            self.things.append(self._button)
        self._button.move(self.t, 0.4, pose)

    def play(self, plan: HandPlan) -> None:
        rng, self._hand = self._rng, self._hand + 1
        self._live = [self._players[seat] for seat in clockwise_from(plan.button, plan.cards)]
        self._pace = rng.uniform(0.2, 0.42)
        if plan.button:
            self._move_button(plan.button)
        if self._hand > 1 and self._slip(0.35):
            self._wash()
        for player in self._live:
            player.new_hand()
        posting = self._live if plan.game.is_stud else self._live[:2]
        self._bets = [player.bet(self.t + rng.uniform(0, 0.4)) for player in posting]
        self.t += 1
        if plan.game.is_stud:
            self._tidy()
        self._play_rounds(plan)
        decided, winners = self._show_down(plan), [self._live[0].seat]
        if showdown := len(self._live) > 1:
            hands = {player.seat: plan.cards[player.seat] for player in self._live}
            standings = rank_hands(plan.game, hands, plan.board)
            winners = sorted({seat for standing in standings for seat in standing.winners})
        outcome = {"decided": round(decided, 2), "winners": winners, "showdown": showdown}
        self.results.append({"hand": self._hand} | outcome)
        self._clear(self._players[winners[0]])

    def leave_lying(self, thing: Thing, seat: int) -> None:
        """A phone or a joker, put down at the side of a seat's zone."""
        pose = Pose(0, 0, self._shape.facing(seat) + 80, "up").moved_to(
            self._shape.before_seat(seat, 85, 165)
        )
        thing.keys.append((self.t, replace(pose, layer=-2000)))
        self.things.append(thing)
