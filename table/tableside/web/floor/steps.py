"""A finished hand, step by step, told from its stored records. No rule is applied again."""

from collections.abc import Iterator
from contextlib import suppress

from tableside.play.outputs import Json
from tableside.rules.cards import parse_card
from tableside.rules.money import show_money
from tableside.web.floor.intake import stakes_text

_NOT_OURS = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)
_RESOLUTIONS = {
    "as-ruled": "The action is taken as ruled",
    "floor": "The floor lets the action stand",
    "cancel": "The action is cancelled",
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
}
_PLAIN = {
    "started": "The table started, or its settings changed",
    "all-dealt": "The street's cards are all out",
    "next-hand": "Next hand",
    "undo": "Undo",
    "call-floor": "Floor call",
}
_SWITCHES = {
    "fold": ("{} folds or mucks", "{} is live after all"),
    "all-in": ("{} is all-in", "{} is not all-in after all"),
    "hole-card": ("{}: a card is a hole card", "{}: a card is an upcard"),
    "clock": ("The clock is called", "The clock is stopped"),
    "straddle": ("A straddle", "No straddle"),
    "pause": ("The table pauses", "The table goes on"),
}
_BY_THE_FLOOR = ("stakes", "acknowledge")
_NEVER_UNDONE = ("started", "call-floor", "pause", *_BY_THE_FLOOR)


def _zone_of(event: Json) -> str:
    seat = event["seat"]
    return "board" if not seat else f"{seat}.{event['row']}" if event.get("row") else str(seat)


def _name(zone: str) -> str:
    return "The board" if zone == "board" else f"Seat {zone.replace('.', ', ')}"


def _label(read: str) -> str:
    if read == "??":
        return "an unread card"
    labels = [parse_card(card).label for card in read.split()]
    return labels[0] if len(labels) == 1 else f"({' or '.join(labels)})"


def _sighting(seen: Json) -> str:
    if seen["view"] == "stale":
        return "no picture"
    parts = [" ".join(map(_label, seen["reads"])), "face-down cards" * seen["face_down"]]
    text = ", and ".join(filter(None, parts))
    return f"{text or 'nothing seen'} (covered)" if seen["view"] == "covered" else text or "empty"


def _action(act: Json) -> str:
    parts = [act["says"] or "", show_money(act["amount"]) if act["amount"] else ""]
    for words, key in (("with chips", "chips"), ("and then", "more_chips")):
        if act[key]:
            parts.append(f"{words} {' + '.join(map(show_money, act[key]))}")
    return f"Seat {act['seat']}: {' '.join(filter(None, parts))}"


def _keyed(event: Json) -> str:
    seat = _name(_zone_of(event)) if "seat" in event else ""
    match kind := event["type"]:
        case "set-card":
            card = f"is {_label(event['card'])}" if event["card"] else "is struck out"
            return f"{seat}: card {event['place'] + 1} {card}"
        case "act":
            return _action(event)
        case "resolve":
            return _RESOLUTIONS[event["how"]]
        case "draw":
            return f"{seat} draws {event['cards']}" if event["cards"] else f"{seat} stands pat"
        case "opener":
            return f"{seat} is named to open"
        case "award":
            shares = (("The pot goes to", event["high"]), ("the low to", event["low"]))
            return "; ".join(f"{text} seat {', '.join(map(str, to))}" for text, to in shares if to)
        case "misdeal":
            return "The floor voids the hand" if event["floor"] else "Misdeal"
        case "game":
            return f"The game is changed to {event['game']}"
        case "hands-left":
            return f"Hands left in this game: {event['hands']}"
        case "seat":
            amount = f" {show_money(event['amount'])}" if event["amount"] else ""
            other = f" (seat {event['other']})" if event["other"] else ""
            return f"{seat} {_SEAT_CHANGES[event['do']]}{amount}{other}"
        case "stakes":
            amounts = {name: text for name, text in (event["stakes"] or {}).items() if text}
            by = f", set by {event['name']}" if event["name"] else ""
            return f"From the next hand: {stakes_text(amounts, event['level']) or 'new stakes'}{by}"
        case "acknowledge":
            return f"{event['name']} acknowledges the alert"
        case _ if kind in _SWITCHES:
            return _SWITCHES[kind][not event["on"]].format(seat)
        case _:
            return _PLAIN.get(kind, f"{kind}")


def _result(body: Json) -> str:
    lines = [f"{body['headline']}: {body['why']}", *body["lines"]]
    for standing in body["standings"]:
        for best in standing["hands"]:
            cards = " ".join(map(_label, best["cards"]))
            lines.append(f"Seat {best['seat']}, {standing['share']}: {best['name']} ({cards})")
    lines += (f"Seat {p['seat']} takes {p['amount']} from the {p['pot']}" for p in body["payouts"])
    return "\n".join(lines)


