"""Puts a table's stakes, events and results into plain words for the floor's pages."""

from collections.abc import Mapping

from tableside.common.types import Json
from tableside.rules.cards import parse_card
from tableside.rules.money import show_money
from tableside.settings.variants import parse_variant

_EXTRAS = {"ante": "ante", "big_blind_ante": "BB ante", "point": "point"}
RESOLUTIONS = {
    "as-ruled": "taken as ruled",
    "floor": "let stand by the floor",
    "cancel": "cancelled",
}
_SEAT_CHANGES = {
    "sit-in": "sits in",
    "sit-out": "sits out",
    "leave": "leaves",
    "button": "gets the button",
    "rebuy": "rebuys",
    "stack": "is counted:",
    "post": "posts",
    "move": "moves",
    "kill": "kills the pot, or takes the kill back",
}
_PLAIN = {
    "started": "The table started, or its settings changed",
    "all-dealt": "The street's cards are all out",
    "chop": "The blinds chop",
    "run-twice": "It is run twice",
    "keys-behind": "The keys are behind the cards",
    "next-hand": "Next hand",
    "undo": "Undo",
}
_ACCIDENTS = {
    "early-cards": "The last cards came early, and do not play",
    "exposed-card": "{}: a card was exposed",
    "two-exposed-cards": "{}: both hole cards were exposed",
    "boxed-card": "A card was boxed",
    "dead-hand": "{}: the hand touched the muck",
    "declared-all-in": "{} declares all-in",
}
_SWITCHES = {
    "fold": ("{} folds or mucks", "{} is live after all"),
    "all-in": ("{} is all-in", "{} is not all-in after all"),
    "hole-card": ("{}: a card is a hole card", "{}: a card is an upcard"),
    "clock": ("The clock is called", "The clock is stopped"),
    "pause": ("The table pauses", "The table goes on"),
}


def stakes_text(stakes: Mapping[str, str], level: str | None = None) -> str:
    """Such as "Level 3: 5/10, ante 1"."""
    size = "bet" if "small_bet" in stakes else "blind"
    limits = "/".join(filter(None, (stakes.get(f"small_{size}"), stakes.get(f"big_{size}"))))
    if "most_bet" in stakes and "least_bet" in stakes:
        limits = f"{stakes['least_bet']} to {stakes['most_bet']}"
    extras = [f"{words} {stakes[name]}" for name, words in _EXTRAS.items() if name in stakes]
    return ": ".join(filter(None, (level, ", ".join(filter(None, (limits, *extras))))))


def game_title(variant: str) -> str:
    try:
        return parse_variant(variant).title
    except ValueError:  # a game of a newer release
        return variant


def zone_of(event: Json) -> str:
    seat = event["seat"]
    if event.get("run") == 2:
        return "second board"
    return "board" if not seat else f"{seat}.{event['row']}" if event.get("row") else str(seat)


def zone_name(zone: str) -> str:
    return f"The {zone}" if zone.endswith("board") else f"Seat {zone.replace('.', ', ')}"


def _label(read: str) -> str:
    if read == "??":
        return "an unread card"
    labels = [parse_card(card).label for card in read.split()]
    return labels[0] if len(labels) == 1 else f"({' or '.join(labels)})"


_PASSAGES: dict[str | None, str] = {
    "dealt": "; a card was dealt face down",
    "mucked": "; cards went to the middle",
    "lifted": "; cards were picked up",
}


def sighting_text(seen: Json) -> str:
    if seen["view"] == "stale":
        return "no picture"
    parts = [" ".join(map(_label, seen["reads"])), "face-down cards" * seen["face_down"]]
    text = ", and ".join(filter(None, parts))
    text = f"{text or 'nothing seen'} (covered)" if seen["view"] == "covered" else text or "empty"
    return text + _PASSAGES.get(seen.get("passage"), "")


