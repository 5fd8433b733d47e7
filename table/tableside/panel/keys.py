"""Turning presses of the panel's keys into the dealer's commands."""

from math import inf
from typing import Literal

from tableside.common.types import Json
from tableside.panel.messages import Key
from tableside.play.accidents.early_cards import round_in_question
from tableside.play.bets_only.commands import next_round
from tableside.play.betting.accounts import stack_now
from tableside.play.betting.actions import actor
from tableside.play.betting.awards import pot_to_award
from tableside.play.betting.questions import cost_of_next_hand
from tableside.play.betting_record import BettingRecord
from tableside.play.cash_game.chop import why_no_chop
from tableside.play.cash_game.running_twice import ways_to_run_twice
from tableside.play.cash_game.straddles import may_straddle, next_straddle
from tableside.play.dealing.stud.named_opener import street_to_open
from tableside.play.hand import Hand
from tableside.play.taps import RefusedError
from tableside.play.views.actions import doubt_text
from tableside.rules.money import parse_money

# Sixteen keys are too few, so some digits do something else when held.
HELD = {
    "1": "next hand",
    "2": "straddle",
    "3": "in or out",
    "4": "chop",
    "5": "run twice",
    "6": "early",
    "7": "button",
    "8": "tip",
    "9": "point",
    "0": "floor",
}
_MOST_DIGITS = 10


def entry_context(hand: Hand) -> object:
    """The point in the hand that a half-keyed command belongs to. A chip read leaves it alone."""
    record = hand.record
    moves = record and (record.keyed_moves if hand.bets_only else record.moves)
    # Keys that are behind the cards belong to their own round, whatever is dealt meanwhile.
    round_ = record.wagers.round if record and hand.keyed and not hand.bets_only else hand.round
    return hand.number, round_, record and (len(moves or ()), len(record.awards))


def _names(seats: list[int]) -> str:
    return " and ".join(map(str, seats))


