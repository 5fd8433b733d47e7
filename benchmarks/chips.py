"""The chips on a no-limit hold'em table, kept by plain arithmetic and none of Tableside's rules."""

import random
from collections.abc import Iterator

RAKE = {"percent": 10, "cap": 5, "jackpot": 1, "jackpot_from": 20}


class Chips:
    """Whole chips. `behind` is in the stacks, `bets` in front of them, and `paid` in the middle."""

    def __init__(self, stacks: dict[int, int], blinds: tuple[int, int]) -> None:
        self.behind, self.blinds, self.next_blinds = dict(stacks), blinds, blinds
        self.button, self.hand, self.begun = max(stacks), 1, False
        self.bought = dict.fromkeys(stacks, 0)  # in this hand, so not yet in play
        self.bets, self.paid = dict.fromkeys(stacks, 0), dict.fromkeys(stacks, 0)
        self.post()

    def left_of(self, seat: int) -> list[int]:
        return sorted(self.behind, key=lambda other: (other <= seat, other))

    def take_back(self) -> None:
        for seat in self.behind:
            self.behind[seat] += self.bets[seat] + self.paid[seat] + self.bought[seat]
            self.bets[seat] = self.paid[seat] = self.bought[seat] = 0

    def post(self) -> None:
        """Start the hand, or start it again, with the blinds that are due."""
        self.take_back()
        self.blinds, self.begun, self.street, self.is_paid = self.next_blinds, False, 0, False
        self.saw_flop, self.drop = False, 0
        self.folded: set[int] = set()
        order = self.left_of(self.button)
        small, big = order[::-1] if len(order) == 2 else order[:2]
        for seat, blind in zip((small, big), self.blinds, strict=True):
            self._put_out(seat, blind)
        self._open_round(after=big, price=self.blinds[1])

    def next_hand(self) -> None:
        self.button, self.hand = self.left_of(self.button)[0], self.hand + 1
        self.post()

    def _put_out(self, seat: int, total: int) -> None:
        chips = min(self.behind[seat], total - self.bets[seat])
        self.behind[seat] -= chips
        self.bets[seat] += chips

    def _open_round(self, after: int, price: int) -> None:
        self.price, self.least_raise = price, self.blinds[1]
        self.waiting = self.left_of(after)
        self.acted_at: dict[int, int] = {}

    @property
    def live(self) -> list[int]:
        return [seat for seat in sorted(self.behind) if seat not in self.folded]

    @property
    def turn(self) -> int | None:
        seat = next((s for s in self.waiting if s in self.live and self.behind[s]), None)
        others = [other for other in self.live if other != seat]
        if seat and any(self.behind[s] or self.bets[s] > self.bets[seat] for s in others):
            return seat
        return None

    def to_call(self, seat: int) -> int:
        return min(self.behind[seat], self.price - self.bets[seat])

    def everything(self, seat: int) -> int:
        return self.behind[seat] + self.bets[seat]

    def may_raise(self, seat: int) -> bool:
        rival = any(self.behind[other] for other in self.live if other != seat)
        reopened = self.price - self.acted_at.get(seat, -self.least_raise) >= self.least_raise
        return rival and reopened and self.everything(seat) > self.price

    def act(self, seat: int, total: int | None) -> None:
        """Fold, or have this total out."""
        self.begun = True
        if total is None:
            self.folded.add(seat)
        else:
            self._put_out(seat, total)
        self.waiting = [other for other in self.waiting if other != seat]
        if total is not None and total > self.price:
            if total - self.price >= self.least_raise:
                self.least_raise, self.acted_at = total - self.price, {}
            self.price, self.waiting = total, self.left_of(seat)[:-1]
        self.acted_at[seat] = self.price
        while self.turn is None and self.street < 4:
            self._pull_in()
        if len(self.live) == 1:
            self.pay(self.live)

    def uncalled(self, seat: int) -> int:
        others = max(chips for other, chips in self.bets.items() if other != seat)
        return max(0, self.bets[seat] - others) if self.turn is None else 0

    def _pull_in(self) -> None:
        for seat, back in {seat: self.uncalled(seat) for seat in self.bets}.items():
            self.behind[seat] += back
            self.paid[seat] += self.bets[seat] - back
            self.bets[seat] = 0
        self.street += 1
        self.saw_flop |= len(self.live) > 1
        self._open_round(after=self.button, price=0)
        self.waiting = self.waiting if self.street < 4 else []

    def stack(self, seat: int) -> int:
        return self.behind[seat] + self.bought[seat] + self.uncalled(seat)

    def pots(self) -> Iterator[tuple[int, list[int]]]:
        left = {s: self.paid[s] + self.bets[s] - self.uncalled(s) for s in self.behind}
        all_in = {s for s in self.live if not (self.behind[s] or self.uncalled(s))}
        while any(left.values()):
            cap = min((left[s] for s in all_in if left[s]), default=max(left.values()))
            seats = [s for s in self.live if left[s] or s not in all_in]
            yield sum(min(chips, cap) for chips in left.values()), seats
            left = {seat: chips - min(chips, cap) for seat, chips in left.items()}

    def pay(self, best_first: list[int]) -> None:
        while self.street < 4:
            self._pull_in()
        pot = sum(self.paid.values()) * self.saw_flop
        self.drop = min(pot * RAKE["percent"] // 100, RAKE["cap"])
        self.drop += RAKE["jackpot"] * (pot >= RAKE["jackpot_from"])
        owed = self.drop
        for amount, seats in list(self.pots()):
            self.behind[min(seats, key=best_first.index)] += max(0, amount - owed)
            owed = max(0, owed - amount)
        self.paid, self.is_paid = dict.fromkeys(self.paid, 0), True

    def choose(self, seat: int, chance: random.Random) -> int | None:
        """A legal action, as `act` takes it."""
        luck, least, most = chance.random(), self.price + self.least_raise, self.everything(seat)
        if luck < 0.3 and self.may_raise(seat):
            return most if luck < 0.06 else min(most, least + chance.choice((0, 5, 20, 80, 280)))
        if luck > 0.7 and self.to_call(seat):
            return None
        return self.bets[seat] + self.to_call(seat)

    def play_out(self, chance: random.Random) -> None:
        while seat := self.turn:
            self.act(seat, self.choose(seat, chance))
        if not self.is_paid:
            self.pay(chance.sample(self.live, len(self.live)))
