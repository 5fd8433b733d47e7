"""A stored history as the text of a PHH file, whichever release stored it."""

import json
from datetime import UTC, datetime
from decimal import Decimal

from tableside.histories.files import Fields

# All other text is an amount.
_TEXT_FIELDS = (
    *("variant", "actions", "table", "time_zone"),
    *("_game", "_house", "_rules", "rule", "_second_board", "_accidents"),
)


def without_negative_blinds(fields: Fields) -> Fields:
    """A post that acts in turn goes under `_posts`, as PHH would take it for a straddle.

    To other programs a late post is then a call, or an ante if it is all that the player puts in.
    """
    blinds = list(map(Decimal, fields.get("blinds_or_straddles", ())))
    if min(blinds, default=0) >= 0:
        return fields
    antes, posts = list(map(Decimal, fields["antes"])), [max(Decimal(0), -b) for b in blinds]
    big_blind = max(blinds)
    for index, post in enumerate(posts):
        who = f"p{2 - index if len(posts) == 2 else index + 1} "
        first = next((action for action in fields["actions"] if action.startswith(who)), "")
        if post:
            blinds[index] = post if post > big_blind else Decimal(0)
        if post <= big_blind and not first.startswith((f"{who}cc", f"{who}cbr")):
            antes[index] += post
    amounts = {"antes": antes, "blinds_or_straddles": blinds, "_posts": posts}
    written = fields | {name: list(map(str, values)) for name, values in amounts.items()}
    return written | ({} if written["antes"] == fields["antes"] else {"_antes": fields["antes"]})


def _written(value: object, *, is_text: bool) -> str:
    match value:
        case dict():
            pairs = (
                f"{key} = {_written(part, is_text=is_text or key in _TEXT_FIELDS)}"
                for key, part in value.items()
            )
            return f"{{{', '.join(pairs)}}}"
        case list():
            return f"[{', '.join(_written(part, is_text=is_text) for part in value)}]"
        case str() if not is_text:
            return value
        case _:
            return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def as_toml(fields: Fields, when: datetime | None = None) -> str:
    fields = without_negative_blinds(fields)
    if when:
        utc = when.astimezone(UTC)
        date = {"day": utc.day, "month": utc.month, "year": utc.year}
        fields = fields | {"time": f"{utc:%H:%M:%S}", "time_zone": "UTC"} | date
    return "".join(
        f"{name} = {_written(value, is_text=name in _TEXT_FIELDS)}\n"
        for name, value in fields.items()
    )
