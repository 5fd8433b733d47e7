"""The dealer's view: only what is face up on the table now."""

from dataclasses import replace

from tableside.common.types import Json
from tableside.play.betting.accounts import stack_now
from tableside.play.betting.questions import cost_of_misdeal, cost_of_new_game, cost_of_next_hand
from tableside.play.between_hands.carry_over import hands_left
from tableside.play.between_hands.seat_changes import may_change_kill, recent_leavers
from tableside.play.cash_game.straddles import straddles
from tableside.play.dealing import follower_of
from tableside.play.dealing.open_face import rows_of, scores
from tableside.play.dealing.stud.named_opener import street_to_open
from tableside.play.dealing.stud.order import seventh_dealt, seventh_street
from tableside.play.events import BOARD
from tableside.play.hand import Hand
from tableside.play.seat import Role, Seat, Slot
from tableside.play.state import State
from tableside.play.taps import room_for
from tableside.play.views.accidents import accidents_view
from tableside.play.views.asking import ask_defaults, chip_keys
from tableside.play.views.betting import betting_view, clock_view, money_view, still_to_deal
from tableside.play.views.cash_game import cash_game_view
from tableside.play.views.keying import keying_view
from tableside.play.views.outputs import (
    current_ruling,
    prompt_json,
    ruling_json,
    stakes_json,
)
from tableside.play.views.result import result_view
from tableside.rules.cards import UNREAD, read_name
from tableside.rules.money import show_money
from tableside.rules.order import Kind, Ruling
from tableside.rules.rulebook import RULES, Moment
from tableside.settings.variants import parse_variant

_DEBTS = {
    "entry": "new: waits or posts",
    "small-blind": "owes the small blind",
    "both-blinds": "owes the blinds",
}


def _slot_json(place: int, slot: Slot) -> Json:
    doubtful = len(slot.read) > 1 and slot.read != UNREAD
    return {
        "card": read_name(slot.read),
        "maybe": sorted(map(str, slot.read)) if doubtful else [],
        "place": place,
        "hole": slot.role is Role.HOLE,
        "corrected": slot.fixed is not None,
    }


def _cards_json(seat: Seat, room: int, *, shown: bool = True) -> Json:
    slots = enumerate(seat.slots) if shown else ()
    cards = [_slot_json(place, slot) for place, slot in slots if slot.role is not Role.STRUCK]
    return {"cards": cards, "next_place": len(seat.slots), "room": len(cards) < room}


def _second_board_json(hand: Hand) -> Json | None:
    """Its places go on from the cards that it has `shared` with the first run."""
    if hand.board_count < 2:
        return None
    shared, own = hand.run_twice_after or 0, hand.second_board
    view = _cards_json(own, room_for(hand, BOARD, run=2))
    return view | {
        "cards": [card | {"place": shared + card["place"]} for card in view["cards"]],
        "next_place": shared + view["next_place"],
        "shared": shared,
        "noun": hand.board_noun,
    }


def _badges(hand: Hand, number: int) -> list[str]:
    lineup, seating, badges = hand.lineup, hand.seating, []
    if seating and seating.positions.button == number:
        if seating.dealer:
            badges.append("dealer" if hand.game.family.has_upcards else "button")
        elif len(hand.settings.variants) > 1:
            badges.append("frozen button")
    if seating and hand.stakes.big_blind and hand.round <= 0 and not lineup.bomb_pot:
        badges += ["straddle"] * (number in straddles(hand, seating))
        badges += ["small blind"] * (number in seating.positions.small_blinds)
        badges += ["big blind"] * (number in seating.positions.big_blinds)
    badges += ["kill"] * (number == lineup.killer) + ["Fantasyland"] * (
        number in lineup.fantasyland
    )
    if player := lineup.players.get(number):
        badges += ["sitting out"] * player.out + ["posts"] * player.posts
        if not player.posts and not (seating and number in seating.players):
            badges += [_DEBTS[player.debt]] if player.debt in _DEBTS else []
            badges += [f"waits {player.waits} or posts"] * bool(player.waits)
    return badges


def _is_expected(hand: Hand, number: int) -> bool:
    """Whether the deal is likely to come to this seat. With nothing to go by, any may be in."""
    lineup = hand.lineup
    if lineup.players:
        return bool(hand.seating and number in hand.seating.players)
    return number in lineup.last_players or not lineup.last_players