class Keypad:
    """Holds what has been keyed so far. A key that means nothing now raises RefusedError."""

    def __init__(self) -> None:
        self._context: object = None
        self._clear()

    def _clear(self) -> None:
        self._digits = ""
        self._pending: Literal["raise", "all-in"] | None = None
        self._bettor: int | None = None  # with only the bets keyed, the seat that was named
        self._leaving = False  # Next hand has been held once, with this one unfinished
        self._high: list[int] = []
        self._low: list[int] = []

    @property
    def raise_declared(self) -> bool:
        return self._pending == "raise"

    def follow(self, hand: Hand) -> None:
        if entry_context(hand) != self._context:
            self._context = entry_context(hand)
            self._clear()

    def press(self, key: Key, hand: Hand) -> Json | None:
        """The command that this key completes, less its id and turn."""
        self.follow(hand)
        try:
            command = self._hold(key.name, hand) if key.held else self._press(key.name, hand)
        except RefusedError:
            self._digits = ""
            raise
        if command and command["type"] != "call-floor":
            self._clear()
        return command

    def _second_use_fits(self, use: str, hand: Hand) -> bool:
        """If not, the key stays a digit: a slow finger must not change an amount or a seat."""
        before, options = self._digits[:-1], hand.settings.options
        match use:
            case "point":
                return True
            case "floor":
                return not before
            case _ if self._pending:
                return False
            case "next hand":
                return not before or self._leaving
            case "straddle":
                seats = next_straddle(hand)[0] if options.more_straddles else []
                return before in map(str, seats) if before else may_straddle(hand)
            case "chop":
                return not before and options.chop and not why_no_chop(hand)
            case "run twice":
                may = options.run_twice and not (before or hand.result or self._high)
                return may and bool(ways_to_run_twice(hand, inf))
            case "early":
                return not before and round_in_question(hand) is not None
            case "tip":
                return bool(before and options.tips and hand.result)
            case _:
                return before in map(str, hand.seats) and bool(hand.result or not hand.keyed)

    def _hold(self, name: str, hand: Hand) -> Json | None:
        if name == "raise":
            return self._pot(hand)
        if name not in HELD or not self._second_use_fits(HELD[name], hand):
            return None
        unfinished = not hand.result or cost_of_next_hand(hand)
        if HELD[name] == "next hand" and unfinished and not self._leaving:
            self._leaving = True
            return None
        self._digits = self._digits.removesuffix(name)
        match HELD[name]:
            case "floor":
                return {"type": "call-floor"}
            case "straddle" if self._digits:
                return {"type": "straddle", "seat": self._seat(hand)}
            case "straddle":
                return {"type": "straddle", "on": not hand.lineup.straddles}
            case "chop":
                return {"type": "chop"}
            case "run twice":
                return {"type": "run-twice"}
            case "early":
                return {"type": "accident", "kind": "early-cards"}
            case "tip":
                return self._tip(hand)
            case "point":
                self._digits += "." * ("." not in self._digits)
            case "button":
                return {"type": "seat", "do": "button", "seat": self._seat(hand)}
            case "in or out":
                seat = self._seat(hand)
                player = hand.lineup.players.get(seat)
                plays = player is not None and not player.out
                return {"type": "seat", "do": "sit-out" if plays else "sit-in", "seat": seat}
            case _:
                return {"type": "next-hand"}
        return None

    def _pot(self, hand: Hand) -> Json | None:
        """In pot-limit, Bet/Raise that is held, with no amount keyed, is the word "pot"."""
        seat = self._bettor or actor(hand)
        if not (seat and self.raise_declared and hand.variant.structure.rules.counts_pot):
            return None
        return {"type": "act", "seat": seat, "says": "pot"}

    def _tip(self, hand: Hand) -> Json:
        winners = hand.result.winners if hand.result else ()
        if len(winners) != 1:
            raise RefusedError("This pot was shared. Key the tip on the screen, under its seat.")
        return {"type": "tip", "seat": winners[0], "amount": self._amount()}

    def _press(self, name: str, hand: Hand) -> Json | None:
        self._leaving = self._leaving and self._digits == name == "1"
        if name.isdigit():
            if len(self._digits) == _MOST_DIGITS:
                raise RefusedError("That is too many digits. Key it again.")
            self._digits += name
            return None
        if name == "undo":
            begun = self._digits or self._pending or self._high or self._low
            self._clear()
            return None if begun else {"type": "undo"}
        if name == "fold" and self._digits and not self._bettor:
            return {"type": "fold", "seat": self._seat(hand)}
        if pot_to_award(hand):
            return self._name_winner(name, hand)
        if hand.record and hand.bets_only:
            return self._key_bets_only(name, hand, hand.record)
        if hand.record and (seat := actor(hand)):
            act = self._draw if hand.record.to_draw else self._bet
            return act(name, hand, seat)
        if name == "confirm" and street_to_open(hand):
            return {"type": "opener", "seat": self._seat(hand)}
        if hand.streets and not (hand.record or hand.result):
            raise RefusedError("This hand's betting is not being followed.")
        raise RefusedError("No one is to act now.")

    def _seat(self, hand: Hand) -> int:
        if not self._digits.isdigit() or int(self._digits) not in hand.seats:
            raise RefusedError(f"Key the seat's number first, from 1 to {len(hand.seats)}.")
        return int(self._digits)

    def _amount(self) -> int | None:
        try:
            if not self._digits:
                return None
            if amount := parse_money(self._digits.rstrip(".")):
                return amount
        except ValueError:
            pass
        raise RefusedError(f"{self._digits} is not an amount. Key it again.")

    def _bet(self, name: str, hand: Hand, seat: int) -> Json | None:
        assert hand.record
        betting = hand.record.wagers.betting
        player = betting.players[hand.record.seats.index(seat)]
        act = {"type": "act", "seat": seat}
        if name == "confirm":
            if hand.disputed and not self._digits:
                return {"type": "resolve", "how": "as-ruled"}
            if round_in_question(hand) and not (self._pending or self._digits):
                return {"type": "keys-behind"}
            if not self._pending:
                raise RefusedError("There is nothing to confirm. After an amount, press Bet/Raise.")
            name = self._pending
        if name == "fold":
            return act | {"says": "fold"}
        if name == "call":
            return act | {"says": "call" if betting.to_call > player.bet else "check"}
        if name == "all-in" and player.stack is not None and not self._digits:
            return act | {"says": "all-in"}
        least_will_do = betting.structure.rules.fixed_sizes or self.raise_declared
        if self._digits or (name == "raise" and least_will_do):
            return act | {"says": name, "amount": self._amount()}
        self._pending = "raise" if name == "raise" else "all-in"
        return None

    def _key_bets_only(self, name: str, hand: Hand, record: BettingRecord) -> Json | None:
        """A seat and one key. Where that needs an amount, the amount and Confirm follow."""
        if self._bettor:
            if name not in ("confirm", self._pending):
                raise RefusedError("Key the amount and Confirm, or press Undo.")
            amount = self._amount()
            return {"type": "act", "seat": self._bettor, "says": self._pending, "amount": amount}
        if not self._digits:
            return self._key_without_seat(name, hand, record)
        seat = self._seat(hand)
        if name == "confirm":
            names_opener = street_to_open(hand)
            return (
                {"type": "opener", "seat": seat}
                if names_opener
                else {"type": "award", "high": [seat]}
            )
        known_stack = stack_now(hand, seat) is not None
        fixed_size = record.wagers.stakes.structure.rules.fixed_sizes
        if name == "call" or (fixed_size if name == "raise" else known_stack):
            return {"type": "act", "seat": seat, "says": name}
        self._bettor, self._digits = seat, ""
        self._pending = "raise" if name == "raise" else "all-in"
        return None

    def _key_without_seat(self, name: str, hand: Hand, record: BettingRecord) -> Json:
        if name == "confirm" and hand.disputed:
            return {"type": "resolve", "how": "as-ruled"}
        if name in ("call", "fold") and record.doubts:
            fold = record.doubts[0].fold
            seat, action = record.seats[fold.place], record.action_id(fold)
            return {"type": "correct", "seat": seat, "action": action, "says": name}
        if name == "confirm" and next_round(hand, record):
            return {"type": "all-dealt"}
        raise RefusedError(f"Key the seat's number first, from 1 to {len(hand.seats)}.")

    def _draw(self, name: str, hand: Hand, seat: int) -> Json:
        most = hand.game.hand_cards
        if name == "call" and not self._digits:
            return {"type": "draw", "seat": seat, "cards": 0}
        if name != "confirm" or not self._digits.isdigit() or int(self._digits) > most:
            raise RefusedError(f"Seat {seat} is to draw. Key 0 to {most}, then Confirm.")
        return {"type": "draw", "seat": seat, "cards": int(self._digits)}

    def _name_winner(self, name: str, hand: Hand) -> Json | None:
        if name in ("fold", "all-in"):
            raise RefusedError("The betting is over. Key the winner's seat, then Confirm.")
        if name == "raise" and len(hand.game.rankings) == 1:
            raise RefusedError(f"{hand.game.title} has no low half. Key each winner, then High.")
        if self._digits or name != "confirm":
            if name == "confirm" and self._low:
                raise RefusedError("Is that seat high or low? Key it again, then say which.")
            (self._low if name == "raise" else self._high).append(self._seat(hand))
            self._digits = ""
        if name != "confirm":
            return None
        if not self._high:
            raise RefusedError("Key the winner's seat first.")
        high, low = (list(dict.fromkeys(half)) for half in (self._high, self._low))
        return {"type": "award", "high": high, "low": low}

    def entry(self, hand: Hand) -> str | None:
        """What has been keyed so far, or what the keypad is waiting for."""
        typed, seat = f"{self._digits}_", self._bettor or actor(hand)
        if self._leaving:
            cost = cost_of_next_hand(hand)
            return f"Keyed: {typed} {cost or 'This hand is not over.'} Hold 1 again to leave it."
        if pot := pot_to_award(hand):
            halves = (("high", self._high), ("low", self._low))
            named = "".join(f"{half} {_names(seats)}, " for half, seats in halves if seats)
            return f"Who wins the {pot.name}? {named.capitalize()}{typed}"
        if seat and hand.record and hand.record.to_draw:
            return f"Seat {seat} draws {typed}"
        if self._pending:
            words = "bets or raises to" if self.raise_declared else "is all-in for a total of"
            return f"Seat {seat} {words} {typed}"
        if hand.record and hand.record.doubts and not self._digits:
            question = doubt_text(hand, hand.record, hand.record.doubts[0])
            return f"{question} Press Call or Fold."
        if (early := round_in_question(hand)) and not self._digits:
            return f"Hold 6 if {hand.game.rounds[early].name} came early, or key on."
        if hand.blind and not seat and street_to_open(hand):
            return f"Which seat {'acts first' if hand.street else 'brings in'}? {typed}"
        return f"Keyed: {typed}" if self._digits else None
