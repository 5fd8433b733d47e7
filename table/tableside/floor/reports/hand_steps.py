"""Turns a hand's stored records into the steps of its page. No rule is applied again."""

import re
from collections.abc import Iterator
from operator import itemgetter

from tableside.common.types import Json
from tableside.floor.wording import (
    RESOLUTIONS,
    action_text,
    command_text,
    count_text,
    game_title,
    result_text,
    sighting_text,
    unkeyed_action_text,
    zone_name,
    zone_of,
)
from tableside.rules.money import show_money

_UNKNOWN_FORM = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)
_FOLD = re.compile(r"folds?( \((inferred|seen|corrected)\))?")
_MARKS = {"fold": "folded", "all-in": "all-in"}
_KILLS_A_HAND = ("dead-hand", "two-exposed-cards")
# All that is shown of a hand in play. Anything else might name a folded card.
_OPEN_TAPS = (
    *("act", "resolve", "draw", "clock", "straddle", "fold", "all-in", "opener", "seat"),
    *("misdeal", "award", "all-dealt", "next-hand", "game", "hands-left", "correct"),
    *("bomb-pot", "chop", "run-twice", "tip", "accident", "keys-behind"),
)
_OPEN_FACTS = ("stack", "acts", "mark")
_BY_THE_FLOOR = ("stakes", "acknowledge")
_NEVER_UNDONE = ("started", "pause", *_BY_THE_FLOOR)


def _ruled_on(body: Json) -> Json:
    """The cards of a prompt or a result, by zone. An older table's result names none."""
    board = {"board": body["board"]} if body.get("board") else {}
    second = {"second board": body["second_board"]} if body.get("second_board") else {}
    return dict(body.get("boards", {})) | board | second


