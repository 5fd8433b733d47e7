"""Play nights at one recorded table, beside a model of its chips, and compare after every step.

python -m benchmarks.night [--nights 200] [--steps 500] [--seed 0]

Actions come from the tiles, the action keys, the panel's keys and its readers, mixed with
tips, recounts, slips that are undone, hands left unkeyed, breaks, new stakes and restarts. Pots
are raked, and at the end the journal's drop and tips are compared with the model's.
"""

import argparse
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Collection
from itertools import count
from pathlib import Path

from benchmarks.chips import RAKE, Chips
from tableside.common.types import Json
from tableside.journal.writer import Journal
from tableside.live.table import Table
from tableside.panel.messages import Key, Scan, Status
from tableside.panel.protocol.link import Connected
from tableside.panel.table_panel import TablePanel
from tableside.play.events import COMMANDS, SetStakes
from tableside.settings.values import Settings

_VALUES = (500, 100, 25, 5, 1)
_BLINDS = ((1, 2), (2, 5), (5, 10), (10, 20), (25, 50))
_SOURCES = ("tile", "key", "panel", "chips", "swapped chips")


def _in_chips(amount: int) -> list[int]:
    chips = []
    for value in _VALUES:
        many, amount = divmod(amount, value)
        chips += [value] * many
    return chips


def _amount(text: str | None) -> int | None:
    return None if text is None else int(text.replace(",", ""))


def _stakes(blinds: tuple[int, int]) -> Json:
    return {"small_blind": blinds[0], "big_blind": blinds[1]}


