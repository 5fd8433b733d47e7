"""A table at which anything happens that the keys allow, and the check of what it exports."""

import random
import tomllib
from collections import Counter
from contextlib import suppress
from decimal import Decimal
from itertools import count

from tableside.histories.audit import audit
from tableside.histories.phh import parse_hand
from tableside.histories.writing import as_toml
from tableside.play.events import COMMANDS
from tableside.play.taps import RefusedError
from tableside.rules.cards import DECK
from tableside.rules.games import GAMES
from tableside.rules.money import parse_money
from tests.support import Dealer

# Spread-limit is played in one game of each family, and five-card Omaha in its usual structure.
PLAYABLE = [
    (name, str(structure))
    for name, game in GAMES.items()
    for structure in game.family.structures
    if not game.is_open_face
    and (structure != "spread-limit" or name in ("stud", "holdem", "badugi"))
    and (structure == "pot-limit" or name not in ("omaha5", "big-o"))
]
_RULES = {
    "raises": [2, 5],
    "uncapped": ["heads-up", "last-two"],
    "straddle": ["always"],
    "kill": ["half", "full"],
    "button": ["moving"],
    "small_blind_counts_as_big": [True],
    "open_pair_big_bet": [True, False],
    "tied_boards": ["position", "suit"],
    "odd_chip_by": ["all-seven", "five-played"],
}


