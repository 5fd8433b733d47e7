"""The money of a whole hand: rounds of betting, the pots that they build, and who is paid."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tableside.rules.betting import Betting, Player
from tableside.rules.cards import Card
from tableside.rules.games import Game, House
from tableside.rules.opening import Post, Stakes, open_round, post_forced_bets
from tableside.rules.pots import Pot, Prize, award, build_pots, by_pot, split
from tableside.rules.rake import Drop, after_drop


class Wagers(NamedTuple):
    """Players are numbered from 0, from the left of the button (in stud, of the dealer).

    `put_in` holds earlier rounds' bets, and `antes` each player's money that goes to the main pot.
    """

    game: Game
    house: House
    stakes: Stakes
    betting: Betting
    put_in: tuple[int, ...]
    antes: tuple[int, ...]
    round: int = 0
    mucked: tuple[int, ...] = ()
    chopped: bool = False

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
        nothing = (0,) * len(antes)
        if antes_make_side_pots or stakes.bomb_pot:
            return cls(game, house, stakes, betting, antes, nothing)
        return cls(game, house, stakes, betting, nothing, antes)

    @property
    def dead(self) -> int:
        return sum(self.antes)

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
        last_round = self.chopped or self.round + 1 == len(self.game.rounds)
        return self.betting.actor is None and (able < 2 or last_round)

    def _collect(self) -> tuple[tuple[Player, ...], tuple[int, ...]]:
        """The players and `put_in` with the bets in the pot. What no one matched goes back (B6)."""
        players, put_in = list(self.betting.players), list(self.put_in)
        *_, matched, most = sorted([player.bet for player in players])
        # A blind that is folded out of turn is forfeited to whoever could have called it.
        if matched < most and any(p.folded and p.bet == most for p in players):
            matched = most if any(player.can_act for player in players) else matched
        if self.chopped:
            matched = most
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

    def chop(self) -> "Wagers":
        """D14: the hand ends, and the two players who are left take their blinds back."""
        return self._replace(betting=self.betting.closed(), chopped=True)

    def drop(self) -> Drop:
        """What the house takes from the bets that have been called so far (P10)."""
        if self.stakes.rake is None or self.chopped:
            return Drop()
        put_in, live = self._collect()[1], self.live
        *_, second, most = sorted(put_in)
        unmatched_ante = most - second if put_in.index(most) in live else 0
        saw_flop = self.round > 0 or (self.betting_over and len(live) > 1)
        pot = self.dead + sum(put_in) - unmatched_ante
        return self.stakes.rake.drop_from(pot, saw_flop=saw_flop)

    def prizes(self, boards: int = 1) -> list[Prize]:
        """What is left to be won after the drop. The first board takes an odd chip (P11, D15)."""
        return [
            Prize(number, board, amount, pot.players)
            for number, pot in enumerate(after_drop(self.pots(), self.drop().total))
            for board, amount in enumerate(split(pot.amount, boards, self.stakes.chip))
        ]

    def claims(self, pot: Pot | Prize) -> list[int]:
        """If everyone in a pot mucks, it was won by the last to do so."""
        claims = [place for place in pot.players if place not in self.mucked]
        return claims or [max(pot.players, key=self.mucked.index)]

    def _chopped_pot(self) -> dict[int, int]:
        """Each blind takes back what it posted, and they halve what others have left there."""
        put_in = self._collect()[1]
        own = {place: put_in[place] + self.antes[place] for place in self.live}
        halves = split(self.total - sum(own.values()), len(own), self.stakes.chip)
        return {place: own[place] + half for place, half in zip(own, halves, strict=True)}

    def payouts(
        self, hands: Mapping[int, Sequence[Card]], boards: Sequence[Sequence[Card]] | None
    ) -> list[dict[int, int]] | None:
        """Who takes what from each pot, or None while a deciding hand or a board is unknown."""
        if self.chopped:
            return [self._chopped_pot()]
        prizes, takers = self.prizes(len(boards) if boards else 1), []
        for prize in prizes:
            claims = self.claims(prize)
            if len(claims) == 1:
                takers.append({claims[0]: prize.amount})
            elif boards is None or not hands.keys() >= set(claims):
                return None
            else:
                shown, board = {place: hands[place] for place in claims}, boards[prize.board]
                takers.append(
                    award(self.game, self.house, prize.amount, shown, board, self.stakes.chip)
                )
        return by_pot(prizes, takers)

    def finishing_stacks(self, payouts: Sequence[Mapping[int, int]]) -> list[int | None]:
        won = [0] * len(self.put_in)
        for pot in payouts:
            for place, chips in pot.items():
                won[place] += chips
        players = zip(self._collect()[0], won, strict=True)
        return [None if player.stack is None else player.stack + chips for player, chips in players]
