"""One round of betting, for every game and structure. Amounts are integers, and street totals."""

from typing import Literal, NamedTuple

from tableside.rules.structures import Foul, ShowMoney, Structure

__all__ = ["Betting", "Player", "Structure"]


# Named tuples here and in Wagers: an audit copies them at every action, and they copy fastest.
class Player(NamedTuple):
    """`stack` is None where it is unknown. `acted_at` is the bet that stood after their turn."""

    stack: int | None
    bet: int = 0
    folded: bool = False
    acted_at: int | None = None

    @property
    def can_act(self) -> bool:
        return not self.folded and self.stack != 0

    @property
    def everything(self) -> int | None:
        """The total that going all-in would make."""
        return None if self.stack is None else self.bet + self.stack

    def reaches(self, total: int) -> bool:
        return self.stack is None or self.bet + self.stack >= total

    def putting_in(self, total: int) -> "Player":
        """The player with this total out, or all-in for less (B6)."""
        stack, bet, _, acted_at = self
        if stack is None:
            return Player(None, total, False, acted_at)
        paid = min(stack, total - bet)
        return Player(stack - paid, bet + paid, False, acted_at)


class Betting(NamedTuple):
    """A round in progress. Players are in clockwise order.

    `step` is the least that a full bet or raise adds, and `big_step` the other choice that an
    open pair gives (S10). `to_call` can exceed every bet out, after a short blind (D2, S5).
    `full_bet` is the last total that counted as a full bet or raise, and `bets` how many did.
    """

    structure: Structure
    players: tuple[Player, ...]
    first: int
    step: int
    big_step: int | None = None
    pot: int = 0
    to_call: int = 0
    full_bet: int = 0
    bets: int = 0
    most_raises: int | None = None
    heads_up_lifts_cap: bool = False
    capped: bool = False
    bring_in: Literal["none", "due", "optional", "posted"] = "none"  # optional: S5
    small_blind: tuple[int, int] | None = None  # its place, and the big blind it counts as (N5)
    unposted: int = 0  # blinds that the pot-limit maximum counts though they are not out (N5)
    checked_early: frozenset[int] = frozenset()  # places barred from raising on their turn (A9)
    before_raise: "Betting | None" = None  # the round before its last bet or raise (M8)
    most_bet: int = 0  # in spread-limit, the most that a bet or raise adds (N7)
    round_pot_to: int = 1  # the pot-limit maximum is rounded up to a multiple of this (N8)

    @property
    def actor(self) -> int | None:
        """Whose turn it is, or None once the round is over (B1)."""
        players, count = self.players, len(self.players)
        for place in range(self.first, self.first + count):
            stack, bet, folded, acted_at = players[place % count]
            if not folded and stack != 0 and (acted_at is None or acted_at < self.to_call):
                return place % count if self._has_a_decision(place % count, bet) else None
        return None

    def _has_a_decision(self, place: int, bet: int) -> bool:
        """Not so for the last player with chips, once they have matched every bet."""
        for at, other in enumerate(self.players):
            if not other.folded and at != place and (other.stack != 0 or other.bet > bet):
                return True
        return False

    @property
    def awaits_bring_in(self) -> bool:
        return self.bring_in in ("due", "optional")

    def with_bring_in(self, amount: int) -> "Betting":
        """One as large as the bet leaves nothing to complete, so it is the round's bet."""
        full = amount >= self.step
        return self._replace(to_call=amount, bring_in="due", full_bet=amount * full, bets=int(full))

    def with_player(self, place: int, player: Player) -> "Betting":
        return self._replace(players=(*self.players[:place], player, *self.players[place + 1 :]))

    def closed(self) -> "Betting":
        """The round with no turn left to anyone."""
        return self._replace(players=tuple(p._replace(acted_at=self.to_call) for p in self.players))

    @property
    def raises_left(self) -> int | None:
        """Raises before the cap, or None where there is none (B3, B4)."""
        heads_up = sum(player.can_act for player in self.players) <= 2
        if self.most_raises is None or (heads_up and self.heads_up_lifts_cap and not self.capped):
            return None
        return max(0, self.most_raises + 1 - max(1, self.bets))

    def least_raise(self) -> int:
        return self.structure.rules.raise_base(self) + self.step

    def most_raise(self, place: int) -> int | None:
        """The most that the structure allows, whatever the player's stack."""
        return self.structure.rules.most_raise(self, place)

    def _reopened_for(self, player: Player) -> bool:
        if player.acted_at is None:
            return True
        return self.structure.rules.is_full_raise(self.to_call - player.acted_at, self.step)

    def bar_on_raising(self, place: int) -> Foul | None:
        player = self.players[place]
        if not any(other.can_act for at, other in enumerate(self.players) if at != place):
            return Foul("B1", "everyone else is all-in, so the choice is to call or fold")
        if self.capped:
            return Foul("B3", f"the betting is capped at a bet and {self.most_raises} raises")
        if place in self.checked_early:
            return Foul("A9", "the player checked out of turn, so may not bet or raise")
        if not self._reopened_for(player):
            why = "the all-in was too short to reopen the betting, so the choice is to call or fold"
            return Foul(self.structure.rules.reopening_rule, why)
        return None

    def judge_raise(self, place: int, total: int, money: ShowMoney) -> Foul | None:
        """What is wrong with betting or raising to this total, if anything."""
        player = self.players[place]
        if player.stack is not None and not player.reaches(total):
            return Foul("B6", f"the player has only {money(player.bet + player.stack)}")
        if foul := self.bar_on_raising(place):
            return foul
        if total <= self.to_call and not self.awaits_bring_in:
            return Foul("B1", f"a raise must be to more than the {money(self.to_call)} to call")
        return self.structure.rules.judge_size(self, place, total, money)

    def _after(self, place: int, player: Player, *, folds: bool = False) -> "Betting":
        players = list(self.players)
        players[place] = Player(player.stack, player.bet, folds, self.to_call)
        # Every action comes through here, and this copy takes half the time of _replace.
        after = Betting(self.structure, tuple(players), place + 1, *self[3:])
        if place in self.checked_early:
            after = after._replace(checked_early=self.checked_early - {place})
        if self.awaits_bring_in:
            return after._replace(bring_in="optional" if folds else "posted")
        return after

    def fold(self, place: int) -> "Betting":
        return self._after(place, self.players[place], folds=True)

    def fold_out_of_turn(self, place: int) -> "Betting":
        """The turn stays where it is, and so does a bring-in that is due."""
        return self.fold(place)._replace(first=self.first, bring_in=self.bring_in)

    def without_uncalled_bet(self, place: int) -> "Betting":
        """M8: the round as if this player had only called, if no one has called their raise."""
        player, earlier = self.players[place], self.before_raise
        others = max(other.bet for at, other in enumerate(self.players) if at != place)
        if earlier is None or player.bet <= max(others, earlier.to_call):
            return self
        stays = max(others, earlier.to_call)
        players = [
            now._replace(acted_at=then.acted_at) if now.acted_at is None else now
            for now, then in zip(self.players, earlier.players, strict=True)
        ]
        stack = None if player.stack is None else player.stack + player.bet - stays
        players[place] = Player(stack, stays, acted_at=stays)
        return earlier._replace(
            players=tuple(players),
            first=self.first,
            to_call=stays,
            bring_in=self.bring_in,
            checked_early=self.checked_early,
            before_raise=None,
        )

    def call(self, place: int, total: int | None = None) -> "Betting":
        """Check, call, or post the bring-in. The floor may allow a smaller `total`."""
        total = self.to_call if total is None else total
        return self._after(place, self.players[place].putting_in(total))

    def raise_to(self, place: int, total: int) -> "Betting":
        """Raise to any total. `judge_raise` is separate, as the floor may allow an illegal one."""
        player = self.players[place].putting_in(total)
        total, rules = player.bet, self.structure.rules
        if total <= self.to_call:
            return self._after(place, player)
        base = rules.raise_base(self)
        added, bets = total - base, self.bets if base else 0
        players, step, big_step = self.players, self.step, self.big_step
        if added >= step:
            players = tuple(
                p if p.acted_at is None else Player(p.stack, p.bet, p.folded) for p in players
            )
            step, big_step = rules.steps_after(self, added)
        after = self._replace(
            players=players, step=step, big_step=big_step, to_call=total, before_raise=self
        )
        after = after._after(place, player)
        if not rules.is_full_raise(added, self.step):
            return after
        capped = self.most_raises is not None and bets >= self.most_raises
        if capped and self.heads_up_lifts_cap:
            capped = sum(other.can_act for other in after.players) > 2
        return after._replace(full_bet=total, bets=bets + 1, capped=capped)
