"""Everything that can happen at a table. The journal stores these as JSON."""

from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    StringConstraints,
    TypeAdapter,
    model_validator,
)

from tableside.rules.accidents import AccidentKind
from tableside.rules.actions import Word
from tableside.rules.cards import UNREAD, Card, Read, parse_card, parse_cards
from tableside.rules.games import SEATS
from tableside.rules.sightings import Passage, Sighting, View
from tableside.settings.stakes import TableAmounts
from tableside.settings.values import Count, SeatNumber, Settings
from tableside.settings.variants import parse_variant, structure_named

EVENTS_FORMAT = 5
BOARD = 0  # the "seat" that holds the board, or stud's common card
_RECORDED = [name for name in Sighting.__slots__ if name != "private"]


def _to_read(value: object) -> Read:
    if isinstance(value, frozenset):
        return value
    return UNREAD if value == "??" else frozenset(parse_cards(str(value)))


def _from_read(read: Read) -> str:
    return "??" if read == UNREAD else " ".join(map(str, sorted(read)))


CardText = Annotated[Card, PlainValidator(lambda v: parse_card(str(v))), PlainSerializer(str)]
ReadText = Annotated[Read, PlainValidator(_to_read), PlainSerializer(_from_read)]
Chips = Annotated[int, Field(gt=0, le=10**14)]  # hundredths
ChipsOrNone = Annotated[int, Field(ge=0, le=10**14)]
Id = Annotated[str, Field(min_length=1, max_length=64)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
Note = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
Seats = Annotated[tuple[SeatNumber, ...], Field(max_length=len(SEATS))]
ChipList = Annotated[tuple[Chips, ...], Field(max_length=1000)]
VariantText = Annotated[str, AfterValidator(lambda text: str(parse_variant(text)))]


def _game_as_named(text: str) -> str:
    """With its betting only if the text names one, as otherwise the table's own applies."""
    variant = parse_variant(text)
    return str(variant) if structure_named(text) else variant.name


class _Event(BaseModel):
    """`t` is table time in seconds: video time in a replay, and never backwards."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    t: float = 0


class Started(_Event):
    """The program started, or its settings changed."""

    type: Literal["started"] = "started"
    settings: Settings


class Tick(_Event):
    """A wait has run out."""

    type: Literal["tick"] = "tick"


class Begun(_Event):
    """Put before a change that waited for the next hand, so that it still waits after an Undo."""

    type: Literal["begun"] = "begun"


class Format(_Event):
    """Put around the events of an older journal, so that they keep the meaning that they had.

    `number` is the format of the events that follow. With none, it is 3 if they are `older`, and
    otherwise the present one.
    """

    type: Literal["format"] = "format"
    older: bool
    number: int | None = None


class Seen(_Event):
    """A sighting, less the faces that only their player should see."""

    type: Literal["seen"] = "seen"
    zone: str
    view: View = View.CLEAR
    face_down: bool = False
    reads: tuple[ReadText, ...] = ()
    turned: tuple[int, ...] = ()
    uncovered: tuple[int, ...] = ()
    dealt: tuple[int, ...] = ()
    second_row: tuple[int, ...] = ()
    passage: Passage | None = None

    @classmethod
    def of(cls, sighting: Sighting) -> "Seen":
        return cls(**{name: getattr(sighting, name) for name in _RECORDED})

    @property
    def sighting(self) -> Sighting:
        return Sighting(**{name: getattr(self, name) for name in _RECORDED})


class Reported(_Event):
    """Equipment has found something for the floor, such as a misplaced button."""

    type: Literal["reported"] = "reported"
    kind: Label
    text: Note
    source: Literal["camera", "panel", "table"]


class Tap(_Event):
    """A person's command, with a unique id and the turn that it answers."""

    id: Id
    turn: Annotated[str, Field(max_length=64)]
    by: Literal["screen", "panel", "floor"] = "screen"


class CardTap(Tap):
    """`run` is 2 for a card of the second run or the second board."""

    seat: Annotated[int, Field(ge=BOARD, le=SEATS[-1])]
    row: Literal["front", "middle", "back"] | None = None
    place: Annotated[int, Field(ge=0)]
    run: Annotated[int, Field(ge=1, le=2)] = 1


class SetCard(CardTap):
    """Name the card at a place; one past the last adds a card, and no card strikes one out."""

    type: Literal["set-card"] = "set-card"
    card: CardText | None


class MarkHoleCard(CardTap):
    type: Literal["hole-card"] = "hole-card"
    on: bool = True


class MarkFold(Tap):
    type: Literal["fold"] = "fold"
    seat: SeatNumber
    on: bool = True


class MarkAllIn(Tap):
    type: Literal["all-in"] = "all-in"
    seat: SeatNumber
    on: bool = True


class AllDealt(Tap):
    """The street's cards are all out, whatever the camera has seen."""

    type: Literal["all-dealt"] = "all-dealt"


class NextHand(Tap):
    """`dealt` is the dealer's word that a hand was played, though the table saw nothing of it."""

    type: Literal["next-hand"] = "next-hand"
    dealt: bool = False


class Undo(Tap):
    type: Literal["undo"] = "undo"


class Act(Tap):
    """What a player said, or the chips that they put out in one motion and in later ones.

    `out` is the value of their earlier chips that still lie there, where that is not their bet.
    Where only the bets are keyed, an action at any seat is in turn, unless `in_turn` is false.
    """

    type: Literal["act"] = "act"
    seat: SeatNumber
    says: Word | None = None
    amount: Chips | None = None
    chips: ChipList = ()
    more_chips: ChipList = ()
    out: ChipsOrNone | None = None
    in_turn: bool = True


class Correct(Tap):
    """What a seat really did, in place of an action that the table worked out."""

    type: Literal["correct"] = "correct"
    seat: SeatNumber
    action: Id
    says: Literal["fold", "check", "call", "bet", "raise"]
    amount: Chips | None = None


class Resolve(Tap):
    """Take a disputed action as ruled, as made (the floor's ruling), or not at all."""

    type: Literal["resolve"] = "resolve"
    how: Literal["as-ruled", "floor", "cancel"]


class Draw(Tap):
    type: Literal["draw"] = "draw"
    seat: SeatNumber
    cards: Annotated[int, Field(ge=0, le=5)]


class NameOpener(Tap):
    """In stud, who brings in or acts first on a street whose upcards the table cannot read."""

    type: Literal["opener"] = "opener"
    seat: SeatNumber


class Award(Tap):
    """Who takes the pot now being paid; `low` only where a high-low pot is halved.

    In stud, the first seat named takes an odd chip.
    """

    type: Literal["award"] = "award"
    high: Annotated[Seats, Field(min_length=1)]
    low: Seats = ()


class CallClock(Tap):
    type: Literal["clock"] = "clock"
    on: bool = True


class Misdeal(Tap):
    type: Literal["misdeal"] = "misdeal"
    floor: bool = False


class ReportAccident(Tap):
    """`seat` is the one that it happened to, for the kinds of accident that have one."""

    type: Literal["accident"] = "accident"
    kind: AccidentKind
    seat: SeatNumber | None = None


class KeysBehind(Tap):
    """The street came when it should have, and the dealer has yet to key the betting before it."""

    type: Literal["keys-behind"] = "keys-behind"


class SetGame(Tap):
    type: Literal["game"] = "game"
    game: Annotated[str, AfterValidator(_game_as_named)]


class SetHandsLeft(Tap):
    type: Literal["hands-left"] = "hands-left"
    hands: Count


class Straddle(Tap):
    """One more straddle: unless told otherwise, by the next seat and for double the last blind."""

    type: Literal["straddle"] = "straddle"
    on: bool = True
    seat: SeatNumber | None = None
    amount: Chips | None = None


class BombPot(Tap):
    """Everyone puts in `amount`, and the betting starts on the flop."""

    type: Literal["bomb-pot"] = "bomb-pot"
    amount: Chips | None = None
    boards: Annotated[int, Field(ge=1, le=2)] = 1
    on: bool = True

    @model_validator(mode="after")
    def _has_an_amount(self) -> Self:
        if self.on and self.amount is None:
            raise ValueError("Give the amount that each player puts in")
        return self


class Chop(Tap):
    type: Literal["chop"] = "chop"


class RunTwice(Tap):
    """The last `cards` of the board are dealt twice; unless told otherwise, those still to come."""

    type: Literal["run-twice"] = "run-twice"
    cards: Annotated[int, Field(ge=1, le=5)] | None = None


class Tip(Tap):
    type: Literal["tip"] = "tip"
    seat: SeatNumber
    amount: Chips


class SeatTap(Tap):
    """`amount` is a rebuy's or a counted stack's; `other` is the seat moved to, or left before."""

    type: Literal["seat"] = "seat"
    seat: SeatNumber
    do: Literal["sit-in", "sit-out", "leave", "button", "rebuy", "stack", "post", "move", "kill"]
    amount: ChipsOrNone | None = None
    other: SeatNumber | None = None

    @model_validator(mode="after")
    def _only_a_count_is_nothing(self) -> Self:
        if self.amount == 0 and self.do != "stack":
            raise ValueError("The amount must be more than 0")
        return self


class Pause(Tap):
    """A break or a change of dealer. Until it ends, only a floor call raises an alert."""

    type: Literal["pause"] = "pause"
    turn: Annotated[str, Field(max_length=64)] = ""
    on: bool = True


class CallFloor(Tap):
    type: Literal["call-floor"] = "call-floor"
    turn: Annotated[str, Field(max_length=64)] = ""


class FromFloor(_Event):
    """The floor's command. It answers no turn, and its id counts once however late it is resent."""

    id: Id


class SetStakes(FromFloor):
    """From the next hand. `stakes` replace all of the table's amounts; None keeps them."""

    type: Literal["stakes"] = "stakes"
    stakes: TableAmounts | None = None
    game: VariantText | None = None  # for a level that also changes the game
    level: Label | None = None
    tournament: bool | None = None  # the tournament clock sent it
    name: Label | None = None


class Acknowledge(FromFloor):
    """`alert` is the sequence number of the journal record that raised it.

    The table adds whether that record `was_call`, as a replay cannot look it up.
    """

    type: Literal["acknowledge"] = "acknowledge"
    alert: Annotated[int, Field(ge=1, lt=2**63)]
    name: Label
    was_call: bool | None = None


class FloorRuling(FromFloor):
    type: Literal["floor-ruling"] = "floor-ruling"
    hand: Annotated[int, Field(ge=1, lt=2**63)]
    name: Label
    reason: Note


CardCommand = SetCard | MarkHoleCard | MarkFold | MarkAllIn | AllDealt
BettingCommand = Act | Resolve | Draw | CallClock
LineupCommand = SetHandsLeft | SeatTap
CashGameCommand = Straddle | BombPot | Chop | RunTwice | Tip
AccidentCommand = ReportAccident | KeysBehind
HandCommand = Correct | NameOpener | Award | SetGame | Misdeal | AccidentCommand | NextHand | Undo
AnyTimeCommand = Pause | CallFloor  # never stale, and never undone
Command = (
    CardCommand | BettingCommand | LineupCommand | CashGameCommand | HandCommand | AnyTimeCommand
)
FloorCommand = SetStakes | Acknowledge | FloorRuling
Event = Started | Begun | Format | Tick | Seen | Reported | Command | FloorCommand

COMMANDS: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])
FLOOR_COMMANDS: TypeAdapter[FloorCommand] = TypeAdapter(
    Annotated[FloorCommand, Field(discriminator="type")]
)
EVENTS: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])


def source_of(event: Event) -> str:
    match event:
        case Tap():
            return event.by
        case Reported():
            return event.source
        case FromFloor():
            return "floor"
        case _:
            return "camera" if isinstance(event, Seen) else "table"