class _StepList:
    """Builds a hand's steps. Each has what had been read, keyed and ruled on in every zone."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.steps: list[Json] = []
        self._read: Json = {}
        self._ruled: Json = {}
        self._taps: list[tuple[Json, Json]] = []  # those that Undo can take back, with their steps
        # The actions that no one keyed, by id, each with its step and how many taps came before.
        self._unkeyed: dict[str, tuple[Json, Json, int]] = {}
        self._record: Json = {}

    def _actions(self) -> list[Json]:
        """The taps, with the unkeyed actions among them in the order that they were worked out."""
        taps = [(place, 1, event) for place, (event, _) in enumerate(self._taps)]
        unkeyed = [(n, 0, action | {"type": "unkeyed"}) for action, _, n in self._unkeyed.values()]
        return [event for *_, event in sorted(taps + unkeyed, key=itemgetter(0, 1))]

    def _zones(self) -> Json:
        zones: Json = {zone: dict(seen) for zone, seen in self._read.items()}
        for zone, cards in self._ruled.items():
            zones.setdefault(zone, {})["ruled"] = cards
        acts: list[str] = []
        for event in self._actions():
            kind = event["type"]
            if kind == "resolve" and acts:
                acts[-1] += f" ({RESOLUTIONS[event['how']]})"
            if kind == "accident" and event["kind"] in _KILLS_A_HAND:
                zones.setdefault(zone_of(event), {})["mark"] = _MARKS["fold"]
            if kind not in ("set-card", "act", "fold", "all-in", "unkeyed", "correct"):
                continue
            zone = zones.setdefault(zone_of(event), {})
            if kind == "set-card":
                zone.setdefault("keyed", {})[str(event["place"])] = event["card"]
            elif kind == "act":
                acts = zone.setdefault("acts", [])
                acts.append(action_text(event))
            elif kind == "correct":
                zone.setdefault("acts", []).append(f"{event['says']} (corrected)")
            elif kind == "unkeyed":
                zone.setdefault("acts", []).append(unkeyed_action_text(event))
            else:
                zone["mark"] = _MARKS[kind] if event["on"] else None
        for zone in zones.values():
            if _FOLD.fullmatch(zone.get("acts", [""])[-1]):
                zone["mark"] = _MARKS["fold"]
        return zones

    def _when(self) -> Json:
        return {"at": self._record["wall_time"], "source": self._record["source"]}

    def _add(self, kind: str, text: str, **more: object) -> Json:
        self.steps.append(
            self._when() | {"kind": kind, "text": text, "zones": self._zones()} | more
        )
        return self.steps[-1]

    def _see(self, seen: Json) -> None:
        kept = {"read": seen["reads"], "face_down": seen["face_down"], "view": seen["view"]}
        self._read.setdefault(seen["zone"], {}).update(kept)

    def _open(self, checkpoint: Json) -> None:
        for seen in checkpoint["sightings"]:
            self._see(seen)
        lineup = checkpoint["lineup"]
        for seat, player in lineup["players"].items():
            stack = "unknown" if player["stack"] is None else show_money(player["stack"])
            self._read.setdefault(seat, {})["stack"] = stack
        self._add("table", f"Hand {self.number} opens: {game_title(lineup['variant'])}", open=True)

    def _ends_in_chip_read(self) -> bool:
        match [event for event, _ in self._taps[-2:]]:
            case [*_, {"by": "panel", "chips": [_, *_]}] | [
                {"by": "panel", "chips": [_, *_]},
                {"by": "panel", "how": "cancel"},
            ]:
                return True
            case _:
                return False

    def _take_back(self) -> Json:
        """Undo the last tap with the chip reads around it, as the table did. Gives its step."""
        dropped: list[Json] = []

        def drop_reads() -> None:
            while self._ends_in_chip_read():
                dropped.append(self._taps.pop()[1])

        read_is_waiting = self._ends_in_chip_read() and self._taps[-1][0]["type"] == "act"
        drop_reads()
        named = dropped[0] if read_is_waiting or not self._taps else self._taps.pop()[1]
        drop_reads()
        for step in (named, *dropped):
            step["undone"] = True
        return named

    def _tap(self, event: Json) -> None:
        kind, text = event["type"], command_text(event)
        if kind == "undo" and self._taps:
            undone = self._take_back()
            self._add("corrected", f"Undo: {undone['text']}", open=undone["open"])
        elif kind in _NEVER_UNDONE or kind == "undo":
            self._add("floor" if kind in _BY_THE_FLOOR else "table", text, open=True)
        else:
            zone = zone_of(event) if event.get("seat") is not None else None
            watched = self._read.get(zone or "", {}).get("view", "stale") != "stale"
            corrects = watched and kind in ("set-card", "hole-card")
            self._taps.append((event, {}))
            how = "corrected" if corrects else "keyed"
            self._taps[-1] = event, self._add(how, text, zone=zone, open=kind in _OPEN_TAPS)

    def _event(self, event: Json) -> None:
        if event["type"] == "seen":
            text = f"{zone_name(event['zone'])}: {sighting_text(event)}"
            self._see(event)
            self._add("read", text, zone=event["zone"])
        # An alert has a step of its own, and the floor's rulings are listed with their hands.
        elif event["type"] not in ("tick", "reported", "call-floor", "floor-ruling"):
            self._tap(event)

    def _withdraw(self, actions: list[Json]) -> None:
        for action in actions:
            if withdrawn := self._unkeyed.pop(action["id"], None):
                withdrawn[1]["undone"] = True

    def _infer(self, actions: list[Json]) -> None:
        for action in actions:
            self._unkeyed[action["id"]] = action, {}, len(self._taps)
            kind, seat = "inferred" if action["inferred"] else "seen", str(action["seat"])
            step = self._add(kind, f"Seat {seat} {action['text']}", zone=seat, open=True)
            self._unkeyed[action["id"]] = action, step, len(self._taps)

    def _output(self, kind: str, body: Json) -> None:
        if kind == "checkpoint":
            if self._record["event"]["type"] in ("misdeal", "game") and not body["events"]:
                self._ruled, self._taps, self._unkeyed = {}, self._taps[-1:], {}
        elif kind == "inferred":
            self._infer(body["actions"])
        elif kind == "prompt":
            self._ruled = _ruled_on(body)
            zone = body["seat"] and str(body["seat"])
            self._add("ruled", body["reason"], rule=body["rule"], zone=zone)
        elif kind == "result":
            self._ruled = _ruled_on(body)
            self._add("ruled", result_text(body), rule=body["rule"])
        elif kind in ("ruling", "floor-note"):
            self._add("ruled", body["reason"], rule=body["rule"], open=kind == "ruling")
        elif kind == "count":
            self._add("corrected", count_text(body), zone=str(body["seat"]), open=True)
        elif kind == "alert":
            self._add("alert", body["text"], open=True)

    def _outputs(self) -> Iterator[tuple[str, Json]]:
        for output in self._record["outputs"]:
            about = output["body"].get("hand", self.number)
            # An alert between Next hand and its Undo names a hand that never was.
            if about == self.number or (about > self.number and output["kind"] == "alert"):
                yield output["kind"], output["body"]

    def _concerns_this_hand(self) -> bool:
        """Between Next hand and its Undo, the cards and taps are those of the hand after."""
        record = self._record
        is_back = any(kind == "checkpoint" for kind, _ in self._outputs())
        return record["hand"] == self.number or is_back or record["event"]["type"] in _NEVER_UNDONE

    def add_record(self, record: Json) -> None:
        is_first, self._record = not self._record, record
        try:
            outputs = sorted(self._outputs(), key=lambda output: output[0] != "checkpoint")
            for kind, body in [each for each in outputs if each[0] == "inferred"]:
                self._withdraw(body["withdrawn"])
                # The seats that a keyed action passed over had acted before it.
                if record["event"]["type"] in ("act", "fold", "all-in", "all-dealt"):
                    outputs.remove((kind, body))
                    self._infer(body["actions"])
            # The first record ends the hand before, or starts the table.
            if not is_first and self._concerns_this_hand():
                self._event(record["event"])
            for kind, body in outputs:
                if kind == "checkpoint" and not self.steps:
                    self._open(body)
                elif kind == "gap":
                    self._add("alert", "Some events before this were not recorded", open=True)
                else:
                    self._output(kind, body)
        except _UNKNOWN_FORM:
            text = "A record here is in a form that this hub cannot show"
            self.steps.append(self._when() | {"kind": "table", "text": text, "zones": {}})


def _without_cards(step: Json) -> Json:
    facts = (
        (zone, {k: v for k, v in known.items() if k in _OPEN_FACTS})
        for zone, known in step["zones"].items()
    )
    return step | {"zones": {zone: shown for zone, shown in facts if shown}}


def steps_of(number: int, records: list[Json], *, in_play: bool) -> list[Json]:
    step_list = _StepList(number)
    for record in records:
        step_list.add_record(record)
    open_steps = [step for step in step_list.steps if step.pop("open", False)]
    return list(map(_without_cards, open_steps)) if in_play else step_list.steps
