"""A paid hand as PHH. Amounts stay text until they are written, so that none becomes a float."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tableside.common.types import Json
from tableside.histories.own_fields import WRITTEN_AS
from tableside.histories.phh import VARIANTS
from tableside.histories.writing import as_toml, without_negative_blinds
from tableside.play.betting_record import BettingRecord, Move, Source
from tableside.play.dealing.showdown import tabled_hands
from tableside.play.hand import Hand
from tableside.rules.cards import Read, read_name
from tableside.rules.money import as_decimal
from tableside.rules.order import has_open_pair
from tableside.rules.rake import Rake
from tableside.rules.structures import Structure

__all__ = ["as_toml", "hand_history"]

_VERBS = {"fold": "f", "check": "cc", "call": "cc", "bring-in": "pb"}
_COMMENTS = {
    "floor": "the floor let it stand",
    "A9": "out of turn, and it binds",
    "B6": "it stands, though a player was counted all-in afterwards",
    "M8": "the hand is dead",
    "S6": "it stands, though a card was put right afterwards",
    "S12": "it opens, as the bring-in card was an exposed hole card",
    "S13": "it opens, as an exposed seventh card counts",
}


class _Line(NamedTuple):
    """One action, and if it stands by a ruling, the rule and the player's total."""

    text: str
    rule: str | None = None
    total: int = 0
    inferred: bool = False


def _money(hundredths: int | None) -> str:
    return "inf" if hundredths is None else str(as_decimal(hundredths))


def _variant_code(hand: Hand) -> str:
    """PHH has no code for some structures; then the loosest that it has for the game."""
    game = WRITTEN_AS.get(hand.variant.name, hand.variant.name)
    codes = {kind: code for code, (name, kind) in VARIANTS.items() if name == game}
    return codes.get(hand.variant.structure) or codes.get(Structure.NO_LIMIT) or codes.popitem()[1]


class _ActionWriter:
    """The hand's actions in order. `live` are the places still in at the point reached."""

    def __init__(self, hand: Hand, record: BettingRecord) -> None:
        self.hand, self.record = hand, record
        self.live = list(range(len(record.seats)))
        seats = (hand.board, hand.second_board, *(hand.seats[number] for number in record.seats))
        self._times_read = Counter(r for seat in seats for r in seat.upcards + seat.hole_cards)

    def _names(self, reads: Sequence[Read]) -> str:
        """A card that was read twice, in a hand that the dealer paid, was misread somewhere."""
        return "".join(read_name(read) if self._times_read[read] < 2 else "??" for read in reads)

    def second_board(self) -> str:
        """Its own cards, with ?? for each that was not dealt or not read."""
        hand = self.hand
        cards = hand.game.board_cards - (hand.run_twice_after or 0) if hand.board_count > 1 else 0
        return self._names(hand.second_board.upcards[:cards]).ljust(2 * cards, "?")

    def _deal(self, number: int) -> Iterator[str]:
        """Hole cards go down unknown, as the table saw them; a showdown reveals them."""
        game, board = self.hand.game, self.hand.board.upcards
        dealt, earlier = game.rounds[number], sum(each.board for each in game.rounds[:number])
        if dealt.board or (game.family.has_upcards and board and number + 1 == len(game.rounds)):
            count = dealt.board or 1
            yield f"d db {self._names(board[earlier : earlier + count]).ljust(2 * count, '?')}"
        elif not dealt.draw:
            for place in self.live:
                upcard = self.hand.seats[self.record.seats[place]].upcards[number : number + 1]
                yield f"d dh p{place + 1} {self._names(upcard).rjust(2 * dealt.cards, '?')}"

    def _went_by_other_cards(self, move: Move, *, opens: bool) -> bool:
        """Stud's first to act, and fourth street's bets, go by the upcards as they were read."""
        seats = (self.hand.seats[number] for number in self.record.seats)
        then, now = (
            [cards[: move.round + 1] for place, cards in enumerate(boards) if place in self.live]
            for boards in (move.upcards, [seat.upcards for seat in seats])
        )
        if move.round == 1 and move.verb in ("bet", "raise") and has_open_pair(then):
            return (opens and then != now) or not has_open_pair(now)
        return opens and then != now

    def _round(self, number: int) -> Iterator[_Line]:
        yield from map(_Line, self._deal(number))
        moves = [move for move in self.record.moves if move.round == number]
        draws = [move for move in moves if move.verb == "draw"]
        opener = next((move for move in moves if move.ruling not in ("A9", "M8")), None)
        for move in moves:
            who, inferred = f"p{move.place + 1}", move.source is Source.INFERRED
            if move.verb == "draw":
                text = f"{who} sd {'??' * move.total}".strip()
                yield _Line(
                    text + " # inferred: the draw was not keyed" * inferred, inferred=inferred
                )
                served = (m for m in draws if move is draws[-1] and m.place in self.live)
                yield from (
                    _Line(f"d dh p{m.place + 1} {'??' * m.total}") for m in served if m.total
                )
                continue
            rule, first = move.ruling, self.hand.clues.openers.get(number)
            if move is opener and first and first.rule in ("S12", "S13"):
                rule = rule or first.rule
            if self.hand.game.family.has_upcards and self._went_by_other_cards(
                move, opens=move is opener
            ):
                rule = rule or "S6"
            text = f"{who} {_VERBS.get(move.verb) or f'cbr {_money(move.total)}'}"
            notes = ["inferred"] * inferred + ([_COMMENTS[rule]] if rule else [])
            text += f" # {'; '.join(notes)}" if notes else ""
            yield _Line(text, rule, move.total, inferred)
            if move.verb == "fold":
                self.live.remove(move.place)

    def _showdown(self) -> Iterator[str]:
        hand, seats = self.hand, self.record.seats
        tabled = tabled_hands(hand)
        in_order = sorted(
            self.live, key=lambda p: (seats[p] not in tabled, hand.seats[seats[p]].since)
        )
        for place in in_order:
            seat = hand.seats[seats[place]]
            if seats[place] in tabled:
                cards = seat.hole_cards[:2] + seat.upcards + seat.hole_cards[2:]
                yield f"p{place + 1} sm {self._names(cards)}"
            elif not seat.live:
                yield f"p{place + 1} sm"

    def lines(self) -> Iterator[_Line]:
        # Pots can be awarded with no more cards known, and then none are made up.
        whole = tabled_hands(self.hand) or not self.record.awards
        for number in range(len(self.hand.game.rounds) if whole else self.record.wagers.round + 1):
            yield from self._round(number)
            if len(self.live) == 1 or self.hand.chopped:
                return
        yield from map(_Line, self._showdown())


