"""The dealer's view: only what is face up on the table now."""

from dataclasses import replace

from tableside.play.hand import Hand, Role, Seat, Slot
from tableside.play.outputs import Json, current_ruling, prompt_json, result_json, ruling_json
from tableside.play.step import State
from tableside.play.streets import common_card, seventh_street, waiting_for
from tableside.rules.cards import UNREAD, Read, read_name
from tableside.rules.games import UPCARDS
from tableside.rules.order import Kind, Ruling


def _read_json(read: Read) -> Json:
    doubtful = len(read) > 1 and read != UNREAD
    return {"card": read_name(read), "maybe": sorted(map(str, read)) if doubtful else []}


def _slot_json(place: int, slot: Slot) -> Json:
    marks = {"place": place, "hole": slot.role is Role.HOLE, "corrected": slot.fixed is not None}
    return _read_json(slot.read) | marks


def _seat_json(hand: Hand, number: int, seat: Seat) -> Json:
    sighting = hand.sightings.get(str(number))
    status = "all-in" if seat.all_in else "live"
    if not seat.live:
        status = "folded" if seat.folded else "empty"
    slots = enumerate(seat.slots) if number in hand.boards_in_play else ()
    return {
        "seat": number,
        "status": status,
        "view": sighting.view.value if sighting else None,
        "face_down": seat.live and seat.face_down,
        "cards": [_slot_json(place, slot) for place, slot in slots if slot.role is not Role.STRUCK],
        "next_place": len(seat.slots),
    }


def _without_folded_cards(hand: Hand, ruling: Ruling) -> Ruling:
    if ruling.cites <= hand.boards_in_play.keys() or ruling.kind is Kind.CHECK_SEAT:
        return ruling
    what = "bring-in card" if ruling.kind is Kind.BRING_IN else "best board"
    return replace(ruling, why=f"it had the {what} when the street was dealt")


def _ruling_view(ruling: Ruling) -> Json:
    return ruling_json(ruling) | {"headline": ruling.headline, "why": ruling.why}


def _prompt(state: State) -> Json | None:
    hand = state.hand
    ruling = current_ruling(hand)
    if ruling is None:
        return None
    prompt = prompt_json(hand, ruling, state.prompted_at)
    boards = {s: cards for s, cards in prompt["boards"].items() if int(s) in hand.boards_in_play}
    return prompt | _ruling_view(_without_folded_cards(hand, ruling)) | {"boards": boards}


def _status(hand: Hand) -> str:
    """What the table is waiting for, where that is not an opener."""
    if short := waiting_for(hand):
        seats = "seat" if len(short) == 1 else "seats"
        return f"Dealing: waiting for {seats} {', '.join(map(str, short))}"
    if hand.street is None:
        if hand.blind:
            return "Tap in each seat's upcard"
        return "Dealing" if hand.live_seats else "Waiting for the deal"
    if hand.street.missed:
        return "The start of this street was not seen"
    return "" if hand.street.ruling else "No more betting: deal it out"


def dealer_view(state: State) -> Json:
    hand, settings = state.hand, state.hand.settings
    opener, short = (None, None) if hand.result else seventh_street(hand)
    common = common_card(hand)
    stakes = settings.game_stakes.model_dump(include={"ante", "bring_in", "small_bet", "big_bet"})
    return {
        "name": settings.name,
        "game": settings.game,
        "title": settings.game_rules.title,
        "house": settings.house,
        "stakes": {name: f"{amount:f}" for name, amount in stakes.items() if amount is not None},
        "hand": hand.number,
        "street": hand.street.number if hand.street else None,
        "turn": hand.turn,
        "prompt": _prompt(state),
        "status": _status(hand),
        "dealing": bool(waiting_for(hand)),
        "seventh": opener and _ruling_view(opener),
        "short_deck": short and {"advice": short.advice, "rule": short.rule},
        "common": common and _read_json(common),
        "takes_common": hand.upcards_dealt == UPCARDS and len(hand.streets[-1].seats) > 5,
        "result": hand.result and result_json(hand.result),
        "seats": [_seat_json(hand, number, seat) for number, seat in hand.seats.items()],
        "camera": "none" if not hand.sightings else "stale" if hand.blind else "on",
        "needs_all_dealt": hand.blind and not hand.streets and len(hand.live_seats) >= 2,
        "can_undo": state.can_undo,
    }
