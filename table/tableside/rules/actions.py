"""Rulings on what a player said and did: whether it is legal, and if not, what it becomes."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal

from tableside.rules.betting import Betting
from tableside.rules.games import House
from tableside.rules.money import show_money

Word = Literal["fold", "check", "call", "bring-in", "bet", "raise", "all-in", "pot"]
Verb = Literal["fold", "check", "call", "bring-in", "bet", "raise"]


@dataclass(frozen=True, slots=True)
class Attempt:
    """`says` came before any chips (A1), and `amount` is the street total that was named.

    `chips` are the values put out in the first motion, and `more_chips` those in later ones.
    """

    says: Word | None = None
    amount: int | None = None
    chips: tuple[int, ...] = ()
    more_chips: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Decision:
    """`legal` if the action stands as made. With no `action`, the player or the floor chooses."""

    legal: bool
    action: Verb | None
    total: int
    rule: str
    reason: str


@dataclass(frozen=True, slots=True)
class Options:
    """`call` is what it costs. `least` and `most` are totals, and None if no raise is allowed."""

    call: int
    least: int | None
    most: int | None
    raises_left: int | None


def options(betting: Betting, place: int) -> Options:
    player = betting.players[place]
    call = player.putting_in(betting.to_call).bet - player.bet
    if betting.bar_on_raising(place) or not player.reaches(betting.to_call + 1):
        return Options(call, None, None, betting.raises_left)
    most, everything = betting.most_raise(place), player.everything
    most = min(filter(None, (most, everything)), default=None)
    return Options(call, player.putting_in(betting.least_raise()).bet, most, betting.raises_left)


def carry_out(betting: Betting, place: int, action: Verb, total: int) -> Betting:
    if action == "fold":
        return betting.fold(place)
    return (
        betting.raise_to(place, total) if action in ("bet", "raise") else betting.call(place, total)
    )


class _Referee:
    """Rules on one player's action, in their turn (A1-A8, A12)."""

    def __init__(self, betting: Betting, place: int, house: House, chip: int) -> None:
        self.betting, self.place, self.house, self.chip = betting, place, house, chip
        self.player = betting.players[place]
        self.owed = betting.to_call - self.player.bet

    def call(self, rule: str, why: str, *, legal: bool) -> Decision:
        total = self.player.putting_in(self.betting.to_call).bet
        if self.betting.awaits_bring_in:
            what = f"the bring-in of {show_money(total)}"
            return Decision(legal, "bring-in", total, rule, f"{why}{what}")
        if not self.owed:
            return Decision(legal, "check", total, rule, f"{why}a check")
        return Decision(legal, "call", total, rule, f"{why}a call of {show_money(total)}")

    def _raise(self, total: int, rule: str, why: str, *, legal: bool) -> Decision:
        opens = not self.betting.bets and (
            not self.betting.to_call or self.betting.bring_in != "none"
        )
        what = (
            "a raise to" if not opens else "a completion to" if self.betting.to_call else "a bet of"
        )
        all_in = ", all-in" if total == self.player.everything else ""
        reason = f"{why}{what} {show_money(total)}{all_in}"
        return Decision(legal, "bet" if opens else "raise", total, rule, reason)

    def sized(self, total: int, rule: str | None = None, why: str = "") -> Decision:
        """A bet or raise to this total, or the nearest that is allowed."""
        betting, allowed = self.betting, options(self.betting, self.place)
        rules = betting.structure.rules
        if total % self.chip and total > self.chip:
            why = f"chips under {show_money(self.chip)} do not play, so it is "
            return replace(self.sized(total - total % self.chip, "A12", why), legal=False)
        if betting.awaits_bring_in and total == betting.to_call == betting.least_raise():
            return self.call("S3", why, legal=True)
        foul = betting.judge_raise(self.place, total, show_money)
        if allowed.least is None:
            foul = betting.bar_on_raising(self.place) or foul
            rule, message = (foul.rule, foul.message) if foul else ("B6", "there are no more chips")
            return self.call(rule, f"{message}; it becomes ", legal=False)
        if foul is None:
            return self._raise(total, rule or rules.size_rule, why, legal=True)
        nearest = rules.nearest_size(total, allowed.least, allowed.most)
        remedy = ", by A8" if nearest > total else ", by N6" if foul.rule == "N4" else ""
        decision = self._raise(nearest, foul.rule, f"{foul.message}; it becomes ", legal=False)
        return replace(decision, reason=decision.reason + remedy)

    def as_much_as_allowed(self, total: int, why: str) -> Decision:
        most = options(self.betting, self.place).most
        return self.sized(min(total, most or total), "A3", why)

    def declared_raise(self, attempt: Attempt) -> Decision:
        if attempt.amount is not None:
            return self.sized(attempt.amount)
        chips, string_bet = attempt.chips, bool(attempt.more_chips)
        if self.house.bare_raise == "several-motions" or self.betting.structure.rules.fixed_sizes:
            chips, string_bet = chips + attempt.more_chips, False
        total = self.player.bet + sum(chips)
        if not chips:
            least = self.player.putting_in(self.betting.least_raise()).bet
            return self.sized(least, "A2", "with no amount named it is at least ")
        if string_bet:
            why = 'after a bare "raise" only the first motion counts, so it is '
            return replace(self.sized(total, "A6", why), legal=False)
        if len(chips) == 1:
            return self.as_much_as_allowed(total, 'one chip after "raise" is all that it allows: ')
        return self.sized(total)

    def declared_pot(self) -> Decision:
        """N8. No-limit has no maximum but the stack, so there the word binds only to a raise."""
        most, allowed = self.betting.most_raise(self.place), options(self.betting, self.place)
        if not self.player.reaches(self.betting.to_call + 1):
            return self.call("B6", '"pot" with no more than the bet is ', legal=True)
        if most is None:
            why = 'in no-limit "pot" is no amount, but it binds the player to at least '
            least = allowed.least or self.betting.least_raise()
            return replace(self.sized(least, "N8", why), legal=False)
        most = allowed.most or most
        return self.sized(most - most % self.chip or most, "N8", '"pot" is the maximum: ')

    def _undercall(self) -> Decision:
        heads_up = sum(not player.folded for player in self.betting.players) == 2
        if not self.house.tournament:
            why = "too few chips must be made up, unless the player missed a raise and no one has "
            return self.call("A7", f"{why}acted since; it becomes ", legal=False)
        if heads_up or self.betting.bets <= 1:
            why = "too few chips, heads-up or facing the opening bet, become "
            return self.call("A7", why, legal=False)
        why = "too few chips facing a raise in a multi-way pot: call the floor"
        return Decision(False, None, self.player.bet, "A7", why)

    def silent(self, total: int, chips: tuple[int, ...] = ()) -> Decision:
        """Chips put out with no word, or a total named with no other word, which counts alike."""
        betting, last_chips = self.betting, total == self.player.everything
        if not self.player.reaches(total):
            return self.sized(total)
        if not betting.to_call:
            one_chip = "with no bet to face, one chip is all that it allows: "
            return (
                self.as_much_as_allowed(total, one_chip) if len(chips) == 1 else self.sized(total)
            )
        if total == betting.to_call or (total < betting.to_call and last_chips):
            return self.call("B1", "", legal=True)
        if total < betting.to_call:
            return self._undercall()
        if self.owed and len(chips) == 1:
            return self.call("A3", "one oversized chip in silence is ", legal=True)
        if chips and sum(chips) - min(chips) < self.owed:
            return self.call(
                "A4", "every one of the chips is needed to call, so it is ", legal=True
            )
        least = betting.least_raise()
        if total >= least or last_chips:
            return self.sized(total)
        if 2 * (total - betting.to_call) < least - betting.to_call:
            how = "in silence" if chips else 'without the word "raise"'
            return self.call("A5", f"less than half a raise {how} is ", legal=False)
        if not chips:
            return self.sized(total)
        why = "half a raise or more in silence must be made up, so it is "
        return replace(self.sized(self.player.putting_in(least).bet, "A5", why), legal=False)

    def read(self, attempt: Attempt) -> Decision:
        betting, says, bet = self.betting, attempt.says, self.player.bet
        if says in ("fold", "check") and betting.bring_in == "due":
            return self.call("S3", f"the bring-in cannot {says}; it becomes ", legal=False)
        if says == "fold":
            return Decision(True, "fold", bet, "B1", "a fold")
        if says == "check" and self.owed:
            why = f"facing {show_money(betting.to_call)} there is no check: call or fold"
            return Decision(False, None, bet, "A2", why)
        if says == "call" and not self.owed:
            return self.call("A2", 'with no bet to face, "call" is ', legal=True)
        if says in ("check", "call", "bring-in"):
            return self.call("S3" if betting.awaits_bring_in else "B1", "", legal=True)
        if says == "all-in":
            everything = self.player.everything
            if everything is None:
                return Decision(False, None, bet, "B6", "the stack is unknown: count it first")
            if everything <= betting.to_call:
                return self.call("B6", "all-in for no more than the bet is ", legal=True)
            return self.sized(everything)
        if says == "pot":
            return self.declared_pot()
        if not says and attempt.amount:
            return self.silent(attempt.amount)
        if says or not attempt.chips:
            return self.declared_raise(attempt)
        decision = self.silent(bet + sum(attempt.chips), attempt.chips)
        if attempt.more_chips:
            why = f"a string bet: only the first motion counts, and that is {decision.reason}"
            return replace(decision, legal=False, rule="A6", reason=why)
        return decision


