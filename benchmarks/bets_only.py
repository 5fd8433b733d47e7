"""Play real hands with only their bets keyed, and compare the money with the fully keyed hands.

python -m benchmarks.bets_only FOLDER [--seed 0]

Each hand is played three times: with every action keyed; with the bets keyed and the folds and
cards tapped in; and with the bets keyed and a simulated camera. In the last, the players, the
keys and the camera each take a random time, so a key can come after the fold that it caused.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial
from itertools import count
from pathlib import Path
from typing import Literal

from tableside.common.types import Json
from tableside.histories.audit import Replay, audit
from tableside.histories.phh import VARIANTS, Action, History, parse_hand, read_hands
from tableside.play.betting.actions import actor
from tableside.play.betting.awards import pot_to_award
from tableside.play.events import COMMANDS, Event, Seen, Tick
from tableside.play.hand import Hand
from tableside.play.lineup import Lineup
from tableside.play.step import Checkpoint, open_hand, step
from tableside.play.taps import RefusedError
from tableside.play.views.keying import keying_view
from tableside.rules.actions import options
from tableside.rules.button import Positions
from tableside.rules.cards import UNREAD, Card
from tableside.rules.games import HOUSES
from tableside.rules.sightings import Passage
from tableside.settings.values import Settings

Mode = Literal["every action", "bets, no camera", "bets, with a camera"]
MODES: tuple[Mode, ...] = ("every action", "bets, no camera", "bets, with a camera")
# In seconds: between two actions, from a bet to its key, and from a fold to its sighting.
_THINKING, _KEYING, _SEEING = (1.0, 6.0), (0.5, 2.5), (0.3, 1.2)


def _opening(name: str, history: History, house: str, mode: Mode) -> Checkpoint:
    """A table whose seat 1 is the history's p1, with the same stakes, stacks and posts."""
    money, posts = history.money, history.posts
    blinds = sorted(post.blind for post in posts if not post.in_turn)
    ante = min(post.ante for post in posts)
    amounts = {"ante": ante, "smallest_chip": 1, "bring_in": history.stakes.bring_in}
    amounts |= {"small_bet": history.stakes.small_bet, "big_bet": history.stakes.big_bet}
    if history.game.family.has_blinds:
        table_ante = max(post.ante for post in posts if not post.in_turn) - ante
        amounts |= {
            "small_blind": blinds[-2],
            "big_blind": blinds[-1],
            "big_blind_ante": table_ante,
        }
    values: Json = {"game": name, "betting": history.stakes.structure, "house": house, "seats": 10}
    values["keying"] = "every-action" if mode == "every action" else "bets-only"
    values["stakes"] = {key: money(amount) for key, amount in amounts.items()}
    stacks = enumerate(history.stacks, 1)
    values["players"] = {seat: "?" if stack is None else money(stack) for seat, stack in stacks}
    settings = Settings.model_validate(values)
    lineup = Lineup.starting(settings)
    if history.game.family.has_blinds and not blinds[-2]:  # the last big blind has left seat 10
        last = Positions(len(posts) - 1, len(posts), 10, (len(posts),), (10,))
        lineup = lineup.but(last=last, last_players=tuple(settings.players))
    for seat, post in enumerate(posts, 1):
        if post.in_turn:
            debt = "small-blind" if not post.blind else "both-blinds" if post.ante else "entry"
            lineup = lineup.with_player(seat, debt=debt, posts=True)
    zones = [*map(str, settings.players), "board"] if mode == "bets, with a camera" else []
    return Checkpoint(settings=settings, lineup=lineup, sightings=[Seen(zone=z) for z in zones])


