"""From sightings to prompts: what happens in a real deal."""

import json

import pytest

from tableside.rules.sightings import Passage, View
from tests.support import Dealer

BRING_IN = (3, "bring-in", 3)


@pytest.fixture
def dealer():
    """Third street is dealt, and seat 3 has brought in."""
    dealer = Dealer()
    dealer.deal("1:Kd, 3:2c, 6:9h")
    dealer.wait(3)
    return dealer


def test_each_street_is_prompted_once_as_its_last_card_lands(dealer):
    dealer.show("1:Kd 4s, 3:2c 7d")
    assert dealer.prompts == [BRING_IN]
    dealer.show("6:9h 9c")
    assert dealer.prompts == [BRING_IN, (4, "first-to-act", 6)]
    prompt = dealer.view["prompt"]
    assert prompt["boards"] == {"1": ["Kd", "4s"], "3": ["2c", "7d"], "6": ["9h", "9c"]}
    assert (prompt["hand"], prompt["rule"], prompt["t"]) == (1, "S7", pytest.approx(dealer.t))


def test_a_board_that_is_only_out_of_sight_loses_no_pot(dealer):
    dealer.muck(1)
    dealer.see(6, down=False)
    dealer.wait(30)
    assert (dealer.view["result"], dealer.view["hand"]) == (None, 1)
    dealer.show("6:9h, 3:2c 7d, 6:9h 9c")
    assert dealer.prompts == [BRING_IN, (4, "first-to-act", 6)]


def test_a_pot_that_is_collected_at_once_still_has_its_winner(dealer):
    dealer.muck(1)
    dealer.see(3)
    dealer.wait(1)
    dealer.muck(6, 3)
    dealer.wait(2)
    assert [result["winners"] for result in dealer.announced("result")] == [[6]]
    assert dealer.view["hand"] == 2


def test_the_next_deal_starts_clean_though_no_fold_was_seen(dealer):
    for seat in (1, 3):
        dealer.see(seat, down=False, view=View.COVERED)
    for seat in (1, 3, 4) * 2:
        dealer.see(seat, passage=Passage.DEALT)
    dealer.show("1:Qs, 3:Jd, 4:9d")
    dealer.wait(1)
    assert (dealer.view["hand"], dealer.prompts[1:]) == (2, [(3, "bring-in", 4)])
    assert dealer.announced("prompt")[-1]["boards"].keys() == {"1", "3", "4"}


def test_a_card_that_lands_at_the_empty_seat_next_door_is_still_its_owners(dealer):
    dealer.show("1:Kd 4s, 3:2c 7d")
    dealer.see(7, "9c", down=False)
    assert dealer.prompts == [BRING_IN, (4, "first-to-act", 6)]
    assert (dealer.cards(6), dealer.seat(7)["status"]) == (["9h", "9c"], "empty")


def test_a_card_that_shows_from_under_a_hand_long_after_gets_no_prompt(dealer):
    dealer.show("1:Kd 4s, 3:2c 7d")
    dealer.wait(5)
    dealer.see(6, "9h 9c", uncovered=(1,))
    assert (dealer.prompts, dealer.view["prompt"]) == ([BRING_IN], None)
    assert dealer.view["status"] == "Seat 6 had the first action; the cards were read late"


@pytest.mark.parametrize(
    ("cards", "view"),
    [
        pytest.param("", View.COVERED, id="covered"),
        pytest.param("9c", View.CLEAR, id="stacked"),
        pytest.param("9c 9h", View.CLEAR, id="reordered"),
    ],
)
def test_a_disturbed_board_stays_live(dealer, cards, view):
    dealer.show("1:Kd 4s, 3:2c 7d, 6:9h 9c")
    dealer.see(6, cards, view=view)
    dealer.wait(10)
    assert dealer.cards(6) == ["9h", "9c"]
    dealer.show(f"1:Kd 4s As, 3:2c 7d 8d, 6:{cards} 3s")
    assert dealer.prompts[2:] == [(5, "first-to-act", 6)]


@pytest.mark.parametrize(
    ("slid", "fourth"),
    [
        pytest.param("5:9h", "3:2c 7d, 5:9h 9c", id="to an empty seat"),
        pytest.param("3:2c 9h", "3:2c 9h 7d, 6:9c", id="to a neighbour"),
    ],
)
def test_a_slid_board_keeps_its_owner(dealer, slid, fourth):
    dealer.see(6, down=False)
    dealer.show(slid)
    dealer.wait(10)
    dealer.show(f"1:Kd 4s, {fourth}")
    assert dealer.prompts == [BRING_IN, (4, "first-to-act", 6)]
    assert [dealer.cards(seat) for seat in (3, 5, 6)] == [["2c", "7d"], [], ["9h", "9c"]]


