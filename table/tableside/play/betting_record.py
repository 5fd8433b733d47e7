"""What is known about a hand's actions and chips. Every value here is immutable."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, NamedTuple

from tableside.play.events import Act
from tableside.rules.actions import Verb
from tableside.rules.cards import Read
from tableside.rules.opening import Post
from tableside.rules.order import Ruling
from tableside.rules.pots import Winners
from tableside.rules.wagers import Wagers


class Source(Enum):
    """How the table knows of an action."""

    KEYED = auto()
    ABSENT = auto()  # the table made it for a player who is away
    # The rest occur only where the dealer keys only the bets.
    MARKED = auto()  # a fold that the dealer tapped, and the table placed in the order of play
    CAMERA = auto()  # a fold that the camera saw
    INFERRED = auto()  # a check, call, bring-in or draw that follows from what came after it


@dataclass(frozen=True, slots=True)
class Move:
    """One action. `total` is the street total, or for a draw the number of cards.

    `ruling` is the rule that lets it stand, if the rules of turn and size would not. `upcards` are
    stud's, as they were then read.
    """

    round: int
    place: int
    verb: Verb | Literal["draw"]
    total: int
    source: Source = Source.KEYED
    ruling: str | None = None
    upcards: tuple[tuple[Read, ...], ...] = ()
    facing: int = 0  # the bet that stood before it
    turn_of: int | None = None  # the place whose turn it was
    t: float = 0  # when it was keyed


class FoldInDoubt(NamedTuple):
    """A fold that may have come later, after its player had called `cost` more."""

    fold: Move
    cost: int


@dataclass(frozen=True, slots=True)
class Clues:
    """What a hand must remember beyond its keys and its cards, mostly where only bets are keyed."""

    openers: Mapping[int, Ruling] = field(default_factory=dict)  # stud's, by round
    # When rounds began that no street shows. The round after the last is the showdown.
    began_at: Mapping[int, float] = field(default_factory=dict)
    tabled_at: float | None = None  # when the first hand of the showdown was turned up
    stayed_in: Mapping[str, bool] = field(default_factory=dict)  # the dealer's word, by action id


@dataclass(frozen=True, slots=True)
class BettingRecord:
    """A hand's betting. Places in `wagers` and `moves` index `seats`.

    `awards` are the winners that the dealer has named, by prize. `early` holds each action out of
    turn that waits for its seat's turn, with how many moves came before it (A9).
    """

    seats: tuple[int, ...]
    stacks: tuple[int | None, ...]
    posts: tuple[Post, ...]
    wagers: Wagers
    moves: tuple[Move, ...] = ()
    to_draw: tuple[int, ...] = ()
    payouts: tuple[Mapping[int, int], ...] | None = None
    awards: Mapping[int, Winners] = field(default_factory=dict)
    early: Mapping[int, tuple[Act, int]] = field(default_factory=dict)
    doubts: tuple[FoldInDoubt, ...] = ()  # no pot is paid until the dealer has settled these

    @property
    def keyed_moves(self) -> list[Move]:
        return [move for move in self.moves if move.source is Source.KEYED]

    @property
    def round_opened(self) -> bool:
        """Whether someone has acted this round, other than as the table has worked out."""
        return any(move.source in (Source.KEYED, Source.ABSENT) for move in self.this_round)

    def as_dealt(self) -> Wagers:
        """The money as it stood when the antes and blinds had been posted."""
        game, house, stakes = self.wagers[:3]
        all_ante = game.family.has_bring_in
        return Wagers.open(
            game, house, stakes, self.stacks, self.posts, antes_make_side_pots=all_ante
        )

    def action_id(self, move: Move) -> str:
        """A name for a seat's turn that stays the same when other actions are worked out anew."""
        facing = "draw" if move.verb == "draw" else move.facing
        return f"{self.seats[move.place]}.{move.round}.{facing}" + ".dead" * bool(move.ruling)

    @property
    def this_round(self) -> list[Move]:
        return [m for m in self.moves if m.round == self.wagers.round and m.verb != "draw"]


@dataclass(frozen=True, slots=True)
class Count:
    """A counted stack. `chips` leaves out any that were bought in this hand.

    `net` is what the hand had won or cost the player by then. If that is unknown, the count is good
    only while the hand stays at the point `as_of`, or for the rest of the hand if that is None.
    """

    chips: int | None
    net: int | None
    as_of: object = None


@dataclass(frozen=True, slots=True)
class Account:
    """What has happened to a stack in this hand, apart from the betting."""

    bought: int = 0
    count: Count | None = None
    left: bool = False  # the player who was dealt in has gone, or `moved_to` another seat
    moved_to: int | None = None
    tipped: int = 0  # from chips that were no longer in play


class Recount(NamedTuple):
    seat: int
    recorded: int | None
    counted: int | None
