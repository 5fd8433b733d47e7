"""Chips pushed by the seat to act, put to the table for a ruling that the dealer confirms."""

from collections import Counter
from collections.abc import Mapping

from tableside.common.types import Json
from tableside.panel.chip_list import BUTTON, Worth
from tableside.panel.keys import entry_context
from tableside.panel.messages import Status
from tableside.panel.pushes import Push, Pushes
from tableside.panel.readers import Readers
from tableside.play.betting.actions import actor
from tableside.play.hand import Hand
from tableside.rules.money import show_money

_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def counted(number: int, thing: str) -> str:
    return f"{_COUNTS[number] if number < len(_COUNTS) else number} {thing}{'s' * (number != 1)}"


def read_from_chips(hand: Hand) -> bool:
    """Whether the action that awaits the dealer came from the readers."""
    return bool(hand.disputed and hand.disputed[0].by == "panel" and hand.disputed[0].chips)


def describe(hand: Hand) -> str | None:
    """Such as "Seat 3: one 100 chip on a bet of 25 is a call"."""
    if not (read_from_chips(hand) and hand.disputed and hand.record):
        return None
    (act, decision), betting = hand.disputed, hand.record.wagers.betting
    bet = 0 if betting.awaits_bring_in else betting.to_call
    stacks = sorted(Counter(act.chips).items(), reverse=True)
    chips = " and ".join(counted(n, f"{show_money(value)} chip") for value, n in stacks)
    facing = f" on a bet of {show_money(bet)}" * bool(bet) + ', after "raise",' * bool(act.says)
    total, one = show_money(decision.total), len(act.chips) == 1
    outcome = {
        None: "a question for the floor",
        "bring-in": "the bring-in",
        "bet": f"a bet of {total}",
        "raise": f"a raise to {total}",
    }.get(decision.action, f"a {decision.action}")
    stands = decision.legal or decision.action is None
    verb = ("is" if one else "are") if stands else "becomes" if one else "become"
    return f"Seat {act.seat}: {chips}{facing} {verb} {outcome}"


def doubts(readers: Readers, worth: Mapping[str, Worth], hand: Hand) -> dict[str, list[int]]:
    """Why chips cannot be counted just now, in sentences, each with the seats that it is about."""
    found = {}
    for seat in hand.seats:
        if unknown := len([tag for tag in readers.tags(seat) if tag not in worth]):
            found[f"Seat {seat}: {counted(unknown, 'unknown tag')}."] = [seat]
        if readers.status(seat) is Status.INCOMPLETE:
            found[f"Seat {seat}: not every tag could be read."] = [seat]
    for tag, seats in readers.doubled().items():
        if worth.get(tag) != BUTTON:
            found[f"One tag is read at seats {' and '.join(map(str, seats))}."] = seats
    return found


class Proposals:
    def __init__(self, worth: Mapping[str, Worth]) -> None:
        self._worth, self._pushes = worth, Pushes()
        self._offered: object = None
        self._passed_over_in: int | None = None  # a hand's number

    def _chips_at(self, readers: Readers, seat: int) -> dict[str, int]:
        worths = ((tag, self._worth.get(tag)) for tag in readers.tags(seat))
        return {tag: worth for tag, worth in worths if isinstance(worth, int)}

    def follow(self, hand: Hand, readers: Readers, *, raise_declared: bool) -> Json | None:
        """A command that makes, changes or withdraws the proposal, if one is due."""
        if hand.bets_only:
            return None  # it is not known whose turn it is, nor which chips are calls
        undone = self._pushes.follow(hand, {n: self._chips_at(readers, n) for n in hand.seats})
        seat = actor(hand) if hand.record and not hand.record.to_draw else None
        if seat is None or hand.record is None or (hand.disputed and not read_from_chips(hand)):
            return None
        if raise_declared:
            self._pushes.expect_bet(seat)
        in_doubt = any(seat in seats for seats in doubts(readers, self._worth, hand).values())
        sure = readers.status(seat) is Status.COMPLETE and not in_doubt
        if sure and (readers.arriving(seat) or readers.leaving(seat)) and not undone:
            return None
        chips, out = self._pushes.push(hand.record, seat) if sure else Push([])
        tags = self._pushes.new_chips(seat) if sure else {}
        offer, offered = (entry_context(hand), seat, tags, out, raise_declared), self._offered
        self._offered = offer
        # What the dealer has turned down or undone is not offered again until the chips change.
        if offer == offered or undone:
            return None
        # With nothing keyed, play may have gone round: more chips could be a second action.
        if hand.disputed and not hand.keyed and self._other_pushes(hand, seat):
            self._passed_over_in = hand.number
        if not chips or (self._passed_over_in == hand.number and not hand.keyed):
            return {"type": "resolve", "how": "cancel"} if hand.disputed else None
        says = "raise" if raise_declared else None
        return {"type": "act", "seat": seat, "says": says, "chips": chips, "out": out}

    def _other_pushes(self, hand: Hand, turn: int) -> dict[int, int]:
        totals = {seat: sum(self._pushes.new_chips(seat).values()) for seat in hand.live_seats}
        return {seat: total for seat, total in totals.items() if total and seat != turn}

    def out_of_turn(self, hand: Hand) -> list[str]:
        """Says only what is known: the dealer may be one key behind the players."""
        turn = actor(hand) if hand.keyed and not hand.bets_only else None
        if turn is None or hand.disputed:
            return []
        return [
            f"Seat {seat} has put out {show_money(total)}, and seat {turn} is still to act."
            for seat, total in self._other_pushes(hand, turn).items()
        ]