def test_a_seat_whose_cards_are_gone_has_folded_and_leaves_the_screen(dealer):
    dealer.muck(3)
    assert dealer.seat(3)["status"] == "folded"
    assert dealer.view["prompt"]["seat"] == 3
    assert not any(name in json.dumps(dealer.view, ensure_ascii=False) for name in ("2c", "2♣"))
    dealer.show("1:Kd 4s, 6:9h 3c")
    assert dealer.prompts == [BRING_IN, (4, "first-to-act", 1)]


def test_a_board_that_comes_back_revives(dealer):
    dealer.muck(6)
    dealer.wait(8)
    dealer.show("6:9h, 1:Kd 4s, 3:2c 7d")
    assert dealer.prompts == [BRING_IN]
    dealer.show("6:9h 9c")
    assert dealer.prompts == [BRING_IN, (4, "first-to-act", 6)]


def test_a_turned_down_board_folds_when_the_street_passes_it_by(dealer):
    dealer.show("3:, 1:Kd 4s, 6:9h 3c")
    assert dealer.prompts == [BRING_IN, (4, "first-to-act", 1)]
    assert dealer.seat(3)["status"] == "folded"


def test_a_turned_down_last_seat_is_awaited_for_as_long_as_a_card_takes(dealer):
    dealer.show("6:, 1:Kd 4s, 3:2c 7d")
    dealer.wait(0.7)
    assert dealer.prompts == [BRING_IN]
    dealer.wait(0.2)
    assert dealer.prompts == [BRING_IN, (4, "first-to-act", 1)]


@pytest.mark.parametrize("down", [True, False], ids=["turned down", "gone"])
def test_a_board_that_had_its_card_is_not_left_out_of_that_street(dealer, down):
    dealer.show("1:Kd As, 3:2c 7d")
    dealer.see(1, down=down)
    dealer.show("6:9h 3c")
    dealer.wait(3)
    assert dealer.prompts == [BRING_IN]


def test_a_missed_card_that_cannot_change_the_answer_raises_no_question(dealer):
    dealer.show("3:2c 7d, 6:9h 3c")
    dealer.wait(1)
    assert (dealer.prompts[1:], dealer.cards(1)) == ([(4, "first-to-act", 1)], ["Kd", "??"])


def test_a_missed_card_blocks_the_prompt_and_is_no_fold(dealer):
    dealer.show("3:2c 7d, 6:9h Ac")
    dealer.wait(6)
    assert dealer.prompts == [BRING_IN, (4, "check-seat", 1)]
    # Its next card makes the boards even for a moment, a street late.
    dealer.show("1:Kd As, 3:2c 7d 8d, 6:9h Ac 3s")
    dealer.wait(6)
    assert dealer.prompts[1:] == [(4, "check-seat", 1), (5, "first-to-act", 1)]
    assert dealer.announced("prompt")[-1]["boards"]["1"] == ["Kd", "As", "??"]


def test_no_opener_is_named_once_betting_has_begun_on_a_blocked_street(dealer):
    dealer.show("3:2c 7d, 6:9h Ac")
    dealer.wait(10)
    dealer.muck(1)
    dealer.wait(3)
    assert dealer.prompts == [BRING_IN, (4, "check-seat", 1)]
    dealer.show("3:2c 7d 8d, 6:9h Ac 3s")
    assert dealer.prompts[-1] == (5, "first-to-act", 6)


def test_the_opener_is_fixed_but_seventh_streets_is_kept_up(dealer):
    dealer.show("1:Kd 4s, 3:2c 7d, 6:9h 9c, 1:Kd 4s 5s, 3:2c 7d 8d, 6:9h 9c 3s")
    assert dealer.view["seventh"] is None
    dealer.show("1:Kd 4s 5s Jc, 3:2c 7d 8d Qh, 6:9h 9c 3s Th")
    assert (dealer.view["prompt"]["seat"], dealer.view["seventh"]["seat"]) == (6, 6)
    dealer.muck(6)
    assert (dealer.view["prompt"]["seat"], dealer.view["seventh"]["seat"]) == (6, 1)
    assert len(dealer.prompts) == 4
    for seat, cards in ((1, "Kd 4s 5s Jc"), (3, "2c 7d 8d Qh")):
        assert dealer.view["prompt"]["street"] == 6
        dealer.see(seat, cards, passage=Passage.DEALT)
    prompt = dealer.view["prompt"]
    assert (prompt["street"], prompt["headline"]) == (7, "Seat 1 acts first")
    assert (dealer.view["seventh"], len(dealer.prompts)) == (None, 4)


