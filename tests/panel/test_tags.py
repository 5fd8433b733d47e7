"""The button and the chips, from scans to what the dealer is shown."""

import random

import pytest

from tableside.panel.messages import Lamps, Status
from tableside.rules.games import SEATS
from tests.panel.seated import Seated
from tests.support import Dealer, table_for

STACKS = {1: 500, 2: 500, 3: 500, 4: 500}
STUD = {"ante": 1, "bring_in": 2, "small_bet": 5, "big_bet": 10}


def no_limit(**values):
    return Seated(table_for("holdem", STACKS, "no-limit", **values))


def facing_25():
    """Seat 3 has raised to 25, and seat 4 is to act."""
    table = no_limit()
    table.push(1, "5")
    table.push(2, "5 5")
    table.key("2 5 raise")
    table.push(3, "25")
    return table


def test_the_button_places_the_blinds_and_the_order():
    table = no_limit()
    table.push(2, "button")
    assert (table.bets, table.to_act) == ({3: "5", 4: "10"}, 1)
    table.push(1, "button")
    assert (table.bets, table.to_act, table.report["warnings"]) == ({2: "5", 3: "10"}, 4, [])


def test_with_only_the_bets_keyed_a_lamp_shows_the_opener_and_no_later_turn():
    table = Seated(table_for("holdem", STACKS, keying="bets-only"))
    assert table.lamps() == Lamps((3,))
    table.key("4 raise")
    assert (table.bets[4], table.lamps()) == ("20", Lamps())
    table.key("confirm")
    assert table.lamps() == Lamps((1,))


def test_the_button_is_gone_only_after_three_complete_scans_without_it():
    table = no_limit()
    table.push(2, "button")
    table.scan(2, (), times=2)
    table.scan(2, (), Status.INCOMPLETE, times=5)
    assert table.report["button"] == 2
    table.scan(2, ())
    assert (table.report["button"], table.dealer.badged("button")) == (None, [2])


def test_a_button_carried_over_a_reader_is_not_placed_there():
    table = no_limit()
    table.push(2, "button")
    table.scan(3, table.tags_at(2))
    table.scan(3, ())
    assert (table.report["button"], table.dealer.badged("button")) == (2, [2])


def test_a_misplaced_button_names_the_right_seat_and_alerts_the_floor_once():
    table = no_limit()
    table.push(2, "button")
    table.key("fold fold fold 1!")
    table.push(4, "button")
    warning = "The button is at seat 4. It belongs at seat 3 (D3)."
    assert (table.report["warnings"], table.lamps().blinking) == ([warning], (3,))
    assert table.dealer.badged("button") == [3]

    submit, alerts = table.dealer.table.submit, []
    table.dealer.table.submit = lambda event: alerts.extend(submit(event))
    table.key("call call")
    assert [each.body["text"] for each in alerts if each.kind == "alert"] == [warning]


def test_the_dealer_may_say_that_the_button_is_right():
    table = no_limit()
    table.key("fold fold fold 1!")
    table.push(3, "button")
    table.key("3 7!")
    assert (table.dealer.badged("button"), table.report["warnings"]) == ([3], [])


def test_stud_ignores_the_button():
    table = Seated(Dealer(camera=False, players=STACKS, stakes=STUD))
    table.push(2, "button")
    assert (table.report["warnings"], table.dealer.view["can_undo"]) == ([], False)


@pytest.mark.parametrize(
    ("keys", "chips", "proposal", "bet"),
    [
        ("", "100", "one 100 chip on a bet of 25 is a call", "25"),
        ("raise", "100", 'one 100 chip on a bet of 25, after "raise", is a raise to 100', "100"),
        ("", "25 25", "two 25 chips on a bet of 25 are a raise to 50", "50"),
        ("", "25 5", "one 25 chip and one 5 chip on a bet of 25 become a call", "25"),
        ("", "25 5 5", "one 25 chip and two 5 chips on a bet of 25 become a raise to 40", "40"),
        ("", "5", "one 5 chip on a bet of 25 becomes a call", "25"),
    ],
)
def test_chips_are_ruled_on_and_wait_for_one_key(keys, chips, proposal, bet):
    table = facing_25()
    table.key(keys)
    table.push(4, chips)
    assert (table.report["proposal"], table.to_act) == (f"Seat 4: {proposal}", 4)
    table.key("confirm")
    assert (table.bets[4], table.to_act, table.report["proposal"]) == (bet, 1, None)
    assert table.report["warnings"] == []