class UnrulyTable:
    def __init__(self, game, betting, seed):
        self.rng = rng = random.Random(f"{game} {betting} {seed}")
        self.game, self.seen = GAMES[game], Counter()
        self._ids = map(str, count())
        self.chip = chip = rng.choice([25, 100, 500])
        in_chips = {"small_blind": rng.choice([1, 2, 4]), "big_blind": 4, "small_bet": 4}
        in_chips |= {"big_bet": rng.choice([8, 12]), "bring_in": rng.choice([1, 2, 4])}
        in_chips |= {"smallest_chip": 1, rng.choice(["ante", "big_blind_ante", "point"]): 1}
        in_chips |= {"least_bet": 4, "most_bet": rng.choice([4, 9, 40])}
        in_chips |= {"round_pot_to": rng.choice([1, 5])}
        drop = {"cap": 6, "jackpot": 1, "jackpot_from": 12}
        rake = {name: Decimal(size * chip) / 100 for name, size in drop.items()}
        rake |= {"percent": 7.5, "no_flop_no_drop": rng.random() < 0.5}
        seats = rng.sample(range(1, 9), rng.choice([2, 2, 3, 3, 4, 4, 5, 8]))
        self.dealer = Dealer(
            camera=False,
            game=game,
            betting=betting,
            house=rng.choice(["roberts", "roberts", "tda"]),
            rules={name: rng.choice(them) for name, them in _RULES.items() if rng.random() < 0.6},
            stakes={name: Decimal(size * chip) / 100 for name, size in in_chips.items()},
            rake=rake if rng.random() < 0.6 else {},
            players={seat: Decimal(self._stack()) / 100 for seat in seats}
            | ({seats[0]: "?"} if rng.random() < 0.15 else {}),
        )

    def _stack(self):
        return self.chip * self.rng.choice([self.rng.randint(1, 15), self.rng.randint(30, 300)])

    def _try(self, type, **fields):
        with suppress(RefusedError):
            tap = {"type": type, "id": next(self._ids), "turn": self.dealer.table.hand.turn}
            self.dealer.outputs += self.dealer.table.submit(COMMANDS.validate_python(tap | fields))

    def _between_hands(self):
        rng, seats = self.rng, self.dealer.view["seats"]
        for seat in seats:
            number = seat["seat"]
            if seat["seated"] and (seat["stack"] or rng.choice("0?")) == "0":
                self._try("seat", seat=number, do="stack", amount=self._stack())
            elif seat["seated"] and rng.random() < (0.6 if seat["out"] else 0.06):
                self._try("seat", seat=number, do="sit-in" if seat["out"] else "sit-out")
                self._try("seat", seat=number, do="post")
            elif not seat["seated"] and rng.random() < 0.08:
                self._try("seat", seat=number, do="sit-in", amount=self._stack())
                self._try("seat", seat=number, do="post")
            elif rng.random() < 0.04 and sum(each["seated"] for each in seats) > 3:
                self._try("seat", seat=number, do="leave")
        if rng.random() < 0.3:
            self._try("straddle")
            self._try("straddle", seat=rng.choice(list(self.dealer.stacks)))
        elif rng.random() < 0.2:
            self._try("bomb-pot", amount=self.chip * rng.randint(1, 9), boards=rng.randint(1, 2))
        elif rng.random() < 0.6:
            self._try("seat", seat=rng.choice(list(self.dealer.stacks)), do="kill")

    def _misbehave(self, turn, playing):
        rng, seat = self.rng, self.rng.choice(playing)
        who, amount = rng.choice([turn, seat]), self.chip * rng.randint(1, 30)
        match rng.randrange(10 if self.game.is_stud else 6):
            case 0:
                self._try("fold", seat=seat)
            case 1:
                self._try(
                    "act", seat=who, says=rng.choice(["fold", "check", "call", "all-in", "pot"])
                )
            case 2:
                self._try(
                    "act", seat=who, says=rng.choice(["raise", "all-in", None]), amount=amount
                )
            case 3:
                self._try("act", seat=who, chips=[self.chip] * rng.randint(1, 9))
            case 4:
                self._try("seat", seat=seat, do=rng.choice(["stack", "rebuy"]), amount=amount)
            case 5:
                self._try("undo")
            case _:
                self._try("set-card", seat=seat, place=0, card=self._card())

    def _card(self):
        return str(self.deck.pop()) if self.deck else "As"

    def _press(self, keys, **fields):
        key = self.rng.choice(keys)
        self._try(**{name: key[name] for name in key.keys() - {"label"}}, **fields)

    def _step(self, view, *, by_word):
        """`by_word`, the dealer names openers and winners and taps in no card."""
        rng, betting = self.rng, view["betting"] or {}
        playing = [s for s in view["seats"] if s["seated"] and s["status"] != "folded"]
        seating = self.dealer.table.hand.seating
        in_hand = seating.players if seating else ()
        playing = [seat for seat in playing if seat["seat"] in in_hand] or playing
        if rng.random() < 0.3:
            self._try(rng.choice(["chop", "run-twice"]))
            if self.dealer.table.hand.turn != view["turn"]:
                return
        if dispute := betting.get("dispute"):
            self._press(dispute["keys"])
        elif turn := betting.get("turn"):
            keys = [key for key in turn["keys"] if "asks" not in key]
            if rng.random() < 0.15:
                self._misbehave(turn["seat"], [seat["seat"] for seat in playing])
            else:
                calls = [key for key in keys if key.get("says") in ("check", "call")]
                self._press(keys + calls * 2, seat=turn["seat"])
        elif (pot := betting.get("award")) and (by_word or rng.random() < 0.02):
            high, low = (rng.sample(pot["seats"], rng.randint(n, 2)) for n in (1, 0))
            self._try("award", high=high, low=low if pot["low"] else [])
        elif by_word and view["name_opener"]:
            self._try("opener", seat=rng.choice(view["name_opener"]["seats"]))
        elif view["board"]["room"] and (self.game.board_cards or rng.random() < 0.1):
            self._try("set-card", seat=0, place=view["board"]["next_place"], card=self._card())
        elif (second := view["second_board"]) and second["room"]:
            self._try("set-card", seat=0, run=2, place=second["next_place"], card=self._card())
        elif playing and rng.random() < 0.04:
            self._try("fold", seat=rng.choice(playing)["seat"])
        elif playing:
            seat = min(playing, key=lambda seat: len(seat["cards"]))
            self._try("set-card", seat=seat["seat"], place=seat["next_place"], card=self._card())

    def play_hand(self):
        """Gives the hand's history, unless its betting was dropped or it could not be finished."""
        dealer, self.deck = self.dealer, self.rng.sample(DECK, 52)
        self._between_hands()
        number, by_word, history = dealer.view["hand"], self.rng.random() < 0.6, None
        for _ in range(150):
            view, record = dealer.view, dealer.table.hand.record
            if view["hand"] != number:
                break
            if record and record.payouts and view["result"]:
                history = dealer.announced("history")[-1]["phh"]
                assert history["hand"] == number
                self.check(history)
                break
            if view["betting_dropped"]:
                break
            self._step(view, by_word=by_word)
        self._try("next-hand")
        return history

    def check(self, history):
        text = as_toml(history)
        fields = tomllib.loads(text, parse_float=Decimal)
        assert min(fields.get("blinds_or_straddles", [0])) >= 0, text
        read = parse_hand(fields)
        verdict = audit(read)
        assert verdict.problems == (), f"{verdict.problems}\n{text}"
        finishing = verdict.stacks and [read.money(stack) for stack in verdict.stacks]
        assert finishing == fields.get("finishing_stacks"), f"{finishing}\n{text}"
        hand, stacks = self.dealer.table.hand, self.dealer.stacks
        for seat, stack in zip(fields["seats"], finishing or (), strict=False):
            if seat not in hand.accounts:  # chips bought or found in a hand are not in it
                assert 0 <= parse_money(stacks[seat]) - 100 * stack < self.chip, text
        self._count(fields, hand)

    def _count(self, fields, hand):
        self.seen.update(["hand", *(name for name in fields if name.startswith("_"))])
        self.seen.update({ruling["rule"] for ruling in fields.get("_rulings", ())})
        all_in = 0 in (player.stack for player in hand.record.wagers.betting.players)
        happened = {"kill": hand.lineup.killer, "straddle": hand.lineup.straddles, "all-in": all_in}
        self.seen.update(name for name, did in happened.items() if did)