@pytest.mark.parametrize("one_at_a_time", [False, True])
def test_hole_cards_tabled_early_are_no_street(dealer, one_at_a_time):
    dealer.muck(3)
    if one_at_a_time:
        dealer.see(1, "Kd As", turned=(1,))
        dealer.see(6, "9h 5c", turned=(1,))
    dealer.see(1, "Kd As Ah", down=False)
    dealer.see(6, "9h 5c 5d", down=False)
    dealer.wait(6)
    assert dealer.prompts == [BRING_IN]
    dealer.see(1, "Kd As Ah 4s", down=False)
    dealer.see(6, "9h 5c 5d 9c", down=False)
    assert dealer.prompts == [BRING_IN, (4, "first-to-act", 6)]


def test_nor_are_they_when_each_pair_is_read_one_card_at_a_time(dealer):
    dealer.muck(3)
    for seat, cards in ((1, "Kd As"), (6, "9h 5c"), (1, "Kd As Ah"), (6, "9h 5c 5d")):
        dealer.see(seat, cards, down=False, turned=(1,))
    dealer.wait(6)
    assert dealer.prompts == [BRING_IN]


def test_hole_cards_that_come_up_with_an_upcard_are_not_guessed_at(dealer):
    dealer.muck(3)
    dealer.see(1, "Kd 4s")
    for _ in range(2):
        dealer.see(6, "9h 9c 5c 5d", down=False)
        dealer.wait(3)
    assert dealer.prompts == [BRING_IN, (4, "check-seat", 6)]
    dealer.tap("hole-card", seat=6, place=3)
    dealer.tap("hole-card", seat=6, place=1)
    assert dealer.prompts[-1] == (4, "first-to-act", 1)


def test_nor_when_a_courts_robe_then_passes_for_a_back(dealer):
    dealer.muck(3)
    dealer.see(1, "Kd As Ah", down=False, turned=(1, 2))
    dealer.see(6, "9h Qs Jd 9c")
    dealer.see(1, "Kd As Ah 4s 5h Jc", turned=(1, 2))
    dealer.wait(3)
    assert [prompt for prompt in dealer.prompts if prompt[1] != "check-seat"] == [BRING_IN]


def test_a_card_dealt_squarely_over_the_last_is_the_next_street():
    dealer = Dealer()
    dealer.deal("1:Kd, 3:2c")
    dealer.show("1:4s, 3:7d")
    assert dealer.prompts == [BRING_IN, (4, "first-to-act", 1)]


def test_a_card_that_is_moved_and_then_read_badly_is_not_the_next_street(dealer):
    dealer.see(6, "8h|8d")
    dealer.show("1:Kd 4s, 3:2c 7d")
    assert dealer.prompts == [BRING_IN]
    dealer.see(6, "8h|8d 9c")
    assert (dealer.prompts[1:], dealer.cards(6)) == ([(4, "first-to-act", 6)], ["9h", "9c"])


def test_a_card_shown_and_withdrawn_leaves_no_trace(dealer):
    dealer.show("6:9h As, 6:9h, 1:Kd 4s, 3:2c 7d")
    assert (dealer.prompts, dealer.cards(6)) == ([BRING_IN], ["9h"])


def test_a_card_that_gives_way_at_once_to_the_real_one_does_not_spoil_later_streets(dealer):
    dealer.show("1:Kd 4s, 3:2c 7d, 6:9h As, 6:9h, 6:9h 3c")
    assert (dealer.cards(6), dealer.prompts[-1]) == (["9h", "3c"], (4, "first-to-act", 1))
    dealer.show("1:Kd 4s 5s, 3:2c 7d 8d")
    assert dealer.view["street"] == 4


def test_the_same_card_at_two_seats(dealer):
    dealer.show("1:Kd 4s, 3:2c 7d, 6:9h Kd")
    dealer.wait(1)
    assert dealer.prompts == [BRING_IN, (4, "check-seat", 6)]
    assert dealer.view["prompt"]["rule"] == "M3"
    dealer.tap("set-card", seat=6, place=1, card="Kh")
    assert dealer.prompts[-1] == (4, "first-to-act", 6)


