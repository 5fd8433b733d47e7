"""The floor's stakes and rulings, and who may give them."""

import pytest

from tableside.web.access import Access
from tableside.web.pins import Pins
from tests.floor.room import RAZZ, fold_around
from tests.web.hosting import PINS, quick_pins

BLINDS = {"small_blind": "25", "big_blind": "$50"}


def test_stakes_change_at_the_chosen_tables_from_their_next_hand(room):
    dealers = [room.open_table(name) for name in "abc"]
    for dealer in dealers:
        dealer.key("f")
    assert room.order("stakes", tables=["a", "b"], stakes=BLINDS, level="Level 2").json["ok"]
    assert (room.tile("a")["stakes"], room.tile("a")["change"]) == ("5/10", "next-hand")
    for dealer in dealers:
        dealer.key("f")
        dealer.tap("next-hand")
    assert [room.tile(name)["stakes"] for name in "abc"] == ["Level 2: 25/50"] * 2 + ["5/10"]
    assert [dealer.view["betting"]["turn"]["call"] for dealer in dealers] == ["50", "50", "10"]
    assert {hand["stakes"] for hand in room.get("hands")["hands"]} == {"5/10"}


def test_levels_wait_for_a_table_that_is_away_and_come_in_order(room):
    room.open_table("a")
    room.settle()
    room.carries = lambda: 0
    room.order("stakes", tables=["a"], stakes=BLINDS, level="Level 2")
    room.order("stakes", tables=["a"], stakes={"big_blind": 100}, level="Level 3")
    assert room.tile("a")["change"] == "sent"
    room.carries = lambda: 1
    dealer = room.open_table("a")
    room.wait()
    fold_around(dealer)
    assert (room.tile("a")["stakes"], room.tile("a")["change"]) == ("Level 3: 50/100", None)


def test_a_stud_table_refuses_blinds_and_the_floor_is_told(room):
    room.open_table("a", RAZZ)
    room.order("stakes", tables=["a"], stakes=BLINDS)
    assert room.alert_kinds == [("a", "refused")]
    assert (room.tile("a")["stakes"], room.tile("a")["change"]) == ("5/10, ante 1", None)


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        ({}, 400, "Give the new amounts"),
        ({"stakes": {"big_blind": "lots"}}, 400, "Big blind"),
        ({"stakes": {"big_blind": -5}}, 400, "Big blind"),
        ({"stakes": {"small_blind": 10, "big_blind": 5}}, 400, "more than the big blind"),
        ({"stakes": BLINDS, "name": " "}, 400, "Name"),
        ({"stakes": BLINDS, "tables": ["a", "z"]}, 409, "no table 'z'. Nothing was changed"),
    ],
)
def test_bad_stakes_are_explained_and_change_nothing(room, fields, status, cause):
    room.open_table("a")
    response = room.order("stakes", **{"tables": ["a"]} | fields)
    assert (response.status_code, cause in response.json["error"]) == (status, True)
    room.wait()
    assert (room.tile("a")["stakes"], room.tile("a")["change"]) == ("5/10", None)


def test_a_ruling_is_kept_once_at_the_hub_and_once_in_the_journal(room):
    fold_around(room.open_table("a"), 2)
    ruling = {"id": "one", "journal": 1, "hand": 1, "reason": "The pot stands."}
    assert [room.order("ruling", **ruling).status_code for _ in range(2)] == [200, 200]
    kept = [(each["name"], each["reason"]) for each in room.get("hands/1/1")["floor_rulings"]]
    assert kept == [("Ana", "The pot stands.")]
    assert [r["event"]["type"] for r in room.journals["a"].hand(1)].count("floor-ruling") == 1
    assert [hand["hand"] for hand in room.get("hands?disputed=true")["hands"]] == [1]
    assert room.order("ruling", **ruling | {"id": "two", "reason": ""}).status_code == 400
    assert room.order("ruling", **ruling | {"id": "two", "hand": 9}).status_code == 409


@pytest.mark.parametrize("role", [None, "view", "dealer"])
def test_only_the_floor_opens_past_hands_or_gives_orders(room, role):
    quick_pins(room.folder / "hub")
    room.start_hub(access=Access(Pins(room.folder / "hub"), local_only=False))
    if role:
        room.client.post("/sign-in", json={"pin": PINS[role]})
    values = {"journal": 1, "number": 1, "name": "hands.csv", "kind": "ruling"}
    allowed = set()
    for rule in room.app.url_map.iter_rules():
        if not rule.endpoint.startswith("access.") and "filename" not in rule.arguments:
            path = rule.build({key: values[key] for key in rule.arguments})[1]
            method = "POST" if "POST" in rule.methods else "GET"
            with room.client.open(path, method=method) as response:
                if response.status_code != (403 if role else 401):
                    allowed.add(path)
    live = {"/", "/floor", "/floor/wall", "/api/floor/state", "/api/floor/stream"}
    assert allowed == {"/healthz"} | (live if role else set())


def test_a_ruling_sent_again_with_other_words_is_kept_too(room):
    fold_around(room.open_table("a"))
    for reason in ("It stands.", "It is split.", "It is split.", "It stands."):
        assert room.order("ruling", id="one", journal=1, hand=1, reason=reason).json["ok"]
    kept = [each["reason"] for each in room.get("hands/1/1")["floor_rulings"]]
    journalled = [record["event"].get("reason") for record in room.journals["a"].hand(1)]
    assert kept == list(filter(None, journalled)) == ["It stands.", "It is split."]


@pytest.mark.parametrize("in_touch", [True, False])
def test_what_is_called_or_ruled_before_next_hand_is_undone_goes_back_with_it(room, in_touch):
    dealer = room.open_table("a")
    fold_around(dealer)
    dealer.tap("call-floor")
    dealer.key("c")
    room.settle()
    room.carries = lambda: int(in_touch)
    room.order("ruling", journal=1, hand=2, reason="Count the pot again.")
    dealer.tap("undo")
    dealer.tap("undo")
    room.carries = lambda: 1
    room.wait(10)
    assert [(alert["kind"], alert["hand"]) for alert in room.alerts] == [("floor-call", 1)]
    dealer.tap("next-hand")
    fold_around(dealer)
    assert [r["hand"] for r in dealer.table.past_rulings() if r["type"] == "floor-ruling"] == [1]
    [hand] = room.get("hands?disputed=true")["hands"]
    assert (hand["hand"], hand["alerts"], hand["rulings"]) == (1, 1, 1)
    steps = room.get("hands/1/1")["steps"]
    assert "The dealer calls the floor" in [step["text"] for step in steps]
    assert [step["text"] for step in steps if step.get("undone")] == ["Next hand"]
    assert room.get("hands/1/2")["floor_rulings"] == []
