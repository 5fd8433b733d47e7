"""Alerts, pauses, the floor's commands, and what is told of each hand."""

from contextlib import closing

import pytest

from tableside.journal.writer import Journal, JournalReader
from tableside.play.events import Acknowledge, FloorRuling, Reported, SetStakes
from tableside.play.taps import RefusedError, RepeatedError
from tests.support import Dealer, table_for

PLAYERS = {1: 500, 2: 500, 3: 500}
LEVEL_2 = SetStakes(id="a", stakes={"small_blind": 10, "big_blind": 20}, level="Level 2")


def alerts(dealer):
    return [alert["kind"] for alert in dealer.announced("alert")]


def submit(dealer, event):
    dealer.outputs += dealer.table.submit(event)


def short_raise():
    dealer = table_for("holdem", PLAYERS, "no-limit")
    dealer.tap("act", seat=3, says="raise", amount=1200)
    return dealer


@pytest.mark.parametrize(
    ("tap", "raised"),
    [
        ({"type": "resolve", "how": "as-ruled"}, 0),
        ({"type": "resolve", "how": "cancel"}, 0),
        ({"type": "act", "seat": 3, "says": "call"}, 0),
        ({"type": "undo"}, 0),
        ({"type": "resolve", "how": "floor"}, 1),
        ({"type": "next-hand"}, 1),
    ],
)
def test_an_illegal_action_is_an_alert_unless_it_is_put_right(tap, raised):
    dealer = short_raise()
    dealer.tap(**tap)
    dealer.wait(31)
    assert alerts(dealer) == ["illegal-action"] * raised


def test_an_illegal_action_left_waiting_is_one_alert():
    dealer = short_raise()
    dealer.wait(29)
    assert alerts(dealer) == []
    dealer.wait(40)
    dealer.tap("next-hand")
    assert alerts(dealer) == ["illegal-action"]
    assert "Seat 3: the smallest raise is to 20" in dealer.announced("alert")[0]["text"]


def test_a_duplicate_is_one_alert_a_hand_and_names_no_card():
    dealer = Dealer()
    dealer.deal("1:Kd, 3:Kd")
    dealer.wait(1)
    dealer.show("3:5c, 3:Kd")
    dealer.wait(1)
    (alert,) = dealer.announced("alert")
    assert (alert["kind"], "K" in alert["text"]) == ("duplicate-card", False)


def test_calls_for_the_floor_at_one_moment_are_one_alert_and_a_later_call_is_another():
    dealer = Dealer()
    dealer.tap("call-floor")
    dealer.tap("call-floor", by="panel")
    assert alerts(dealer) == ["floor-call"]
    dealer.wait(6)
    dealer.tap("call-floor")
    submit(dealer, Acknowledge(id="a", alert=1, name="Floor"))
    dealer.tap("call-floor")
    assert alerts(dealer) == ["floor-call"] * 3


def test_damage_that_is_found_in_a_pause_is_reported_after_it():
    dealer = Dealer()
    dealer.tap("pause")
    submit(dealer, Reported(kind="journal-damaged", text="It is set aside", source="table"))
    dealer.tap("pause", on=False)
    assert alerts(dealer) == ["journal-damaged"]


def test_a_pause_silences_all_but_a_floor_call_and_keeps_the_cameras_alert():
    dealer = short_raise()
    dealer.tap("pause", turn="long ago")
    submit(dealer, Reported(kind="button", text="Misplaced", source="panel"))
    submit(dealer, Reported(kind="bumped", text="The camera moved", source="camera"))
    dealer.wait(31)
    dealer.tap("call-floor", turn="long ago")
    dealer.tap("undo")
    assert (alerts(dealer), dealer.view["paused"]) == (["floor-call"], True)
    assert dealer.view["betting"]["dispute"] is None
    dealer.tap("pause", on=False)
    assert alerts(dealer) == ["floor-call", "bumped"]


@pytest.mark.parametrize("game", ["stud", "holdem"])
def test_a_deck_spread_in_a_pause_is_no_hand_and_a_deal_begun_in_it_is(game):
    dealer = Dealer(game=game, players=PLAYERS)
    dealer.muck(1, 2, 3)
    dealer.tap("misdeal")  # hold'em began before the camera did
    dealer.tap("pause")
    for seat, rank in ((1, "2"), (2, "3"), (3, "4")):
        dealer.see(seat, f"{rank}c {rank}d {rank}h {rank}s", down=False)
    dealer.tap("seat", seat=1, do="rebuy", amount=100)
    dealer.wait(5)
    assert dealer.cards(1) == []
    dealer.muck(1, 2, 3)
    dealer.deal("1:Kd, 2:9s, 3:5c" if game == "stud" else "1:, 2:, 3:")
    assert dealer.prompts == []
    dealer.tap("pause", on=False)
    assert (dealer.view["hand"], [seat for _, _, seat in dealer.prompts]) == (1, [3])


