"""Who opens each stud street, going by the boards in the ledger."""

from dataclasses import replace
from itertools import combinations

from tableside.play.dealing.showdown import common_card
from tableside.play.hand import Hand, Street
from tableside.play.seat import Role, Seat, Slot
from tableside.rules.cards import UNREAD, Read, sure_card
from tableside.rules.games import STUD, UPCARDS, clockwise_from
from tableside.rules.order import Kind, Ruling, first_to_act
from tableside.rules.ranks import board_strength
from tableside.rules.stub import ShortDeck, cards_left, short_deck


def boards_of(hand: Hand, street: Street) -> dict[int, tuple[Read, ...]]:
    return {number: hand.seats[number].upcards[: street.upcards] for number in street.seats}


def cards_after_sixth(seat: Seat) -> list[Slot]:
    """The faces that came after the seat's four upcards."""
    ups = [place for place, slot in enumerate(seat.slots) if slot.role is Role.UP]
    later = seat.slots[ups[-1] + 1 :] if len(ups) == UPCARDS else ()
    return [slot for slot in later if slot.role is Role.HOLE]


def exposed_sevenths(hand: Hand) -> dict[int, Read]:
    """S13: a lone fifth face beside two face-down cards is the seventh, unless it was turned up."""
    if hand.upcards_dealt < UPCARDS or common_card(hand) or hand.before_format_5:
        return {}
    found, reported = {}, hand.seats_exposed("S13")
    for number, seat in hand.boards_in_play.items():
        later, seen = cards_after_sixth(seat), hand.seen(number)
        if number in reported and not hand.house.tournament:
            found[number] = later[0].read if later else UNREAD
        elif len(later) == 1:
            turned = seen and later[0].seen in (seen.reads[place] for place in seen.turned)
            if not turned and (seat.face_down or later[0].fixed):
                found[number] = later[0].read
    return found


def _best_four_for_low(board: tuple[Read, ...]) -> tuple[Read, ...]:
    """A fifth card can only help a low hand, but beside four it would read as its worst card."""
    cards = [card for read in board if (card := sure_card(read))]
    if len(cards) < len(board):
        return board
    best = max(combinations(cards, UPCARDS), key=lambda four: board_strength(four, low=True))
    return tuple(frozenset({card}) for card in best)


def past_exposed_card(hand: Hand, street: Street, ruling: Ruling | None) -> Ruling | None:
    """S12: in a cash game, a hole card that was exposed is not made to bring in."""
    exposed = set() if hand.house.tournament else hand.seats_exposed("S12")
    if not (ruling and ruling.kind is Kind.BRING_IN and ruling.rule == "S2"):
        return ruling
    others = [n for n in street.seats if n != ruling.seat and not hand.seats[n].all_in]
    if ruling.seat not in exposed or not others:
        return ruling
    seat = clockwise_from(ruling.seat, others)[0]
    why = (
        f"seat {ruling.seat} has the bring-in card but it was exposed, "
        "so the next player may fold, post the bring-in or complete"
    )
    return Ruling(Kind.BRING_IN, seat, "S12", f"Seat {seat} acts first", why)


def rule_on(hand: Hand, street: Street) -> Ruling | None:
    house, boards, common = hand.house, boards_of(hand, street), common_card(hand)
    counted = house.common_card_opener == "best-board"
    if street.number == 7 and common and counted:
        boards = {number: (*board, common) for number, board in boards.items()}
    exposed = exposed_sevenths(hand) if street.number == 7 and not house.tournament else {}
    if sevenths := {number: exposed[number] for number in boards if number in exposed}:
        boards |= {number: (*boards[number], read) for number, read in sevenths.items()}
        if hand.game.plays_low and len(sevenths) < len(boards):
            boards |= {number: _best_four_for_low(boards[number]) for number in sevenths}
    all_in = [number for number in boards if hand.seats[number].all_in]
    folded = [number for number in boards if not hand.seats[number].live]
    ruling = first_to_act(hand.game, house, boards, all_in, folded)
    if ruling and street.number == 7 and common and ruling.rule == "S7":
        if ruling.kind is Kind.CHECK_SEAT and len(common) > 1:
            return replace(ruling, rule="S11", why="the common card is unclear")
        how = "counting the common card" if counted else "as on sixth street"
        return replace(ruling, rule="S11", why=f"{ruling.why}, {how}")
    if ruling and sevenths and not ruling.kind.is_check:
        return replace(ruling, rule="S13", why=f"{ruling.why}, as an exposed seventh card counts")
    return past_exposed_card(hand, street, ruling)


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
    """When each seat was seen to get a card after sixth street."""
    sixth = hand.street
    if not (sixth and sixth.number == 6 and hand.game.is_stud):
        return {}
    down = {n: t for n in sixth.seats for t in hand.seats[n].dealt_at if t > sixth.dealt_at}
    return dict.fromkeys(exposed_sevenths(hand), hand.deal.last_card_at) | down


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
    """Who opens the round of a street that was dealt, or seventh street if it is past those."""
    if round_ > hand.round:
        return seventh_street(hand)[0]
    return next((s.ruling for s in hand.streets if s.number == STUD.first_street + round_), None)
