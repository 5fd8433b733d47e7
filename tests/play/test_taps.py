"""The dealer's corrections, marks and undo."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside.play.step import restore, snapshot
from tableside.play.taps import RefusedError
from tableside.rules.games import GAMES
from tableside.rules.sightings import View
from tests.support import Dealer


@pytest.fixture
def dealer():
    dealer = Dealer()
    dealer.deal("1:Kd, 3:5c, 6:9h")
    return dealer


def test_a_correction_moves_the_prompt_and_sticks_whatever_is_read_next(dealer):
    dealer.tap("set-card", seat=6, place=0, card="2h")
    for misread in ("9h", "6h", "??"):
        dealer.see(6, misread)
        assert (dealer.cards(6), dealer.view["prompt"]["seat"]) == (["2h"], 6)
    dealer.show("1:Kd 4s, 3:5c 7d, 6:9h 2s")
    assert dealer.prompts == [(3, "bring-in", 3), (3, "bring-in", 6), (4, "first-to-act", 6)]


def test_a_missed_card_is_tapped_in_and_not_counted_again_when_read(dealer):
    dealer.show("1:Kd 4s, 6:9h 2s")
    dealer.wait(2)
    dealer.tap_in("3:5d")
    assert dealer.prompts[1:] == [(4, "check-seat", 3), (4, "first-to-act", 3)]
    dealer.see(3, "5c 5d")
    assert dealer.cards(3) == ["5c", "5d"]


def test_a_phantom_card_is_struck_out_for_good(dealer):
    dealer.see(6, "9h As")
    dealer.wait(2)
    assert dealer.prompts[-1] == (4, "check-seat", 6)
    dealer.tap("set-card", seat=6, place=1, card=None)
    dealer.show("1:Kd 4s, 3:5c 7d, 6:9h As 2s")
    assert (dealer.cards(6), dealer.prompts[-1]) == (["9h", "2s"], (4, "first-to-act", 1))


def test_an_exposed_card_can_be_marked_as_a_hole_card(dealer):
    dealer.see(6, "9h As")
    dealer.tap("hole-card", seat=6, place=1)
    dealer.show("1:Kd 4s, 3:5c 7d, 6:9h As 2s")
    assert dealer.prompts[1:] == [(4, "first-to-act", 1)]


def test_a_marked_fold_outranks_the_camera_and_leaves_the_opener_alone(dealer):
    dealer.tap("fold", seat=3)
    assert (dealer.view["prompt"]["seat"], dealer.cards(3)) == (3, [])
    dealer.show("3:5c, 1:Kd 4s, 6:9h 2s")
    assert dealer.prompts == [(3, "bring-in", 3), (4, "first-to-act", 1)]


def test_the_dealer_can_overrule_a_fold_that_the_camera_saw(dealer):
    dealer.muck(6)
    dealer.tap("fold", seat=6, on=False)
    dealer.show("1:Kd 4s, 3:5c 7d")
    dealer.tap_in("6:9c")
    assert dealer.prompts[1:] == [(4, "first-to-act", 6)]


def test_all_in_passes_the_action_on_but_never_to_a_folded_seat():
    dealer = Dealer()
    dealer.deal("1:Kd, 3:5c, 6:9h, 7:Th")
    dealer.tap("all-in", seat=3)
    assert (dealer.view["prompt"]["seat"], dealer.view["prompt"]["rule"]) == (6, "S5")
    dealer.tap("undo")
    dealer.muck(6)
    dealer.tap("all-in", seat=3)
    assert dealer.view["prompt"]["seat"] == 7


def test_undo_takes_back_a_tap_and_keeps_what_the_camera_saw_since(dealer):
    dealer.tap("set-card", seat=6, place=0, card="2h")
    dealer.show("1:Kd 4s, 3:5c 7d, 6:9h 2s")
    dealer.tap("undo")
    assert (dealer.cards(6), dealer.prompts[-1]) == (["9h", "2s"], (4, "first-to-act", 1))
    with pytest.raises(RefusedError, match="nothing to undo"):
        dealer.tap("undo")


def test_next_hand_ignores_the_cards_still_lying_there_and_can_be_undone(dealer):
    dealer.tap("next-hand")
    dealer.wait(5)
    assert (dealer.view["hand"], dealer.view["prompt"]) == (2, None)
    dealer.tap("undo")
    assert (dealer.view["hand"], dealer.view["prompt"]["seat"]) == (1, 3)
    dealer.tap("next-hand")
    dealer.muck(1, 3, 6)
    dealer.deal("1:2d, 3:5c")
    dealer.wait(1)  # seat 6 played the last hand
    assert (dealer.view["hand"], dealer.prompts[-1]) == (2, (3, "bring-in", 1))


def test_repeated_and_stale_commands_are_refused(dealer):
    dealer.tap("all-in", seat=1, id="once")
    with pytest.raises(RefusedError, match="already counted"):
        dealer.tap("undo", id="once")
    with pytest.raises(RefusedError, match="moved on"):
        dealer.tap("fold", seat=1, turn="1.0")
    assert dealer.seat(1)["status"] == "all-in"


def test_with_no_camera_a_hand_is_tapped_in():
    dealer = Dealer(camera=False, game="razz")
    dealer.tap_in("2:Kh, 4:Ks, 5:4c")
    dealer.wait(10)
    assert (dealer.prompts, dealer.view["dealt_key"]) == ([], "All upcards are in")
    dealer.tap("all-dealt")
    dealer.tap("fold", seat=2)
    dealer.tap_in("4:2d, 5:9d, 4:3d, 5:9s, 4:7h, 5:8c")
    assert [seat for _, _, seat in dealer.prompts] == [4, 5, 4, 4]
    dealer.tap_in("4:As 5s Qs, 5:Ah 2h 3h")
    assert dealer.view["result"]["why"] == "7-5-3-2-A is the best low"
    dealer.tap("next-hand")
    dealer.tap_in("2:Qh, 4:3s, 5:4c")
    assert (dealer.view["hand"], dealer.prompts[-1]) == (2, (3, "bring-in", 2))


SEAT, CARD = st.integers(1, 4), st.sampled_from([r + s for r in "234K" for s in "cdhs"])
SIGHTING = st.fixed_dictionaries(
    {
        "zone": SEAT,
        "cards": st.lists(CARD | st.just("??") | st.just("Kc|Ks"), max_size=8).map(" ".join),
        "down": st.booleans(),
        "view": st.sampled_from([*View, View.CLEAR]),
    }
)
PLACE = {"seat": st.integers(0, 4), "place": st.integers(0, 3)}
TAP = st.one_of(
    st.fixed_dictionaries({"type": st.just("set-card"), "card": CARD | st.none(), **PLACE}),
    st.fixed_dictionaries({"type": st.just("hole-card"), "on": st.booleans(), **PLACE}),
    st.fixed_dictionaries(
        {"type": st.sampled_from(["fold", "all-in"]), "seat": SEAT, "on": st.booleans()}
    ),
    st.fixed_dictionaries({"type": st.sampled_from(["all-dealt", "next-hand"])}),
)


@settings(max_examples=250)
@given(st.integers(0, 4), st.lists(SIGHTING | TAP | st.just({"type": "undo"}), max_size=14), TAP)
def test_nothing_breaks_the_table_and_undo_restores_it(streets, moves, last):
    dealer = Dealer()
    dealer.show("1:, 2:, 3:")
    for count in range(1, streets + 1):
        for seat, suit in ((1, "c"), (2, "d"), (3, "h")):
            dealer.see(seat, " ".join(rank + suit for rank in "K234"[:count]))
    for move in moves:
        with suppress(RefusedError):
            dealer.tap(**move) if "type" in move else dealer.see(**move)
    before = dealer.view
    try:
        dealer.tap(**last)
    except RefusedError:
        assert dealer.view == before
        return
    if last["type"] == "next-hand" and not before["begun"]:
        assert dealer.view == before
    elif dealer.view["can_undo"]:
        dealer.tap("undo")
        assert all(dealer.view[key] == before[key] for key in ("seats", "hand", "street"))


ROW = st.sampled_from([None, None, "front", "back"])
AMOUNT = st.none() | st.sampled_from([100, 500, 2000, 9900])
WORD = st.sampled_from(["fold", "check", "call", "call", "call", "raise", "all-in", None])
SEAT_TAP = st.sampled_from(
    ["sit-in", "sit-out", "leave", "button", "rebuy", "stack", "post", "move"]
)
TABLE_MOVE = st.one_of(
    *[st.fixed_dictionaries({"type": st.just("act"), "says": WORD, "amount": AMOUNT})] * 4,
    st.fixed_dictionaries(
        {"type": st.just("act"), "seat": SEAT, "says": WORD, "chips": st.just([500])}
    ),
    st.fixed_dictionaries(
        {"type": st.just("resolve"), "how": st.sampled_from(["as-ruled", "floor"])}
    ),
    st.fixed_dictionaries({"type": st.just("draw"), "cards": st.integers(0, 5)}),
    st.fixed_dictionaries(
        {"type": st.just("seat"), "seat": SEAT, "do": SEAT_TAP, "amount": AMOUNT, "other": SEAT}
    ),
    st.fixed_dictionaries({"type": st.just("game"), "game": st.sampled_from(sorted(GAMES))}),
    st.fixed_dictionaries(
        {"type": st.just("set-card"), "card": CARD | st.none(), "row": ROW, **PLACE}
    ),
    st.fixed_dictionaries({"type": st.sampled_from(["misdeal", "clock", "straddle", "undo"])}),
    st.builds(
        lambda zone, seen: seen | {"zone": zone},
        st.sampled_from(["board", "1.front", "2.back"]),
        SIGHTING,
    ),
    SIGHTING,
    TAP,
)


@settings(max_examples=300)
@given(
    st.sampled_from(sorted(GAMES)), st.booleans(), st.booleans(), st.lists(TABLE_MOVE, max_size=25)
)
def test_no_run_of_events_breaks_any_game_and_each_replays_the_same(game, camera, seated, moves):
    stakes = {"ante": 1, "bring_in": 2, "small_bet": 4}
    players = {1: 3, 2: 30, 3: "?"} if seated else {}
    dealer = Dealer(camera=camera, game=game, stakes=stakes, players=players)
    if GAMES[game].is_stud:
        dealer.deal("1:Ac, 2:9d, 3:7h")
    for move in moves:
        turn = (dealer.view["betting"] or {}).get("turn") or {"seat": 1}
        actor = {"seat": turn["seat"]} if move.get("type") in ("act", "draw") else {}
        with suppress(RefusedError):
            dealer.tap(**actor | move) if "type" in move else dealer.see(**move)
    state = dealer.table._state
    assert restore(json.loads(json.dumps(snapshot(state).body)), []).hand == state.hand
