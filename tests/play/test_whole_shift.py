"""A seeded shift with everything turned on, through a restart, in which no chip goes missing."""

import random
import tomllib
from collections import Counter
from contextlib import closing
from decimal import Decimal

from click.testing import CliRunner

from tableside.cli.main import main
from tableside.histories.audit import audit
from tableside.histories.phh import parse_hand
from tableside.journal.writer import Journal
from tableside.play.events import COMMANDS, SetStakes
from tableside.rules.cards import DECK
from tableside.rules.money import parse_money
from tableside.rules.open_face import ROWS
from tests.play.cash_game.test_cash_game import OPTIONS, cash_table, exported

SEATS, BUY_IN = (1, 2, 3, 4, 5), 200
GAMES = (
    *("no-limit holdem", "pot-limit omaha5", "spread-limit stud", "pot-limit big-o", "ofc"),
    *("spread-limit holdem", "limit razz", "pot-limit omaha", "limit badugi", "no-limit holdem"),
)


def stakes(level):
    amounts = {"small_blind": 1, "big_blind": 3, "least_bet": 3, "most_bet": 10, "point": 1}
    stud = {"ante": level, "bring_in": level, "small_bet": 3 * level}
    return {name: level * amount for name, amount in amounts.items()} | {"stud": stud, "razz": stud}