def test_a_blind_on_the_reader_is_not_counted_twice():
    table = facing_25()
    table.key("fold")
    assert table.report["proposal"] is None
    table.push(1, "5 5 5 5")
    assert table.report["proposal"] == "Seat 1: four 5 chips on a bet of 25 are a call"


@pytest.mark.parametrize("blinds_were_read", [True, False])
@pytest.mark.parametrize(
    ("chips", "bet"),
    [("100 100 100", "300"), ("100", "50"), ("25 25", "50"), ("100 5", "105"), ("25 25 25", "90")],
)
def test_a_blind_that_is_swapped_for_other_chips_is_not_counted(blinds_were_read, chips, bet):
    table = no_limit()
    if blinds_were_read:
        table.push(1, "5")
        table.push(2, "5 5")
    table.key("5 0 raise fold")
    table.pull_in(1)
    table.push(1, chips)
    table.key("confirm")
    assert (table.bets[1], table.dealer.stacks[1]) == (bet, str(500 - int(bet)))


def test_a_bet_that_is_partly_taken_back_counts_with_the_new_chips():
    table = facing_25()
    table.key("fold fold")
    table.place(2, sorted(table.tags_at(2))[:1])
    table.push(2, "100")
    table.key("confirm")
    assert table.bets[2] == "105"


def test_a_blind_paid_with_a_large_chip_is_all_there_when_more_is_added():
    table = no_limit()
    table.push(2, "25")
    table.key("5 0 raise fold fold")
    assert table.report["proposal"] is None
    table.push(2, "100 100")
    table.key("confirm")
    assert table.bets[2] == "225"


def test_confirm_waits_while_a_chip_is_being_taken_back():
    table = facing_25()
    table.key("fold")
    blind = table.tags_at(1)
    table.push(1, "100 100")
    table.scan(1, table.tags_at(1) - blind)
    table.key("confirm")
    assert table.to_act == 1
    table.place(1, table.tags_at(1) - blind)
    table.key("confirm")
    assert table.bets[1] == "200"


def test_the_proposal_follows_the_chips_and_the_dealer_outranks_it():
    table = facing_25()
    table.push(4, "25")
    table.push(4, "25")
    assert table.report["proposal"].endswith("a raise to 50")
    table.pull_in(4)
    assert table.dealer.view["betting"]["dispute"] is None
    table.push(4, "100")
    table.key("undo")
    table.scan(4, table.tags_at(4))
    assert (table.report["proposal"], table.to_act) == (None, 4)
    table.key("7 5 raise")
    assert (table.bets[4], table.report["warnings"]) == ("75", [])


def test_undo_takes_confirmed_chips_back():
    table = facing_25()
    table.push(4, "25 25")
    table.key("confirm undo")
    assert (table.to_act, table.bets.get(4), table.report["proposal"]) == (4, None, None)


def test_confirm_waits_while_another_chip_is_arriving():
    table = facing_25()
    table.push(4, "25")
    table.push(5, "100")
    more = table.tags_at(4) | table.tags_at(5)
    table.pull_in(5)
    table.scan(4, more)
    table.key("confirm")
    assert (table.to_act, table.report["warnings"][0][:10]) == (4, "More chips")
    table.scan(4, more)
    assert table.report["proposal"].endswith("a raise to 125")


@pytest.mark.parametrize(
    ("spoil", "warning"),
    [
        (lambda table: table.push(4, "?"), "Seat 4: one unknown tag."),
        (lambda table: table.place(5, table.tags_at(4)), "One tag is read at seats 4 and 5."),
        (
            lambda table: table.scan(4, table.tags_at(4), Status.INCOMPLETE),
            "Seat 4: not every tag could be read.",
        ),
    ],
    ids=["unknown", "at two seats", "incomplete"],
)
def test_a_doubt_is_shown_and_never_guessed_at(spoil, warning):
    table = facing_25()
    table.push(4, "100")
    chip = table.tags_at(4)
    spoil(table)
    assert (table.report["warnings"], table.report["proposal"]) == ([warning], None)
    table.key("confirm")
    assert table.to_act == 4
    table.pull_in(5)
    table.place(4, chip)
    assert table.report["proposal"] == "Seat 4: one 100 chip on a bet of 25 is a call"


