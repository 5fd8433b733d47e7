"""Third street: who has been dealt in, and when the last door card has come."""

import pytest

from tableside.rules.sightings import Passage, View
from tests.support import Dealer

BRING_IN = (3, "bring-in", 3)


def test_a_pause_before_the_last_upcard_brings_no_prompt_and_no_question():
    dealer = Dealer()
    dealer.show("1:, 3:, 6:, 1:Kd, 3:5c")
    dealer.wait(30)
    assert (dealer.prompts, dealer.view["status"]) == ([], "Dealing: waiting for seat 6")
    dealer.show("6:2h")
    assert dealer.prompts == [(3, "bring-in", 6)]


def test_where_hole_cards_were_not_seen_it_waits_for_the_dealer_to_finish():
    dealer = Dealer()
    for seat, card in ((1, "Kd"), (3, "5c"), (6, "2h")):
        dealer.see(seat, card, down=False)
        dealer.wait(1.2)
    assert dealer.prompts == []
    dealer.wait(1)
    assert dealer.prompts == [(3, "bring-in", 6)]


@pytest.mark.parametrize("passage", [Passage.LIFTED, None])
def test_a_last_seat_that_has_picked_its_hole_cards_up_is_awaited_through_any_pause(passage):
    dealer = Dealer()
    dealer.show("1:, 3:, 6:")
    dealer.see(6, down=False, passage=passage)
    dealer.show("1:Kd, 3:5c")
    dealer.wait(30)
    dealer.see(6, "2c", down=False)
    assert dealer.prompts == [(3, "bring-in", 6)]


def test_a_prompt_that_proves_wrong_is_corrected_openly():
    dealer = Dealer()
    dealer.deal("1:Kd, 3:5c")
    dealer.wait(5)
    dealer.see(6, "2c", down=False)
    prompt = dealer.view["prompt"]
    assert (prompt["headline"], prompt["corrects"]) == ("Correction: seat 6 brings in", 3)
    assert prompt["why"].startswith("not seat 3")
    assert [each.get("corrects") for each in dealer.announced("prompt")] == [None, 3]


def test_a_last_seat_that_played_the_last_hand_is_given_a_moment():
    dealer = Dealer()
    dealer.deal("1:Kd, 3:2c, 6:9h")
    dealer.wait(3)
    dealer.muck(1, 3, 6)
    dealer.wait(2)
    dealer.deal("1:Kd, 3:5c")
    dealer.wait(0.3)
    dealer.see(6, "2c", down=False)
    dealer.wait(1)
    assert (dealer.view["hand"], dealer.prompts[1:]) == (2, [(3, "bring-in", 6)])


@pytest.mark.parametrize("lies_there", [True, False], ids=["a phone", "a stray from the shuffle"])
def test_backs_from_before_the_deal_hold_no_seat(lies_there):
    dealer = Dealer()
    dealer.see(8)
    dealer.see(8, down=lies_there)
    dealer.wait(5)
    dealer.deal("1:Kd, 3:2c")
    dealer.wait(1)
    assert (dealer.prompts, dealer.seat(8)["status"]) == ([BRING_IN], "empty")


def test_a_hand_blocked_by_something_like_hole_cards_still_ends():
    dealer = Dealer()
    dealer.see(6)
    dealer.deal("3:4c, 7:7h")
    dealer.muck(3, 7)
    dealer.wait(5)
    dealer.deal("3:9s, 7:Ah")
    dealer.wait(1)
    assert (dealer.view["hand"], dealer.prompts[-1]) == (2, (3, "bring-in", 3))


def test_a_seat_hidden_since_before_the_deal_may_hold_cards():
    dealer = Dealer()
    dealer.see(8, down=False, view=View.COVERED)
    dealer.deal("1:Kd, 3:2c")
    assert dealer.prompts == []
    dealer.see(8, down=False)
    assert dealer.prompts == [BRING_IN]


def test_a_door_card_that_folds_before_a_late_card_is_read_leaves_no_bring_in():
    dealer = Dealer(game="stud")
    dealer.show("1:, 3:, 6:, 7:")
    dealer.show("1:2c, 6:9h, 7:Kd")
    dealer.wait(2)
    dealer.muck(1)
    dealer.show("3:8s")
    dealer.wait(3)
    assert dealer.prompts == [(3, "check-seat", 3)]


def pitch(dealer, *seats):
    """Hole cards that are seen to come. Those for seat 0 are not seen at all."""
    for seat in seats * 2:
        dealer.see(seat, passage=Passage.DEALT) if seat else dealer.wait(0.3)


def test_a_door_card_that_strays_to_an_empty_seat_and_is_fetched_deals_no_one_in():
    dealer = Dealer()
    pitch(dealer, 3, 5, 8)
    dealer.see(2, "2c", down=False)
    dealer.show("5:9h")
    dealer.see(2, down=False)
    dealer.show("3:2c, 8:Kd")
    assert dealer.prompts == [BRING_IN]


def test_something_that_passes_for_backs_where_no_card_is_dealt_holds_no_seat():
    dealer = Dealer()
    dealer.see(4)
    pitch(dealer, 3, 5, 8)
    dealer.show("3:2c, 5:9h, 8:Kd")
    assert dealer.prompts == [BRING_IN]


def test_a_gap_at_the_end_of_each_round_is_a_seat_whose_backs_are_not_seen():
    dealer = Dealer()
    pitch(dealer, 1, 3, 5, 0)
    dealer.show("1:Kd, 3:5c, 5:9h")
    dealer.see(7, "2c", down=False)
    dealer.wait(1)
    assert dealer.prompts == [(3, "bring-in", 7)]


def test_a_seat_that_was_dealt_hole_cards_is_not_dropped_for_want_of_upcards():
    dealer = Dealer()
    pitch(dealer, 1, 3, 8)
    dealer.show("1:Kd, 3:5c")
    dealer.wait(10)
    dealer.show("1:Kd 4s, 3:5c 7d")
    dealer.wait(1)
    assert [prompt[1:] for prompt in dealer.prompts] == [("check-seat", 8)]