def _forced_bets(hand: Hand, record: BettingRecord, code: str) -> Json:
    stakes, posts = record.wagers.stakes, record.posts[:: -1 if len(record.posts) == 2 else 1]
    fields: Json = {"antes": [_money(post.ante) for post in posts]}
    if hand.game.family.has_bring_in:
        fields["bring_in"] = _money(stakes.bring_in)
    else:
        fields["blinds_or_straddles"] = [_money(-p.blind if p.in_turn else p.blind) for p in posts]
    if VARIANTS[code][1].rules.fixed_sizes:
        return fields | {"small_bet": _money(stakes.small_bet), "big_bet": _money(stakes.big_bet)}
    return fields | {"min_bet": _money(stakes.small_bet)}


def _rake_terms(rake: Rake) -> Json:
    amounts = {"percent": rake.percent, "step": rake.step, "cap": rake.cap}
    if rake.jackpot:
        amounts |= {"jackpot": rake.jackpot, "jackpot_from": rake.jackpot_from}
    written = {name: _money(chips) for name, chips in amounts.items() if chips is not None}
    return written | {"no_flop_no_drop": rake.no_flop_no_drop}


def _own_fields(hand: Hand, record: BettingRecord, code: str, lines: list[_Line]) -> Json:
    """All else that an audit needs to judge and pay the hand as the table did."""
    stakes, awards, drop = record.wagers.stakes, record.awards, record.wagers.drop()
    lacks_big_bet = stakes.structure.rules.fixed_sizes and not VARIANTS[code][1].rules.fixed_sizes
    fields = {
        "_game": str(hand.variant),
        "_house": hand.settings.house,
        "_rules": hand.settings.rules.model_dump(exclude_none=True),
        "_smallest_chip": _money(stakes.chip),
        "_big_bet": lacks_big_bet and _money(stakes.big_bet),
        "_dead_small_blind": stakes.dead_small_blind and _money(stakes.dead_small_blind),
        "_most_bet": stakes.most_bet and _money(stakes.most_bet),
        "_round_pot_to": stakes.round_pot_to > 1 and _money(stakes.round_pot_to),
        "_rake": stakes.rake and _rake_terms(stakes.rake),
        "_drop": stakes.rake and {"rake": _money(drop.rake), "jackpot": _money(drop.jackpot)},
        "_bomb_pot": stakes.bomb_pot,
        "_second_board": _ActionWriter(hand, record).second_board(),
        "_chopped": hand.chopped,
        "_accidents": [f"{each.remedy.rule}: {each.text}" for each in hand.accidents],
        "_rulings": [
            {"action": number, "rule": line.rule, "total": _money(line.total)}
            for number, line in enumerate(lines)
            if line.rule
        ],
        "_inferred": [number for number, line in enumerate(lines) if line.inferred],
        "_winners": [
            [[place + 1 for place in share] for share in awards[pot]] for pot in sorted(awards)
        ],
    }
    return {name: value for name, value in fields.items() if value}


def hand_history(hand: Hand) -> Json | None:
    record = hand.record
    if record is None or record.payouts is None:
        return None
    code, lines = _variant_code(hand), list(_ActionWriter(hand, record).lines())
    antes_make_side_pots = hand.game.family.has_bring_in or record.wagers.stakes.bomb_pot
    fields: Json = {"variant": code, "ante_trimming_status": antes_make_side_pots}
    fields |= _forced_bets(hand, record, code)
    fields["starting_stacks"] = list(map(_money, record.stacks))
    fields["actions"] = [line.text for line in lines]
    fields |= {"hand": hand.number, "seats": list(record.seats), "table": hand.settings.name}
    if None not in record.stacks:
        finishing = record.wagers.finishing_stacks(record.payouts)
        fields["finishing_stacks"] = list(map(_money, finishing))
    return without_negative_blinds(fields | _own_fields(hand, record, code, lines))
