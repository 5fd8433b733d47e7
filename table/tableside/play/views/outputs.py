"""What a step announces, in the form that the journal stores and `replay` prints."""

from dataclasses import dataclass
from typing import Literal

from tableside.common.types import Json
from tableside.play.betting.awards import pot_name
from tableside.play.betting_record import Move
from tableside.play.dealing.showdown import known_boards, tabled_hands
from tableside.play.dealing.stud.order import boards_of, seventh_dealt
from tableside.play.hand import Hand, Result
from tableside.play.views.actions import DOUBT_RULE, doubt_text, unkeyed_actions
from tableside.play.views.drop import drop_json, drop_taken, takings_json
from tableside.play.views.history import hand_history
from tableside.rules.cards import Read, read_name
from tableside.rules.conduct import is_sole_nuts
from tableside.rules.games import UPCARDS, Ranking
from tableside.rules.money import show_money
from tableside.rules.order import Kind, Ruling


@dataclass(frozen=True, slots=True)
class Output:
    kind: Literal[
        "checkpoint",
        "prompt",
        "result",
        "ruling",
        "floor-note",
        "count",
        "drop",
        "inferred",
        "history",
        "hand",
        "alert",
        "acknowledged",
        "floor-ruling",
        "gap",
    ]
    body: Json


def _opener(hand: Hand) -> Ruling | None:
    """A street that was read late gets no prompt, unless it is to ask for help."""
    street = hand.street
    ruling = street and street.ruling
    return ruling if street and ruling and (ruling.kind.is_check or not street.late) else None


def current_ruling(hand: Hand) -> Ruling | None:
    return hand.check or seventh_dealt(hand) or _opener(hand)


def ruling_json(ruling: Ruling) -> Json:
    return {
        "kind": ruling.kind.value,
        "seat": ruling.seat or None,
        "rule": ruling.rule,
        "reason": ruling.reason,
    }


def prompt_json(hand: Hand, ruling: Ruling, t: float) -> Json:
    boards: dict[int, tuple[Read, ...]]
    if not hand.game.family.has_upcards:
        street, boards = max(1, len(hand.streets)), {}
    elif hand.street and ruling is not hand.check:
        street = hand.street.number + (ruling != hand.street.ruling)  # seventh has no upcard
        boards = boards_of(hand, hand.street)
    else:
        boards = {number: seat.upcards for number, seat in hand.live_seats.items()}
        begun = any(len(board) > hand.upcards_dealt for board in boards.values())
        street = 2 + max(1, hand.upcards_dealt + begun)
        street += street == 2 + UPCARDS and ruling.rule == "P4"
    names = {str(seat): [read_name(read) for read in board] for seat, board in boards.items()}
    when = {"t": round(t, 3), "hand": hand.number, "street": street}
    board = [read_name(read) for read in hand.board.upcards]
    cards = {"boards": names, "board": board, "game": hand.variant.name}
    overturned = hand.street and ruling == hand.street.ruling and hand.street.overturned
    return when | ruling_json(ruling) | cards | ({"corrects": overturned} if overturned else {})


def _payouts(hand: Hand) -> list[Json]:
    """The last pot made is paid first (P1)."""
    if not (hand.record and hand.record.payouts):
        return []
    return [
        {
            "pot": pot_name(number),
            "seat": hand.record.seats[place],
            "amount": show_money(chips),
        }
        for number, shares in reversed(list(enumerate(hand.record.payouts)))
        for place, chips in shares.items()
    ]


def _drop_lines(hand: Hand) -> list[str]:
    rake, jackpot = drop_taken(hand)
    parts = (("the rake", rake), ("the jackpot", jackpot))
    return [f"Take {show_money(chips)} for {name}" for name, chips in parts if chips]


def result_json(hand: Hand, result: Result) -> Json:
    drop = drop_taken(hand)
    return {
        "drop": drop_json(drop) if drop.total else None,
        "points": {str(seat): points for seat, points in result.points.items()},
        "payouts": _payouts(hand),
        "lines": [*result.lines, *_drop_lines(hand)],
        "headline": result.headline,
        "why": result.why,
        "rule": result.rule,
        "winners": list(result.winners),
        "standings": [
            {
                "share": "high" if standing.ranking is Ranking.HIGH else "low",
                "run": standing.board + 1,
                "winners": list(standing.winners),
                "hands": [
                    {"seat": seat, "name": best.name, "cards": [str(card) for card in best.cards]}
                    for seat, best in standing.hands
                ],
            }
            for standing in result.standings
        ],
    }


def _tabled(hand: Hand) -> Json:
    """The cards that a result goes by, under the keys that a prompt gives them."""
    hands = {str(seat): list(map(str, cards)) for seat, cards in tabled_hands(hand).items()}
    boards = zip(("board", "second_board"), hand.boards, strict=False)
    return {"boards": hands} | {name: list(map(read_name, reads)) for name, reads in boards}


