"""The house's remedy for each accident of dealing (M2, M4 to M8, S12, S13)."""

from typing import Literal, NamedTuple

from tableside.rules.games import Game, House

AccidentKind = Literal[
    "early-cards",
    "exposed-card",
    "two-exposed-cards",
    "boxed-card",
    "dead-hand",
    "declared-all-in",
]
TURN = 2  # its round, in a game with a board


class Remedy(NamedTuple):
    """What happened, and the dealer's steps in order."""

    rule: str
    accident: str
    steps: tuple[str, ...]


def early_cards(game: Game, house: House, round_: int) -> Remedy:
    """The steps are for now, for when the betting is finished, and for the round after that."""
    street = game.rounds[round_].name
    accident = f"{street.capitalize()} came early"
    them = "card" if game.rounds[round_].board == 1 else "cards"
    shuffle = f"Leave the burn, shuffle the early {them} back in, and finish the betting."
    set_aside = f"Set the early {them} aside, and finish the betting."
    if house.tournament:
        return Remedy("M4", accident, (shuffle, f"Deal {street} again, with no new burn."))
    if not game.board_cards:
        return Remedy("M4", accident, (set_aside, f"Burn, and deal {street} again."))
    if round_ != TURN:
        return Remedy("M5", accident, (shuffle, f"Cut, and deal {street} with no burn."))
    river = (
        "After this round, shuffle the early card back in, cut, and deal the river with no burn."
    )
    return Remedy("M5", accident, (set_aside, "Burn, and deal the next card as the turn.", river))


def misdeal(game: Game) -> Remedy:
    exposed = ", or the first, second or any two cards exposed" * bool(game.board_cards)
    when = "It is a wrong first seat or count of cards, a seat wrongly in or out, two boxed cards"
    return Remedy("M2", "A misdeal", (f"{when}{exposed}.", "Deal again. The button stays."))


def exposed_stud_hole_card(house: House) -> Remedy:
    due = "it brings in" if house.tournament else "the next player opens instead"
    steps = (
        "It is the upcard, so deal the third card down.",
        f"If it is the bring-in card, {due}.",
    )
    return Remedy("S12", "A hole card was exposed", steps)


def exposed_seventh_card(house: House) -> Remedy:
    steps: tuple[str, ...] = ("Replace it, unless the betting is over.",)
    if not house.tournament:
        steps = (
            "It plays, and counts for who opens.",
            "Its owner may declare all-in first. Heads-up, if the first is up, so is the second.",
        )
    return Remedy("S13", "A seventh card was dealt face up", steps)


EXPOSED_HOLE_CARD = Remedy(
    "M6",
    "One hole card was exposed",
    ("Finish the deal, replace it from the top, and use it as the burn.",),
)
TWO_EXPOSED_HOLE_CARDS = Remedy(
    "S12", "Both hole cards were exposed", ("The hand is dead. Give its ante back.",)
)
DECLARED_ALL_IN = Remedy(
    "S13",
    "The exposed card's owner declares all-in",
    ("The player keeps the chips behind, and can win only the pot so far.",),
)
BOXED_CARD = Remedy("M7", "A card was boxed", ("Show it, set it aside, and deal the next.",))
DEAD_HAND = Remedy(
    "M8", "A hand touched the muck", ("It is dead, and a bet that no one has called goes back.",)
)
RETRIEVED_HAND = Remedy(
    "M8",
    "The floor gives a mucked hand back",
    ("It plays on, if it can be clearly identified. If its fold was keyed, use Undo.",),
)
