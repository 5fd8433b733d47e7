"""The betting structures. Each owns its least and most raise, its cap, and what reopens betting.

To add one, write its subclass of `BettingRules`, and name it in `Structure` and `_RULES`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tableside.rules.betting import Betting

ShowMoney = Callable[[int], str]


@dataclass(frozen=True, slots=True)
class Foul:
    """What is wrong with an action, and the rule that says so."""

    rule: str
    message: str


class BettingRules(ABC):
    """What one structure allows. Amounts are a player's total for the round."""

    fixed_sizes: bool  # bets come in set sizes, so a raise needs no amount
    has_cap: bool  # the house limits the raises in a round (B3)
    counts_pot = False  # the size of the pot limits a raise, so it must be known
    has_spread = False  # the stakes give a least and a most for each bet
    size_rule: str  # cited for a raise of a legal size
    reopening_rule: str  # cited when a short all-in has not reopened the betting

    @abstractmethod
    def bet_sizes(self, small_bet: int, big_bet: int, big_blind: int) -> tuple[int, int]:
        """The least bet in the early rounds and in the late ones, from a table's stakes."""

    @abstractmethod
    def usual_buy_in(self, big_bet: int) -> int:
        """`big_bet` is the least bet in the late rounds."""

    @abstractmethod
    def raise_base(self, betting: "Betting") -> int:
        """The total from which the size of a raise is measured."""

    @abstractmethod
    def most_raise(self, betting: "Betting", place: int) -> int | None:
        """The largest raise whatever the player's stack, or None if there is no largest."""

    @abstractmethod
    def is_full_raise(self, added: int, step: int) -> bool:
        """Whether adding this much reopens the betting, and counts towards the cap."""

    @abstractmethod
    def steps_after(self, betting: "Betting", added: int) -> tuple[int, int | None]:
        """The round's `step` and `big_step`, once a raise has added a whole step or more."""

    @abstractmethod
    def opening_step(self, betting: "Betting", largest_blind: int) -> int:
        """The least that the first raise over the blinds must add."""

    @abstractmethod
    def judge_size(
        self, betting: "Betting", place: int, total: int, money: ShowMoney
    ) -> Foul | None:
        """What is wrong with the size of a raise that the player is free to make."""

    @abstractmethod
    def choices_rule(self, betting: "Betting") -> str:
        """The rule to cite when telling a player what they may bet."""

    def nearest_size(self, total: int, least: int, most: int | None) -> int:
        """What a raise of an illegal size becomes (A8, N6)."""
        return min(max(total, least), most or max(total, least))


class FixedLimit(BettingRules):
    fixed_sizes = has_cap = True
    size_rule, reopening_rule = "B2", "B5"

    def bet_sizes(self, small_bet: int, big_bet: int, big_blind: int) -> tuple[int, int]:
        return small_bet, big_bet

    def usual_buy_in(self, big_bet: int) -> int:
        return 20 * big_bet

    def raise_base(self, betting: "Betting") -> int:
        return betting.full_bet

    def most_raise(self, betting: "Betting", place: int) -> int:
        return betting.full_bet + (betting.big_step or betting.step)

    def is_full_raise(self, added: int, step: int) -> bool:
        return 2 * added >= step

    def steps_after(self, betting: "Betting", added: int) -> tuple[int, int | None]:
        if betting.big_step and added > betting.step:  # S10: after one big bet, all are big
            return betting.big_step, None
        return betting.step, betting.big_step

    def opening_step(self, betting: "Betting", largest_blind: int) -> int:
        return betting.step

    def judge_size(
        self, betting: "Betting", place: int, total: int, money: ShowMoney
    ) -> Foul | None:
        least, most = betting.least_raise(), self.most_raise(betting, place)
        all_in = not betting.players[place].reaches(total + 1)
        if total in (least, most) or (all_in and total < most):
            return None
        sizes = " or ".join(map(money, sorted({least, most})))
        rule, what = self.choices_rule(betting), "raise is to" if betting.full_bet else "bet is"
        if betting.bring_in != "none" and not betting.bets:
            rule, what = "S4", "bring-in is completed to"
        elif betting.to_call != betting.full_bet:
            rule = "B5"
        return Foul(rule, f"in limit the {what} {sizes}, not {money(total)}")

    def choices_rule(self, betting: "Betting") -> str:
        return "S10" if betting.big_step else "B2"

    def nearest_size(self, total: int, least: int, most: int | None) -> int:
        return most if most and total >= most else least


