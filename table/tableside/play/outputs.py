"""What a step announces, in the form that the journal stores and `replay` prints."""

from dataclasses import dataclass
from typing import Any, Literal

from tableside.play.hand import Hand, Result
from tableside.play.streets import boards_of
from tableside.rules.cards import read_name
from tableside.rules.games import UPCARDS, Ranking
from tableside.rules.order import Ruling

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Output:
    kind: Literal["checkpoint", "prompt", "result"]
    body: Json


def current_ruling(hand: Hand) -> Ruling | None:
    return hand.check or (hand.street.ruling if hand.street else None)


def ruling_json(ruling: Ruling) -> Json:
    return {
        "kind": ruling.kind.value,
        "seat": ruling.seat,
        "rule": ruling.rule,
        "reason": ruling.reason,
    }


def prompt_json(hand: Hand, ruling: Ruling, t: float) -> Json:
    if hand.street and ruling is not hand.check:
        street, boards = hand.street.number, boards_of(hand, hand.street)
    else:
        boards = {number: seat.upcards for number, seat in hand.live_seats.items()}
        street = 2 + max(1, *map(len, boards.values()), hand.upcards_dealt)
        street += street == 2 + UPCARDS and ruling.rule == "P4"
    names = {str(seat): [read_name(read) for read in board] for seat, board in boards.items()}
    when = {"t": round(t, 3), "hand": hand.number, "street": street}
    return when | ruling_json(ruling) | {"boards": names}


def result_json(result: Result) -> Json:
    return {
        "headline": result.headline,
        "why": result.why,
        "rule": result.rule,
        "winners": list(result.winners),
        "standings": [
            {
                "share": "high" if standing.ranking is Ranking.HIGH else "low",
                "winners": list(standing.winners),
                "hands": [
                    {"seat": seat, "name": best.name, "cards": [str(card) for card in best.cards]}
                    for seat, best in standing.hands
                ],
            }
            for standing in result.standings
        ],
    }


def _gist(hand: Hand, ruling: Ruling | None) -> object:
    """What has to differ for a ruling to be news."""
    return ruling and (hand.turn, ruling.kind, ruling.seat, ruling.rule)


def announcements(before: Hand, after: Hand, t: float) -> list[Output]:
    outputs = []
    opener, old_opener = (h.street.ruling if h.street else None for h in (after, before))
    if after.check:
        if _gist(after, after.check) != _gist(before, before.check):
            outputs.append(Output("prompt", prompt_json(after, after.check, t)))
    elif opener and _gist(after, opener) != _gist(before, old_opener):
        outputs.append(Output("prompt", prompt_json(after, opener, t)))
    if after.result and after.result != before.result:
        body = {"t": round(t, 3), "hand": after.number} | result_json(after.result)
        outputs.append(Output("result", body))
    return outputs