def action_text(act: Json) -> str:
    # The keys send an opening bet as a raise too, and these words fit both.
    says = "makes it" if act["says"] == "raise" and act["amount"] else act["says"]
    parts = [says or "", show_money(act["amount"]) if act["amount"] else ""]
    for words, key in (("with chips", "chips"), ("and then", "more_chips")):
        if act[key]:
            parts.append(f"{words} {' + '.join(map(show_money, act[key]))}")
    return " ".join(filter(None, parts))


def command_text(event: Json) -> str:
    seat = zone_name(zone_of(event)) if "seat" in event else ""
    match kind := event["type"]:
        case "set-card":
            card = f"is {_label(event['card'])}" if event["card"] else "is struck out"
            return f"{seat}: card {event['place'] + 1} {card}"
        case "act":
            return f"{seat}: {action_text(event)}"
        case "correct":
            amount = f" to {show_money(event['amount'])}" if event["amount"] else ""
            return f"{seat}: corrected to a {event['says']}{amount}"
        case "resolve":
            return f"The action is {RESOLUTIONS[event['how']]}"
        case "draw":
            return f"{seat} draws {event['cards']}" if event["cards"] else f"{seat} stands pat"
        case "opener":
            return f"{seat} is named to open"
        case "award":
            shares = (("The pot goes to", event["high"]), ("the low to", event["low"]))
            return "; ".join(f"{text} seat {', '.join(map(str, to))}" for text, to in shares if to)
        case "straddle" if event["on"]:
            amount = f" for {show_money(event['amount'])}" if event.get("amount") else ""
            return f"{seat} straddles{amount}" if event.get("seat") else f"A straddle{amount}"
        case "straddle":
            return f"{seat} does not straddle" if event.get("seat") else "No straddle"
        case "bomb-pot" if event["on"]:
            boards = ", with two boards" * (event["boards"] > 1)
            return f"A bomb pot of {show_money(event['amount'])} each{boards}"
        case "bomb-pot":
            return "No bomb pot"
        case "tip":
            return f"{seat} tips {show_money(event['amount'])}"
        case "accident":
            return _ACCIDENTS[event["kind"]].format(seat)
        case "misdeal":
            return "The floor voids the hand" if event["floor"] else "Misdeal"
        case "game":
            return f"The game is changed to {event['game']}"
        case "hands-left":
            return f"Hands left in this game: {event['hands']}"
        case "seat":
            amount = "" if event["amount"] is None else f" {show_money(event['amount'])}"
            other = f" (seat {event['other']})" if event["other"] else ""
            return f"{seat} {_SEAT_CHANGES[event['do']]}{amount}{other}"
        case "stakes":
            amounts = {name: text for name, text in (event["stakes"] or {}).items() if text}
            by = f", set by {event['name']}" if event["name"] else ""
            game = event.get("game") and game_title(event["game"])
            news = ", ".join(filter(None, (game, stakes_text(amounts, event["level"]))))
            return f"From the next hand: {news or 'new stakes'}{by}"
        case "acknowledge":
            return f"{event['name']} acknowledges the alert"
        case _ if kind in _SWITCHES:
            return _SWITCHES[kind][not event["on"]].format(seat)
        case _:
            return _PLAIN.get(kind) or str(kind)


def unkeyed_action_text(action: Json) -> str:
    """An action that the table worked out, or that only the camera saw."""
    return f"{action['text']} ({'inferred' if action['inferred'] else 'seen'})"


def count_text(body: Json) -> str:
    found = body["counted"] or "more than was recorded"
    against = f"; the record had {body['recorded']}" if body["recorded"] else ""
    by = f", a difference of {body['difference']}" if body["difference"] else ""
    return f"Seat {body['seat']}'s stack is {found}{against}{by}"


def result_text(body: Json) -> str:
    lines = [f"{body['headline']}: {body['why']}", *body["lines"]]
    for standing in body["standings"]:
        run = " on the second board" * (standing.get("run") == 2)
        for best in standing["hands"]:
            cards = " ".join(map(_label, best["cards"]))
            lines.append(f"Seat {best['seat']}, {standing['share']}{run}: {best['name']} ({cards})")
    lines += (f"Seat {p['seat']} takes {p['amount']} from the {p['pot']}" for p in body["payouts"])
    return "\n".join(lines)
