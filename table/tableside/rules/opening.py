"""Setting a round of betting up: antes, blinds, the bring-in, bet sizes and the cap."""

from dataclasses import dataclass

from tableside.rules.betting import Betting, Player
from tableside.rules.games import Game, House, Round
from tableside.rules.rake import Rake
from tableside.rules.structures import Structure


@dataclass(frozen=True, slots=True)
class Stakes:
    """What one hand is played for. Except in limit, both bets are the minimum bet."""

    structure: Structure
    small_bet: int
    big_bet: int
    bring_in: int = 0
    chip: int = 1  # the smallest in play (A12)
    dead_small_blind: int = 0  # its size, in a hand where no one posts it (N5)
    most_bet: int = 0  # in spread-limit (N7)
    round_pot_to: int = 1  # N8
    bomb_pot: bool = False  # the antes take the place of the first round of betting (D15)
    rake: Rake | None = None


@dataclass(frozen=True, slots=True)
class Post:
    """What a player must put in before the cards.

    `ante` is dead. `blind` is live, and if `in_turn` (a late post, a kill) it does not move the
    start of the action.
    """

    ante: int = 0
    blind: int = 0
    in_turn: bool = False


def open_round(
    game: Game,
    house: House,
    stakes: Stakes,
    dealt: Round,
    players: tuple[Player, ...],
    pot: int,
    *,
    open_pair: bool = False,
) -> Betting:
    """A round with nothing bet yet, in which the first player in order opens."""
    step = stakes.big_bet if dealt.big_bet else stakes.small_bet
    rules = stakes.structure.rules
    betting = Betting(
        stakes.structure,
        players,
        0,
        step,
        pot=pot,
        most_bet=stakes.most_bet,
        round_pot_to=stakes.round_pot_to,
    )
    if not rules.has_cap:
        return betting
    raises = house.raises_in_two_round_games if len(game.rounds) == 2 else house.raises
    may_bet_big = open_pair and house.open_pair_big_bet and game.open_pair_counts(dealt)
    return betting._replace(
        big_step=stakes.big_bet if may_bet_big and rules.fixed_sizes else None,
        most_raises=None if house.uncapped == "last-two" and len(players) == 2 else raises,
        heads_up_lifts_cap=house.uncapped == "heads-up",
    )


def _take(player: Player, amount: int) -> tuple[Player, int]:
    """Dead money, which counts towards no call."""
    if player.stack is None or not amount:
        return player, amount
    paid = min(player.stack, amount)
    return Player(player.stack - paid, player.bet), paid


def post_forced_bets(
    betting: Betting, house: House, stakes: Stakes, posts: tuple[Post, ...]
) -> tuple[Betting, tuple[int, ...]]:
    """The first round once antes and blinds are in, and each player's dead money."""
    everyone_antes = all(post.ante for post in posts)
    players, dead = [], []
    for player, post in zip(betting.players, posts, strict=True):
        early = late = 0
        if post.ante or post.blind:
            # D11: a player who antes for the table pays the blind first.
            player, early = _take(player, post.ante if everyone_antes else 0)
            player, late = _take(player.putting_in(post.blind), 0 if everyone_antes else post.ante)
        players.append(player)
        dead.append(early + late)
    betting = betting._replace(players=tuple(players), pot=sum(dead))
    if stakes.bomb_pot:
        return betting.closed(), tuple(dead)
    if stakes.bring_in:
        return betting.with_bring_in(stakes.bring_in), tuple(dead)
    blinds = [0 if post.in_turn else post.blind for post in posts]
    _, last_blind = max(zip(blinds, range(len(posts)), strict=True))
    if blinds == blinds[:1] * 2:  # D4: heads-up the button is first, even if the blinds are equal
        last_blind = 0
    largest = max(post.blind for post in posts)
    short = sum(post.blind - player.bet for post, player in zip(posts, players, strict=True))
    betting = betting._replace(
        first=last_blind + 1,
        to_call=largest,
        full_bet=largest,
        bets=min(1, largest),
        step=betting.structure.rules.opening_step(betting, largest),
        unposted=short + stakes.dead_small_blind,
    )
    small_blind = min(filter(None, blinds), default=0)
    if house.small_blind_counts_as_big and small_blind < stakes.small_bet:
        betting = betting._replace(small_blind=(blinds.index(small_blind), stakes.small_bet))
    return betting, tuple(dead)
