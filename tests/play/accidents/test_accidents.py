"""Early cards and the other accidents. The blinds are 1 and 3, with the button at seat 4."""

from contextlib import closing

import pytest

from tableside.journal.writer import Journal
from tableside.play.step import restore, snapshot
from tableside.play.taps import RefusedError
from tableside.play.views.dealer import dealer_view
from tableside.rules.sightings import Passage
from tests.play.cash_game.test_cash_game import (
    audits_as_paid,
    bet,
    both_ways,
    call,
    cash_table,
    exported,
    fold,
    stacks,
    watched_table,
)

STUD = {"ante": 1, "bring_in": 2, "small_bet": 5}
BOARDS = {1: "Kd 9s 7h 4c", 2: "2c Qh Qs 5d", 3: "8h Jc 6d 3s"}


def stud_table(keying="every-action", **values):
    usual = {"game": "stud", "betting": "limit", "stakes": STUD, "rake": {}}
    return cash_table(keying, **usual | {"players": dict.fromkeys(BOARDS, 100)} | values)


def early(dealer):
    dealer.tap("accident", kind="early-cards")


def remedy(dealer):
    return dealer.view["remedy"] and dealer.view["remedy"]["text"].partition(". ")[2]


def listed(dealer):
    return [each["rule"] for each in dealer.view["accidents"]]


@pytest.mark.parametrize("answered", [True, False])
def test_the_keys_catch_up_and_the_opener_is_named_again(answered):
    dealer = cash_table()
    dealer.key("r10 c")
    dealer.tap_in("0:Kd 8s 2c")
    assert dealer.view["early_question"]["headline"] == "Did the flop come early?"
    if answered:
        dealer.tap("keys-behind")
    else:
        dealer.key("f")
    assert (dealer.view["early_question"], dealer.view["keys_behind"]) == (None, True)
    dealer.key("f c" if answered else "c")
    assert (dealer.view["prompt"]["seat"], dealer.view["to_act"], remedy(dealer)) == (2, 2, None)
    dealer.key("r10 f f")
    assert (stacks(dealer), audits_as_paid(dealer)) == ([99, 117, 90, 90], True)


def test_the_keys_catch_up_after_the_cards_have_been_collected():
    dealer = watched_table()
    dealer.key("c")
    dealer.muck(4, 1)
    for board in ("Kd 8s 2c", "Kd 8s 2c 4h"):
        dealer.see("board", board, down=False)
    assert (dealer.view["early_question"], dealer.view["keying_lapsed"]) == (None, True)
    dealer.muck(3)
    dealer.muck(2, "board")
    dealer.wait(5)
    dealer.key("f f x  x x  r5 f")
    assert (exported(dealer)["hand"], exported(dealer)["finishing_stacks"]) == (
        1,
        [99, 104, 97, 100],
    )


def test_a_dealer_who_has_stopped_keying_folds_a_seat_with_no_ruling_and_can_go_back():
    dealer = cash_table()
    dealer.key("c")
    dealer.tap_in("0:Kd 8s 2c 4h")
    fold(dealer, 2)
    assert (dealer.seat(2)["status"], dealer.view["betting"]) == ("folded", None)
    dealer.tap("undo")
    fold(dealer, 4)
    assert dealer.view["to_act"] == 1


def test_a_stud_seat_that_folds_as_the_keys_catch_up_does_not_open():
    dealer = stud_table()
    dealer.tap_in("1:Kd, 2:2c, 3:8h")
    dealer.key("b c")
    dealer.tap_in("1:Ks, 2:Qh, 3:Jc")
    dealer.key("f")
    assert dealer.view["to_act"] == 2
    dealer.key("r5 f")
    assert (stacks(dealer), audits_as_paid(dealer)) == ([99, 104, 97], True)


@both_ways
@pytest.mark.parametrize("picked_up_first", [False, True])
def test_an_early_flop_never_plays_and_its_cards_may_come_again(keying, picked_up_first):
    dealer = watched_table(keying)
    bet(dealer, 3, 10)
    dealer.see("board", "Kd 8s 2c", down=False)
    assert bool(dealer.view["early_question"]) == (keying == "every-action")
    if picked_up_first:
        dealer.see("board", down=False)
        dealer.wait(5)
    early(dealer)
    assert (dealer.cards(0), dealer.view["pots"][0]["amount"]) == ([], "14")
    assert remedy(dealer).startswith("Leave the burn, shuffle the early cards back in")
    dealer.see("board", down=False)
    dealer.wait(5)
    bet(dealer, 4, 30)
    fold(dealer, 1, 2)
    call(dealer, 3)
    assert remedy(dealer).endswith("Cut, and deal the flop with no burn.")
    dealer.see("board", "Kd 9h 5s", down=False)
    assert (dealer.cards(0), remedy(dealer)) == (["Kd", "9h", "5s"], None)
    bet(dealer, 3, 10)
    fold(dealer, 4)
    assert (stacks(dealer), audits_as_paid(dealer)) == ([99, 97, 128, 70], True)
    assert exported(dealer)["_accidents"] == ["M5: The flop came early"]


