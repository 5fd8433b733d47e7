"""The cards of a recorded hand: what each round owes, who holds what, and what cannot be."""

from collections.abc import Sequence

from tableside.histories.phh import Action
from tableside.rules.cards import Card
from tableside.rules.games import Game

Cards = list[Card | None]


class MisplayError(Exception):
    """An action after which the rest of the hand cannot be judged."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(message)
        self.rule = rule


class Dealing:
    def __init__(self, game: Game, players: int) -> None:
        self._game = game
        self.hands: list[Cards] = [[] for _ in range(players)]
        self.board: Cards = []
        self._second_board: Cards = []  # only its own cards
        self.round = -1
        self._out: set[Card] = set()
        self.next_round(range(players))

    def next_round(self, live: Sequence[int]) -> None:
        if self.round + 1 == len(self._game.rounds):
            raise MisplayError("M2", "every card of the hand has already been dealt")
        self.round += 1
        dealt = self._game.rounds[self.round]
        self._owed = dict.fromkeys(live, dealt.cards)
        self._owed_to_board = dealt.board
        self.complete = False  # whether this round's cards are all out
        self._to_draw = list(live) if dealt.draw else []
        if dealt.draw:  # when the deck runs out, folded cards are shuffled back in
            self.hands = [hand if place in live else [] for place, hand in enumerate(self.hands)]

    @property
    def finished(self) -> bool:
        return self.complete and self.round + 1 == len(self._game.rounds)

    def require_complete(self) -> None:
        if not self.complete:
            name = self._game.rounds[self.round].name
            raise MisplayError("M2", f"the betting starts before {name} is complete")

    def _add(self, pile: Cards, cards: Sequence[Card | None]) -> None:
        for card in cards:
            if card:
                if card in self._out:
                    raise MisplayError("M3", f"{card} is in the hand twice, which voids it")
                self._out.add(card)
            pile.append(card)

    def _draw(self, action: Action) -> None:
        who, hand = f"p{action.player + 1}", self.hands[action.player]
        if self._to_draw[:1] != [action.player]:
            turn = f"it is p{self._to_draw[0] + 1}'s draw" if self._to_draw else "no draw is due"
            raise MisplayError("X3", f"{who} draws out of turn: {turn}")
        for card in sorted(action.cards or (), key=lambda card: card is None):
            if card in hand or None in hand:
                hand.remove(card if card in hand else None)
            elif card is None and hand:  # an unseen discard leaves the rest in doubt
                hand[:] = [None] * (len(hand) - 1)
            else:
                raise MisplayError("X3", f"{who} discards {card or 'a card'} without holding it")
        self._out = {card for held in self.hands for card in held if card}
        self._owed[self._to_draw.pop(0)] = len(action.cards or ())

    def take(self, action: Action) -> None:
        """A deal to a player or the board, or a discard."""
        cards, name = action.cards or (), self._game.rounds[self.round].name
        if action.verb == "sd":
            self._draw(action)
        elif action.verb == "dh":
            owed = self._owed.get(action.player, 0)
            if len(cards) > owed:
                who = f"p{action.player + 1}"
                raise MisplayError(
                    "M2", f"{who} is dealt {len(cards)} on {name}, but is due {owed}"
                )
            self._owed[action.player] = owed - len(cards)
            self._add(self.hands[action.player], cards)
        else:
            last_round = self.round + 1 == len(self._game.rounds)
            if self._game.family.has_upcards and last_round and all(self._owed.values()):  # S11
                self._owed, self._owed_to_board = {}, 1
            if len(cards) > self._owed_to_board:
                due = self._owed_to_board
                raise MisplayError("M4", f"the board gets {len(cards)} on {name}, but is due {due}")
            self._owed_to_board -= len(cards)
            self._add(self.board, cards)
        self._see_if_complete()

    def _see_if_complete(self) -> None:
        self.complete = not (self._owed_to_board or self._to_draw or any(self._owed.values()))

    def drop(self, place: int) -> None:
        """A hand that dies during the deal or the draw is owed no more cards."""
        self._owed.pop(place, None)
        self._to_draw = [other for other in self._to_draw if other != place]
        self._see_if_complete()

    def show(self, action: Action) -> None:
        """Shown cards fill in those that were dealt unseen."""
        hand = self.hands[action.player]
        for card in action.cards or ():
            if card is None or card in hand:
                continue
            if None not in hand:
                raise MisplayError("P4", f"p{action.player + 1} shows {card} without holding it")
            self._add([], [card])
            hand[hand.index(None)] = card

    def known_hands(self) -> dict[int, list[Card]]:
        hands = enumerate(self.hands)
        return {place: list(filter(None, hand)) for place, hand in hands if None not in hand}

    def add_second_board(self, cards: Sequence[Card | None]) -> None:
        self._add(self._second_board, cards)

    def known_boards(self) -> list[list[Card]] | None:
        boards, own = [self.board], self._second_board
        if own:
            boards.append(self.board[: self._game.board_cards - len(own)] + own)
        if any(None in board for board in boards):
            return None
        return [list(filter(None, board)) for board in boards]