def test_chips_out_of_turn_are_shown_and_wait_for_their_turn():
    table = facing_25()
    table.push(1, "100")
    assert table.report["warnings"] == ["Seat 1 has put out 100, and seat 4 is still to act."]
    table.key("fold")
    assert table.report["proposal"] == "Seat 1: one 100 chip on a bet of 25 is a call"


def test_a_dealer_who_is_two_players_behind_confirms_each_in_turn():
    table = no_limit()
    table.push(3, "25")
    table.push(4, "25 25")
    table.key("confirm")
    table.push(1, "5")
    table.push(1, "25 25")
    assert table.report["warnings"] == []
    table.key("confirm confirm")
    assert table.bets == {1: "50", 2: "10", 3: "10", 4: "50"}


def test_in_a_hand_that_no_one_keys_two_actions_are_not_added_up():
    table = no_limit()
    table.push(3, "5 5")
    table.push(4, "25")
    for chip in ("5", "5", "5"):
        table.push(3, chip)
        assert table.dealer.view["betting"]["dispute"] is None


def test_bets_not_yet_pulled_in_are_no_bet_on_the_next_street():
    table = facing_25()
    table.key("fold fold call")
    table.push(2, "5 5 5")
    assert (table.to_act, table.report["proposal"], table.report["warnings"]) == (2, None, [])


def test_the_camera_names_the_bring_in_and_chips_post_it():
    table = Seated(Dealer(players={1: 100, 3: 100}, stakes=STUD))
    table.push(1, "1")
    table.push(3, "1")
    table.dealer.deal("1:Kd, 3:2c")
    assert (table.lamps(), table.report["proposal"]) == (Lamps((3,)), None)
    table.push(3, "1 1")
    assert table.report["proposal"] == "Seat 3: two 1 chips are the bring-in"


def test_the_lamp_follows_the_cards_with_no_key_pressed():
    table = Seated(Dealer())
    table.dealer.deal("1:Kd, 3:2c|2s, 5:2d")
    assert table.lamps() == Lamps(blinking=(3,))
    table.dealer.show("3:2s")
    assert table.lamps() == Lamps((5,))


@pytest.mark.parametrize(
    ("broken", "ok", "text"),
    [
        ({}, True, "Panel connected."),
        ({10: Status.NO_READER}, True, "Panel connected."),
        (dict.fromkeys(SEATS, Status.NO_READER), True, "keys and lamps, with no readers"),
        ({2: Status.NO_READER, 4: Status.FAULT}, False, "at seat 2, and the reader has failed"),
    ],
)
def test_health_covers_the_seats_in_use(broken, ok, text):
    table = no_limit()
    for seat, status in broken.items():
        table.scan(seat, (), status)
    assert table.report["ok"] == ok
    assert text in table.report["text"]


def in_chips(amount):
    chips = []
    for value in (100, 25, 5):
        count, amount = divmod(amount, value)
        chips += [str(value)] * count
    return " ".join(chips)


@pytest.mark.parametrize("seed", range(8))
def test_chips_give_the_same_hand_as_keys(seed):
    """Each action comes by chips, by a key before its chips, or by a key after them."""
    chance, table = random.Random(seed), no_limit()
    keyed = table_for("holdem", STACKS, "no-limit")
    table.push(1, "5")
    table.push(2, "5 5")
    while turn := keyed.view["betting"]["turn"]:
        seat, street, owed = turn["seat"], keyed.view["street"], int(turn["call"])
        action = chance.choice(["c", "c", "c", "r", "f"] if owed else ["x", "r"])
        total = int(turn["least"] or 0) if action == "r" else 0
        if action == "r" and not 0 < total <= 60:
            action, total = "c" if owed else "x", 0
        more = total - int(table.bets.get(seat, 0)) if total else owed * (action == "c")
        chips = in_chips(more)
        keys = f"{' '.join(str(total))} raise" if total else "fold" if action == "f" else "call"
        way = chance.choice(["chips", "key first", "key last"])
        if way != "key first":
            table.push(seat, chips)
        silent_chip = total and owed and " " not in chips
        table.key("confirm" if way == "chips" and chips and not silent_chip else keys)
        if way == "key first":
            table.push(seat, chips)
        keyed.key(f"{action}{total or ''}")
        assert (table.report["proposal"], table.report["warnings"]) == (None, [])
        assert (table.dealer.stacks, table.to_act) == (keyed.stacks, Seated(keyed).to_act)
        if keyed.view["street"] != street:
            table.pull_in()
