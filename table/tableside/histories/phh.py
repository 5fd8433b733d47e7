"""Reading hand histories in the PHH format. Amounts become integers of the smallest unit used."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NamedTuple

from tableside.histories import own_fields
from tableside.histories.files import HistoryError, read_hands
from tableside.rules.cards import Card, CardError, card_names, parse_card
from tableside.rules.games import GAMES, Game, House
from tableside.rules.money import plain_number
from tableside.rules.opening import Post, Stakes
from tableside.rules.pots import Winners
from tableside.rules.rake import HUNDRED_PERCENT, Drop, Rake
from tableside.rules.structures import Structure

__all__ = ["VARIANTS", "Action", "History", "HistoryError", "parse_hand", "read_hands"]

VARIANTS = {
    "FT": ("holdem", Structure.LIMIT),
    "NT": ("holdem", Structure.NO_LIMIT),
    "PO": ("omaha", Structure.POT_LIMIT),
    "FO/8": ("omaha8", Structure.LIMIT),
    "F7S": ("stud", Structure.LIMIT),
    "F7S/8": ("stud8", Structure.LIMIT),
    "FR": ("razz", Structure.LIMIT),
    "F2L3D": ("27-triple-draw", Structure.LIMIT),
    "N2L1D": ("27-single-draw", Structure.NO_LIMIT),
    "FB": ("badugi", Structure.LIMIT),
}
_ACTION = re.compile(
    r"d (?P<deal>dh) p(?P<to>\d{1,2}) (?P<hole>.+)|d (?P<turn>db) (?P<board>.+)"
    r"|p(?P<by>\d{1,2}) (?:(?P<plain>f|cc|pb)|(?P<bet>cbr) (?P<amount>.+)"
    r"|(?P<hand>sd|sm)(?: (?P<held>.+))?)"
)
_MOST_DECIMALS, _MOST_CHIPS = 8, 10**18
MOST_PLAYERS = 23  # all that one deck can serve
_UNKNOWN = Decimal("Infinity")

Number = int | Decimal  # whole amounts, which are the usual, skip Decimal's slow arithmetic
Cards = tuple[Card | None, ...] | None


class Action(NamedTuple):
    """`player` counts from 0. A card that was not seen is None; `cards` is None for "sm -"."""

    number: int
    verb: str
    player: int
    amount: int = 0
    cards: Cards = ()


class Ruling(NamedTuple):
    """An action stands by this `rule`, and leaves its player with `total` out in the round."""

    rule: str
    total: int


@dataclass(frozen=True, slots=True)
class History:
    """From `house` on, it is what only a table's own export says."""

    game: Game
    stakes: Stakes
    posts: tuple[Post, ...]
    antes_make_side_pots: bool
    stacks: tuple[int | None, ...]
    actions: tuple[Action, ...]
    decimals: int
    house: House | None = None
    own_rules: Mapping[str, Any] = field(default_factory=dict)
    rulings: Mapping[int, Ruling] = field(default_factory=dict)  # by the action's number
    winners: tuple[Winners, ...] = ()
    second_board: tuple[Card | None, ...] = ()  # only its own cards
    chopped: bool = False
    drop: Drop | None = None

    def money(self, chips: int) -> Decimal:
        return Decimal(chips).scaleb(-self.decimals)


def _field(fields: dict[str, Any], name: str) -> Any:
    if name not in fields:
        close = get_close_matches(name, [key for key in fields if len(key) < 40], 1, 0.8)
        remedy = f"Is {close[0]} meant for it?" if close else "Add it."
        raise HistoryError(f"{name} is missing. {remedy}")
    return fields[name]


def _amount(value: object, name: str) -> Number:
    if type(value) is int and 0 <= value < _MOST_CHIPS:
        return value
    try:
        number = value if isinstance(value, Decimal) else Decimal(plain_number(str(value)))
    except (InvalidOperation, ValueError):
        number = Decimal("NaN")
    if number.is_finite():
        if 0 <= (number.copy_abs() if name == "blinds_or_straddles" else number) < _MOST_CHIPS:
            return int(number) if number == int(number) else number
    elif name == "starting_stacks" and number.is_infinite() and number > 0:
        return _UNKNOWN
    shown = "too large a number" if isinstance(value, int) and value > _MOST_CHIPS else value
    raise HistoryError(f"{name} holds {shown!s:.40}, which is no amount. Write a plain number.")


def _amounts(fields: dict[str, Any], name: str, players: int) -> list[Number]:
    values = _field(fields, name)
    if not isinstance(values, list) or len(values) != players:
        raise HistoryError(f"{name} must be a list with one amount for each of {players} players.")
    return [_amount(value, name) for value in values]


