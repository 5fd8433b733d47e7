"""Seeded runs of camera, panel, screen and floor events, in any order, at a recorded table."""

import random
import threading
from contextlib import closing, suppress
from typing import get_args

import pytest

from benchmarks.kills import next_tap
from tableside.journal.writer import Journal
from tableside.play import events
from tableside.play.apply import MOST_IDLE_EVENTS
from tableside.play.events import COMMANDS, EVENTS
from tableside.play.step import restore, snapshot, step
from tableside.play.taps import RefusedError
from tableside.rules.accidents import AccidentKind
from tableside.rules.cards import DECK
from tableside.rules.games import GAMES
from tableside.rules.sightings import Sighting, View
from tests.support import Dealer, table_for

SEATS = (1, 2, 3, 4)
AMOUNTS = (100, 400, 500, 2000, 9900)
CORNERS = [[0, 0], [0.5, 0], [0.5, 0.5]]
ZONES = dict.fromkeys(("board", "1.front", "1.back", "2.middle"), CORNERS)


def any_tap(chance):
    pick, on = chance.choice, chance.random() < 0.8
    seat, card = {"seat": pick(SEATS)}, str(pick(DECK))
    place = {"seat": pick((0, *SEATS)), "place": pick((0, 0, 1, 2, 3))}
    says = pick(("fold", "check", "call", "bring-in", "raise", "all-in"))
    does = pick(("sit-in", "sit-out", "leave", "button", "rebuy", "stack", "post", "move", "kill"))
    return pick(
        [
            *[{"type": "act", "says": says, "amount": pick((None, *AMOUNTS)), **seat}] * 3,
            {"type": "act", "chips": chance.choices(AMOUNTS, k=pick((1, 2))), **seat},
            *[{"type": "resolve", "how": how} for how in ("as-ruled", "floor", "cancel")],
            {"type": "set-card", "card": pick((card, card, None)), **place},
            {"type": "set-card", "card": card, "row": "front", **place},
            {"type": "hole-card", "on": on, **place},
            {"type": pick(("fold", "all-in")), "on": on, **seat},
            {"type": "seat", "do": does, "amount": pick(AMOUNTS), "other": pick((2, 5)), **seat},
            {"type": pick(("clock", "straddle", "pause")), "on": on},
            {"type": "award", "high": [pick(SEATS)], "low": chance.sample(SEATS, pick((0, 1)))},
            pick([{"type": "opener", **seat}, {"type": "draw", "cards": pick((0, 5)), **seat}]),
            {"type": pick(("all-dealt", "all-dealt", "call-floor"))},
            {"type": "undo"},
            {"type": "accident", "kind": pick(get_args(AccidentKind)), **seat},
            pick([{"type": "accident", "kind": "early-cards"}, {"type": "keys-behind"}]),
            pick(
                [
                    {"type": pick(("chop", "run-twice"))},
                    {"type": pick(("tip", "straddle")), "amount": pick(AMOUNTS), **seat},
                    {"type": "bomb-pot", "amount": pick(AMOUNTS), "boards": pick((1, 2)), "on": on},
                    {"type": "set-card", "card": card, "run": 2, **place},
                ]
            ),
            pick(
                [
                    {"type": "next-hand", "dealt": not on},
                    {"type": "misdeal", "floor": on},
                    {"type": "game", "game": pick(sorted(GAMES))},
                    {"type": "hands-left", "hands": 1},
                ]
            ),
        ]
    )


