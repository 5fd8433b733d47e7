"""What is known about the hand being dealt. Every value here is immutable."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tableside.play.betting_record import (
    Account,
    BettingRecord,
    Clues,
    Recount,
    Source,
)
from tableside.play.events import EVENTS_FORMAT, Act
from tableside.play.lineup import Lineup, Seating
from tableside.play.seat import LONG_AGO, Seat
from tableside.rules.accidents import AccidentKind, Remedy
from tableside.rules.actions import Decision
from tableside.rules.cards import Read
from tableside.rules.games import UPCARDS, Game, House, clockwise_from
from tableside.rules.order import Ruling
from tableside.rules.showdown import Standing
from tableside.rules.sightings import BOARD_ZONE, Sighting, View
from tableside.settings.stakes import GameStakes
from tableside.settings.values import Settings
from tableside.settings.variants import Variant, parse_variant

SECOND_BOARD = "second board"  # its key among a hand's piles; it lies in the board's zone
CHOP = "D14"  # the rule of a result in which the blinds are taken back


@dataclass(frozen=True, slots=True)
class Street:
    """A street once dealt. Stud's are numbered from 3, and other games' from 1.

    It has no ruling if no one can bet, or if cards had left before it was read. It is `late` if
    the betting may have begun by then. `overturned` is a seat that was first named in error.
    """

    number: int
    seats: tuple[int, ...]
    dealt_at: float = LONG_AGO
    ruling: Ruling | None = None
    late: bool = False
    overturned: int | None = None

    @property
    def upcards(self) -> int:
        return min(self.number - 2, UPCARDS)


@dataclass(frozen=True, slots=True)
class Result:
    """In Open-Face, `points` and `chips` are what each seat has won, or if negative lost."""

    headline: str
    why: str
    rule: str
    winners: tuple[int, ...]
    standings: tuple[Standing, ...] = ()
    lines: tuple[str, ...] = ()
    points: Mapping[int, int] = field(default_factory=dict)
    chips: Mapping[int, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Deal:
    """How the dealing of the next street has gone so far."""

    last_card_at: float = LONG_AGO
    served: Mapping[int, float] = field(default_factory=dict)  # when seats had this street's card
    all_dealt: bool = False
    late: bool = False  # it was held up, so the players may have gone on without a prompt
    # Face-down cards that this hand has no use for, by seat: they may begin the next.
    surplus: Mapping[int, float] = field(default_factory=dict)


class Notice(NamedTuple):
    """A ruling that needs no answer. It shows until the next action."""

    rule: str
    text: str


class Accident(NamedTuple):
    """One that the dealer has reported, in a `round` and after so many `keyed` actions."""

    kind: AccidentKind
    seat: int | None
    remedy: Remedy
    round: int
    keyed: int

    @property
    def text(self) -> str:
        return self.remedy.accident + f" (seat {self.seat})" * bool(self.seat)


@dataclass(frozen=True, slots=True)
class Hand:
    """The cards, the betting and the rulings of the hand in play, with the table around it."""

    settings: Settings
    lineup: Lineup
    seats: Mapping[int, Seat]
    number: int = 1
    sightings: Mapping[str, Sighting] = field(default_factory=dict)
    # Cards that still lie in each zone and do not count: the last hand's, or ones dealt early.
    leftovers: Mapping[str, tuple[Read, ...]] = field(default_factory=dict)
    piles: Mapping[str, Seat] = field(default_factory=dict)  # the board and rows, by zone
    run_twice_after: int | None = None  # how many cards of the board the two runs share
    seating: Seating | None = None
    streets: tuple[Street, ...] = ()
    named_openers: Mapping[int, int] = field(default_factory=dict)  # by stud street
    deal: Deal = Deal()
    interrupted: bool = False  # the camera has been out since the last street
    waiting: str | None = None  # why there is no new ruling yet, for the log
    check: Ruling | None = None  # a "check seat" or "check the deal" that blocks the prompt
    result: Result | None = None
    cleared: bool = False  # its cards have been seen to be collected
    record: BettingRecord | None = None
    dropped_record: BettingRecord | None = None  # the betting as far as it was followed
    betting_dropped: bool = False  # keyed betting was given up, and is not taken up again
    keys_behind_on: int | None = None  # the round whose cards, the dealer says, were not early
    accidents: tuple[Accident, ...] = ()
    clues: Clues = field(default_factory=Clues)
    accounts: Mapping[int, Account] = field(default_factory=dict)
    recounts: tuple[Recount, ...] = ()
    notice: Notice | None = None
    known_begun: bool = False  # the hand has begun, even if the table saw none of it
    events_format: int = EVENTS_FORMAT  # lower while an older journal's events are replayed
    disputed: tuple[Act, Decision] | None = None  # an action whose ruling awaits the dealer
    clock: tuple[int, float] | None = None  # the seat, and when its time runs out
    wake_at: float | None = None
    # Counts the changes, such as Undo, after which a street and action could come round again.
    revision: int = 0

    @property
    def variant(self) -> Variant:
        return parse_variant(self.lineup.variant)

    @property
    def game(self) -> Game:
        return self.variant.game

    @property
    def house(self) -> House:
        return self.settings.house_rules

    @property
    def before_format_4(self) -> bool:
        return self.events_format < 4

    @property
    def before_format_5(self) -> bool:
        return self.events_format < 5

    def seats_exposed(self, rule: str) -> set[int | None]:
        """The seats at which the dealer has reported a card exposed, under this rule."""
        exposed = (each for each in self.accidents if each.kind == "exposed-card")
        return {each.seat for each in exposed if each.remedy.rule == rule}

    @property
    def bets_only(self) -> bool:
        return self.settings.keying == "bets-only"

    @property
    def stakes(self) -> GameStakes:
        return self.settings.stakes_for(self.variant, self.lineup.level.stakes)

    @property
    def board(self) -> Seat:
        return self.piles.get(BOARD_ZONE, Seat())

    @property
    def second_board(self) -> Seat:
        """Only its own cards, without those that it shares with the first run."""
        return self.piles.get(SECOND_BOARD, Seat())

    @property
    def board_count(self) -> int:
        bomb_pot = self.lineup.bomb_pot
        return 2 if self.run_twice_after is not None else bomb_pot.boards if bomb_pot else 1

    @property
    def board_noun(self) -> str:
        return "board" if self.run_twice_after is None else "run"

    @property
    def boards(self) -> list[tuple[Read, ...]]:
        """The cards that are out on each board or run."""
        first = self.board.upcards
        second = first[: self.run_twice_after or 0] + self.second_board.upcards
        return [first, second][: self.board_count]

    @property
    def chopped(self) -> bool:
        return self.result is not None and self.result.rule == CHOP

    @property
    def round(self) -> int:
        """The round of betting that the cards have reached, from 0; before the deal, -1."""
        return self.street.number - self.game.family.first_street if self.street else -1

    @property
    def keyed(self) -> bool:
        """Whether the betting is being followed: some of it was keyed, or there is none to key."""
        record = self.record
        if record is None:
            return False
        acted = any(move.source is not Source.ABSENT for move in record.moves)
        if acted or record.early or record.awards:
            return True
        return record.wagers.betting_over and self._dealt

    @property
    def posts_are_final(self) -> bool:
        """Whether the dealer has keyed betting that rests on the antes, blinds and straddles."""
        record = self.record
        if record and self.bets_only:
            return bool(record.keyed_moves or record.awards or record.early)
        return self.keyed or self.betting_dropped

    @property
    def _dealt(self) -> bool:
        seats, piles = self.seats.values(), self.piles.values()
        by_dealer = any(seat.dealer_says_live is not None or seat.marked_all_in for seat in seats)
        if self.known_begun or self.deal.all_dealt or self.round > 0 or by_dealer:
            return True
        if any(slot.kept for seat in seats for slot in seat.slots) or any(p.slots for p in piles):
            return True
        # Backs at one seat may be a phone, and backs that have gone may have been the shuffle.
        had = (s.had_backs or s.had_faces for s in map(self.seats.__getitem__, self.dealt_in))
        holding = (seat.slots or seat.face_down or seat.dealt_at for seat in seats)
        return sum(had) > 1 or sum(map(bool, holding)) > 1

    @property
    def begun(self) -> bool:
        """Whether anything has been dealt or keyed. Chips that a reader has seen are neither."""
        act = self.disputed and self.disputed[0]
        disputed = bool(act and not (act.by == "panel" and act.chips))
        return self._dealt or disputed or self.under_way

    @property
    def absent(self) -> frozenset[int]:
        return self.seating.absent if self.seating else frozenset()

    @property
    def under_way(self) -> bool:
        """Whether the hand has gone too far for a player to join or leave it."""
        if self.game.family.has_rows:
            return bool(self.lineup.ready) and any(pile.slots for pile in self.piles.values())
        dealt = self.streets[0].seats if self.streets else ()
        folds = any(not self.seats[number].live for number in dealt)
        return (
            self.keyed or self.round > 0 or folds or (self.game.family.has_upcards and bool(dealt))
        )

    @property
    def dealt_in(self) -> tuple[int, ...]:
        if self.streets:
            return self.streets[0].seats
        seats = self.seats.items() if self.game.family.has_upcards else ()
        return tuple(number for number, seat in seats if seat.had_faces)

    @property
    def deal_order(self) -> list[int]:
        return clockwise_from(self.seating.dealer if self.seating else 0, self.seats)

    @property
    def street(self) -> Street | None:
        return self.streets[-1] if self.streets else None

    @property
    def upcards_dealt(self) -> int:
        return self.street.upcards if self.street and self.game.family.has_upcards else 0

    @property
    def live_seats(self) -> dict[int, Seat]:
        return {number: seat for number in self.deal_order if (seat := self.seats[number]).live}

    @property
    def boards_in_play(self) -> dict[int, Seat]:
        return {number: seat for number, seat in self.live_seats.items() if not seat.doubtful}

    @property
    def blind(self) -> bool:
        """Whether cards have to be tapped in."""
        return all(sighting.view is View.STALE for sighting in self.sightings.values())

    @property
    def seats_watched(self) -> bool:
        return any(
            zone.isdigit() and s.view is not View.STALE for zone, s in self.sightings.items()
        )

    def seen(self, zone: str | int) -> Sighting | None:
        """A zone's last sighting, without the cards there that do not count."""
        sighting, old = self.sightings.get(str(zone)), self.leftovers.get(str(zone))
        if not (sighting and old):
            return sighting
        new = tuple(read for read in sighting.reads if not any(read & each for each in old))
        return Sighting(sighting.zone, sighting.view, reads=new)

    @property
    def turn(self) -> str:
        """Names the moment that a command answers: the hand, the street and any keyed actions."""
        street = f"{self.number}.{self.street.number if self.street else 0}"
        if self.bets_only:  # a fold that the camera sees must not make a half-typed bet stale
            keyed = len(self.record.keyed_moves) if self.record else 0
            turn = f"{street}.{keyed}" if keyed else street
        else:
            turn = f"{street}.{len(self.record.moves)}" if self.record and self.keyed else street
        return f"{turn}/{self.revision}" if self.revision else turn

    def with_seat(self, number: int, seat: Seat) -> "Hand":
        return replace(self, seats={**self.seats, number: seat})

    def with_pile(self, zone: str, pile: Seat) -> "Hand":
        return replace(self, piles={**self.piles, zone: pile})