class Playing:
    """One history, dealt and keyed at a table. `tally` counts the dealer's work on the betting."""

    def __init__(self, fields: Json, house: str, mode: Mode, chance: random.Random) -> None:
        self._history = history = parse_hand(fields)
        self._mode, self._chance, self._ids = mode, chance, map(str, count())
        self._state = open_hand(_opening(VARIANTS[fields["variant"]][0], history, house, mode))
        self._truth = Replay(history, HOUSES[house])
        self._camera = mode == "bets, with a camera"
        self._t = self._keyed_at = 0.0
        self._due: list[tuple[float, partial[None]]] = []
        self._called: set[str] = set()
        self.tally = Counter[str]()

    @property
    def hand(self) -> Hand:
        return self._state.hand

    def _hundredths(self, chips: int) -> int:
        return int(self._history.money(chips) * 100)

    def _send(self, event: Event) -> None:
        self._state, _ = step(self._state, event.model_copy(update={"t": self._t}))

    def _tap(self, kind: str, taps: int = 1, **fields: object) -> None:
        command = {"type": kind, "id": next(self._ids), "turn": self.hand.turn} | fields
        self._send(COMMANDS.validate_python(command))
        self.tally.update(taps=taps, entries=int(taps > 0))

    def _wait(self, seconds: float) -> None:
        end = self._t + seconds
        while True:
            self._due.sort(key=lambda entry: entry[0])
            wake_at = self._state.wake_at
            due_at = self._due[0][0] if self._due else None
            self._t = min(t for t in (wake_at, due_at, end) if t is not None)
            if self._t == due_at:
                self._due.pop(0)[1]()
            elif self._t == wake_at:
                self._send(Tick())
            else:
                return

    def _catch_up(self) -> None:
        """The dealer keys the last bet and answers any question before dealing on."""
        self._wait(max(1.5, self._keyed_at - self._t))
        while self.hand.record and self.hand.record.doubts:
            called, folded = keying_view(self.hand)["question"]["keys"]
            answer = called if called["action"] in self._called else folded
            self._tap("correct", **{name: answer[name] for name in ("seat", "action", "says")})
            self.tally.update(questions=1)

    def _see(self, zone: object, cards: list[Card | None], **how: object) -> None:
        reads = [frozenset({card}) if card else UNREAD for card in cards]
        self._send(Seen.model_validate({"zone": str(zone), "reads": reads} | how))

    def _tap_in(self, seat: int, cards: list[Card | None]) -> None:
        for card in filter(None, cards):
            place = len((self.hand.seats[seat] if seat else self.hand.board).slots)
            self._tap("set-card", 0, seat=seat, place=place, card=str(card))

    def _deal(self, action: Action) -> None:
        game, dealing, seat = self._history.game, self._truth.dealing, action.player + 1
        if action.verb == "db":
            if self._camera:
                self._see("board", dealing.board)
            elif None in dealing.board:
                self._street_key()
            else:
                self._tap_in(0, list(action.cards or ()))
            return
        upcards = dealing.hands[action.player][2:6] if game.family.has_upcards else []
        face_down = dealing.round == 0 or game.shows_no_card(dealing.round)
        if self._camera and not game.rounds[dealing.round].draw:
            self._wait(0.3)
            self._see(seat, upcards, face_down=True, passage=Passage.DEALT if face_down else None)
        elif dealing.round == 0 or not face_down:
            self._tap_in(seat, upcards[-1:])

    def _fold(self, seat: int) -> None:
        if self._camera and not self._history.game.family.has_draws:
            mucked = partial(self._see, seat, [], passage=Passage.MUCKED)
            self._due.append((self._t + self._chance.uniform(*_SEEING), mucked))
        else:
            self._key(partial(self._tap, "fold", seat=seat))

    def _key(self, tap: "partial[None]") -> None:
        lag = self._chance.uniform(*_KEYING) if self._camera else 0
        self._keyed_at = max(self._keyed_at + 0.01, self._t + lag)
        self._due.append((self._keyed_at, tap))

    def _raise(self, seat: int, chips: int, taps: int) -> None:
        self._tap("act", taps, seat=seat, says="raise", amount=self._hundredths(chips))
        if self.hand.disputed:
            self._tap("resolve", how="as-ruled")

    def _taps_for(self, action: Action) -> int:
        """The seat or Raise, then digits and OK, unless the size has a key of its own."""
        betting = self._truth.betting
        allowed = options(betting, action.player)
        if betting.structure.rules.fixed_sizes:
            return 1
        if action.amount in (allowed.least, allowed.most):
            return 1 if self._mode == "every action" else 2
        return 2 + len(f"{self._history.money(action.amount).normalize():f}")

    def _show(self, action: Action) -> None:
        seat, cards = action.player + 1, self._truth.dealing.hands[action.player]
        if action.cards == ():
            self._fold(seat)
        elif None not in cards and not self.hand.seats[seat].hole_cards:
            stud = self._history.game.family.has_upcards
            upcards, hole = (cards[2:6], cards[:2] + cards[6:]) if stud else ([], cards)
            if len(cards) < self._history.game.hand_cards:
                return  # it is turned up with the last card
            if self._camera:
                self._see(seat, upcards + hole, turned=range(len(upcards), len(cards)))
            else:
                self._tap_in(seat, hole)

    def _act(self, action: Action) -> None:
        seat, betting, keyed = action.player + 1, self._truth.betting, self._mode == "every action"
        self._wait(self._chance.uniform(*_THINKING))
        if self._history.game.family.has_upcards and not self._truth.round_begun:
            hands = self._truth.dealing.hands
            if any(None in hands[place][2:6] for place in self._truth.wagers.live):
                self._tap("opener", 0, seat=seat)  # the history does not show every upcard
        if action.verb == "cbr":
            self._key(partial(self._raise, seat, action.amount, self._taps_for(action)))
        elif action.verb == "f":
            self._fold(seat)
        elif keyed and actor(self.hand):
            self._tap("act", seat=seat, says="call")
        elif action.verb == "cc":
            facing = self._hundredths(betting.to_call)
            self._called.add(f"{seat}.{self._truth.dealing.round}.{facing}")

    def _street_key(self) -> None:
        key = keying_view(self.hand)["street_key"]
        if key and key["needed"]:
            self._tap("all-dealt")

    def play(self) -> None:
        truth, game, shown = self._truth, self._history.game, []
        for action in self._history.actions:
            if action.verb in ("f", "cc", "pb", "cbr"):
                self._act(action)
                truth.play(action)
                continue
            begins_street = truth.dealing.complete and action.verb != "sm"
            if begins_street or action.verb == "sm":
                self._catch_up()
            truth.play(action)
            if begins_street and game.shows_no_card(truth.dealing.round):
                self._street_key()
            if action.verb == "sd" and self._mode == "every action":
                self._tap("draw", seat=action.player + 1, cards=len(action.cards or ()))
            elif action.verb == "sm" and len(truth.wagers.live) > 1:
                shown.append(action)
                if action.cards == () and not self._camera:
                    self._street_key()
                self._show(action)
            elif action.verb in ("dh", "db"):
                self._deal(action)
        for action in shown:
            if action.cards != ():
                self._show(action)
        self._wait(3)
        self._catch_up()
        if not (self.hand.result or pot_to_award(self.hand) or self._mode == "every action"):
            self._tap("all-dealt")
        while pot := pot_to_award(self.hand):  # the history does not show who won
            self._tap("award", high=pot.seats[:1])

    def money(self) -> Json:
        record = self.hand.record
        if record is None or record.payouts is None:
            return {"paid": False}
        stacks = record.wagers.finishing_stacks(record.payouts)
        return {
            "pots": record.wagers.pots(),
            "put in": record.wagers.collected().put_in,
            "payouts": record.payouts,
            "stacks": [None if stack is None else Decimal(stack) / 100 for stack in stacks],
        }