class Run:
    def __init__(self, folder, game, seed, keying="every-action"):
        self.folder, self.chance, self.sent, self.turns = folder, random.Random(seed), [], []
        camera, seated = self.chance.random() < 0.6, self.chance.random() < 0.7
        self.values = {
            "camera": camera,
            "game": game,
            "keying": keying,
            "house": self.chance.choice(["roberts", "tda"]),
            "betting": "limit" if "stud" in game or game == "razz" or seed % 2 else "pot-limit",
            "stakes": {"ante": 1, "bring_in": 2, "small_bet": 4, "point": 1},
            "players": {1: 3, 2: 60, 3: "?", 4: 200} if seated else {},
        } | ({"more": ZONES} if camera else {})
        self.shown = {}
        self.start()

    def start(self):
        self.journal = Journal(self.folder)
        self.dealer = Dealer(self.journal, **self.values)

    def restart(self):
        self.check_replay()
        self.journal.close()
        self.start()

    def check_replay(self):
        state, resumed = self.dealer.table._state, restore(*self.journal.since_last_checkpoint())
        for part in ("hand", "events", "memory", "checks", "corrections"):
            assert getattr(resumed, part) == getattr(state, part)
        assert resumed.can_undo == state.can_undo

    def send(self, event):
        before = self.dealer.table._state
        try:
            self.dealer.table.submit(event)
        except RefusedError:
            assert self.dealer.table._state is before
            return False
        self.sent.append(event)
        return True

    def tap(self, fields):
        turn = self.dealer.view["turn"]
        self.turns.append(turn)
        base = {"id": str(self.chance.random()), "by": self.chance.choice(["screen", "panel"])}
        self.send(COMMANDS.validate_python(base | {"turn": turn} | fields))

    def key(self):
        view = self.dealer.view
        offered = [*view["seat_keys"].values(), *(action["keys"] for action in view["actions"])]
        if not (keys := [key for keys in offered for key in keys if "asks" not in key]):
            self.tap(next_tap(view, self.chance))
            return
        key = self.chance.choice([*keys, {"type": "all-dealt"}])
        self.tap({name: key[name] for name in key.keys() - {"label"}})
        if record := self.dealer.table.hand.record:
            known = None not in record.stacks and record.payouts
            assert not known or sum(record.wagers.finishing_stacks(known)) == sum(record.stacks)

    def slip(self):
        self.tap(any_tap(self.chance))

    def repeat(self):
        if self.sent and (event := self.sent[-1]).type != "reported":
            assert not self.send(event)

    def stale(self):
        old = [turn for turn in self.turns if turn != self.dealer.view["turn"]]
        if old:
            assert not self.send(events.NextHand(id="late", turn=self.chance.choice(old)))

    def see(self, zone, cards, **how):
        self.shown[zone] = cards
        if self.values["camera"]:
            self.dealer.see(zone, " ".join(cards), **how)

    def deal(self):
        """The next street as it should come, after a sweep if the boards are full."""
        if max(map(len, [(), *self.shown.values()])) >= 5:
            for zone in list(self.shown):
                self.see(zone, [], down=False)
        out = {card for cards in self.shown.values() for card in cards}
        deck = self.chance.sample([card for card in map(str, DECK) if card not in out], 4)
        stud, board = self.dealer.table.hand.game.is_stud, self.shown.get("board", [])
        for seat in SEATS:
            self.see(seat, [*self.shown.get(seat, []), deck.pop()] if stud else [])
        if not stud:
            self.see("board", board + deck[: 1 if board else 3], down=False)

    def glimpse(self):
        zone, pick = self.chance.choice([*SEATS, *SEATS, *ZONES]), self.chance.choice
        extra = [pick(["??", "Kc|Ks", str(pick(DECK))]) for _ in range(pick((0, 1, 3)))]
        cards = [*self.shown.get(zone, []), *extra][: pick((0, 2, 7, 7))]
        self.see(zone, cards, down=pick((True, False)), view=pick([*View, View.CLEAR]))

    def floor(self):
        name, hand = str(self.chance.random()), self.chance.randint(1, 3)
        commands = [
            events.SetStakes(id=name, stakes={"bring_in": hand, "small_bet": 3, "point": 2}),
            events.FloorRuling(id=name, hand=hand, name="Floor", reason="It stands"),
            events.Acknowledge(id=name, alert=hand, name="Floor"),
            events.Reported(kind="bumped", text="The camera moved", source="camera"),
        ]
        self.send(self.chance.choice(commands))

    def wait(self):
        self.dealer.t += self.chance.choice((1, 5, 40))
        self.dealer.wait(0.1)

    def play(self, moves):
        kinds = {self.key: 12, self.slip: 10, self.deal: 2, self.glimpse: 3, self.wait: 2}
        kinds |= {self.repeat: 1, self.stale: 1, self.floor: 1, self.restart: 0.5}
        for move in self.chance.choices([*kinds], [*kinds.values()], k=moves):
            move()
        self.check_replay()

    def check_record(self):
        """The whole journal, replayed from its first record, announces what was stored."""
        first, *records = self.journal.records_after(0, 10**6)
        state = restore(first["outputs"][-1]["body"], [])
        for record in records:
            state, outputs = step(state, EVENTS.validate_python(record["event"]))
            stored = [each["kind"] for each in record["outputs"] if each["kind"] != "checkpoint"]
            assert [each.kind for each in outputs if each.kind != "checkpoint"] == stored
        assert state.hand == self.dealer.table.hand


@pytest.mark.parametrize(("seed", "game"), list(enumerate([*sorted(GAMES), "horse", "8-game"])))
def test_any_order_of_events_replays_from_the_journal_to_the_same_state(tmp_path, seed, game):
    run = Run(tmp_path, game, seed)
    try:
        run.play(120)
        run.check_record()
    finally:
        run.journal.close()
    assert len(run.sent) > 20


@pytest.mark.parametrize(("seed", "game"), list(enumerate(["holdem", "stud", "badugi", "horse"])))
def test_the_same_with_only_the_bets_keyed(tmp_path, seed, game):
    run = Run(tmp_path, game, seed, "bets-only")
    try:
        run.play(120)
        run.check_record()
    finally:
        run.journal.close()


def test_of_many_screens_that_tap_at_once_one_counts(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        dealer = table_for("holdem", {1: 500, 2: 500}, journal=journal)
        dealer.key("c")
        turn, together = dealer.view["turn"], threading.Barrier(8)

        def check():
            together.wait()
            # Seat 1 is also first on the flop, where a second check would be legal.
            with suppress(RefusedError):
                dealer.tap("act", seat=1, says="check", turn=turn)

        screens = [threading.Thread(target=check) for _ in range(8)]
        for screen in screens:
            screen.start()
        for screen in screens:
            screen.join()
        assert [r["event"].get("says") for r in journal.hand(1)] == [None, "call", "check"]
        assert (dealer.view["street"], dealer.view["betting"]["turn"]["seat"]) == (2, 1)


def test_hours_of_movement_at_an_idle_table_leave_little_to_replay():
    dealer = Dealer()
    for number in range(MOST_IDLE_EVENTS + 10):
        dealer.table.advance(number, [Sighting("1", (View.COVERED, View.CLEAR)[number % 2])])
    assert len(dealer.table._state.events) < 30
    dealer.t = MOST_IDLE_EVENTS + 10
    dealer.deal("1:Kd, 3:5c")
    assert (dealer.view["hand"], dealer.prompts) == (1, [(3, "bring-in", 3)])


def test_a_change_that_waits_for_the_next_hand_replays_at_its_own_time():
    dealer = table_for("holdem", {1: 500, 2: 500}, keying="bets-only")
    dealer.tap("act", seat=2, says="raise")
    dealer.table.submit(events.SetStakes(id="level", stakes={"big_blind": 20}))
    state = dealer.table._state
    assert restore(snapshot(state).body, []).events == state.events