def stakes_json(hand: Hand) -> Json:
    stakes = hand.stakes
    bets = hand.record.wagers.stakes if hand.record else stakes.bets
    amounts = {"ante": stakes.ante, "point": stakes.point * hand.game.family.has_rows}
    amounts |= {"small_blind": stakes.small_blind, "big_blind": stakes.big_blind}
    amounts["big_blind_ante"] = stakes.big_blind_ante
    if bets and bets.structure.rules.fixed_sizes:
        amounts |= {"small_bet": bets.small_bet, "big_bet": bets.big_bet, "bring_in": bets.bring_in}
    elif bets and bets.structure.rules.has_spread:
        amounts |= {
            "least_bet": bets.small_bet,
            "most_bet": bets.most_bet,
            "bring_in": bets.bring_in,
        }
    amounts["buy_in"] = stakes.buy_in
    return {name: show_money(amount) for name, amount in amounts.items() if amount}


def checked_the_nuts(hand: Hand) -> str | None:
    """P7: a note for the floor, once the hand is tabled."""
    if not (hand.house.tournament and hand.result and hand.record and hand.record.this_round):
        return None
    last, boards = hand.record.this_round[-1], known_boards(hand)
    seat, on_the_river = hand.record.seats[last.place], last.round + 1 == len(hand.game.rounds)
    cards = tabled_hands(hand).get(seat)
    if not (on_the_river and last.verb == "check" and cards and boards):
        return None
    nuts = is_sole_nuts(hand.game, cards, boards[0])
    return f"Seat {seat} checked the nuts when last to act on the river" if nuts else None


def _identity(hand: Hand, ruling: Ruling | None) -> object:
    """What has to differ for a ruling to be news."""
    return ruling and (hand.number, hand.round, ruling.kind, ruling.seat, ruling.rule)


def asks_to_check_a_seat(before: Hand, after: Hand) -> bool:
    old, new = current_ruling(before), current_ruling(after)
    return bool(
        new and new.kind is Kind.CHECK_SEAT and _identity(after, new) != _identity(before, old)
    )


def money_json(chips: int | None) -> str | None:
    return None if chips is None else show_money(chips)


def recounts(before: Hand, after: Hand, t: float) -> list[Output]:
    outputs = []
    for seat, recorded, counted in after.recounts[len(before.recounts) :]:
        difference = None if recorded is None or counted is None else counted - recorded
        amounts = {"recorded": recorded, "counted": counted, "difference": difference}
        body = {"t": round(t, 3), "hand": after.number, "seat": seat}
        outputs.append(Output("count", body | {k: money_json(v) for k, v in amounts.items()}))
    return outputs


def _moves(hand: Hand) -> tuple[Move, ...]:
    return hand.record.moves if hand.record else ()


def _inferences(before: Hand, after: Hand, when: Json) -> list[Output]:
    """What the table has newly worked out, what it takes back, and any new question on a fold."""
    outputs, old, new = [], unkeyed_actions(before), unkeyed_actions(after)
    if old != new:
        added, withdrawn = [a for a in new if a not in old], [a for a in old if a not in new]
        outputs.append(Output("inferred", when | {"actions": added, "withdrawn": withdrawn}))
    questions = [
        [doubt_text(hand, hand.record, doubt) for doubt in hand.record.doubts]
        if hand.record
        else []
        for hand in (before, after)
    ]
    asked = (text for text in questions[1] if text not in questions[0])
    return outputs + [Output("ruling", when | {"rule": DOUBT_RULE, "reason": q}) for q in asked]


def announcements(before: Hand, after: Hand, t: float) -> list[Output]:
    outputs = []
    opener, old_opener = _opener(after), _opener(before)
    if after.check:
        if _identity(after, after.check) != _identity(before, before.check):
            outputs.append(Output("prompt", prompt_json(after, after.check, t)))
    elif opener and _identity(after, opener) != _identity(before, old_opener):
        outputs.append(Output("prompt", prompt_json(after, opener, t)))
    when = {"t": round(t, 3), "hand": after.number}
    if after.disputed and after.disputed != before.disputed:
        act, decision = after.disputed
        reason = f"Seat {act.seat}: {decision.reason}"
        outputs.append(Output("ruling", when | {"rule": decision.rule, "reason": reason}))
    for accident in (
        after.accidents[len(before.accidents) :] if after.number == before.number else ()
    ):
        reason = f"{accident.text}. {' '.join(accident.remedy.steps)}"
        outputs.append(Output("ruling", when | {"rule": accident.remedy.rule, "reason": reason}))
    if after.notice and after.notice != before.notice:
        reason = after.notice.text
        outputs.append(Output("ruling", when | {"rule": after.notice.rule, "reason": reason}))
    if after.number == before.number:
        outputs += _inferences(before, after, when)
    # A pot can be paid with nothing in it, as when no one calls the bring-in and there is no ante.
    paid, paid_before = (hand.record and hand.record.payouts for hand in (after, before))
    decided = (after.result, paid) != (before.result, paid_before)
    if decided and after.result:
        outputs.append(Output("result", when | result_json(after, after.result) | _tabled(after)))
    retold = after.bets_only and _moves(after) != _moves(before)
    if (decided or retold) and after.number == before.number and (paid or paid_before):
        # A later history of a hand replaces an earlier one, and null withdraws it.
        outputs.append(Output("history", when | {"phh": hand_history(after)}))
    if after.number == before.number and (takings := takings_json(after)) != takings_json(before):
        outputs.append(Output("drop", when | takings))  # it replaces an earlier one of this hand
    if decided and (note := checked_the_nuts(after)):
        outputs.append(Output("floor-note", when | {"rule": "P7", "reason": note}))
    return outputs
