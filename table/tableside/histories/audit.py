"""Judging a recorded hand action by action, as it is written. No action is ever filled in."""

from dataclasses import dataclass, replace

from tableside.histories.dealing import Cards, Dealing, MisplayError
from tableside.histories.phh import Action, History, Ruling
from tableside.rules.betting import Betting, Player
from tableside.rules.cards import UNREAD, Read
from tableside.rules.games import HOUSES, UPCARDS, House
from tableside.rules.order import has_open_pair, possible_openers
from tableside.rules.pots import by_pot, share_out
from tableside.rules.structures import Foul
from tableside.rules.wagers import Wagers

DEAD_OUT_OF_TURN = ("A9", "M8")


@dataclass(frozen=True, slots=True)
class Problem:
    action: int
    rule: str
    message: str


@dataclass(frozen=True, slots=True)
class Verdict:
    """`stacks` is None if the hand is unfinished, or a stack or a deciding card is unknown."""

    problems: tuple[Problem, ...]
    stacks: tuple[int, ...] | None


class Replay:
    def __init__(self, history: History, house: House) -> None:
        self.history, self.house, self.game = history, house, history.game
        self.problems: list[Problem] = []
        self.dealing = Dealing(self.game, len(history.stacks))
        self._wagers = Wagers.open(
            self.game,
            house,
            history.stakes,
            history.stacks,
            history.posts,
            antes_make_side_pots=history.antes_make_side_pots,
        )
        self.betting = self._wagers.betting
        self.round_begun = False
        self._last_round_bet = 0
        self._openers: list[int] = []  # stud's, if a hand has died since the street was dealt

    def money(self, chips: int) -> str:
        return f"{self.history.money(chips):,}"

    @property
    def wagers(self) -> Wagers:
        """Most actions change only `betting`, so the rest catches up when it is asked for."""
        if self._wagers.betting is not self.betting:
            self._wagers = self._wagers._replace(betting=self.betting)
        return self._wagers

    def _boards(self, common: Cards) -> dict[int, list[Read]]:
        return {
            place: [
                frozenset({card}) if card else UNREAD
                for card in self.dealing.hands[place][2 : 2 + UPCARDS] + common
            ]
            for place in self.wagers.live
        }

    def _stud_openers(self, betting: Betting) -> list[int]:
        counted = self.house.common_card_opener == "best-board"
        boards = self._boards(self.dealing.board if counted else [])
        all_in = [place for place in boards if not betting.players[place].can_act]
        return possible_openers(self.game, self.house, boards, all_in)

    def _check_turn(self, action: Action, actor: int | None) -> None:
        who = f"p{action.player + 1}"
        if self.history.stakes.bomb_pot and self.dealing.round == 0:
            raise MisplayError("D15", f"{who} bets or folds before the flop of a bomb pot")
        if actor is None:
            raise MisplayError("B1", f"{who} acts, but the round of betting is over")
        allowed, rule = [actor], "B1"
        if not self.round_begun and self.game.family.has_upcards:
            allowed = self._openers or self._stud_openers(self.betting)
            rule = "S2" if self.dealing.round == 0 else "S7"
        elif not self.round_begun:
            rule = "D4" if len(self.history.stacks) == 2 else "D1"
        if action.player not in allowed:
            turn = " or ".join(f"p{place + 1}" for place in allowed)
            raise MisplayError(rule, f"{who} acts out of turn: the action is on {turn}")

    def _must_bring_in(self) -> bool:
        """S5 excuses the next player when the bring-in card's owner may be all-in."""
        with_chips = self.betting._replace(players=(Player(None),) * len(self.history.stacks))
        owners = self._stud_openers(with_chips)
        return all(self.betting.players[place].can_act for place in owners)

    def _bet(self, action: Action) -> None:
        betting, place = self.betting, action.player
        actor, player = betting.actor, betting.players[place]
        unasked = actor is None and player.can_act and player.acted_at is None
        if unasked and action.verb == "cc" and len(self.wagers.live) > 1:
            self.betting = betting.call(place)  # B1: harmless
            return
        if place != actor or not self.round_begun:
            self._check_turn(action, actor)
        foul = None
        if action.verb == "cbr":
            foul = betting.judge_raise(place, action.amount, self.money)
            self.betting = betting.raise_to(place, action.amount)
        elif action.verb == "f":
            if betting.bring_in == "due" and self._must_bring_in():
                foul = Foul("S3", "the bring-in must post or complete, and cannot fold")
            self.betting = betting.fold(place)
        else:
            if action.verb == "pb" and not betting.awaits_bring_in:
                foul = Foul("S3", "no bring-in is due")
            self.betting = betting.call(place)
        self.round_begun, self._last_round_bet = True, self.dealing.round
        if foul:
            self.problems.append(Problem(action.number, foul.rule, f"p{place + 1}: {foul.message}"))

    def _kill_hand(self, place: int, ruling: Ruling) -> None:
        betting = self.betting
        if self.game.family.has_upcards and not (self.round_begun or self._openers):
            self._openers = self._stud_openers(betting)
        if ruling.total < betting.players[place].bet and self.dealing.complete:
            betting = betting.without_uncalled_bet(place)
        self.betting = betting.fold_out_of_turn(place)
        if not self.dealing.complete:
            self.dealing.drop(place)
            self._open_round_once_dealt()

    def _let_stand(self, action: Action, ruling: Ruling) -> None:
        """A ruling outranks the rules of turn and size, but it cannot make chips."""
        betting, place = self.betting, action.player
        player, who = betting.players[place], f"p{place + 1}"
        total = action.amount if action.verb == "cbr" else ruling.total
        if player.folded or len(self.wagers.live) < 2:
            raise MisplayError("B1", f"{who} acts, but has no one to play against")
        if action.verb == "f" and ruling.rule in DEAD_OUT_OF_TURN:
            self._kill_hand(place, ruling)
            return
        self.dealing.require_complete()
        if action.verb == "f":
            self.betting = betting.fold(place)
        elif total < player.bet or not player.reaches(total):
            raise MisplayError("B6", f"{who} cannot have {self.money(total)} out")
        elif action.verb == "cbr":
            self.betting = betting.raise_to(place, total)
        else:
            self.betting = betting.call(place, min(total, betting.to_call))
        self.round_begun = True

    def _start_next_round(self) -> None:
        if self.betting.actor is not None:
            opener = self.game.family.has_upcards and not self.round_begun
            actor = self._stud_openers(self.betting)[0] if opener else self.betting.actor
            raise MisplayError("B1", f"the betting is not over: p{actor + 1} has yet to act")
        if len(self.wagers.live) < 2:
            raise MisplayError("B1", "the hand is over: only one player is left")
        self.dealing.next_round(self.wagers.contenders)
        self.round_begun, self._openers = False, []

    def _deal(self, action: Action) -> None:
        if self.dealing.complete:
            self._start_next_round()
        self.dealing.take(action)
        self._open_round_once_dealt()

    def _open_round_once_dealt(self) -> None:
        if self.dealing.complete and self.dealing.round:
            fourth_street = self.game.family.has_upcards and self.dealing.round == 1
            open_pair = fourth_street and has_open_pair(self._boards([]).values())
            self._wagers = self.wagers.next_round(open_pair=open_pair)
            self.betting = self._wagers.betting

    def _show(self, action: Action) -> None:
        if action.cards != ():
            self.dealing.show(action)
        elif action.player in self.wagers.contenders:
            if self.dealing.complete and self.betting.actor is not None:
                raise MisplayError("B1", f"p{action.player + 1} mucks before the betting is over")
            self._wagers = self.wagers._replace(mucked=(*self.wagers.mucked, action.player))

    def play(self, action: Action) -> None:
        if action.verb == "sm":
            self._show(action)
        elif action.verb in ("dh", "db", "sd"):
            self._deal(action)
        elif action.number in self.history.rulings:
            self._let_stand(action, self.history.rulings[action.number])
        else:
            self.dealing.require_complete()
            self._bet(action)

    def _chop(self) -> None:
        wagers, posts = self.wagers, self.history.posts
        blinds = [place for place, post in enumerate(posts) if post.blind and not post.in_turn]
        only_folds = all(action.verb in ("dh", "f") for action in self.history.actions)
        if self.house.tournament:
            raise MisplayError("D14", "the blinds chop in a tournament")
        if not (only_folds and len(wagers.live) == 2 and {*blinds} <= {*wagers.live}):
            raise MisplayError("D14", "the blinds chop, but the others have not all folded to them")
        self._wagers = wagers.chop()
        self.betting = self._wagers.betting

    def _deal_second_board(self) -> None:
        cards, game = self.history.second_board, self.game
        shared = game.board_cards - len(cards)
        is_run_twice = shared or not self.history.stakes.bomb_pot
        if is_run_twice and self.house.tournament:
            raise MisplayError("P11", "the hand is run twice in a tournament")
        if is_run_twice and game.board_sizes[self._last_round_bet] > shared:
            raise MisplayError("P11", "cards are dealt twice, but there was betting on them")
        self.dealing.add_second_board(cards)

    def finish(self) -> None:
        """Judge what an export says of the hand beyond its actions."""
        if self.history.chopped:
            self._chop()
        if self.history.second_board:
            self._deal_second_board()
        taken = self.history.drop
        if taken is not None and taken != (due := self.wagers.drop()):
            wrong, right = (" and ".join(map(self.money, drop)) for drop in (taken, due))
            raise MisplayError("P10", f"the rake and the jackpot drop are {right}, not {wrong}")

    def _as_awarded(self) -> list[dict[int, int]]:
        pots = self.wagers.prizes(2 if self.history.second_board else 1)
        winners = self.history.winners
        if len(pots) != len(winners):
            raise MisplayError("P1", f"there are {len(pots)} pots, and winners for {len(winners)}")
        for pot, shares in zip(pots, winners, strict=True):
            for place in {place for share in shares for place in share}.difference(pot.players):
                raise MisplayError("P1", f"p{place + 1} is given a pot without being in it")
        chip = self.history.stakes.chip
        named = zip(pots, winners, strict=True)
        return by_pot(pots, [share_out(pot.amount, shares, chip) for pot, shares in named])

    def finishing_stacks(self) -> tuple[int, ...] | None:
        named = self.history.winners and self.wagers.betting_over  # that needs no more cards
        over = (
            named or self.wagers.chopped or (self.dealing.finished and self.betting.actor is None)
        )
        if None in self.history.stacks or not (over or len(self.wagers.contenders) < 2):
            return None
        hands, boards = self.dealing.known_hands(), self.dealing.known_boards()
        payouts = self._as_awarded() if self.history.winners else self.wagers.payouts(hands, boards)
        if payouts is None:
            return None
        return tuple(stack or 0 for stack in self.wagers.finishing_stacks(payouts))


def audit(history: History, house: House | None = None) -> Verdict:
    """A wrong amount is noted and played as written. After a wrong turn or deal, judging stops.

    With no `house`, it is the one that the history names. The table's own rules lie over either.
    """
    house = house or history.house or HOUSES["roberts"]
    replay = Replay(history, replace(house, **history.own_rules) if history.own_rules else house)
    number = 0
    try:
        for action in history.actions:
            number = action.number
            replay.play(action)
        replay.finish()
        return Verdict(tuple(replay.problems), replay.finishing_stacks())
    except MisplayError as error:
        return Verdict((*replay.problems, Problem(number, error.rule, str(error))), None)
