"""Joins the panel to one table: keys and tags become commands, and lamps follow the hand."""

import logging
import threading
import uuid
from collections.abc import Mapping
from dataclasses import asdict

from tableside.common.types import Json
from tableside.live.table import Table
from tableside.panel.button import ButtonWatch
from tableside.panel.chip_list import BUTTON, Worth
from tableside.panel.health import health_of
from tableside.panel.keys import Keypad
from tableside.panel.messages import Key, Lamps
from tableside.panel.proposals import Proposals, describe, doubts, read_from_chips
from tableside.panel.protocol.bridge import Lost, PanelEvent
from tableside.panel.protocol.link import Connected
from tableside.panel.readers import Readers, Stack
from tableside.play.betting.actions import actor
from tableside.play.betting.awards import pot_to_award
from tableside.play.dealing import follower_of
from tableside.play.events import COMMANDS, Reported
from tableside.play.hand import Hand
from tableside.play.taps import RefusedError
from tableside.play.views.outputs import current_ruling

_log = logging.getLogger(__name__)


def _seat_to_act(hand: Hand, opener: int | None) -> int | None:
    """Where only the bets are keyed, the table does not know whose turn it is after the first."""
    if hand.bets_only:
        return None if hand.record and hand.record.round_opened else opener
    return actor(hand) if hand.keyed else opener


def _lamps_for(hand: Hand) -> Lamps:
    """Steady for the seat to act or the winners; blinking for a seat that waits on the dealer."""
    if hand.disputed:
        return Lamps(blinking=(hand.disputed[0].seat,))
    ruling = current_ruling(hand)
    if ruling and ruling.kind.is_check:
        return Lamps(blinking=(ruling.seat,) if ruling.seat else ())
    record = hand.record
    if record and record.doubts:
        return Lamps(blinking=(record.seats[record.doubts[0].fold.place],))
    if hand.result:
        return Lamps(hand.result.winners)
    if pot := pot_to_award(hand):
        return Lamps(blinking=tuple(pot.seats))
    seat = _seat_to_act(hand, ruling.seat if ruling else None)
    return Lamps(
        (seat,)
        if seat and seat in hand.live_seats and not follower_of(hand.game).waiting_for(hand)
        else ()
    )


class TablePanel:
    """Runs on the bridge's thread, as its listener. Other threads read `report` and `stacks`."""

    def __init__(self, table: Table, worth: Mapping[str, Worth]) -> None:
        self._table, self._worth = table, worth
        self._keypad, self._readers = Keypad(), Readers()
        self._button, self._proposals = ButtonWatch(), Proposals(worth)
        self._lost: str | None = "Looking for the panel."
        self._refusal: tuple[str, str] | None = None  # with the turn that it is about
        self.report: Json = {}
        self.stacks: dict[int, Stack] = {}
        self._chips_changed = threading.Event()
        self._show(table.hand)

    def hear(self, news: PanelEvent) -> None:
        if isinstance(news, Connected | Lost):
            self._start_afresh(news)
        elif isinstance(news, Key):
            self._press(news)
        else:
            self._readers.take(news)
        self._follow()

    def reprice(self) -> None:
        """Say, from any thread, that the values in `worth` have changed."""
        self._chips_changed.set()

    def lamps(self) -> Lamps:
        if self._table.hand is not self._shown or self._chips_changed.is_set():
            self._chips_changed.clear()
            self._follow()
        return self._lamps

    def _start_afresh(self, news: Connected | Lost) -> None:
        lost = news.why if isinstance(news, Lost) else None
        if lost and lost != self._lost:
            _log.warning("%s", lost)
        if isinstance(news, Connected) and news.after_watchdog:
            _log.warning("The panel hung, and its watchdog has restarted it.")
        if not (lost or self._lost):
            self._refusal = "The panel restarted. Check the last key.", self._table.hand.turn
        # A digit may have gone missing from whatever was half keyed.
        self._lost, self._readers, self._keypad = lost, Readers(), Keypad()

    def _submit(self, command: Json | Reported | None, hand: Hand) -> None:
        if isinstance(command, Reported):
            self._table.submit(command)
        elif command:
            stamp = {"id": uuid.uuid4().hex, "turn": hand.turn, "by": "panel"}
            self._table.submit(COMMANDS.validate_python(command | stamp))

    def _press(self, key: Key) -> None:
        hand, self._refusal = self._table.hand, None
        try:
            command = self._keypad.press(key, hand)
            confirms_chips = command and command["type"] == "resolve" and read_from_chips(hand)
            if confirms_chips and self._readers.arriving(actor(hand) or 0):
                raise RefusedError("More chips are being read. Look again, then confirm.")
            if confirms_chips and self._readers.leaving(actor(hand) or 0):
                raise RefusedError("Chips are being taken back. Look again, then confirm.")
            self._submit(command, hand)
        except RefusedError as error:
            self._refusal = str(error), hand.turn

    def _button_seats(self, hand: Hand) -> list[int]:
        worths = {seat: map(self._worth.get, self._readers.tags(seat)) for seat in hand.seats}
        return [seat for seat, here in worths.items() if BUTTON in here]

    def _follow(self) -> None:
        hand = self._table.hand
        seats = self._button_seats(hand)
        try:
            self._submit(self._button.follow(hand, seats[0] if len(seats) == 1 else None), hand)
            hand = self._table.hand
            self._keypad.follow(hand)
            declared = self._keypad.raise_declared
            self._submit(self._proposals.follow(hand, self._readers, raise_declared=declared), hand)
        except RefusedError as error:  # a screen moved the hand on in that instant
            _log.info("A read from the panel came too late: %s", error)
        self._show(hand)

    def _show(self, hand: Hand) -> None:
        """If a read has just changed the hand, the next call of `lamps` shows that too."""
        health, lamps = health_of(self._lost, self._readers, hand.seats), _lamps_for(hand)
        refusal, turn = self._refusal or ("", None)
        buttons = self._button_seats(hand)
        warnings = [refusal] * (turn == hand.turn) + list(doubts(self._readers, self._worth, hand))
        if len(buttons) > 1:
            warnings.append(f"A button is read at seats {' and '.join(map(str, buttons))}.")
        warnings += filter(None, [self._button.warning])
        report = asdict(health) | {
            "warnings": warnings + self._proposals.out_of_turn(hand),
            "entry": self._keypad.entry(hand) if health.connected else None,
            "proposal": describe(hand),
            "button": buttons[0] if len(buttons) == 1 else None,
        }
        due = (self._button.belongs_at,) if self._button.belongs_at else ()
        self._shown, self._lamps = hand, Lamps(lamps.steady, lamps.blinking + due)
        self.stacks = {seat: self._readers.stack(seat) for seat in hand.seats}
        if report != self.report:
            self.report = report
            self._table.touch()
