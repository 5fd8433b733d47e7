"""Flop, draw and Open-Face games from the camera alone."""

import pytest

from tableside.rules.open_face import ROWS
from tableside.rules.sightings import Passage
from tests.support import Dealer, reads

SOMEWHERE = [(0.4, 0.4), (0.6, 0.4), (0.6, 0.6)]


def watching(game, **values):
    return Dealer(game=game, more={"board": SOMEWHERE}, **values)


def deal_down(dealer, *seats):
    for seat in seats:
        dealer.see(seat)
    dealer.wait(2.5)


def board(dealer, cards):
    dealer.see("board", cards, down=False)


def test_the_board_gives_the_street_and_tabled_hands_the_winner():
    dealer = watching("holdem")
    deal_down(dealer, 1, 3, 5, 8)
    board(dealer, "Kd Ks 8h")
    dealer.muck(1)
    board(dealer, "Kd Ks 8h 8c")
    dealer.muck(5)
    board(dealer, "Kd Ks 8h 8c 2d")
    assert [(street, seat) for street, _, seat in dealer.prompts] == [
        (1, 5),
        (2, 1),
        (3, 3),
        (4, 3),
    ]
    dealer.see(3, "4c 4h", down=False)
    dealer.see(8, "Tc 9s", down=False)
    dealer.wait(2)
    assert dealer.view["result"]["winners"] == [8]
    dealer.muck(3, 8, "board")
    deal_down(dealer, 1, 3, 5, 8)
    assert (dealer.view["hand"], dealer.badged("button"), dealer.prompts[-1][2]) == (2, [1], 8)


def test_a_hand_won_before_the_flop_clears():
    dealer = watching("holdem")
    deal_down(dealer, 1, 3)
    dealer.muck(1)
    dealer.wait(2)
    assert dealer.view["result"]["winners"] == [3]
    dealer.muck(3)
    assert dealer.view["hand"] == 2


def pitch(dealer, *seats):
    for seat in seats:
        dealer.see(seat, passage=Passage.DEALT)


def test_a_player_who_holds_their_cards_across_the_flop_is_still_first():
    dealer = watching("holdem")
    deal_down(dealer, 1, 3, 5)
    dealer.see(1, down=False, passage=Passage.LIFTED)
    dealer.wait(30)
    board(dealer, "Kd Ks 8h")
    assert dealer.prompts[-1] == (2, "first-to-act", 1)


def test_cards_that_went_unseen_are_asked_about_only_if_it_matters():
    dealer = watching("holdem")
    deal_down(dealer, 1, 3, 5, 8)
    dealer.see(3, down=False)
    board(dealer, "Kd Ks 8h")
    dealer.muck(1)
    board(dealer, "Kd Ks 8h 8c")
    dealer.wait(4)
    dealer.tap("fold", seat=3)
    assert dealer.prompts[1:] == [
        (2, "first-to-act", 1),
        (3, "check-seat", 3),
        (3, "first-to-act", 5),
    ]


@pytest.mark.parametrize("passage", [Passage.LIFTED, None])
def test_heads_up_cards_off_the_felt_are_no_fold(passage):
    dealer = watching("holdem")
    deal_down(dealer, 1, 3)
    dealer.see(1, down=False, passage=passage)
    dealer.wait(30)
    assert (dealer.view["result"], dealer.view["hand"]) == (None, 1)


def test_a_seat_taken_to_have_folded_that_shows_its_cards_again_is_put_right():
    dealer = watching("holdem")
    deal_down(dealer, 1, 3, 5)
    dealer.muck(1)
    board(dealer, "Kd Ks 8h")
    dealer.see(1)
    assert dealer.view["prompt"]["headline"] == "Correction: seat 1 acts first"


def test_a_pause_in_the_first_round_of_cards_names_no_one():
    dealer = watching("holdem")
    pitch(dealer, 1, 3)
    dealer.wait(20)
    pitch(dealer, 5, 8, 1, 3, 5, 8)
    assert dealer.prompts == [(1, "first-to-act", 5)]


def test_the_order_of_the_deal_shows_where_the_button_is():
    dealer = watching("holdem")
    pitch(dealer, *(5, 8, 1, 3) * 2)
    assert (dealer.badged("button"), dealer.prompts) == ([3], [(1, "first-to-act", 1)])


def test_a_stray_from_the_shuffle_is_not_the_first_card_of_the_deal():
    dealer = watching("holdem")
    pitch(dealer, 3)
    dealer.see(3, down=False)
    pitch(dealer, *(5, 8, 1, 3) * 2)
    assert (dealer.badged("button"), dealer.prompts) == ([3], [(1, "first-to-act", 1)])


def test_something_that_passes_for_backs_in_mid_deal_takes_no_blind():
    dealer = watching("omaha")
    pitch(dealer, 1)
    dealer.see(2)
    pitch(dealer, 3, 5, 8, *(1, 3, 5, 8) * 3)
    dealer.wait(1)
    assert dealer.view["prompt"]["seat"] == 5


def test_a_winner_whose_cards_are_taken_half_a_second_after_the_fold_is_named():
    dealer = watching("holdem")
    deal_down(dealer, 1, 3)
    dealer.see(1, down=False, passage=Passage.MUCKED)
    dealer.wait(0.2)
    dealer.muck(3)
    assert [result["winners"] for result in dealer.announced("result")] == [[3]]


