"""Working out the checks, calls and folds between the keyed bets.

The hand is played from its first turn. A seat with nothing keyed folds if the evidence puts its
fold at this turn. Otherwise it checks or calls, provided that something is known to have come
after it: a later key, a later fold, the next street or the showdown.
"""

from collections import deque
from dataclasses import replace
from math import inf
from typing import NamedTuple

from tableside.play.bets_only.evidence import Fold, folds, rounds_begun, showdown_at
from tableside.play.betting_record import BettingRecord, FoldInDoubt, Move, Source
from tableside.play.dealing import follower_of
from tableside.play.hand import Hand
from tableside.rules.actions import Verb, carry_out
from tableside.rules.betting import Betting


class Turn(NamedTuple):
    """A place's next turn in a round, at which the dealer keys something at time `t`."""

    round: int
    place: int
    t: float


class _Replay:
    """One pass through the hand. With a `turn`, it stops there, as if a bet were keyed at it."""

    def __init__(self, hand: Hand, record: BettingRecord, turn: Turn | None) -> None:
        self._hand, self._record, self._follower = hand, record, follower_of(hand.game)
        self._folds, self._begun = folds(hand, record), rounds_begun(hand, record)
        self._showdown_at = showdown_at(hand)
        self._upcards = tuple(hand.seats[number].upcards for number in record.seats)
        keyed = record.keyed_moves
        self._draws = {(move.round, move.place): move for move in keyed if move.verb == "draw"}
        keyed = [move for move in keyed if move.verb != "draw"]
        self._stop = turn and Move(turn.round, turn.place, "raise", 0, turn_of=turn.place, t=turn.t)
        self._keyed = deque(sorted([*keyed, *filter(None, [self._stop])], key=lambda m: m.round))
        self._moves: list[Move] = []
        self._doubts: list[FoldInDoubt] = []
        self._wagers = record.as_dealt()

    def run(self) -> BettingRecord:
        last = max(self._begun) if self._showdown_at is None else len(self._hand.game.rounds) - 1
        while self._play_round() and self._wagers.round < last:
            self._wagers = self._wagers.next_round()
            self._draw()
        moves, doubts = tuple(self._moves), tuple(self._doubts)
        return replace(self._record, wagers=self._wagers, moves=moves, doubts=doubts, to_draw=())

    @property
    def _betting(self) -> Betting:
        return self._wagers.betting

    @property
    def _later_street_at(self) -> float | None:
        later = (t for round_, t in self._begun.items() if round_ > self._wagers.round)
        return min(later, default=None)

    def _draw(self) -> None:
        """A draw that was not keyed is recorded as no cards, and marked as inferred."""
        round_ = self._wagers.round
        for place in self._wagers.live if self._hand.game.rounds[round_].draw else ():
            unknown = Move(round_, place, "draw", 0, Source.INFERRED)
            self._moves.append(self._draws.get((round_, place), unknown))

    def _play_round(self) -> bool:
        """Returns whether the round was played to its end, with the hand still contested."""
        round_, ruling = self._wagers.round, self._hand.clues.openers.get(self._wagers.round)
        if round_ == 0 and not self._follower.knows_opener(ruling):
            return False  # who was made to bring in decides what each fold cost
        opening = replace(self._record, wagers=self._wagers)
        self._wagers = self._follower.with_opener(self._hand, opening, ruling).wagers
        while len(self._wagers.live) > 1:
            place = self._betting.actor
            due = self._keyed[0] if self._keyed and self._keyed[0].round == round_ else None
            if due and self._has_come(due, place):
                if due is self._stop:
                    return False
                self._play(self._keyed.popleft())
            elif place is None:
                self._kill_hands_with_no_turn()
                return len(self._wagers.live) > 1
            elif not self._fold_if_due(place):
                if not self._was_passed_over(place):
                    return False
                self._pass_over(place)
        return False

    def _has_come(self, keyed: Move, actor: int | None) -> bool:
        turn = keyed.turn_of
        return turn is None or actor in (None, turn) or not self._betting.players[turn].can_act

    def _play(self, move: Move) -> None:
        assert move.verb != "draw"
        betting, place = self._betting, move.place
        if move.verb == "fold" and move.ruling in ("A9", "M8"):
            betting = betting.without_uncalled_bet(place).fold_out_of_turn(place)
        else:
            betting = carry_out(betting, place, move.verb, move.total)
        self._wagers = self._wagers._replace(betting=betting)
        self._moves.append(move)

    def _move(self, place: int, verb: Verb, source: Source, ruling: str | None = None) -> Move:
        facing, player = self._betting.to_call, self._betting.players[place]
        total = player.bet if verb == "fold" else player.putting_in(facing).bet
        return Move(self._wagers.round, place, verb, total, source, ruling, self._upcards, facing)

    def _cost(self, place: int) -> int:
        player = self._betting.players[place]
        return player.putting_in(self._betting.to_call).bet - player.bet

    def _pass_over(self, place: int) -> None:
        verb: Verb = "call" if self._cost(place) else "check"
        away = self._record.seats[place] in self._hand.absent
        source = Source.ABSENT if away else Source.INFERRED
        self._play(self._move(place, "bring-in" if self._betting.awaits_bring_in else verb, source))

    def _pending_folds(self) -> dict[int, Fold]:
        """Those of players who could still bet. An absent player's shows nothing of the others."""
        return {
            place: fold
            for place, fold in self._folds.items()
            if self._betting.players[place].can_act and fold.source is not Source.ABSENT
        }

    def _was_passed_over(self, place: int) -> bool:
        gone_on = self._later_street_at is not None or self._showdown_at is not None
        must_post = self._betting.bring_in == "due" and place in self._folds
        return bool(self._keyed or gone_on or must_post or self._pending_folds())

    def _next_raise(self) -> Move | None:
        this_round = (move for move in self._keyed if move.round == self._wagers.round)
        return next((move for move in this_round if move.verb in ("bet", "raise")), None)

    def _next_chance_at(self, fold: Fold) -> float:
        """When a player who stays in now could next give up the hand."""
        if raised := self._next_raise():
            return raised.t
        if (street_at := self._later_street_at) is not None:
            return street_at
        times = [inf]
        bets = [
            m for m in self._moves if m.round == self._wagers.round and m.source is Source.KEYED
        ]
        if self._showdown_at is not None:
            # Hands that were tapped in ahead of the betting say nothing of the folds that follow.
            known_early = bets and self._showdown_at < bets[-1].t < fold.latest
            times += [] if known_early else [self._showdown_at]
        if bets and self._wagers.round + 1 == len(self._hand.game.rounds):
            mucked = self._pending_folds().get(bets[-1].place)  # a bluff that is called
            times += [mucked.latest] if mucked else []
        return min(times)

    def _could_fold(self, place: int) -> bool:
        """Not if the seat is known to have acted later, or the hand to have gone on."""
        if self._betting.bring_in == "due" or any(move.place == place for move in self._keyed):
            return False
        return len(self._wagers.live) > 2 or (self._hand.begun and not self._keyed)

    def _folded_now(self, place: int, fold: Fold) -> bool | None:
        """Whether the fold belongs to this turn, or None if the evidence allows both."""
        round_, raised = self._wagers.round, self._next_raise()
        if fold.source is Source.ABSENT or (round_ + 1 >= fold.rounds.stop and not raised):
            return True
        heads_up = len(self._wagers.live) == 2
        if round_ < fold.rounds.start or (heads_up and self._later_street_at is not None):
            return False
        chance_at = self._next_chance_at(fold)
        if fold.latest > chance_at:
            return False if fold.earliest >= chance_at else None
        if raised and fold.source is Source.CAMERA:
            # The raise may have been keyed late. Players seldom fold for nothing, or out of order.
            behind = self._pending_folds().values()
            if not self._cost(place) or any(other.latest < fold.earliest for other in behind):
                return None
        return True

    def _fold_if_due(self, place: int) -> bool:
        """A fold in doubt is taken as the earlier one, so that it never costs its player a call."""
        fold = self._folds.get(place)
        if fold is None or not self._could_fold(place):
            return False
        move, cost = self._move(place, "fold", fold.source), self._cost(place)
        stayed_in = self._hand.clues.stayed_in.get(self._record.action_id(move))
        folded = self._folded_now(place, fold) if stayed_in is None else not stayed_in
        if folded is None and cost:
            self._doubts.append(FoldInDoubt(move, cost))
        elif not folded:
            return False
        self._play(move)
        return True

    def _kill_hands_with_no_turn(self) -> None:
        """M8: a hand that is thrown away after its last turn of the round is dead."""
        street_at, round_ = self._later_street_at, self._wagers.round
        for place, fold in self._pending_folds().items():
            by_time = round_ in fold.rounds and (street_at is None or fold.latest <= street_at)
            gone = by_time or round_ + 1 >= fold.rounds.stop
            if gone and not self._wagers.betting_over and self._could_fold(place):
                self._play(self._move(place, "fold", fold.source, "M8"))


def inferred(hand: Hand, record: BettingRecord) -> BettingRecord:
    """The record with its keyed actions kept, and all the others worked out anew."""
    return _Replay(hand, record, None).run()


def inferred_up_to(hand: Hand, record: BettingRecord, turn: Turn) -> BettingRecord | None:
    """The record as it stands when that turn comes, or None if the round would be over first."""
    reached = _Replay(hand, record, turn).run()
    wagers = reached.wagers
    has_come = (wagers.round, wagers.betting.actor) == turn[:2] and len(wagers.live) > 1
    return reached if has_come else None
