"""The demo's hand of no-limit hold'em, played on the virtual panel through its serial port."""

from collections.abc import Callable, Iterator
from operator import itemgetter

from tableside.common.types import Json
from tableside.panel.chip_list import BUTTON
from tableside.panel.virtual.panel import VirtualPanel
from tableside.panel.virtual.sample_chips import pull_in, push
from tableside.rules.games import SEATS
from tableside.settings.values import Settings

# A step is a caption, and what the dealer's state shows once the table has taken the step in.
Shows = Callable[[Json], object]
Step = tuple[str, Shows]


def demo_settings(table: Settings) -> Settings:
    return Settings.model_validate(
        {
            "name": table.name,
            "seats": len(table.seat_numbers),
            "game": "holdem",
            "betting": "no-limit",
            "stakes": {"small_blind": 5, "big_blind": 10},
            "players": {2: 500, 3: 500, 5: 140, 6: 500, 8: 500},
        }
    )


def _to_act(seat: int, street: int = 1) -> Shows:
    def shows(state: Json) -> object:
        turn = state["betting"] and state["betting"]["turn"]
        return turn and (turn["seat"], state["street"]) == (seat, street)

    return shows


def _waiting(what: str) -> Shows:
    return lambda state: state["betting"] and state["betting"][what]


def _button_at(seat: int) -> Shows:
    return lambda state: state["panel"]["button"] == seat


def demo_hand(panel: VirtualPanel) -> Iterator[Step]:
    """Does nothing but press keys and move tags. Every ruling is the table's."""

    def key(names: str) -> None:
        for name in names.split():
            panel.press(name)

    push(panel, 5, BUTTON)
    yield "The tagged button goes to seat 5, which places the blinds.", _button_at(5)
    push(panel, 6, 500)
    push(panel, 8, 500, 500)
    key("2 5 raise")
    push(panel, 2, *[500] * 5)
    yield "Seat 2 raises to 25. The dealer keys 2, 5, Bet/Raise.", _to_act(3)
    push(panel, 3, 10000)
    yield "Seat 3 pushes one chip, and says nothing.", _waiting("dispute")
    key("confirm")
    yield "The dealer presses Confirm.", _to_act(5)
    key("3 5 raise")
    yield 'Seat 5 says "raise to 35", which is too little.', _waiting("dispute")
    key("confirm")
    yield "The dealer has it made up, and presses Confirm.", _to_act(6)
    key("fold fold call call")
    pull_in(panel, *SEATS)
    yield "The blinds fold, and seats 2 and 3 call.", _to_act(2, street=2)
    push(panel, 2, 10000, 2500, 2500)
    yield "On the flop, seat 2 pushes three chips.", _waiting("dispute")
    key("confirm fold all-in")
    yield "Confirm. Seat 3 folds, and seat 5 calls all-in.", _waiting("award")
    pull_in(panel, *SEATS)
    key("5 confirm")
    yield "Seat 5 shows the better hand. The dealer keys 5, Confirm.", itemgetter("result")
    panel.press("1", hold=True)
    push(panel, 8, BUTTON)
    yield "Next hand, and the button is pushed a player too far.", _button_at(8)
    push(panel, 6, BUTTON)
    yield "It is put right. Open the virtual panel to deal this hand.", _button_at(6)
