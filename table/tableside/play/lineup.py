"""Who is at the table and what is being played: all that carries over from hand to hand."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from tableside.rules.button import Debt, Positions, advance, from_button, may_enter
from tableside.rules.games import Game, clockwise_from
from tableside.rules.money import parse_money
from tableside.settings.stakes import Level
from tableside.settings.values import Settings
from tableside.settings.variants import parse_variant


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True)


class SeatedPlayer(_Stored):
    """A player at a seat. `waits` counts the hands that they must miss after a change of seat.

    `posts` means that they will post a blind instead of waiting. A player who is sitting `out` is
    `absent` if they must still be dealt in, post and fold. `leg_up` is kept for a player who sat
    out after winning a pot (D10).
    """

    stack: int | None = None
    out: bool = False
    debt: Debt = "nothing"
    waits: int = 0
    posts: bool = False
    absent: bool = False
    leg_up: bool = False


class Leaver(_Stored):
    stack: int
    t: float


class StraddleMade(_Stored):
    """With no `seat` it is the next seat's, and with no `amount` it doubles the last blind."""

    seat: int | None = None
    amount: int | None = None


class BombPotTerms(_Stored):
    amount: int
    boards: int


class Lineup(_Stored):
    """If there are no `players`, the camera says who is in, and stacks are `unseated_stacks`.

    `last` is the last hand's positions, and `button` a seat that it was put at for this one.
    `held_alerts` are the camera's and the table's from during a pause, by kind.
    `tips` are those since the last hand ended, and `scores` the Open-Face points won before it did.
    """

    variant: str
    place_in_rotation: int = 0
    hands_left: int | None = None
    next_variant: str | None = None
    players: dict[int, SeatedPlayer] = {}
    unseated_stacks: dict[int, int] = {}
    leavers: dict[int, Leaver] = {}
    last_players: tuple[int, ...] = ()
    last: Positions | None = None
    button: int | None = None
    straddles: tuple[StraddleMade, ...] = ()
    bomb_pot: BombPotTerms | None = None
    tips: int = 0
    scores: dict[int, int] = {}
    last_winner: int | None = None
    killer: int | None = None
    fantasyland: dict[int, int] = {}
    level: Level = Level()
    next_level: Level | None = None
    next_settings: Settings | None = None
    paused: bool = False
    held_alerts: dict[str, str] = {}

    @model_validator(mode="before")
    @classmethod
    def _read_single_straddle(cls, stored: Any) -> Any:
        """Journals before format 5 say only whether there is a straddle."""
        has_one = isinstance(stored, dict) and stored.get("straddle")
        return stored | {"straddles": [{}]} if has_one else stored

    @classmethod
    def starting(cls, settings: Settings) -> "Lineup":
        stacks = {
            seat: None if s == "?" else parse_money(s) for seat, s in settings.players.items()
        }
        players = {seat: SeatedPlayer(stack=stack) for seat, stack in stacks.items()}
        return cls(variant=str(settings.variants[0]), players=players)

    @property
    def ready(self) -> list[int]:
        players = self.players.items()
        return sorted(seat for seat, p in players if (p.absent or not p.out) and p.stack != 0)

    def but(self, **changes: object) -> "Lineup":
        return self.model_copy(update=changes)

    def dealing(self, settings: Settings) -> "Lineup":
        """Mark as absent the players who sit out but must post, in a tournament or for a kill."""
        all_post = settings.house_rules.tournament
        all_post &= not parse_variant(self.variant).game.family.has_rows
        lineup = self
        for seat, player in self.players.items():
            if player.absent != (player.out and (all_post or seat == self.killer)):
                lineup = lineup.with_player(seat, absent=not player.absent)
        return lineup

    def renumbered(self, numbers: Mapping[int, int]) -> "Lineup":
        """With each seat given its new number. A seat that has none is dropped."""

        def moved(seats: Iterable[int]) -> tuple[int, ...]:
            return tuple(numbers[seat] for seat in seats if seat in numbers)

        changes: dict[str, object] = {"last_players": moved(self.last_players)}
        for name in ("players", "unseated_stacks", "leavers", "fantasyland", "scores"):
            by_seat = getattr(self, name).items()
            changes[name] = {numbers[seat]: value for seat, value in by_seat if seat in numbers}
        for name in ("button", "last_winner", "killer"):
            changes[name] = numbers.get(getattr(self, name))
        changes["straddles"] = tuple(
            StraddleMade(seat=numbers.get(each.seat or 0), amount=each.amount)
            for each in self.straddles
        )
        if last := self.last:
            seats = (last.button, last.small_seat, last.big_seat)
            button, small, big = (numbers.get(seat, seat) for seat in seats)
            blinds = moved(last.small_blinds), moved(last.big_blinds)
            changes["last"] = Positions(button, small, big, *blinds)
        return self.but(**changes)

    def stack_of(self, seat: int) -> int | None:
        player = self.players.get(seat)
        return player.stack if player else self.unseated_stacks.get(seat)

    def with_stack(self, seat: int, stack: int | None) -> "Lineup":
        if seat in self.players:
            return self.with_player(seat, stack=stack)
        others = {other: chips for other, chips in self.unseated_stacks.items() if other != seat}
        return self.but(unseated_stacks=others | {seat: stack} if stack else others)

    def with_player(self, seat: int, **changes: object) -> "Lineup":
        player = self.players.get(seat, SeatedPlayer()).model_copy(update=changes)
        return self.but(players=self.players | {seat: player})


@dataclass(frozen=True, slots=True)
class Seating:
    """Who is dealt in, from the left of `dealer`: the button, or 0 for stud's house dealer.

    In stud the button is frozen (X2): `positions` is where it will be when a button game resumes.
    """

    players: tuple[int, ...]
    positions: Positions
    dealer: int
    absent: frozenset[int] = frozenset()


def _positions(lineup: Lineup, settings: Settings, game: Game, ready: list[int]) -> Positions:
    if lineup.button or lineup.last is None:
        return from_button(lineup.button or ready[-1], ready)
    if game.family.has_rows or (game.family.has_bring_in and settings.rotating_deal):
        return from_button(clockwise_from(lineup.last.button, ready)[0], ready)
    return advance(lineup.last, ready, settings.house_rules)


def arrange(
    lineup: Lineup, settings: Settings, game: Game, seen: Collection[int]
) -> Seating | None:
    """The hand's seating. The seats `seen` with cards count only if no one has been sat in."""
    ready = lineup.ready or sorted(seen)
    if len(ready) < 2:
        return None
    positions = _positions(lineup, settings, game, ready)

    def plays(seat: int) -> bool:
        player = lineup.players.get(seat)
        if player is None or lineup.last is None or not game.family.has_blinds:
            return True
        owes = (player.debt != "nothing" or player.waits) and not player.posts
        allowed = seat in lineup.last_players or may_enter(seat, positions, settings.house_rules)
        return seat in positions.big_blinds or (allowed and not owes)

    players = [seat for seat in ready if plays(seat)]
    if len(players) < 2:
        players = ready
    if len(players) == 2 < len(ready):
        positions = from_button(next(s for s in players if s != positions.big_seat), players)
    smalls = tuple(seat for seat in positions.small_blinds if seat in players)
    dealer = 0 if game.family.has_bring_in and not settings.rotating_deal else positions.button
    order = tuple(clockwise_from(dealer, players))
    absent = frozenset(seat for seat in players if lineup.players.get(seat, SeatedPlayer()).absent)
    return Seating(order, replace(positions, small_blinds=smalls), dealer, absent)