def _seat_json(hand: Hand, number: int, seat: Seat) -> Json:
    sighting, player = hand.sightings.get(str(number)), hand.lineup.players.get(number)
    status = "all-in" if seat.all_in else "live"
    if not seat.live:
        status = "folded" if seat.folded else "empty"
    rows = rows_of(hand, number) if hand.game.family.has_rows else {}
    in_play = number in hand.boards_in_play
    may_add = not rows and (
        in_play or seat.live or (hand.game.family.has_upcards and not seat.folded)
    )
    stack = stack_now(hand, number)
    return _cards_json(seat, room_for(hand, number) * may_add, shown=in_play) | {
        "seat": number,
        "status": status,
        "view": sighting.view.value if sighting else None,
        "face_down": seat.live and seat.face_down,
        "rows": [
            _cards_json(pile, room_for(hand, number, row)) | {"row": row}
            for row, pile in rows.items()
            if seat.live or not hand.lineup.ready
        ],
        "badges": _badges(hand, number),
        "stack": None if stack is None else show_money(stack),
        "score": scores(hand).get(number, 0 if seat.live else None) if rows else None,
        "seated": player is not None or (not hand.lineup.players and seat.live),
        "out": bool(player and player.out),
        "expected": _is_expected(hand, number),
        "may_post": bool(
            player and (player.debt != "nothing" or player.waits) and not player.posts
        ),
    }


def _opener_is_out(hand: Hand, ruling: Ruling) -> bool:
    """A stud board that has been turned down counts as out, as it has left the screen too."""
    still_in = hand.boards_in_play if hand.game.family.has_upcards else hand.live_seats
    return not ruling.kind.is_check and ruling.seat not in still_in


def _without_folded_cards(hand: Hand, ruling: Ruling) -> Ruling:
    if ruling.cites <= hand.boards_in_play.keys() or ruling.kind.is_check:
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
    prompt = prompt_json(hand, ruling, state.memory.prompted_at)
    boards = {s: cards for s, cards in prompt["boards"].items() if int(s) in hand.boards_in_play}
    ruling, opener_out = _without_folded_cards(hand, ruling), _opener_is_out(hand, ruling)
    if opener_out and hand.result:
        return None
    if opener_out:
        why = "the seat that opened this round is out. Play goes on clockwise"
        ruling = replace(ruling, headline="The betting goes on", why=why)
    elif wrong := prompt.get("corrects"):
        why = (
            f"not seat {wrong}, as more has now been seen. {ruling.why[0].upper()}{ruling.why[1:]}"
        )
        ruling = replace(ruling, headline=f"Correction: {ruling.headline.lower()}", why=why)
    return prompt | _ruling_view(ruling) | {"boards": boards, "opener_out": opener_out}


def _status(hand: Hand) -> str:
    """What the table is waiting for, where that is not an opener."""
    if short := follower_of(hand.game).waiting_for(hand):
        seats = "seat" if len(short) == 1 else "seats"
        return f"Dealing: waiting for {seats} {', '.join(map(str, short))}"
    if hand.street is None:
        if hand.game.family.has_upcards and hand.blind:
            return "Tap in each seat's upcard"
        if hand.blind and not hand.game.family.has_rows:
            return "Tap each player's seat to sit them in"
        return "Dealing" if hand.live_seats else "Waiting for the deal"
    if hand.street.late and (ruling := hand.street.ruling):
        had = "the bring-in" if ruling.kind is Kind.BRING_IN else "the first action"
        return f"Seat {ruling.seat} had {had}; the cards were read late"
    if hand.street.late:
        return "The start of this street was not seen"
    if hand.game.family.has_rows:
        return "Setting the rows"
    if hand.lineup.bomb_pot and hand.round == 0:
        return f"Bomb pot: deal {'both flops' if hand.board_count > 1 else 'the flop'}"
    return "" if hand.street.ruling else "No more betting: deal it out"


def _dealt_key(hand: Hand) -> str | None:
    """The label of the key that says a street is out, where the table cannot see that."""
    if hand.game.family.has_upcards:
        needed = hand.blind and not hand.streets and len(hand.live_seats) >= 2
        return "All upcards are in" if needed else None
    if hand.game.family.has_rows or not hand.seating or hand.result or hand.keyed:
        return None
    rounds = hand.game.rounds[hand.round + 1 :]
    return f"{rounds[0].name.capitalize()} is done" if rounds else None


def _moment(hand: Hand) -> Moment:
    game, record = hand.game, hand.record
    if hand.result:
        return "end"
    if any(seat.hole_cards for seat in hand.live_seats.values()) or (
        record and hand.keyed and record.wagers.betting_over
    ):
        return "showdown"
    if record and record.this_round and record.wagers.betting.bets:
        return "facing-a-bet"
    if game.family.has_upcards:
        by_round: dict[int, Moment] = {
            -1: "deal",
            0: "third-street",
            1: "facing-a-bet",
            2: "facing-a-bet",
        }
        return by_round.get(hand.round, "seventh-street")
    return "deal" if hand.round <= 0 else "board"