class Shift:
    """A dealer who presses only keys that the screen offers. A refused key fails the test."""

    def __init__(self, seed):
        self.chance, self.seen, self.outputs = random.Random(seed), Counter(), []
        self.bought = 100 * BUY_IN * len(SEATS)

    def start(self, journal, keying):
        values = {"players": dict.fromkeys(SEATS, BUY_IN), "stakes": stakes(1), "options": OPTIONS}
        self.dealer = cash_table(keying, journal=journal, seats=len(SEATS), **values)
        self.dealer.outputs = self.outputs

    @property
    def hand(self):
        return self.dealer.table.hand

    def sometimes(self, share):
        return self.chance.random() < share

    def tap(self, type, **fields):
        self.seen[fields.get("kind") or fields.get("says") or type] += 1
        stamp = {"type": type, "id": str(self.seen.total()), "turn": self.hand.turn}
        self.outputs += self.dealer.table.submit(COMMANDS.validate_python(stamp | fields))

    def press(self, keys, **fields):
        key = self.chance.choice(keys)
        if key["label"].startswith("Pot"):
            key = {"type": "act", "says": "pot", "seat": key.get("seat")}
        self.tap(**{name: key[name] for name in key.keys() - {"label"}} | fields)

    def give(self, seat, pile, **fields):
        card = str(self.deck.pop())
        self.tap("set-card", seat=seat, place=len(pile.slots), card=card, **fields)

    def deal(self, round_):
        """Whatever cards of that round are not out yet."""
        game = self.hand.game
        for seat in (
            (self.hand.live_seats if round_ else SEATS) if game.is_stud and round_ < 4 else ()
        ):
            if len(self.hand.seats[seat].upcards) <= round_ and seat in self.hand.seating.players:
                self.give(seat, self.hand.seats[seat])
        for run in range(self.hand.board_count):
            while len(self.hand.boards[run]) < game.board_sizes[round_]:
                place = len(self.hand.boards[run])
                self.tap("set-card", seat=0, run=run + 1, place=place, card=str(self.deck.pop()))
        if self.hand.bets_only and round_ > self.hand.round and self.dealer.view["street_key"]:
            self.tap("all-dealt")

    def have_accident(self, *kinds):
        listed = [e for e in self.dealer.view["accidents"] if e["command"].get("kind") in kinds]
        if listed:
            entry = self.chance.choice(listed)
            seat = entry["seats"] and self.chance.choice(entry["seats"])
            self.tap(**entry["command"], seat=seat)
            if seat in entry.get("card_needed", ()):
                self.give(seat, self.hand.seats[seat])

    def deal_too_soon(self, round_):
        hand = self.hand
        last = len(hand.game.rounds) - 1 - hand.game.is_stud
        if round_ > last or not hand.keyed or hand.game.family.has_draws or len(self.deck) < 25:
            return
        self.deal(round_)
        if hand.bets_only or self.sometimes(0.5):
            self.have_accident("early-cards")
        elif self.dealer.view["early_question"] and self.sometimes(0.5):
            self.tap("keys-behind")

    def key_every_action(self, round_):
        while self.hand.record.wagers.round == round_ and (
            turn := self.dealer.view["betting"]["turn"]
        ):
            keys = [key for key in turn["keys"] if "asks" not in key]
            calm = [key for key in keys if key.get("says") != "raise"] or keys
            self.press(keys + calm * 2 + calm[-1:] * 2, seat=turn["seat"])
            if self.sometimes(0.04) and self.hand.record.wagers.round == round_ and self.is_open:
                self.deal_too_soon(round_ + 1)
            elif self.sometimes(0.01):
                self.have_accident("dead-hand", "boxed-card")

    def key_only_bets(self, round_):
        while self.sometimes(0.55) and (seat_keys := self.dealer.view["seat_keys"]):
            seat = self.chance.choice(sorted(seat_keys))
            self.press([key for key in seat_keys[seat] if "asks" not in key])
            for other in list(self.hand.live_seats):
                may_fold = other != int(seat) and not self.hand.seats[other].all_in
                if may_fold and self.sometimes(0.35) and not self.hand.result:
                    self.tap("fold", seat=other)
            if self.hand.result:
                return
            if self.sometimes(0.1) and self.is_open:
                self.deal_too_soon(round_ + 1)

    @property
    def is_open(self):
        return not self.hand.result and self.hand.record.wagers.betting.actor is not None

    def before_the_betting(self):
        offers = self.dealer.view["offers"]
        if offers["bomb_pot"] and self.sometimes(0.12):
            self.tap("bomb-pot", amount=1000, boards=self.chance.choice((1, 2)))
        elif self.hand.game.family.has_blinds and self.sometimes(0.1):
            blinds = self.dealer.badged("small blind") + self.dealer.badged("big blind")
            while (seat := self.dealer.view["to_act"]) not in blinds:
                self.tap("fold", seat=seat)
            if self.dealer.view["offers"]["chop"]:
                self.tap("chop")
        else:
            while (straddles := self.dealer.view["offers"]["straddles"]) and self.sometimes(0.25):
                self.tap("straddle", seat=self.chance.choice(straddles)["seat"])
            if self.sometimes(0.2):
                self.have_accident("exposed-card", "two-exposed-cards", "boxed-card")

    def play_betting_game(self):
        self.deal(0)
        self.before_the_betting()
        for round_ in range(len(self.hand.game.rounds)):
            if self.hand.result:
                return
            self.deal(round_)
            if round_ == 4 and self.sometimes(0.5):
                self.have_accident("exposed-card")
                self.have_accident("declared-all-in")
            (self.key_only_bets if self.hand.bets_only else self.key_every_action)(round_)
            ways = self.dealer.view["offers"]["run_twice"]
            if ways and not self.hand.result and len(self.deck) > 30 and self.sometimes(0.7):
                self.tap("run-twice", cards=ways[0]["cards"])
        self.show_down()

    def show_down(self):
        if self.hand.bets_only and self.dealer.view["street_key"]:
            self.tap("all-dealt")
        size = self.hand.game.hand_cards
        if self.sometimes(0.6) and len(self.deck) >= size * len(self.hand.live_seats):
            for seat in () if self.hand.result else self.hand.live_seats:
                while len(self.hand.seats[seat].slots) < size:
                    self.give(seat, self.hand.seats[seat])
        while pot := self.dealer.view["betting"]["award"]:
            self.tap("award", high=self.chance.sample(pot["seats"], self.chance.choice((1, 1, 2))))

    def play_open_face(self):
        for seat in self.hand.seating.players:
            for row, size in ROWS.items():
                for place in range(size):
                    self.tap("set-card", seat=seat, row=row, place=place, card=str(self.deck.pop()))

    def between_hands(self, number):
        if number % 10 == 0:
            self.tap("game", game=GAMES[number // 10 % len(GAMES)])
        elif self.hand.game.is_open_face and number % 10 == 3:
            self.tap("game", game="no-limit holdem")
        if number % 45 == 44:
            level = 2 - number // 45 % 2
            self.dealer.table.submit(SetStakes(id=f"level {number}", stakes=stakes(level)))
        for seat in self.dealer.view["seats"]:
            if not seat["seated"]:
                continue
            if self.hand.lineup.stack_of(seat["seat"]) < 10_000:
                self.tap("seat", seat=seat["seat"], do="rebuy", amount=100 * BUY_IN)
                self.bought += 100 * BUY_IN
            sits_out = self.hand.game.is_open_face and seat["seat"] in SEATS[3:]
            if sits_out != seat["out"]:
                self.tap("seat", seat=seat["seat"], do="sit-out" if sits_out else "sit-in")
            elif seat["may_post"] and not sits_out:
                self.tap("seat", seat=seat["seat"], do="post")

    def play_hand(self, number):
        self.between_hands(number)
        self.deck = self.chance.sample(DECK, len(DECK))
        if self.hand.game.is_open_face:
            self.play_open_face()
        else:
            self.play_betting_game()
            self.check_export()
        winner, stacks = min(self.hand.result.winners, default=None), self.dealer.stacks
        if winner and parse_money(stacks[winner]) >= 200 and self.sometimes(0.4):
            self.tap("tip", seat=winner, amount=200)
        self.tap("next-hand")
        assert self.chips_accounted_for == self.bought, f"after hand {number + 1}"

    def check_export(self):
        """The export has the stacks that the table paid, but for chips kept out of play (S13)."""
        fields, stacks = exported(self.dealer), self.dealer.stacks
        kept = {each.seat for each in self.hand.accidents if each.kind == "declared-all-in"}
        assert fields["hand"] == self.hand.number
        for seat, stack in zip(fields["seats"], fields["finishing_stacks"], strict=True):
            assert seat in kept or parse_money(stacks[seat]) == 100 * stack

    def total(self, name):
        return sum(parse_money(each.body[name]) for each in self.outputs if each.kind == "hand")

    @property
    def chips_accounted_for(self):
        stacks = sum(map(self.hand.lineup.stack_of, SEATS))
        return stacks + sum(map(self.total, ("rake", "jackpot", "tips")))


def play_shift(folder, seed):
    """The restart also changes the table from keying every action to keying only the bets."""
    shift = Shift(seed)
    for keying, hands in (("every-action", range(105)), ("bets-only", range(105, 200))):
        with closing(Journal(folder)) as journal:
            shift.start(journal, keying)
            for number in hands:
                shift.play_hand(number)
    export = CliRunner().invoke(main, ["export", str(folder)]).stdout
    histories = tomllib.loads(export, parse_float=Decimal).values()
    for fields in histories:
        history = parse_hand(fields)
        verdict = audit(history)
        assert verdict.problems == (), fields
        assert list(map(history.money, verdict.stacks)) == fields["finishing_stacks"], fields
    return shift, histories


def test_the_buy_ins_equal_the_stacks_the_drop_and_the_tips_and_every_hand_audits(tmp_path):
    shift, histories = play_shift(tmp_path, seed=1)
    hands = shift.dealer.announced("hand")
    assert (len(hands), len(histories)) == (200, sum(hand["game"] != "ofc" for hand in hands))
    assert {f"{hand['betting']} {hand['game']}" for hand in hands} >= set(GAMES) - {"ofc"}
    assert len(histories) < 200
    assert {hand["stakes"].get("big_blind") for hand in hands} >= {"3", "6"}
    assert all(map(shift.total, ("rake", "jackpot", "tips")))
    assert shift.seen.keys() >= {
        *("chop", "straddle", "bomb-pot", "run-twice", "pot", "keys-behind", "early-cards"),
        *("exposed-card", "two-exposed-cards", "boxed-card", "dead-hand", "declared-all-in"),
    }