def test_stakes_that_would_leave_a_game_without_bets_are_refused():
    with pytest.raises(RefusedError, match="Razz needs a bring-in"):
        submit(table_for("horse", PLAYERS), LEVEL_2)


def test_a_ruling_on_a_new_hand_does_not_stop_undo():
    dealer = table_for("holdem", PLAYERS)
    dealer.tap("next-hand", dealt=True)
    submit(dealer, FloorRuling(id="r", hand=2, name="Floor", reason="Too soon"))
    dealer.tap("undo")
    assert dealer.view["hand"] == 1


def test_new_stakes_wait_for_the_next_hand_through_undo():
    dealer = table_for("holdem", PLAYERS)
    dealer.key("c")
    submit(dealer, LEVEL_2)
    dealer.tap("undo")
    for _ in range(2):
        assert (dealer.view["stakes"]["big_blind"], dealer.view["level"]) == ("10", None)
        assert dealer.view["next_stakes"]["label"] == "Level 2"
        dealer.tap("next-hand")
        assert (dealer.view["stakes"]["big_blind"], dealer.view["level"]) == ("20", "Level 2")
        assert dealer.view["betting"]["turn"]["call"] == "20"
        dealer.tap("undo")


def test_a_table_between_hands_takes_new_stakes_at_once():
    dealer = Dealer(game="holdem", stakes={"big_blind": 10})
    submit(dealer, LEVEL_2)
    submit(dealer, SetStakes(id="b", level="Level 2, extended"))
    assert (dealer.view["stakes"]["big_blind"], dealer.view["level"]) == ("20", "Level 2, extended")


def test_the_floors_stakes_outlast_a_restart_but_not_new_stakes_in_the_file(tmp_path):
    for in_file, played in ((10, "20"), (10, "20"), (50, "50")):
        with closing(Journal(tmp_path)) as journal:
            dealer = Dealer(journal, game="holdem", stakes={"big_blind": in_file})
            if journal.has_floor_command(LEVEL_2.id):
                with pytest.raises(RepeatedError):
                    submit(dealer, LEVEL_2)
            else:
                submit(dealer, LEVEL_2)
            assert dealer.view["stakes"]["big_blind"] == played


def test_a_floor_call_outlasts_restarts_until_it_is_acknowledged(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        Dealer(journal).tap("call-floor")
        call = journal.last_sequence()
        assert Dealer(journal).view["floor_called"]
        dealer = Dealer(journal)
        assert dealer.view["floor_called"]
        submit(dealer, Acknowledge(id="call", alert=call, name="Floor"))
        assert not Dealer(journal).view["floor_called"]


def test_a_hand_is_read_back_with_its_call_summary_and_later_ruling(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        dealer, reader = Dealer(journal), JournalReader(tmp_path)
        dealer.deal("1:Kd, 3:5c|Ac")
        dealer.tap("set-card", seat=3, place=0, card="5c")
        dealer.tap("call-floor", by="panel")
        call = reader.last_sequence()
        submit(dealer, Acknowledge(id="other", alert=call - 1, name="Floor"))
        assert dealer.view["floor_called"]
        submit(dealer, Acknowledge(id="call", alert=call, name="Floor"))
        assert not dealer.view["floor_called"]
        dealer.muck(1, 3)
        submit(dealer, FloorRuling(id="ruling", hand=1, name="Floor", reason="It stands"))
        with pytest.raises(RefusedError, match="not been dealt"):
            submit(dealer, FloorRuling(id="early", hand=3, name="Floor", reason="It stands"))
    records = reader.hand(1)
    assert records == reader.records_after(0)
    assert [r["source"] for r in records[call - 2 : call + 1]] == ["screen", "panel", "floor"]
    assert records[-1]["outputs"][0]["body"]["reason"] == "It stands"
    (summary,) = dealer.announced("hand")
    expected = {"hand": 1, "players": [1, 3], "checks": 1, "corrections": 1, "tracked": False}
    assert summary.items() >= expected.items()


@pytest.mark.parametrize(
    "tap",
    [
        {"type": "undo"},
        {"type": "next-hand"},
        {"type": "misdeal", "floor": True},
        {"type": "act", "seat": 2, "says": "check"},
        {"type": "seat", "seat": 1, "do": "rebuy", "amount": 10000},
    ],
)
def test_the_same_tap_from_two_screens_counts_once(tap):
    dealer = table_for("holdem", PLAYERS)
    dealer.key("c c")
    turn = dealer.view["turn"]
    dealer.tap(**tap, turn=turn)
    with pytest.raises(RefusedError, match="moved on"):
        dealer.tap(**tap, turn=turn)


def test_a_page_from_before_an_undo_is_stale_though_the_turn_has_come_round_again():
    dealer = table_for("holdem", PLAYERS)
    dealer.key("c")
    turn = dealer.view["turn"]
    dealer.tap("undo")
    dealer.key("r20")
    with pytest.raises(RefusedError, match="moved on"):
        dealer.tap("act", seat=1, says="call", turn=turn)