def _cards(text: str) -> Cards:
    if text == "-":
        return None
    names = card_names(text)
    return tuple(None if "?" in name and len(name) == 2 else parse_card(name) for name in names)


@lru_cache(maxsize=4096)
def read_action(text: str) -> tuple[str, int, Number, Cards] | None:
    """Its verb, player, amount and cards; None if it is only a comment."""
    words = " ".join(text.partition("#")[0].lower().split())
    if not (match := _ACTION.fullmatch(words)):
        if words:
            raise HistoryError("is not PHH. Write it like 'p2 cbr 40'.")
        return None
    verb = match["deal"] or match["turn"] or match["plain"] or match["bet"] or match["hand"]
    cards = match["hole"] or match["board"] or match["held"]
    amount = _amount(match["amount"], "is not PHH: it") if match["amount"] else 0
    return verb, int(match["to"] or match["by"] or 1) - 1, amount, _cards(cards) if cards else ()


def _actions(texts: object, players: int) -> list[tuple[int, str, int, Number, Cards]]:
    if not isinstance(texts, list):
        raise HistoryError("actions must be a list, such as ['d dh p1 AcKs', 'p1 f'].")
    actions = []
    for index, text in enumerate(texts):
        try:
            action = read_action(text if isinstance(text, str) else type(text).__name__)
            if action and not 0 <= action[1] < players:
                raise HistoryError(f"names no player. Use p1 to p{players}.")
        except HistoryError as error:
            shown = f", {text!r:.60}," if isinstance(text, str) else ""
            raise HistoryError(f"action {index}{shown} {error}") from error
        except CardError as error:
            raise HistoryError(f"action {index}: {error}") from error
        if action:
            actions.append((index, *action))
    return actions


def _decimals(amounts: list[Number]) -> int:
    """0 where every amount is whole; otherwise cents, or finer if the amounts are."""
    parts = {amount for amount in amounts if isinstance(amount, Decimal)} - {_UNKNOWN}
    for decimals in range(2, _MOST_DECIMALS + 1) if parts else [0]:
        if all(amount == round(amount, decimals) for amount in parts):
            return decimals
    raise HistoryError(f"an amount has over {_MOST_DECIMALS} decimal places. Round it.")


def _sizes(fields: dict[str, Any], written: Structure, played: Structure) -> list[Number]:
    """The small and the big bet. The fields are those of the structure that was `written`."""
    names = ["small_bet", "big_bet"] if written.rules.fixed_sizes else ["min_bet"]
    sizes = [_amount(_field(fields, name), name) for name in names]
    if not played.rules.fixed_sizes:
        return [sizes[0], sizes[0]]
    return [*sizes, _amount(fields.get("_big_bet", 2 * sizes[0]), "_big_bet")][:2]


def _dead_small_blind(fields: dict[str, Any], blinds: list[Number]) -> Number:
    """N5. An older export does not give it, and there it is taken for half the big blind."""
    if "_dead_small_blind" in fields:
        return _amount(fields["_dead_small_blind"], "_dead_small_blind")
    older = "_game" in fields and "_house" not in fields
    posted = [blind for blind in blinds if blind > 0] if older else []
    return _amount(Decimal(posted[0]) / 2, "a blind") if len(posted) == 1 else 0


def _second_board(fields: dict[str, Any], game: Game) -> tuple[Card | None, ...]:
    if "_second_board" not in fields:
        return ()
    try:
        cards = _cards(str(fields["_second_board"])[:80]) or ()
    except CardError as error:
        raise HistoryError(f"_second_board: {error}") from error
    if not cards or game.board_cards - len(cards) not in game.board_sizes:
        raise HistoryError("_second_board must be a river, a turn and a river, or a whole board.")
    return cards


def _rake(
    terms: Mapping[str, Number], chip: int, chips: Callable[[Number], int], *, needs_flop: bool
) -> Rake:
    percent = terms.get("percent", 0) * 100
    if percent > HUNDRED_PERCENT or percent % 1:
        raise HistoryError("_rake's percent must be from 0 to 100, with at most two decimals.")
    step, jackpot, jackpot_from = (
        chips(terms.get(name, 0)) for name in ("step", "jackpot", "jackpot_from")
    )
    cap = chips(terms["cap"]) if "cap" in terms else None
    return Rake(int(percent), step or chip, cap, needs_flop, jackpot, jackpot_from)


