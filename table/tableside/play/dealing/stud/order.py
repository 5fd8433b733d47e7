"""Who opens each stud street, going by the boards in the ledger."""

from dataclasses import replace

from tableside.play.dealing.showdown import common_card
from tableside.play.hand import Hand, Street
from tableside.rules.cards import Read
from tableside.rules.games import UPCARDS
from tableside.rules.order import Kind, Ruling, first_to_act
from tableside.rules.stub import ShortDeck, cards_left, short_deck


def boards_of(hand: Hand, street: Street) -> dict[int, tuple[Read, ...]]:
    return {number: hand.seats[number].upcards[: street.upcards] for number in street.seats}


def rule_on(hand: Hand, street: Street) -> Ruling | None:
    house, boards, common = hand.house, boards_of(hand, street), common_card(hand)
    counted = house.common_card_opener == "best-board"
    if street.number == 7 and common and counted:
        boards = {number: (*board, common) for number, board in boards.items()}
    all_in = [number for number in boards if hand.seats[number].all_in]
    folded = [number for number in boards if not hand.seats[number].live]
    ruling = first_to_act(hand.game, house, boards, all_in, folded)
    if ruling and street.number == 7 and common and ruling.rule == "S7":
        if ruling.kind is Kind.CHECK_SEAT and len(common) > 1:
            return replace(ruling, rule="S11", why="the common card is unclear")
        how = "counting the common card" if counted else "as on sixth street"
        return replace(ruling, rule="S11", why=f"{ruling.why}, {how}")
    return ruling


def seventh_street(hand: Hand) -> tuple[Ruling | None, ShortDeck | None]:
    """After sixth street: who will open seventh, and what to do if the deck runs short."""
    seats = tuple(n for n, s in hand.boards_in_play.items() if len(s.upcards) >= UPCARDS)
    if not hand.street or hand.street.number != 6 or len(seats) < 2:
        return None, None
    players = [len(street.seats) for street in hand.streets]
    short = None
    if len(players) == UPCARDS:
        short = short_deck(hand.house, cards_left(players), len(seats))
    if short and short.common_card and hand.house.common_card_opener != "as-sixth":
        return None, short
    return rule_on(hand, Street(7, seats)), short


def seventh_cards(hand: Hand) -> dict[int, float]:
    """When each seat was seen to get a face-down card after sixth street."""
    sixth = hand.street
    if not (sixth and sixth.number == 6 and hand.game.is_stud):
        return {}
    return {n: t for n in sixth.seats for t in hand.seats[n].dealt_at if t > sixth.dealt_at}


def seventh_dealt(hand: Hand) -> Ruling | None:
    """Who opens seventh street, once its face-down cards have been seen to go round."""
    sixth, came = hand.street, seventh_cards(hand)
    if sixth is None or len(came) < 2:
        return None
    began = min(came.values())
    seats = [n for n in sixth.seats if n in hand.boards_in_play or hand.seats[n].since > began]
    done = seats and (seats[-1] in came or len(came) >= len(seats) - 1)
    return rule_on(hand, Street(7, tuple(seats))) if done else None


def stud_opener(hand: Hand, round_: int) -> Ruling | None:
    """Who opens the round of the last street dealt, or seventh street if it is past that."""
    if round_ > hand.round:
        return seventh_street(hand)[0]
    return hand.street.ruling if hand.street else None
