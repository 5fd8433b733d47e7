"""Ruling on one photograph: its cards are grouped into hands and a board, and the rules applied."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from tableside.common.errors import InputError
from tableside.common.types import Json
from tableside.rules.cards import read_name, sure_card
from tableside.rules.games import GAMES, HOUSES, MOST_STUD_PLAYERS, SEATS, UPCARDS, Game, House
from tableside.rules.order import first_to_act
from tableside.rules.showdown import announce, rank_hands
from tableside.vision.reading.annotate import annotate_groups
from tableside.vision.reading.backs import find_piles
from tableside.vision.reading.crops import Pixels, Point
from tableside.vision.reading.faces import Face
from tableside.vision.reading.groups import (
    TOGETHER,
    Group,
    groupings,
    printed_aces,
    without_repeats,
)
from tableside.vision.reading.networks import Networks
from tableside.vision.reading.photos import read_photo
from tableside.vision.seating.outline import after_widest_gap

PHOTO_GAMES = tuple(name for name, game in GAMES.items() if not game.is_open_face)
_MOST_CARDS = 60
# Cards with a gap in this range, in card lengths, may be of one hand or of two.
_EITHER_WAY = (0.35, 1.1)
_HOLE_CARDS_GAP = 1.3  # card lengths from a stud board to the centre of its hole cards


@dataclass
class PhotoRuling:
    """`seats` are who is first, or who wins. `marked` is the picture with the grouping drawn."""

    marked: Pixels
    hands: dict[int, Group]
    board: Group | None = None
    answer: str | None = None
    kind: str | None = None
    rule: str | None = None
    seats: tuple[int, ...] = ()
    doubts: list[str] = field(default_factory=list)

    @property
    def sure(self) -> bool:
        return self.answer is not None and not self.doubts

    def as_json(self) -> Json:
        def names(group: Group | None) -> list[str]:
            return [read_name(face.read) for face in group.faces] if group else []

        return {
            "answer": self.answer,
            "kind": self.kind,
            "rule": self.rule,
            "seats": list(self.seats),
            "sure": self.sure,
            "doubts": self.doubts,
            "hands": {str(seat): names(hand) for seat, hand in self.hands.items()},
            "board": names(self.board),
        }


def _split_off_board(game: Game, groups: list[Group]) -> tuple[list[Group], Group | None]:
    """The board is three to five cards: a number that no hand has, or else the longest row."""
    rows = [group for group in groups if 3 <= len(group.faces) <= game.board_cards]
    board = max(rows, key=lambda row: (len(row.faces) != game.hand_cards, row.length), default=None)
    return [group for group in groups if group is not board], board


def _fits(game: Game, groups: list[Group]) -> bool:
    hands, _ = _split_off_board(game, groups)
    sizes = {len(hand.faces) for hand in hands}
    allowed = {game.hand_cards, *(range(1, UPCARDS + 1) if game.is_stud else ())}
    most = MOST_STUD_PLAYERS if game.is_stud else len(SEATS)
    return 2 <= len(hands) <= most and len(sizes) == 1 and sizes <= allowed


def _is_a_stray(game: Game, group: Group) -> bool:
    """Only in stud is one card a hand. Even there, a faint one may be no card at all."""
    return len(group.faces) == 1 and not (game.is_stud and group.faces[0].trusted)


def _grouped(game: Game, faces: list[Face]) -> tuple[list[Group], bool]:
    """The likeliest groups, and whether it is in doubt. The game settles a gap of middling size."""
    ways = groupings(faces)
    usual = next(groups for _, most, groups in ways if most > TOGETHER)
    narrowest = _EITHER_WAY[0] if len(usual) > 1 else 0
    fitting = [
        groups
        for least, most, groups in ways
        if most > narrowest and least < _EITHER_WAY[1] and _fits(game, groups)
    ]
    if not fitting or usual in fitting:
        return usual, len(fitting) > 1
    return fitting[-1], True


def _why_no_ruling(game: Game, ruling: PhotoRuling) -> str | None:
    groups = [*ruling.hands.values(), *filter(None, [ruling.board])]
    if not groups:
        return "No hand can be read. Take the picture from nearer, in better light."
    if len(ruling.hands) < 2:
        return "Fewer than two hands are face up. Leave a card's length of room between hands."
    if not _fits(game, groups):
        counts = ", ".join(f"seat {n} has {len(hand.faces)}" for n, hand in ruling.hands.items())
        needed = f"{game.hand_cards} cards in each hand"
        if game.is_stud:
            needed = f"two to eight seats with the same number of upcards, or all {needed}"
        return f"{game.title} needs {needed}, but {counts}. Let a corner of every card show."
    if len(ruling.board.faces if ruling.board else ()) < game.board_cards:
        return "The board is not complete, and a picture does not show who has the button."
    return None


def _name_the_first(game: Game, house: House, ruling: PhotoRuling) -> None:
    boards = {seat: [face.read for face in hand.faces] for seat, hand in ruling.hands.items()}
    first = first_to_act(game, house, boards)
    assert first
    if first.kind.is_check:
        ruling.doubts.append(f"{first.reason}.")
        return
    ruling.answer, ruling.kind, ruling.rule = first.reason, first.kind.value, first.rule
    ruling.seats = (first.seat,)
    other_way = first_to_act(game, house, dict(reversed(boards.items())))
    if other_way and other_way.seat != first.seat:
        ruling.doubts.append("This tie goes by position, and the dealer's place is only a guess.")


def _name_the_winners(game: Game, ruling: PhotoRuling) -> None:
    board = ruling.board.faces if ruling.board else ()
    hands = {seat: [face.card for face in hand.faces] for seat, hand in ruling.hands.items()}
    standings = rank_hands(game, hands, [face.card for face in board])
    ruling.answer, ruling.kind = ": ".join(announce(standings)), "result"
    ruling.rule = standings[-1].ranking.value
    ruling.seats = tuple(sorted({seat for standing in standings for seat in standing.winners}))
    faces = [*board, *(face for hand in ruling.hands.values() for face in hand.faces)]
    if unclear := [face.card.label for face in faces if len(face.read) > 1]:
        ruling.doubts.append(f"Not read for sure: {' '.join(unclear)}.")


def _rule(game: Game, house: House, ruling: PhotoRuling, lone_piles: list[Point]) -> None:
    hands = list(ruling.hands.values())
    if not game.is_stud or len(hands[0].faces) > UPCARDS:
        _name_the_winners(game, ruling)
        return
    _name_the_first(game, house, ruling)
    # One upcard can be hidden or missed. Later, a pile by itself is far more likely the muck.
    if lone_piles and len(hands[0].faces) == 1:
        ruling.doubts.append(
            "Some face-down cards have no upcard beside them. They are taken to be out of play."
        )


def rule_on_cards(
    picture: Pixels, faces: list[Face], piles: list[Point], game: Game, house: House
) -> PhotoRuling:
    """Seats are numbered clockwise from the widest gap, where the dealer is taken to be."""
    faces = without_repeats(faces)
    if len(faces) > _MOST_CARDS:
        raise InputError(f"The picture shows over {_MOST_CARDS} cards. Show just one deal.")
    printed = printed_aces(picture, faces)
    faces = [face for face in faces if face not in printed]
    groups, in_doubt = _grouped(game, faces)
    strays = [group for group in groups if _is_a_stray(game, group)]
    hands, board = _split_off_board(game, [group for group in groups if group not in strays])
    centre = np.mean([np.divide(picture.shape[1::-1], 2), *(k.centre for k in groups)], axis=0)
    order = after_widest_gap([hand.centre for hand in hands], centre) if hands else []
    seated = {seat: hands[place] for seat, place in enumerate(order, 1)}
    named = {f"seat {n}": hand for n, hand in seated.items()} | ({"board": board} if board else {})
    lone_piles = [at for at in piles if all(k.gap_to(at) > _HOLE_CARDS_GAP for k in hands)]
    ruling = PhotoRuling(annotate_groups(picture, named, lone_piles), seated, board)
    if in_doubt:
        ruling.doubts.append("The cards could be grouped another way. Move the hands apart.")
    if strays:
        names = " ".join(read_name(group.faces[0].read) for group in strays)
        ruling.doubts.append(f"A card that lies by itself is left out: {names}.")
    if printed:
        ruling.doubts.append("Some aces look printed on the cloth, and are left out.")
    copies = Counter(card for face in faces if (card := sure_card(face.read)))
    if twice := [card.label for card, count in copies.items() if count > 1]:
        ruling.doubts.append(f"A deck has one of each card, but {' '.join(twice)} is read twice.")
    if why := _why_no_ruling(game, ruling):
        ruling.doubts.append(why)
    elif not twice:
        _rule(game, house, ruling, lone_piles)
    return ruling


def rule_on_photo(
    networks: Networks, picture: Pixels, game: str, house: str = "roberts"
) -> PhotoRuling:
    """Say who is first in a picture of stud's upcards, or who wins in one of a showdown."""
    if game not in PHOTO_GAMES:
        raise InputError(f"A photograph of {game} cannot be ruled on. Try stud, razz or holdem.")
    faces = read_photo(networks, picture)
    piles = find_piles(networks, picture, faces)
    return rule_on_cards(picture, faces, piles, GAMES[game], HOUSES[house])