class _Telling:
    """Each step has the table as it then stood: for each zone what was read, keyed and ruled on."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.steps: list[Json] = []
        self._read: Json = {}
        self._ruled: Json = {}
        self._taps: list[tuple[Json, Json]] = []  # those that Undo can take back, with their steps
        self._record: Json = {}

    def _zones(self) -> Json:
        zones: Json = {zone: dict(seen) for zone, seen in self._read.items()}
        for zone, cards in self._ruled.items():
            zones.setdefault(zone, {})["ruled"] = cards
        for event, _ in self._taps:
            if event["type"] == "set-card":
                keyed = zones.setdefault(_zone_of(event), {}).setdefault("keyed", {})
                keyed[str(event["place"])] = event["card"]
            elif event["type"] in ("fold", "all-in") or event.get("says") == "fold":
                mark = "all-in" if event["type"] == "all-in" else "folded"
                zones.setdefault(_zone_of(event), {})["mark"] = mark if event.get("on", 1) else None
        return zones

    def _add(self, kind: str, text: str, **more: object) -> Json:
        when = {"at": self._record["wall_time"], "source": self._record["source"]}
        self.steps.append(when | {"kind": kind, "text": text, "zones": self._zones()} | more)
        return self.steps[-1]

    def _see(self, seen: Json) -> None:
        kept = {"read": seen["reads"], "face_down": seen["face_down"], "view": seen["view"]}
        self._read[seen["zone"]] = kept

    def _tap(self, event: Json) -> None:
        kind, text = event["type"], _keyed(event)
        if kind == "undo" and self._taps:
            self._taps[-1][1]["undone"] = True
            self._add("corrected", f"Undo: {self._taps.pop()[1]['text']}")
        elif kind in _NEVER_UNDONE or kind == "undo":
            self._add("floor" if kind in _BY_THE_FLOOR else "keyed", text)
        else:
            zone = _zone_of(event) if "seat" in event else None
            watched = self._read.get(zone or "", {}).get("view", "stale") != "stale"
            corrects = watched and kind in ("set-card", "hole-card")
            self._taps.append((event, {}))
            self._taps[-1] = event, self._add("corrected" if corrects else "keyed", text, zone=zone)

    def _event(self, event: Json) -> None:
        if event["type"] == "seen":
            text = f"{_name(event['zone'])}: {_sighting(event)}"
            self._see(event)
            self._add("read", text, zone=event["zone"])
        # An alert has a step of its own, and the floor's rulings are listed with their hands.
        elif event["type"] not in ("tick", "reported", "call-floor", "floor-ruling"):
            self._tap(event)

    def _output(self, kind: str, body: Json) -> None:
        if kind == "checkpoint":
            if self._record["event"]["type"] in ("misdeal", "game") and not body["events"]:
                self._ruled, self._taps = {}, self._taps[-1:]
        elif kind == "prompt":
            self._ruled = body["boards"] | ({"board": body["board"]} if body["board"] else {})
            zone = body["seat"] and str(body["seat"])
            self._add("ruled", body["reason"], rule=body["rule"], zone=zone)
        elif kind == "result":
            self._add("ruled", _result(body), rule=body["rule"])
        elif kind in ("ruling", "floor-note"):
            self._add("ruled", body["reason"], rule=body["rule"])
        elif kind == "alert":
            self._add("alert", body["text"])

    def _outputs(self) -> Iterator[tuple[str, Json]]:
        for output in self._record["outputs"]:
            if output["body"].get("hand", self.number) == self.number:
                yield output["kind"], output["body"]

    def tell(self, record: Json) -> None:
        self._record = record
        try:
            if record["hand"] == self.number or record["event"]["type"] == "undo":
                self._event(record["event"])
            for kind, body in self._outputs():
                if kind == "checkpoint" and not self.steps:
                    for seen in body["sightings"]:
                        self._see(seen)
                    self._add("table", f"Hand {self.number} opens: {body['lineup']['variant']}")
                elif kind == "gap":
                    self._add("alert", "Some events before this were not recorded")
                else:
                    self._output(kind, body)
        except _NOT_OURS:
            with suppress(*_NOT_OURS):
                self._add("table", "A record here is in a form that this hub cannot show")


def steps_of(number: int, records: list[Json]) -> list[Json]:
    telling = _Telling(number)
    for record in records:
        telling.tell(record)
    return telling.steps