@pytest.mark.parametrize(
    ("house", "steps"),
    [
        ("roberts", ["Set the early card aside", "Burn, and deal the next", "After this round"]),
        ("tda", ["Leave the burn, shuffle", "Deal the turn again, with no new burn", None]),
    ],
)
def test_an_early_turn_through_a_restart(house, steps, tmp_path):
    with closing(Journal(tmp_path)) as journal:
        dealer = cash_table(house=house, journal=journal)
        dealer.key("c f f x r5")
        dealer.tap_in("0:Kd 8s 2c 4h")
        early(dealer)
        dealer.tap("undo")
        assert len(dealer.cards(0)) == 4
        early(dealer)
    with closing(Journal(tmp_path)) as journal:
        dealer = cash_table(house=house, journal=journal)
        shown = [remedy(dealer)]
        dealer.key("c")
        shown.append(remedy(dealer))
        dealer.tap_in("0:9d")
        shown.append(remedy(dealer))
        assert [
            text and text[: len(step)] for text, step in zip(shown, steps, strict=True)
        ] == steps
        with pytest.raises(RefusedError, match="Only the last street"):
            early(dealer)


@both_ways
@pytest.mark.parametrize("dealt", ["1:Kd Ks", "1:Kd Ks, 2:2c Qh, 3:8h Jc"], ids=["part", "whole"])
def test_an_early_stud_street_seen_by_the_camera(keying, dealt):
    dealer = stud_table(keying, camera=True)
    dealer.deal("1:Kd, 2:2c, 3:8h")
    bet(dealer, 2, 5)
    dealer.show(dealt)
    early(dealer)
    dealer.wait(3)
    assert (dealer.cards(1), dealer.view["street"]) == (["Kd"], 3)
    dealer.show("1:Kd, 2:2c, 3:8h")
    call(dealer, 3, 1)
    dealer.show("1:Kd 4s, 2:2c 2d, 3:8h 9c")
    assert dealer.prompts[-1] == (4, "first-to-act", 2)
    bet(dealer, 2, 5)
    fold(dealer, 3, 1)
    assert (stacks(dealer), audits_as_paid(dealer)) == ([94, 112, 94], True)


def test_a_hand_from_format_4_keeps_the_betting_dropped_as_it_was_then():
    dealer = cash_table()
    dealer.key("c")
    dealer.tap_in("0:Kd 8s 2c")
    stored = snapshot(dealer.table._state).body
    upgraded = restore(stored | {"format": 4}, [])
    states = (restore(stored, []), upgraded, restore(snapshot(upgraded).body, []))
    assert [dealer_view(each, 0)["betting_dropped"] for each in states] == [False, True, True]
    assert not upgraded.hand.before_format_5


def to_seventh_street(dealer):
    """Seat 2 completes and has the best board, with queens. The other rounds are checked."""
    watched = dealer.view["camera"] == "on"
    for count in range(1, 5):
        shown = {seat: board.split()[:count] for seat, board in BOARDS.items()}
        text = ", ".join(f"{n}:{' '.join(c if watched else c[-1:])}" for n, c in shown.items())
        (dealer.tap_in if not watched else dealer.show if count > 1 else dealer.deal)(text)
        if count == 1:
            bet(dealer, dealer.view["to_act"], 5)
        if dealer.view["keying"] == "every-action":
            dealer.key("c c" if count == 1 else "x x x")
    if dealer.view["keying"] == "bets-only" and not watched:
        dealer.tap("all-dealt")


