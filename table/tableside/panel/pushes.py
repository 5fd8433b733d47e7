"""Which of the chips at a seat are a new action, and which the table has already counted."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from tableside.play.betting_record import BettingRecord, Move
from tableside.play.hand import Hand

Chips = Mapping[str, int]  # each tag's value


def _making_up(amount: int, chips: Chips, *, overchip: bool) -> set[str]:
    """The chips that go towards an amount, and if allowed one that is too large for the rest."""
    taken = set()
    for tag in sorted(chips, key=lambda tag: (-chips[tag], tag)):
        if chips[tag] <= amount:
            taken.add(tag)
            amount -= chips[tag]
    if overchip and amount > 0 and (left := chips.keys() - taken):
        taken.add(min(left, key=lambda tag: (chips[tag], tag)))
    return taken


class Push(NamedTuple):
    """`out` is the value of the earlier chips beside these, where that is not the seat's bet."""

    chips: list[int]
    out: int | None = None


class Pushes:
    """A seat's blind and earlier bets stay on its reader until the dealer pulls them in."""

    def __init__(self) -> None:
        self._counted: defaultdict[int, set[str]] = defaultdict(set)  # this round's bet
        self._old: defaultdict[int, set[str]] = defaultdict(set)  # on their way to the pot
        self._placed: dict[int, int] = {}  # bets whose chips have all been seen to lie there
        self._late: dict[int, set[int]] = {}  # what may yet come for an ante or a keyed call
        self._hand, self._round, self._moves = 0, 0, 0
        self._latest: tuple[Move, ...] = ()
        self._chips: Mapping[int, Chips] = {}

    def push(self, record: BettingRecord, seat: int) -> Push:
        """What lies on the felt is the wager, whatever was taken back or never put there."""
        betting, new = record.wagers.betting, sorted(self.new_chips(seat).values())
        bet, out = betting.players[record.seats.index(seat)].bet, self._value_counted(seat)
        if out == bet or not new:
            return Push(new)
        if out == 0 or bet < out < betting.to_call:
            return Push(new, out)
        # Earlier chips that were partly taken back, or that cover the call, count with the new.
        return Push(sorted([*new, *(self._chips[seat][tag] for tag in self._counted[seat])]), 0)

    def expect_bet(self, seat: int) -> None:
        """The seat has said that it raises, so its next chips are no late call."""
        self._late[seat] = set()

    def new_chips(self, seat: int) -> Chips:
        known = self._counted[seat] | self._old[seat]
        return {tag: value for tag, value in self._chips.get(seat, {}).items() if tag not in known}

    def _value_counted(self, seat: int) -> int:
        return sum(self._chips[seat][tag] for tag in self._counted[seat])

    def follow(self, hand: Hand, chips: Mapping[int, Chips]) -> bool:
        """Take in the hand and each seat's chips. True if an action has just been undone."""
        self._chips, record = chips, hand.record
        for seat, here in chips.items():
            self._counted[seat] &= here.keys()
            self._old[seat] &= here.keys()
        moves = len(record.moves) if record else 0
        now = record.wagers.round if record else -hand.game.family.has_bring_in
        undone = hand.number == self._hand and moves < self._moves
        if undone:
            self._counted.clear()
            self._placed.clear()
            if now < self._round:
                self._old.clear()
        elif record and hand.number == self._hand and moves > self._moves:
            self._count_actions(record)
        if (hand.number, now) != (self._hand, self._round):
            for seat, tags in self._counted.items():
                self._old[seat] |= tags
            self._counted.clear()
            self._placed.clear()
        if hand.number != self._hand:
            self._late = {}
        self._hand, self._round, self._moves = hand.number, now, moves
        if now < 0:  # stud's antes
            self._old.update({seat: set(here) for seat, here in chips.items()})
        elif record:
            self._count_what_is_owed(hand, record)
        return undone

    def _count_actions(self, record: BettingRecord) -> None:
        # Actions that an Undo has brought back had their chips the first time.
        self._late, again, self._latest = {}, record.moves == self._latest, record.moves
        for move in record.moves[self._moves :]:
            seat = record.seats[move.place]
            if seat in self._chips:
                self._counted[seat] |= self.new_chips(seat).keys()
                if move.verb == "call" and move.round < record.wagers.round and not again:
                    short = move.total - self._value_counted(seat)
                    self._late[seat] = {short, move.total} if short > 0 else set()

    def _count_bet(self, hand: Hand, record: BettingRecord, seat: int, bet: int) -> None:
        """A blind or a keyed bet may reach the reader late. Chips that come after that are new."""
        place, placed = record.seats.index(seat), self._placed.get(seat) == bet
        unseen, new = bet - self._value_counted(seat), self.new_chips(seat)
        if place != record.wagers.betting.actor:
            has_bet = any(move.place == place for move in record.this_round)
            overchip = not placed and (has_bet or not hand.keyed)
            self._counted[seat] |= _making_up(unseen, new, overchip=overchip)
        elif not placed and sum(new.values()) <= unseen:
            self._counted[seat] |= new.keys()
        if self._value_counted(seat) >= bet:
            self._placed[seat] = bet

    def _count_what_is_owed(self, hand: Hand, record: BettingRecord) -> None:
        betting, antes_due = (
            record.wagers.betting,
            not (hand.keyed or hand.game.family.has_bring_in),
        )
        for seat, player, post in zip(record.seats, betting.players, record.posts, strict=True):
            if seat not in self._chips:
                continue
            if betting.actor is not None:
                self._count_bet(hand, record, seat, player.bet)
            if sum(self.new_chips(seat).values()) in self._late.get(
                seat, {post.ante * antes_due}
            ) - {0}:
                self._old[seat] |= self.new_chips(seat).keys()
                self._late[seat] = set()