def _reminders(hand: Hand) -> list[Json]:
    game, limit = hand.game, hand.variant.structure.rules.fixed_sizes
    applies = {"S14": game.family.has_upcards, "A11": limit, "M4": bool(game.board_cards)}
    moment = _moment(hand)
    rules = (r for r in RULES if r.moment == moment and applies.get(r.id, True))
    return [{"rule": rule.id, "text": rule.wording(hand.house)} for rule in rules]


def _opener_key(hand: Hand) -> Json | None:
    due = street_to_open(hand)
    return {"street": due[0], "seats": sorted(due[1])} if due else None


def _deal_json(hand: Hand) -> Json:
    """How this game's cards lie on the table, for the screen to draw them."""
    game = hand.game
    return {
        "upcards": game.family.has_upcards,
        "rows": game.family.has_rows,
        "hand_cards": game.hand_cards,
        "board_cards": game.board_cards,
    }


def _street_name(hand: Hand) -> str | None:
    """After an all-in the betting skips to the last round, but the cards may not have yet."""
    if hand.street is None:
        return None
    reached = len(hand.game.rounds) - 1 - len(still_to_deal(hand))
    return hand.game.rounds[min(hand.round, reached)].name


def dealer_view(state: State, now: float) -> Json:
    hand, settings = state.hand, state.hand.settings
    opener, short = (None, None) if hand.result or seventh_dealt(hand) else seventh_street(hand)
    lineup, rotation = hand.lineup, settings.variants
    if hand.named_openers and opener and opener.kind.is_check:
        opener = None
    offers_board = not hand.game.family.has_upcards or len(hand.live_seats) > 5
    return {
        "name": settings.name,
        "game": hand.variant.name,
        "deal": _deal_json(hand),
        "ask": ask_defaults(hand),
        "chips": chip_keys(hand),
        "title": hand.variant.title,
        "next_game": hand.lineup.next_variant,
        "next_title": hand.lineup.next_variant and parse_variant(hand.lineup.next_variant).title,
        "rotation": [variant.title for variant in rotation] if len(rotation) > 1 else [],
        "dealt_in": len(hand.dealt_in),
        "corrections": state.corrections,
        "seats_filled": len(lineup.players) or max(len(lineup.last_players), len(hand.dealt_in)),
        "hands_left": hands_left(hand),
        "house": settings.house,
        "stakes": stakes_json(hand),
        "level": hand.lineup.level.label,
        "next_stakes": lineup.next_level
        and {"label": None} | lineup.next_level.model_dump(mode="json", exclude_defaults=True),
        "floor_stakes": bool((lineup.next_level or lineup.level).stakes),
        "paused": hand.lineup.paused,
        "hand": hand.number,
        "begun": hand.begun,
        "next_hand_costs": cost_of_next_hand(hand),
        "misdeal_costs": cost_of_misdeal(hand),
        "game_costs": cost_of_new_game(hand),
        "notice": hand.notice and f"{hand.notice.text} ({hand.notice.rule})",
        "may_kill": may_change_kill(hand),
        "street": hand.street.number if hand.street else None,
        "street_name": _street_name(hand),
        "turn": hand.turn,
        "prompt": _prompt(state),
        "status": _status(hand),
        "dealing": bool(follower_of(hand.game).waiting_for(hand)),
        "seventh": opener and _ruling_view(opener),
        "short_deck": short and {"advice": short.advice, "rule": short.rule},
        "board": _cards_json(hand.board, room_for(hand, BOARD) * offers_board),
        "second_board": _second_board_json(hand),
        "result": hand.result and result_view(hand, hand.result),
        "seats": [_seat_json(hand, number, seat) for number, seat in hand.seats.items()],
        **money_view(hand),
        **keying_view(hand),
        "betting": betting_view(hand),
        **accidents_view(hand),
        "betting_dropped": hand.betting_dropped,
        "clock": clock_view(hand, now),
        **cash_game_view(hand, now),
        "leavers": {str(s): show_money(chips) for s, chips in recent_leavers(hand, now).items()},
        "reminders": _reminders(hand),
        "camera": "none" if not hand.sightings else "stale" if hand.blind else "on",
        "dealt_key": _dealt_key(hand),
        "name_opener": _opener_key(hand),
        "can_undo": state.can_undo,
    }