class SpreadLimit(BettingRules):
    """N7. The cap and short all-ins are as in limit."""

    fixed_sizes = False
    has_cap = has_spread = True
    size_rule, reopening_rule = "N7", "B5"

    def bet_sizes(self, small_bet: int, big_bet: int, big_blind: int) -> tuple[int, int]:
        return small_bet, small_bet

    def usual_buy_in(self, big_bet: int) -> int:
        return 100 * big_bet

    def raise_base(self, betting: "Betting") -> int:
        return 0 if betting.awaits_bring_in else betting.full_bet

    def most_raise(self, betting: "Betting", place: int) -> int:
        return self.raise_base(betting) + betting.most_bet

    def is_full_raise(self, added: int, step: int) -> bool:
        return 2 * added >= step

    def steps_after(self, betting: "Betting", added: int) -> tuple[int, int | None]:
        return min(added, betting.most_bet), None

    def opening_step(self, betting: "Betting", largest_blind: int) -> int:
        return min(max(betting.step, largest_blind), betting.most_bet)

    def judge_size(
        self, betting: "Betting", place: int, total: int, money: ShowMoney
    ) -> Foul | None:
        least, most = betting.least_raise(), self.most_raise(betting, place)
        what = "raise is to" if self.raise_base(betting) else "bet is"
        if total > most:
            return Foul("N7", f"the largest {what} {money(most)}, not {money(total)}")
        if total < least and betting.players[place].reaches(total + 1):
            return Foul("N7", f"the smallest {what} {money(least)}, not {money(total)}")
        return None

    def choices_rule(self, betting: "Betting") -> str:
        return "N7"


class NoLimit(BettingRules):
    fixed_sizes = has_cap = False
    size_rule, reopening_rule = "N1", "N3"

    def bet_sizes(self, small_bet: int, big_bet: int, big_blind: int) -> tuple[int, int]:
        return big_blind, big_blind

    def usual_buy_in(self, big_bet: int) -> int:
        return 100 * big_bet

    def raise_base(self, betting: "Betting") -> int:
        return betting.to_call

    def most_raise(self, betting: "Betting", place: int) -> int | None:
        return None

    def is_full_raise(self, added: int, step: int) -> bool:
        return added >= step

    def steps_after(self, betting: "Betting", added: int) -> tuple[int, int | None]:
        return added, betting.big_step

    def opening_step(self, betting: "Betting", largest_blind: int) -> int:
        return max(betting.step, largest_blind)  # D8

    def judge_size(
        self, betting: "Betting", place: int, total: int, money: ShowMoney
    ) -> Foul | None:
        least, most = betting.least_raise(), self.most_raise(betting, place)
        what = "raise is to" if betting.full_bet or (betting.to_call and not most) else "bet is"
        if most is not None and total > most:
            return Foul("N4", f"the largest {what} {money(most)}, the pot, not {money(total)}")
        if total < least and betting.players[place].reaches(total + 1):
            rule = "N1" if betting.to_call == betting.full_bet else "N2"
            return Foul(rule, f"the smallest {what} {money(least)}, not {money(total)}")
        return None

    def choices_rule(self, betting: "Betting") -> str:
        return "N1"


class PotLimit(NoLimit):
    counts_pot = True

    def most_raise(self, betting: "Betting", place: int) -> int:
        players, small_blind = betting.players, betting.small_blind
        pot_after_call = betting.pot + betting.unposted + sum(player.bet for player in players)
        pot_after_call += betting.to_call - players[place].bet
        if small_blind and small_blind[0] != place:
            pot_after_call += max(0, small_blind[1] - players[small_blind[0]].bet)
        most = betting.to_call + pot_after_call
        return max(betting.least_raise(), most + -most % betting.round_pot_to)

    def choices_rule(self, betting: "Betting") -> str:
        return "N4"


class Structure(StrEnum):
    """A betting structure, by the name that the settings and the journal give it."""

    LIMIT = "limit"
    POT_LIMIT = "pot-limit"
    NO_LIMIT = "no-limit"
    SPREAD_LIMIT = "spread-limit"

    @cached_property
    def rules(self) -> BettingRules:
        return _RULES[self]


_RULES = {
    Structure.LIMIT: FixedLimit(),
    Structure.POT_LIMIT: PotLimit(),
    Structure.NO_LIMIT: NoLimit(),
    Structure.SPREAD_LIMIT: SpreadLimit(),
}