class Night:
    """`uncounted` are the only seats whose stacks the table is allowed not to know."""

    def __init__(self, folder: Path, seed: int, without: Collection[str] = ()) -> None:
        self._folder, self._without, self._chance = folder, without, random.Random(seed)
        seats = self._chance.sample(range(1, 9), self._chance.randint(2, 6))
        stacks = {seat: self._chance.choice((83, 240, 500, 1500)) for seat in seats}
        self.chips, self._ids = Chips(stacks, (5, 10)), map(str, count())
        self.uncounted: set[int] = set()
        self.steps: list[str] = []
        self._file: Json = {"game": "holdem", "betting": "no-limit", "players": stacks}
        self._file["stakes"] = _stakes(self.chips.blinds)
        self._file["rake"] = RAKE
        self._drop_by_hand: dict[int, int] = {}  # of the hands that were keyed to the end
        self._tips = 0
        self._worth: dict[str, int] = {}
        self._felt: dict[int, list[str]] = {seat: [] for seat in seats}
        self._start()

    def _start(self) -> None:
        self.journal = Journal(self._folder)
        self.table = Table(Settings(**self._file), self.journal)
        self._panel = TablePanel(self.table, self._worth)
        self._panel.hear(Connected())
        for seat in self._felt:
            self._scan(seat)

    def view(self) -> Json:
        self._panel.lamps()
        return self.table.view()

    def _tap(self, kind: str, **fields: object) -> None:
        command = {"type": kind, "id": next(self._ids), "turn": self.view()["turn"]}
        self.table.submit(COMMANDS.validate_python(command | fields))
        self._panel.lamps()

    def _press(self, *keys: str) -> None:
        for key in keys:
            self._panel.hear(Key(key, False))

    def _scan(self, seat: int) -> None:
        for _ in range(3):
            self._panel.hear(Scan(seat, Status.COMPLETE, frozenset(self._felt[seat])))

    def _lay(self, seat: int, values: list[int], *, swap: bool) -> None:
        if swap and self._lying(seat) == sum(values):
            return
        tags = [next(self._ids) for _ in values]
        self._worth.update({tag: 100 * value for tag, value in zip(tags, values, strict=True)})
        self._felt[seat] = tags if swap else self._felt[seat] + tags
        self._scan(seat)

    def _lying(self, seat: int) -> int:
        return sum(self._worth[tag] for tag in self._felt[seat]) // 100

    def _pull_in(self) -> None:
        for seat in self._felt:
            self._lay(seat, [], swap=True)

    def _push(self, seat: int, total: int, *, swap: bool) -> None:
        chips = self.chips
        swap = swap or self._lying(seat) != chips.bets[seat]
        out = 0 if swap else chips.bets[seat]
        values = _in_chips(total - out)
        larger = [value for value in _VALUES if total < value + out <= chips.everything(seat)]
        if (total > chips.price and total - min(values) < chips.price) or len(values) == 1:
            self._press(*["raise"] * (total > chips.price))
        elif total == chips.price and larger and self._chance.random() < 0.5:
            values = larger[-1:]
        self._lay(seat, values, swap=swap)
        self._press("confirm")
        if self._lying(seat) != total:  # the dealer makes change
            self._lay(seat, _in_chips(total), swap=True)

    def _key(self, seat: int, total: int | None, source: str) -> None:
        chips = self.chips
        all_in, by_panel = total == chips.everything(seat), source not in ("tile", "key")
        if total is None or (all_in and seat not in self.uncounted):
            word = "all-in" if all_in else "fold"
            if source == "tile":
                self._tap(word, seat=seat)
            else:
                self._press(word) if by_panel else self._tap("act", seat=seat, says=word)
        elif "chips" in source and total > chips.bets[seat] and not all_in:
            self._push(seat, total, swap=source == "swapped chips")
        elif all_in or total > chips.price:
            word = "all-in" if all_in else "raise"
            if by_panel:
                self._press(*str(total), word)
            else:
                self._tap("act", seat=seat, says=word, amount=100 * total)
        else:
            word = "call" if total > chips.bets[seat] else "check"
            self._press("call") if by_panel else self._tap("act", seat=seat, says=word)

    def _act(self, seat: int, total: int | None) -> None:
        chips, street = self.chips, self.chips.street
        source = self._chance.choice([each for each in _SOURCES if each not in self._without])
        self.steps[-1] += f": seat {seat} has {total} out, by {source}"
        if not chips.begun and self._chance.random() < 0.5:
            for blind in (other for other in chips.bets if not self._felt[other]):
                self._lay(blind, _in_chips(chips.bets[blind]), swap=True)
        self._key(seat, total, source)
        if total == chips.everything(seat):
            self.uncounted.discard(seat)
        chips.act(seat, total)
        if total and (chips.street != street or self._chance.random() < 0.5):
            self._lay(seat, _in_chips(total), swap=True)  # a keyed bet's chips follow the key
        if chips.street != street:
            self._pull_in()

    def _award(self) -> None:
        chips = self.chips
        best_first = self._chance.sample(chips.live, len(chips.live))
        while due := self.view()["betting"]["award"]:
            self._tap("award", high=[min(due["seats"], key=best_first.index)])
        chips.pay(best_first)
        chips.begun = True

    def _top_up(self) -> None:
        """Before the deal, no one is left with nothing, or with an unknown stack under a blind."""
        chips = self.chips
        chips.take_back()
        for seat in sorted(chips.behind):
            if not chips.behind[seat] or (seat in self.uncounted and chips.behind[seat] <= 50):
                chips.behind[seat] += 300
                self._count(seat, chips.behind[seat])
        chips.post()

    def _count(self, seat: int, chips: int) -> None:
        self._tap("seat", seat=seat, do="stack", amount=100 * chips)
        self.uncounted.discard(seat)

    def _next_hand(self) -> None:
        self._pull_in()
        self._tap("next-hand")
        self.chips.next_hand()
        self._top_up()

    def play_on(self) -> None:
        if seat := self.chips.turn:
            self._act(seat, self.chips.choose(seat, self._chance))
        elif self.chips.is_paid:
            self._next_hand()
        else:
            self._award()

    def tip(self) -> None:
        chips = self.chips
        seat, amount = self._chance.choice(sorted(chips.behind)), self._chance.choice((1, 2, 5))
        if chips.behind[seat] > amount:
            self._tap("tip", seat=seat, amount=100 * amount)
            chips.behind[seat] -= amount
            self._tips += amount

    def tip_then_all_in(self) -> None:
        chips = self.chips
        if (seat := chips.turn) and chips.behind[seat] > 7 and not chips.bought[seat]:
            chips.behind[seat] -= 7
            self.uncounted.add(seat)
            if chips.may_raise(seat) or chips.everything(seat) <= chips.price:
                self._act(seat, chips.everything(seat))
            else:
                self._count(seat, chips.behind[seat])

    def tip_then_recount(self) -> None:
        chips = self.chips
        seat = self._chance.choice(sorted(chips.behind))
        if chips.behind[seat] > 3 and (chips.turn or chips.is_paid):
            chips.behind[seat] -= 3
            self._count(seat, chips.stack(seat) if chips.begun else chips.everything(seat))

    def rebuy(self) -> None:
        chips = self.chips
        seat = self._chance.choice(sorted(chips.behind))
        self._tap("seat", seat=seat, do="rebuy", amount=20_000)
        chips.bought[seat] += 200
        if not chips.begun:
            chips.post()

    def slip_and_undo(self) -> None:
        slips: list[Json] = [
            {"kind": "seat", "seat": min(self._felt), "do": "rebuy", "amount": 500}
        ]
        if self.chips.begun:
            slips += [{"kind": "next-hand"}, {"kind": "misdeal", "floor": True}]
        if seat := self.chips.turn:
            slips += [{"kind": "act", "seat": seat, "says": "fold"}]
        self._pull_in()
        self._tap(**self._chance.choice(slips))
        if "restart" not in self._without and self._chance.random() < 0.4:
            self.restart()
        self._tap("undo")

    def next_hand_too_soon(self) -> None:
        """With nothing dealt it is nothing. Otherwise the players finish the hand unkeyed."""
        chips = self.chips
        if not chips.begun:
            self._tap("next-hand")
        elif not chips.is_paid:
            self.uncounted |= set(chips.live)
            self._move_on_unkeyed()

    def _move_on_unkeyed(self) -> None:
        self.chips.play_out(self._chance)
        self._next_hand()

    def hand_unkeyed(self) -> None:
        if not self.chips.begun and self.chips.turn:
            self._tap("all-dealt")
            self.uncounted |= set(self.chips.behind)
            self._move_on_unkeyed()

    def void(self) -> None:
        if self.chips.begun and not self.chips.is_paid:
            self._pull_in()
            self._tap("misdeal", floor=True)
            self.chips.post()

    def _new_blinds(self, blinds: tuple[int, int]) -> None:
        self.chips.next_blinds = blinds
        if not self.chips.begun:
            self.chips.post()

    def level(self) -> None:
        blinds, in_a_break = self._chance.choice(_BLINDS), self._chance.random() < 0.5
        self._tap("pause", on=in_a_break)
        self.table.submit(
            SetStakes.model_validate({"id": next(self._ids), "stakes": _stakes(blinds)})
        )
        self._tap("pause", on=False)
        self._new_blinds(blinds)

    def settings(self) -> None:
        blinds = self._chance.choice(_BLINDS)
        if self._chance.random() < 0.5:
            self._file["seats"] = self._chance.randint(max(self._felt), 10)
        elif self._file["stakes"] != _stakes(blinds):
            self._file["stakes"] = _stakes(blinds)
            self._new_blinds(blinds)
        if self._chance.random() < 0.5:
            self.table.configure(Settings(**self._file))
        else:
            self.restart()

    def restart(self) -> None:
        self.journal.close()
        self._start()

    def differences(self) -> list[str]:
        chips, view = self.chips, self.view()
        shown = {seat["seat"]: _amount(seat["stack"]) for seat in view["seats"] if seat["seated"]}
        known = {s: chips.stack(s) for s in chips.behind if s not in self.uncounted or shown.get(s)}
        turn, owed = chips.turn, chips.turn and chips.to_call(chips.turn)
        if turn in self.uncounted and turn not in known:
            owed = turn and chips.price - chips.bets[turn]
        pairs = {
            "stacks": ({seat: each for seat, each in shown.items() if each is not None}, known),
            "turn": (view["to_act"], turn),
            "call": (_amount(view["to_call"]), owed),
            "pots": ([(_amount(p["amount"]), p["seats"]) for p in view["pots"]], [*chips.pots()]),
            "hand": (view["hand"], chips.hand),
            "big blind": (_amount(view["stakes"]["big_blind"]), chips.blinds[1]),
        }
        return [
            f"{what} {ours}, not {true}" for what, (ours, true) in pairs.items() if ours != true
        ]

    def _differences_in_the_drop(self) -> list[str]:
        records = self.journal.records_after(0, 10**6)
        outputs = (output for record in records for output in record["outputs"])
        hands = {o["body"]["hand"]: o["body"] for o in outputs if o["kind"] == "drop"}.values()
        rake, jackpot, tips = (sum(int(h[n]) for h in hands) for n in ("rake", "jackpot", "tips"))
        ours, true = (rake + jackpot, tips), (sum(self._drop_by_hand.values()), self._tips)
        return [] if ours == true else [f"drop and tips {ours}, not {true}"]

    def play(self, steps: int) -> list[str]:
        """How the table differs from the chips, at the first step where it does."""
        moves: dict[Callable[[], None], float] = {
            self.play_on: 30,
            self.slip_and_undo: 2,
            self.tip: 2,
        }
        moves |= dict.fromkeys((self.tip_then_recount, self.next_hand_too_soon, self.level), 1.5)
        moves |= dict.fromkeys((self.tip_then_all_in, self.rebuy, self.settings, self.restart), 1)
        moves |= dict.fromkeys((self.hand_unkeyed, self.void), 0.5)
        moves = {move: odds for move, odds in moves.items() if move.__name__ not in self._without}
        self.steps.append("start")
        try:
            for move in self._chance.choices([*moves], [*moves.values()], k=steps):
                self.steps.append(move.__name__)
                move()
                self._drop_by_hand[self.chips.hand] = self.chips.drop
                if found := self.differences():
                    return [*found, f"after {'; '.join(self.steps[-6:])}"]
            return self._differences_in_the_drop()
        finally:
            self.journal.close()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, usual in (("nights", 200), ("steps", 500), ("seed", 0)):
        parser.add_argument(f"--{name}", type=int, default=usual)
    given, totals = parser.parse_args(), Counter[str]()
    for seed in range(given.seed, given.seed + given.nights):
        with tempfile.TemporaryDirectory() as folder:
            night = Night(Path(folder), seed)
            if found := night.play(given.steps):
                print(f"Seed {seed}: {'; '.join(found)}")
        totals.update(steps=len(night.steps) - 1, hands=night.chips.hand - 1, wrong=bool(found))
    print(
        f"{given.nights} nights: "
        + "{hands} hands, {steps} steps, {wrong} wrong".format_map(totals)
    )
    return int(totals["wrong"] > 0)


if __name__ == "__main__":
    sys.exit(main())
