"""Whole hands by keys and chips alone: board, pty, bridge, and the dealer's state."""

from tableside.panel.messages import Status
from tests.panel.rig import lit
from tests.panel.seated import wired
from tests.support import Dealer, table_for, until

STUD = {"ante": 1, "bring_in": 2, "small_bet": 5, "big_bet": 10}


def confirm_chips(table, seat, chips, ruling):
    table.push(seat, chips)
    until(lambda: table.report["proposal"] == f"Seat {seat}: {ruling}")
    until(lambda: lit(table.panel) == {seat})
    table.key("confirm")


def test_a_limit_stud_hand(panel):
    dealer = Dealer(camera=False, players={1: 100, 3: 100, 5: 100}, stakes=STUD)
    with wired(dealer, panel) as table:
        assert table.report["entry"] == "Which seat brings in? _"
        table.key("3 confirm")
        confirm_chips(table, 3, "1 1", "two 1 chips are the bring-in")
        confirm_chips(table, 5, "5", "one 5 chip on a bet of 2 is a call")
        table.key("raise")
        table.push(1, "5")
        confirm_chips(table, 3, "1 1 1", "three 1 chips on a bet of 5 are a call")
        table.key("call")
        table.pull_in()

        table.key("5 confirm")
        confirm_chips(table, 5, "5", "one 5 chip is a bet of 5")
        table.key("fold")
        confirm_chips(table, 3, "5 5", "two 5 chips on a bet of 5 are a raise to 10")
        table.key("call")
        table.pull_in()

        table.key("3 confirm raise call  5 confirm call call  raise call")
        until(lambda: lit(panel) == {3, 5})
        assert table.report["entry"] == "Who wins the main pot? _"
        table.key("3 confirm")
        until(lambda: lit(panel) == {3})
    # Seats 3 and 5 each put in 1 + 5 + 10 + 10 + 10, and seat 1 put in 1 + 5.
    assert dealer.stacks == {1: "94", 3: "142", 5: "64"}
    assert dealer.announced("alert") == []


def test_a_no_limit_hand_with_a_side_pot(panel):
    dealer = table_for("holdem", {2: 500, 3: 500, 5: 60, 6: 500, 8: 300}, "no-limit")
    with wired(dealer, panel) as table:
        table.push(5, "button")
        until(lambda: dealer.badged("big blind") == [8])
        table.push(6, "5")
        table.push(8, "5 5")
        table.key("2 5 raise")
        table.push(2, "25")
        confirm_chips(table, 3, "100", "one 100 chip on a bet of 25 is a call")
        table.key("all-in fold")
        confirm_chips(table, 8, "25 25", "two 25 chips on a bet of 60 are a call")
        table.key("call fold")
        table.pull_in()

        confirm_chips(table, 8, "100", "one 100 chip is a bet of 100")
        table.key("1 5 0 raise")
        assert dealer.view["betting"]["dispute"]["rule"] == "N1"
        table.key("confirm call  call call  call call")
        assert table.report["entry"] == "Who wins the side pot 1? _"
        table.key("8 confirm 5 confirm")
        # The main pot is 3 x 60 + 25 + 5, and the side pot 2 x 200.
        assert dealer.stacks == {2: "240", 3: "475", 5: "210", 6: "495", 8: "440"}

        table.key("1!")
        until(lambda: table.report["warnings"])
        assert table.report["warnings"] == ["The button is at seat 5. It belongs at seat 6 (D3)."]
        table.push(6, "button")
        until(lambda: table.report["button"] == 6 and not table.report["warnings"])


def test_play_goes_on_while_the_panel_is_away(panel):
    dealer = table_for("holdem", {1: 100, 2: 100, 3: 100})
    with wired(dealer, panel) as table:
        table.key("call")
        panel.unplug()
        until(lambda: not table.report["connected"])
        dealer.key("c")
        panel.plug()
        until(lambda: lit(panel) == {2})
        table.key("raise")
    assert (table.bets, table.report["ok"]) == ({1: "10", 2: "20", 3: "10"}, True)


def test_a_missed_read_of_the_button_is_no_removal(emulated):
    """biologist79/ESPuino#428."""
    dealer, seen_at = table_for("holdem", {1: 100, 2: 100, 3: 100}), set()
    with wired(dealer, emulated) as table:
        table.push(2, "button")
        until(lambda: table.report["button"] == 2)
        hear, scans = table.hear, []

        def watch(news):
            hear(news)
            seen_at.add(table.report["button"])
            scans.extend([(news.status, len(news.tags))] * (news.seat == 2))

        table.hear = watch
        emulated.fault(2, "missed")
        until(lambda: (Status.COMPLETE, 0) in scans[:-2])
    assert seen_at == {2}