@both_ways
@pytest.mark.parametrize("camera", [False, True])
@pytest.mark.parametrize(("house", "opener"), [("roberts", 1), ("tda", 2)])
def test_a_seventh_card_dealt_face_up_counts_for_who_opens_in_cash(keying, camera, house, opener):
    dealer = stud_table(keying, camera=camera, house=house)
    to_seventh_street(dealer)
    if camera:
        dealer.see(1, f"{BOARDS[1]} Kh")
        for seat in (2, 3):
            dealer.see(seat, BOARDS[seat], passage=Passage.DEALT)
        assert dealer.view["prompt"]["seat"] == opener
    else:
        dealer.tap_in("1:Kh")
    assert dealer.view["to_act"] == opener
    bet(dealer, opener, 10)
    fold(dealer, *((2, 3) if opener == 1 else (3, 1)))
    assert (stacks(dealer)[opener - 1], audits_as_paid(dealer)) == (112, True)


def test_a_hole_card_that_its_player_turns_up_is_no_seventh_card():
    dealer = stud_table(camera=True)
    to_seventh_street(dealer)
    dealer.see(1, f"{BOARDS[1]} Kh", turned=(4,))
    assert dealer.view["to_act"] == 2


@pytest.mark.parametrize(("seat", "card", "opener"), [(1, "2s", 1), (3, "Kh", 3)])
def test_in_razz_an_exposed_seventh_card_can_only_help(seat, card, opener):
    dealer = stud_table(game="razz")
    to_seventh_street(dealer)
    dealer.tap_in(f"{seat}:{card}")
    assert dealer.view["to_act"] == opener


@both_ways
def test_the_owner_of_an_exposed_seventh_card_declares_all_in_and_keeps_the_chips_behind(keying):
    dealer = stud_table(keying)
    to_seventh_street(dealer)
    dealer.tap_in("1:Kh")
    dealer.tap("accident", kind="declared-all-in", seat=1)
    bet(dealer, 2, 10)
    call(dealer, 3)
    dealer.tap_in("1:Ks Kc, 2:Qd 5s 5h, 3:2d 2h Td")
    assert stacks(dealer) == [112, 104, 84]


@both_ways
@pytest.mark.parametrize(("house", "opener"), [("roberts", 3), ("tda", 2)])
def test_an_exposed_hole_card_brings_in_only_in_a_tournament(keying, house, opener):
    dealer = stud_table(keying, house=house)
    dealer.tap_in("1:Kd, 2:2c, 3:8h")
    dealer.tap("accident", kind="exposed-card", seat=2)
    assert dealer.view["to_act"] == opener
    if house == "tda":
        bet(dealer, 2, None, "bring-in")
    fold(dealer, 3)
    bet(dealer, 1, 5)
    fold(dealer, 2)
    assert audits_as_paid(dealer)


@pytest.mark.parametrize("camera", [False, True])
def test_with_both_hole_cards_exposed_the_hand_is_dead_and_its_ante_goes_back(camera):
    dealer = stud_table(camera=camera)
    dealer.deal("1:Kd, 2:2c 5s, 3:8h") if camera else dealer.tap_in("1:Kd, 2:2c, 3:8h")
    dealer.tap("accident", kind="two-exposed-cards", seat=2)
    dealer.wait(3)
    dealer.key("b f")
    assert (stacks(dealer), exported(dealer)["seats"]) == ([99, 100, 101], [1, 3])


@both_ways
def test_a_hand_that_touches_the_muck_gets_its_uncalled_bet_back(keying):
    dealer = cash_table(keying)
    bet(dealer, 3, 20)
    dealer.tap("accident", kind="dead-hand", seat=3)
    assert "uncalled 17 goes back" in dealer.view["notice"]
    fold(dealer, 4, 1)
    assert (stacks(dealer), audits_as_paid(dealer)) == ([99, 104, 97, 100], True)


def test_the_list_has_only_what_is_possible_now():
    dealer = watched_table()
    assert listed(dealer) == ["M2", "M6", "M7", "M8"]
    dealer.tap("accident", kind="exposed-card", seat=3)
    dealer.tap("accident", kind="boxed-card")
    assert listed(dealer) == ["M2", "M8"]
    for kind in ("exposed-card", "boxed-card"):
        with pytest.raises(RefusedError, match="is a misdeal"):
            dealer.tap("accident", kind=kind, seat=1)
    with pytest.raises(RefusedError, match="Name the seat"):
        dealer.tap("accident", kind="dead-hand")
    dealer.see("board", "Kd 8s 2c", down=False)
    dealer.muck(1)
    assert listed(dealer) == ["M5", "M7", "M8", "M8"]
    dealer.tap(**dealer.view["accidents"][-1]["command"], seat=1)
    assert dealer.seat(1)["status"] == "live"
    assert listed(stud_table()) == ["M2", "S12", "S12", "M7"]