def out_of_turn(betting: Betting, place: int, attempt: Attempt, house: House) -> Decision:
    bet = betting.players[place].bet
    if betting.bring_in == "due" and attempt.says != "fold":
        why = "the wrong player brings in: it is taken back unless the next player has acted"
        return Decision(False, None, bet, "S6", why)
    if attempt.says == "fold":
        return Decision(False, "fold", bet, "A9", "a fold out of turn binds")
    if house.tournament:
        why = "out of turn: it binds when the turn comes, unless someone bets or raises first"
    elif attempt.says == "check":
        why = "out of turn: after this check the player may call or fold, but not bet or raise"
    else:
        why = "out of turn: it may bind when the turn comes, if no one bets, calls or raises first"
    return Decision(False, None, bet, "A9", why)


def bars_raising(early: Attempt, house: House) -> bool:
    """A9: in a cash game, a check out of turn binds only in that way."""
    return early.says == "check" and not house.tournament


def still_binds(since: Collection[str], house: House) -> bool:
    """A9: whether an action out of turn stands, after these by the players who were skipped."""
    return {"bet", "raise", *(() if house.tournament else ("call",))}.isdisjoint(since)


def with_stack_counted(betting: Betting, place: int, attempt: Attempt) -> Betting:
    """Going all-in for a named total makes an unknown stack known."""
    player = betting.players[place]
    if attempt.says == "all-in" and player.stack is None and (attempt.amount or 0) > player.bet:
        return betting.with_player(place, player._replace(stack=(attempt.amount or 0) - player.bet))
    return betting


def rule_on(
    betting: Betting, place: int, attempt: Attempt, house: House, chip: int = 1
) -> Decision:
    """Rule on an action by the player whose turn it is."""
    return _Referee(with_stack_counted(betting, place, attempt), place, house, chip).read(attempt)