@dataclass
class Outcome:
    hands: int = 0
    tallies: dict[Mode, Counter[str]] = field(default_factory=lambda: {m: Counter() for m in MODES})
    faults: list[str] = field(default_factory=list)


def _compare(name: str, fields: Json, house: str, seed: int, outcome: Outcome) -> None:
    history = parse_hand(fields)
    audited, expected = audit(history, HOUSES[house]).stacks, None
    outcome.hands += 1
    for mode in MODES:
        playing = Playing(fields, house, mode, random.Random(f"{seed} {name}"))
        try:
            playing.play()
            found = playing.money()
        except RefusedError as error:
            found = {"refused": str(error)}
        outcome.tallies[mode] += playing.tally
        if expected is None:
            expected, stacks = found, audited and [history.money(stack) for stack in audited]
            if "stacks" not in found or (stacks and stacks != found["stacks"]):
                outcome.faults.append(f"{name}, {mode}: {found}, but the audit pays {stacks}")
        elif found != expected:
            outcome.faults.append(f"{name}, {mode}: {found}, not {expected}")


def real_hands(folder: Path) -> Iterator[tuple[str, Json, str]]:
    for path in sorted(folder.rglob("*.phh*")):
        house = "tda" if "wsop" in str(path) else "roberts"
        for section, fields in read_hands(path):
            yield f"{path.name} [{section}]" if section else path.name, fields, house


def compare(hands: list[tuple[str, Json, str]], seed: int = 0) -> Outcome:
    outcome = Outcome()
    for name, fields, house in hands:
        _compare(name, fields, house, seed, outcome)
    return outcome


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--every", type=int, default=1, help="play only every nth hand")
    given = parser.parse_args()
    hands, faults = list(real_hands(given.folder))[:: given.every], 0
    for fixed, title in ((True, "limit"), (False, "pot-limit and no-limit")):
        some = [h for h in hands if VARIANTS[h[1]["variant"]][1].rules.fixed_sizes == fixed]
        outcome = compare(some, given.seed)
        faults += len(outcome.faults)
        print(*outcome.faults, f"{title}: {outcome.hands} hands", sep="\n")
        for mode, tally in outcome.tallies.items():
            each = {name: tally[name] / max(1, outcome.hands) for name in ("entries", "taps")}
            work = "{entries:.1f} entries and {taps:.1f} taps a hand".format_map(each)
            print(f"  {mode}: {work}; {tally['questions']} questions")
    print(f"{faults} differences")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