def parse_hand(fields: dict[str, Any]) -> History:
    fields = {name.strip().lower(): value for name, value in fields.items()}
    variant = str(_field(fields, "variant")).strip().upper()
    if variant not in VARIANTS:
        raise HistoryError(f"variant {variant!r:.40} cannot be audited. Use {', '.join(VARIANTS)}.")
    name, written = VARIANTS[variant]
    played = own_fields.true_variant(fields, name)
    game, structure = (played.game, played.structure) if played else (GAMES[name], written)
    listed = _field(fields, "starting_stacks")
    if not isinstance(listed, list) or not 2 <= len(listed) <= MOST_PLAYERS:
        raise HistoryError(
            f"starting_stacks must list the stacks of two or more players, up to {MOST_PLAYERS}."
        )
    count = len(listed)
    stacks = _amounts(fields, "starting_stacks", count)
    antes = _amounts(fields, "_antes" if "_antes" in fields else "antes", count)
    none: list[Number] = [0] * count
    blinds = _amounts(fields, "blinds_or_straddles", count) if game.family.has_blinds else none
    in_turn = _amounts(fields, "_posts", count) if "_posts" in fields else none
    sizes = _sizes(fields, written, structure)
    sizes += [_amount(_field(fields, "bring_in"), "bring_in")] if game.family.has_bring_in else []
    chip = _amount(fields.get("_smallest_chip", 0), "_smallest_chip")
    dead_blind = _dead_small_blind(fields, blinds) if structure.rules.counts_pot else 0
    if not all(sizes):
        raise HistoryError("a bet size or the bring-in is 0. Give the stakes that were played.")
    most_bet = (
        _amount(_field(fields, "_most_bet"), "_most_bet") if structure.rules.has_spread else 0
    )
    round_pot_to = _amount(fields.get("_round_pot_to", 0), "_round_pot_to")
    written_rake, needs_flop = own_fields.rake_terms(fields) or ({}, True)
    rake = {name: _amount(value, "_rake") for name, value in written_rake.items()}
    drop = [_amount(value, "_drop") for value in own_fields.drop_taken(fields)]
    actions = _actions(_field(fields, "actions"), count)
    rulings = {
        number: (rule, _amount(total, "_rulings"))
        for number, (rule, total) in own_fields.rulings(fields).items()
    }
    amounts = [*stacks, *antes, *blinds, *in_turn, *sizes, chip, dead_blind, most_bet, round_pot_to]
    amounts += drop + [amount for name, amount in rake.items() if name != "percent"]
    amounts += [action[3] for action in actions] + [total for _, total in rulings.values()]
    decimals = _decimals(amounts)
    unit = 10**decimals

    def chips(amount: Number) -> int:
        return int(abs(amount) * unit)

    def post(ante: Number, blind: Number, posted: Number) -> Post:
        if posted or blind >= 0:
            return Post(chips(ante), chips(posted or blind), in_turn=bool(posted))
        # D6: of a post out of position one big blind is live, and the rest dead.
        big_blind = max(min(max(blinds), sizes[0]), sizes[0] * (-blind == sizes[0]))
        live = chips(big_blind) if -blind >= big_blind else 0
        return Post(chips(ante) + chips(blind) - live, live, in_turn=True)

    posts = list(map(post, antes, blinds, in_turn))
    small_bet, big_bet, *bring_in = map(chips, sizes)
    stakes = Stakes(
        structure,
        small_bet,
        big_bet,
        sum(bring_in),
        chips(chip) or 1,
        chips(dead_blind),
        chips(most_bet),
        chips(round_pot_to) or 1,
        own_fields.is_true(fields, "_bomb_pot") and bool(game.board_cards),
        _rake(rake, chips(chip) or 1, chips, needs_flop=needs_flop) if rake else None,
    )
    return History(
        game,
        stakes,
        # Heads-up, the list still starts with the small blind, which p2 posts on the button (D4).
        tuple(reversed(posts) if count == 2 else posts),
        own_fields.is_true(fields, "ante_trimming_status"),
        tuple(None if stack is _UNKNOWN else chips(stack) for stack in stacks),
        tuple(Action(n, verb, by, int(to * unit), cards) for n, verb, by, to, cards in actions),
        decimals,
        own_fields.house_of(fields),
        own_fields.own_rules(fields),
        {number: Ruling(rule, chips(total)) for number, (rule, total) in rulings.items()},
        own_fields.named_winners(fields, count),
        _second_board(fields, game),
        own_fields.is_true(fields, "_chopped"),
        Drop(*map(chips, drop)) if drop else None,
    )
