import pytest

from tests.support import Dealer, reads

UP = {1: "Kd Ks 4c 9d", 3: "2c 7d 8d Qh", 6: "9h 9c 3s Th"}
DOWN = {1: "Kh 4d Jc", 3: "As 3h 5h", 6: "9s 2d 2s"}


def dealt_to_sixth(up, **settings):
    dealer = Dealer(**settings)
    for seat in up:
        dealer.see(seat)
    for count in range(1, 5):
        for seat, cards in up.items():
            dealer.see(seat, " ".join(cards.split()[:count]))
    return dealer


def table_hand(dealer, seat, down=None):
    dealer.see(seat, f"{UP[seat]} {down or DOWN[seat]}", down=False)


def test_the_winner_is_named_once_every_live_hand_is_read():
    dealer = dealt_to_sixth(UP, game="stud8")
    table_hand(dealer, 1)
    table_hand(dealer, 3)
    dealer.wait(5)
    assert dealer.view["result"] is None
    table_hand(dealer, 6)
    result = dealer.view["result"]
    assert result["headline"] == "Seat 1 wins high, seat 3 wins low"
    high, low = result["standings"]
    assert [hand["seat"] for hand in high["hands"]] == [1, 6, 3]
    assert high["hands"][0]["cards"] == ["Ks", "Kh", "Kd", "4d", "4c"]
    assert low["hands"] == [
        {"seat": 3, "name": "7-5-3-2-A", "cards": ["7d", "5h", "3h", "2c", "As"]}
    ]


def test_a_last_hole_card_that_is_turned_up_late_raises_no_check():
    dealer = dealt_to_sixth(UP)
    dealer.muck(3)
    table_hand(dealer, 6)
    dealer.see(1, f"{UP[1]} Kh 4d")
    dealer.wait(5)
    table_hand(dealer, 1, "Kh 4d")
    dealer.wait(2)
    table_hand(dealer, 1)
    assert (dealer.view["result"]["winners"], dealer.prompts[-1][1]) == ([1], "first-to-act")
    assert "check-seat" not in [kind for _, kind, _ in dealer.prompts]


def test_the_result_stands_while_hands_that_lay_beside_a_back_are_collected():
    dealer = dealt_to_sixth(UP)
    dealer.muck(3)
    table_hand(dealer, 6)
    dealer.see(1, f"{UP[1]} {DOWN[1]}", down=True)
    dealer.muck(1, 6)
    assert [result["winners"] for result in dealer.announced("result")] == [[1]]


def test_hands_that_were_shown_but_not_ranked_are_not_won_by_the_last_to_be_collected():
    dealer = Dealer()
    dealer.deal("1:Kd, 6:9h")
    for seat, holes in ((1, "Kd Kh 4d"), (6, "9h 9s 2d")):  # all-in, and the run-out goes unread
        dealer.see(seat, holes, down=False)
    dealer.muck(1)
    dealer.wait(2)
    dealer.muck(6)
    assert dealer.announced("result") == []


def test_a_misread_corner_under_the_fingers_is_no_eighth_card():
    dealer = dealt_to_sixth(UP)
    dealer.muck(3)
    table_hand(dealer, 1)
    dealer.see(6, f"{UP[6]} 9s 2d", down=False, private=reads("2s Kh"))
    dealer.wait(4)
    assert (dealer.view["result"]["winners"], dealer.prompts[-1][1]) == ([1], "first-to-act")


def test_killing_a_tabled_hand_does_not_unrank_it():
    dealer = dealt_to_sixth(UP)
    table_hand(dealer, 1)
    dealer.muck(1)
    dealer.tap("fold", seat=1)
    table_hand(dealer, 6)
    dealer.muck(3)
    dealer.wait(2)
    assert dealer.view["result"]["winners"] == [1]


@pytest.mark.parametrize("down", ["Kh 4d ??", "Kh 4d"])
def test_a_hand_that_is_not_fully_read_holds_the_result_back(down):
    dealer = dealt_to_sixth(UP)
    dealer.muck(3)
    table_hand(dealer, 6)
    table_hand(dealer, 1, down)
    dealer.wait(3.1)
    assert (dealer.view["result"], dealer.prompts[-1]) == (None, (7, "check-seat", 1))
    dealer.tap("set-card", seat=1, place=6, card="Jc")
    assert dealer.view["result"]["winners"] == [1]


@pytest.mark.parametrize(("unclear", "winners"), [("Jc|Js", [1]), ("Kh|Ah", None)])
def test_an_unclear_card_holds_it_back_only_if_it_could_change_the_winner(unclear, winners):
    dealer = dealt_to_sixth(UP)
    dealer.muck(3)
    table_hand(dealer, 6)
    table_hand(dealer, 1, f"Kh 4d {unclear}" if winners else f"Jc 4d {unclear}")
    assert (dealer.view["result"] or {}).get("winners") == winners


EIGHT = {
    1: "Ac Kc 2d 3d",
    2: "Qc Jc 4d 5d",
    3: "Tc 9c 6d 7d",
    4: "8c 7c 2h 3h",
    5: "6c 5c 9d Td",
    6: "4c 3c Jd Qd",
    7: "2c 4h 5h 6h",
    8: "Js 7h 9h Th",
}


@pytest.mark.parametrize(("house", "forecast", "opener"), [("roberts", None, 4), ("tda", 1, 1)])
def test_a_common_card(house, forecast, opener):
    board = {"board": [(0.4, 0.4), (0.6, 0.4), (0.6, 0.6)]}
    dealer = dealt_to_sixth(EIGHT, house=house, more=board)
    assert "one common card" in dealer.view["short_deck"]["advice"]
    assert (dealer.view["seventh"] or {}).get("seat") == forecast
    dealer.see("board", "8d", down=False)
    assert dealer.prompts[-1] == (7, "first-to-act", opener)
    assert dealer.view["prompt"]["rule"] == "S11"
    dealer.muck(2, 3, 5, 6, 7, 8)
    dealer.see(1, f"{EIGHT[1]} As Ks", down=False)
    dealer.see(4, f"{EIGHT[4]} 8h Qs", down=False)
    dealer.wait(2)
    assert dealer.view["result"]["why"] == "three eights is the best hand"