def test_faces_in_a_players_hand_are_recorded_only_at_a_showdown():
    dealer = watching("holdem")
    deal_down(dealer, 1, 3)
    dealer.see(1, down=False, private=reads("4c 4h"))
    for cards in ("Kd Ks 8h", "Kd Ks 8h 8c", "Kd Ks 8h 8c 2d"):
        board(dealer, cards)
    dealer.wait(30)
    assert (dealer.cards(1), dealer.table.hand.sightings["1"].private) == ([], ())
    dealer.see(3, down=False, private=reads("Tc 9s"))
    assert (dealer.cards(1), dealer.view["result"]["winners"]) == (["4c", "4h"], [3])


def test_omaha_plays_exactly_two():
    dealer = watching("omaha8")
    deal_down(dealer, 1, 3)
    for cards in ("2s 5s 8s", "2s 5s 8s Ks", "2s 5s 8s Ks Qd"):
        board(dealer, cards)
    dealer.see(1, "As 3h Jd Jc", down=False)
    dealer.see(3, "Qh Qc Ah 9d", down=False)
    assert dealer.view["result"]["headline"] == "Seat 3 wins high, seat 1 wins low"


def test_draw_players_may_pick_their_cards_up():
    dealer = watching("badugi")
    deal_down(dealer, 1, 3)
    dealer.muck(1, 3)
    dealer.wait(5)
    assert (dealer.view["hand"], dealer.view["result"]) == (1, None)
    dealer.see(1, "As 2s 3h 4d", down=False)
    dealer.see(3, "Ks Qh Jd Tc", down=False)
    assert dealer.view["result"]["winners"] == [3]
    dealer.muck(1, 3)
    assert dealer.view["hand"] == 2


@pytest.mark.parametrize(
    ("game", "shown", "rule"),
    [
        ("holdem", "1:Kd, 3:4c", "M2"),
        ("holdem", "board:Kd Ks 8h 8c", "M4"),
        ("holdem", "1:Kd Ks 8h 8c", "M2"),
        ("razz", "board:Kd Ks 8h", "M2"),
        ("badugi", "board:Kd Ks 8h", "M2"),
    ],
)
def test_a_deal_that_contradicts_the_game_blocks_the_prompt(game, shown, rule):
    dealer = watching(game)
    deal_down(dealer, 1, 3)
    dealer.show(shown)
    dealer.wait(3)
    assert (dealer.view["prompt"]["kind"][:5], dealer.view["prompt"]["rule"]) == ("check", rule)


def test_changing_the_game_settles_such_a_deal():
    dealer = watching("holdem")
    dealer.deal("1:Kd, 3:4c")
    dealer.wait(3)
    dealer.tap("game", game="razz")
    assert (dealer.view["hand"], dealer.prompts[-1]) == (1, (3, "bring-in", 1))


def test_a_seat_that_is_sitting_out_is_dealt_in():
    dealer = watching("holdem", players={1: "?", 3: "?"})
    deal_down(dealer, 1, 3, 5)
    dealer.wait(3)
    assert (dealer.view["prompt"]["seat"], dealer.view["prompt"]["rule"]) == (5, "M2")


def open_face(game="ofc"):
    zones = {f"{seat}.{row}": SOMEWHERE for seat in (1, 2) for row in ROWS}
    return Dealer(game=game, more=zones, stakes={"point": 2})


def set_rows(dealer, seat, *rows):
    for row, cards in zip(ROWS, rows, strict=True):
        dealer.see(f"{seat}.{row}", cards, down=False)


def test_open_face_from_the_first_five_to_who_owes_whom():
    dealer = open_face()
    set_rows(dealer, 1, "Qs", "Kd Kc", "9c 7c")
    set_rows(dealer, 2, "4s", "7s 7h", "Js Jh")
    set_rows(dealer, 1, "Qs Qh", "Kd Kc", "9c 7c")
    assert dealer.view["prompt"]["headline"] == "Seat 2 to set"
    set_rows(dealer, 2, "4s As Ah", "7s 7h 4d 3d 2d", "Js Jh 5d 6d 8h")
    set_rows(dealer, 1, "Qs Qh 2s", "Kd Kc 4h 3h 2h", "9c 7c 5c 3c 2c")
    result = dealer.view["result"]
    assert result["why"] == "seat 1 has 11 in royalties; seat 2 fouls"
    assert result["lines"] == [
        "Seat 2 pays 17 points to seat 1, worth 34",
        "Seat 1 is in Fantasyland: 13 cards",
    ]
    for seat in (1, 2):
        set_rows(dealer, seat, "", "", "")
    assert (dealer.view["hand"], dealer.badged("Fantasyland")) == (2, [1])


def test_a_card_may_be_rearranged_until_the_next_player_sets_one():
    dealer = open_face("pineapple")
    set_rows(dealer, 1, "Qs", "Kd Kc", "9c 7c")
    set_rows(dealer, 1, "", "Kd Kc Qs", "9c 7c")
    set_rows(dealer, 2, "4s", "7s 7h", "Js Jh")
    assert dealer.prompts == []
    set_rows(dealer, 1, "Qs", "Kd Kc", "9c 7c")
    assert dealer.view["prompt"]["why"] == "Q♠ was set in the middle row and has moved to the front"
