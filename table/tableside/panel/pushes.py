"""Which of the chips at a seat are a new action, and which the table has already counted."""

from collections import defaultdict
from collections.abc import Mapping

from tableside.play.hand import Hand, Tracking

Chips = Mapping[str, int]  # each tag's value


def _making_up(amount: int, chips: Chips) -> set[str]:
    """The chips that pay an amount: exactly if they can, and otherwise with one too large."""
    taken = set()
    for tag in sorted(chips, key=lambda tag: (-chips[tag], tag)):
        if chips[tag] <= amount:
            taken.add(tag)
            amount -= chips[tag]
    if amount > 0 and (left := chips.keys() - taken):
        taken.add(min(left, key=lambda tag: (chips[tag], tag)))
    return taken


class Pushes:
    """A seat's blind and earlier bets stay on its reader until the dealer pulls them in."""

    def __init__(self) -> None:
        self._counted: defaultdict[int, set[str]] = defaultdict(set)  # this round's bet
        self._old: defaultdict[int, set[str]] = defaultdict(set)  # on their way to the pot
        self._late: dict[int, int] = {}  # antes and keyed calls whose chips have not come yet
        self._hand, self._round, self._moves = 0, 0, 0
        self._chips: Mapping[int, Chips] = {}

    def new_chips(self, seat: int) -> Chips:
        known = self._counted[seat] | self._old[seat]
        return {tag: value for tag, value in self._chips.get(seat, {}).items() if tag not in known}

    def _value_counted(self, seat: int) -> int:
        return sum(self._chips[seat][tag] for tag in self._counted[seat])

    def follow(self, hand: Hand, chips: Mapping[int, Chips]) -> bool:
        """Take in the hand and each seat's chips. True if an action has just been undone."""
        self._chips, tracking = chips, hand.tracking
        for seat, here in chips.items():
            self._counted[seat] &= here.keys()
            self._old[seat] &= here.keys()
        moves = len(tracking.moves) if tracking else 0
        now = tracking.wagers.round if tracking else -hand.game.is_stud
        undone = hand.number == self._hand and moves < self._moves
        if undone:
            self._counted.clear()
            if now < self._round:
                self._old.clear()
        elif tracking and hand.number == self._hand and moves > self._moves:
            self._count_actions(tracking)
        if (hand.number, now) != (self._hand, self._round):
            for seat, tags in self._counted.items():
                self._old[seat] |= tags
            self._counted.clear()
        if hand.number != self._hand:
            self._late = {}
        self._hand, self._round, self._moves = hand.number, now, moves
        if now < 0:  # stud's antes
            self._old.update({seat: set(here) for seat, here in chips.items()})
        elif tracking:
            self._count_what_is_owed(tracking, antes_due=not (moves or hand.game.is_stud))
        return undone

    def _count_actions(self, tracking: Tracking) -> None:
        self._late = {}
        for move in tracking.moves[self._moves :]:
            seat = tracking.seats[move.place]
            if seat in self._chips:
                self._counted[seat] |= self.new_chips(seat).keys()
                if move.verb == "call" and move.round < tracking.wagers.round:
                    self._late[seat] = move.total - self._value_counted(seat)

    def _count_what_is_owed(self, tracking: Tracking, *, antes_due: bool) -> None:
        betting = tracking.wagers.betting
        for seat, player, post in zip(tracking.seats, betting.players, tracking.posts, strict=True):
            if seat not in self._chips:
                continue
            if betting.actor is not None:
                unseen = player.bet - self._value_counted(seat)
                self._counted[seat] |= _making_up(unseen, self.new_chips(seat))
            late = self._late.get(seat, post.ante * antes_due)
            if late == sum(self.new_chips(seat).values()) > 0:
                self._old[seat] |= self.new_chips(seat).keys()
                self._late[seat] = 0
