"""The money of a whole hand: rounds of betting, the pots that they build, and who is paid."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tableside.rules.betting import Betting, Player
from tableside.rules.cards import Card
from tableside.rules.games import Game, House
from tableside.rules.opening import Post, Stakes, open_round, post_forced_bets
from tableside.rules.pots import Pot, award, build_pots


class Wagers(NamedTuple):
    """Players are numbered from 0, from the left of the button (in stud, of the dealer).

    `put_in` holds earlier rounds' bets, and `dead` what goes to the main pot whoever paid it.
    """

    game: Game
    house: House
    stakes: Stakes
    betting: Betting
    put_in: tuple[int, ...]
    dead: int
    round: int = 0
    mucked: tuple[int, ...] = ()

    @classmethod
    def open(
        cls,
        game: Game,
        house: House,
        stakes: Stakes,
        stacks: Sequence[int | None],
        posts: tuple[Post, ...],
        *,
        antes_make_side_pots: bool,
    ) -> "Wagers":
        betting = open_round(game, house, stakes, game.rounds[0], tuple(map(Player, stacks)), 0)
        betting, antes = post_forced_bets(betting, house, stakes, posts)
        put_in = antes if antes_make_side_pots else (0,) * len(antes)
        return cls(game, house, stakes, betting, put_in, sum(antes) - sum(put_in))

    @property
    def live(self) -> list[int]:
        return [place for place, player in enumerate(self.betting.players) if not player.folded]

    @property
    def contenders(self) -> list[int]:
        return [place for place in self.live if place not in self.mucked]

    @property
    def total(self) -> int:
        return self.dead + sum(self.put_in) + sum(player.bet for player in self.betting.players)

    @property
    def betting_over(self) -> bool:
        """For the whole hand."""
        able = sum(player.can_act for player in self.betting.players)
        return self.betting.actor is None and (able < 2 or self.round + 1 == len(self.game.rounds))

    def _collect(self) -> tuple[tuple[Player, ...], tuple[int, ...]]:
        """The players and `put_in` with the bets in the pot. What no one matched goes back (B6)."""
        players, put_in = list(self.betting.players), list(self.put_in)
        *_, matched, most = sorted([player.bet for player in players])
        # A blind that is folded out of turn is forfeited to whoever could have called it.
        if matched < most and any(p.folded and p.bet == most for p in players):
            matched = most if any(player.can_act for player in players) else matched
        for place, (stack, bet, folded, acted_at) in enumerate(players):
            if bet or acted_at is not None:
                paid = min(bet, matched)
                players[place] = Player(None if stack is None else stack + bet - paid, 0, folded)
                put_in[place] += paid
        return tuple(players), tuple(put_in)

    def collected(self) -> "Wagers":
        players, put_in = self._collect()
        return self._replace(
            betting=self.betting._replace(players=players, to_call=0), put_in=put_in
        )

    def next_round(self, *, open_pair: bool = False) -> "Wagers":
        players, put_in = self._collect()
        dealt, pot = self.game.rounds[self.round + 1], self.dead + sum(put_in)
        betting = open_round(
            self.game, self.house, self.stakes, dealt, players, pot, open_pair=open_pair
        )
        return self._replace(betting=betting, put_in=put_in, round=self.round + 1)

    def pots(self) -> list[Pot]:
        return build_pots(self._collect()[1], self.live, self.dead)

    def claims(self, pot: Pot) -> list[int]:
        """If everyone in a pot mucks, it was won by the last to do so."""
        claims = [place for place in pot.players if place not in self.mucked]
        return claims or [max(pot.players, key=self.mucked.index)]

    def payouts(
        self, hands: Mapping[int, Sequence[Card]], board: Sequence[Card] | None
    ) -> list[dict[int, int]] | None:
        """Who takes what from each pot, or None while a deciding hand or the board is unknown."""
        paid = []
        for pot in self.pots():
            claims = self.claims(pot)
            if len(claims) == 1:
                paid.append({claims[0]: pot.amount})
            elif board is None or not hands.keys() >= set(claims):
                return None
            else:
                shown = {place: hands[place] for place in claims}
                won = award(self.game, self.house, pot.amount, shown, board, self.stakes.chip)
                paid.append({place: chips for place, chips in won.items() if chips})
        return paid

    def finishing_stacks(self, payouts: Sequence[Mapping[int, int]]) -> list[int | None]:
        won = [0] * len(self.put_in)
        for pot in payouts:
            for place, chips in pot.items():
                won[place] += chips
        players = zip(self._collect()[0], won, strict=True)
        return [None if player.stack is None else player.stack + chips for player, chips in players]
