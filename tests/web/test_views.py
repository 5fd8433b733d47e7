"""What the dealer's screen is told: its headlines, its pots, and what Ask starts from."""

import random
from decimal import Decimal

import pytest

from tableside.rules.ask import ask
from tableside.web.app import create_app
from tests.support import table_for
from tests.web import states
from tests.web.hosting import site_of


def test_the_headline_stops_naming_an_opener_who_has_folded():
    dealer = states.sixth_street()
    assert dealer.view["prompt"]["headline"] == "Seat 4 acts first"
    dealer.muck(4)
    prompt = dealer.view["prompt"]
    assert (prompt["headline"], prompt["opener_out"]) == ("The betting goes on", True)
    assert dealer.view["seventh"]["seat"] == 5


def test_after_an_all_in_each_street_is_called_for_in_turn():
    dealer, told = states.all_in_before_the_flop(), []
    for cards in ("Kd 8s 2c", "4h", "Td", ""):
        told.append((dealer.view["street_name"], dealer.view["betting"]["next"]["headline"]))
        dealer.tap_in(f"0:{cards}")
    assert told == [
        ("the deal", "Deal the flop"),
        ("the flop", "Deal the turn"),
        ("the turn", "Deal the river"),
        ("the river", "Seat 2 shows first"),
    ]
    assert dealer.view["betting"]["award"]["amount"] == "660"


def test_a_hand_bet_to_the_river_needs_no_board_tapped_in():
    dealer = table_for("holdem", {1: 500, 2: 500})
    dealer.key("c x x x x x x x")
    assert dealer.view["betting"]["next"]["headline"] == "Seat 1 shows first"


def test_each_pot_has_its_winner_and_each_winner_its_five_cards():
    result = states.holdem_showdown().view["result"]
    assert result["headline"] == "Seat 1 wins the main pot, seats 2 and 4 the side pots"
    assert result["won"] == {"1": "340", "2": "660", "4": "675"}
    assert result["plays"]["2"] == ["8s", "Kd", "Qh", "Qs", "Td"]
    assert result["board_plays"] == ["8s", "Kd", "Kh", "Ks", "Td"]
    assert "9" not in result["plays"]


@pytest.mark.parametrize("betting", ["limit", "pot-limit", "no-limit"])
def test_ask_as_the_table_fills_it_in_agrees_with_the_keys(betting):
    chance, compared = random.Random(betting), 0
    for _ in range(25):
        stacks = {seat: 5 * chance.randint(3, 60) for seat in range(1, chance.randint(3, 6))}
        dealer = table_for("holdem", stacks, betting)
        while turn := dealer.view["betting"]["turn"]:
            if dealer.view["betting"]["tracked"]:
                answer = ask(**dealer.view["ask"])
                keyed = [turn[name] and Decimal(turn[name]) for name in ("call", "least", "most")]
                assert [answer.call, answer.least, answer.most] == keyed, dealer.view["ask"]
                compared += 1
            key = chance.choice([key for key in turn["keys"] if not key.get("asks")])
            dealer.tap("act", seat=turn["seat"], says=key["says"], amount=key.get("amount"))
    assert compared > 50


@pytest.mark.parametrize(
    ("stakes", "chips"),
    [
        ({"small_blind": 1, "big_blind": 3}, ["1", "5", "25", "100", "500"]),
        ({"small_blind": "0.25", "big_blind": "0.50"}, ["0.25", "1", "5", "25", "100"]),
        ({"small_blind": 100, "big_blind": 200}, ["100", "500", "1,000", "5,000", "25,000"]),
    ],
)
def test_the_chip_keys_suit_the_stakes(stakes, chips):
    assert table_for("holdem", {}, "no-limit", stakes=stakes).view["chips"] == chips


@pytest.mark.parametrize(
    ("game", "hands", "board", "told"),
    [
        ("omaha", "As Ks Qs Js,2h 2d 7c 8c", "Ts 3h 4d 9c 9d", "Seat 2 wins"),
        ("stud", "As Ks Qs Js 2h 3d,9h 9d 9c 4h 5d 7c", "Ts", "Seat 1 wins"),
        ("badugi", "As 2h 3d 4c,Ah 2s 3c", "", "Seat 2 needs 1 more card"),
        ("holdem", "As Ks,As Qd", "", "A♠ is there twice."),
        ("holdem", "As Ks Qs,Ah Qd", "", "Seat 1 has more than 2 cards."),
        ("badugi", "As,Ah", "2c", "The board has too many cards for Badugi."),
    ],
)
def test_who_wins(game, hands, board, told):
    client = create_app(site_of(table_for(game, {}))).test_client()
    shown = {seat: cards.split() for seat, cards in enumerate(hands.split(","), 1)}
    answer = client.post("/api/who-wins", json={"hands": shown, "board": board.split()}).json
    assert (answer.get("headline") or answer.get("needs") or answer["error"]) == told