def test_a_folded_card_dealt_again_is_a_duplicate_and_revives_no_one(dealer):
    dealer.muck(1)
    dealer.wait(5)
    dealer.show("3:2c 7d, 6:9h Kd")
    dealer.wait(1)
    assert (dealer.prompts[1:], dealer.seat(1)["status"]) == ([(4, "check-seat", 6)], "folded")


def test_a_doubtful_card_is_settled_by_a_better_read(dealer):
    dealer.show("1:Kd 4s, 3:2c 7d, 6:9h 9c|8c")
    dealer.show("6:9h 8c")
    assert dealer.prompts == [BRING_IN, (4, "check-seat", 6), (4, "first-to-act", 1)]


def test_a_cleared_table_starts_the_next_hand(dealer):
    dealer.muck(1, 3)
    dealer.wait(2)
    assert dealer.view["result"]["headline"] == "Seat 6 wins"
    dealer.muck(6)
    assert (dealer.view["hand"], dealer.view["prompt"], dealer.view["result"]) == (2, None, None)
    dealer.show("4:, 5:")  # the shuffle strays over two zones
    dealer.muck(4, 5)
    dealer.deal("2:Kd, 3:9h")
    assert (dealer.view["hand"], dealer.prompts[-1]) == (2, (3, "bring-in", 3))


def test_an_arm_over_every_board_is_no_cleared_table(dealer):
    for seat in (1, 3, 6):
        dealer.see(seat, down=False, view=View.COVERED)
    dealer.wait(30)
    assert (dealer.view["hand"], dealer.cards(1)) == (1, ["Kd"])


@pytest.mark.parametrize(
    ("after", "hand", "prompt"),
    [
        ("1:Kd 4s, 3:2c 7d, 6:9h 9c", 1, (4, "first-to-act", 6)),
        ("1:3s, 3:Qd, 6:Jc", 2, (3, "bring-in", 1)),
    ],
)
def test_after_an_outage_the_cards_tell_which_hand_it_is(dealer, after, hand, prompt):
    for seat in range(1, 9):
        dealer.see(seat, down=False, view=View.STALE)
    assert (dealer.view["camera"], dealer.cards(1)) == ("stale", ["Kd"])
    dealer.see_at_once(after)
    dealer.wait(3)
    assert (dealer.view["hand"], dealer.prompts) == (hand, [BRING_IN, prompt])


def test_a_turned_down_board_that_stirs_is_awaited_wherever_it_sits(dealer):
    dealer.see(1)
    dealer.see(1, view=View.COVERED)
    dealer.show("3:2c 7d, 6:9h 3c")
    assert dealer.prompts == [BRING_IN]
    dealer.show("1:Kd As")
    assert dealer.prompts == [BRING_IN, (4, "first-to-act", 1)]


@pytest.mark.parametrize(("lands_at", "board"), [(2, "2:Jd 8h Jc"), (4, "4:5s Jc 6d")])
def test_a_card_that_lands_on_a_neighbours_board_is_still_its_owners(lands_at, board):
    dealer = Dealer()
    dealer.deal("2:Jd, 3:Js, 4:5s")
    dealer.wait(5)
    dealer.show("2:Jd 8h")
    dealer.see(lands_at, board[2:], dealt=(0, 1, 2))
    dealer.show("4:5s 6d" if lands_at == 2 else "2:Jd 8h")
    assert (dealer.prompts[-1], dealer.cards(3)) == ((4, "first-to-act", 3), ["Js", "Jc"])


def test_an_upcard_that_comes_while_a_hand_is_being_tabled_is_no_hole_card(dealer):
    dealer.muck(1)
    dealer.see(3, "2c As", down=False, turned=(1,))
    dealer.see(3, "2c As 2d", down=False, turned=(1,), dealt=(2,))
    dealer.show("6:9h Kc")
    assert dealer.prompts[-1] == (4, "first-to-act", 3)
    assert dealer.view["prompt"]["boards"]["3"] == ["2c", "2d"]


@pytest.mark.parametrize("passage", [Passage.MUCKED, None])
def test_a_last_seat_whose_card_was_missed_and_that_folds_brings_no_late_prompt(dealer, passage):
    dealer.show("1:Kd 4s, 3:2c 7d")
    dealer.wait(6)
    dealer.see(6, down=False, passage=passage)
    dealer.wait(1)
    assert dealer.prompts == [BRING_IN]
    dealer.show("1:Kd 4s 5h, 3:2c 7d 7s")
    assert dealer.prompts[1:] == [(5, "first-to-act", 3)]
