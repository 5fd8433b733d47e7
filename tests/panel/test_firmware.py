"""The real .hex against faulty readers and fingers. Public reports are named where they apply.

The emulator also fails any test in which the firmware breaks a rule of the hardware.
"""

import pytest

from tableside.panel.messages import Lamps, Scan, Status
from tableside.rules.games import SEATS
from tests.panel.rig import connected, uids
from tests.support import until


def wait_for_sweeps(panel, count, seat=10):
    goal = panel.reader(seat)["scans"] + count
    until(lambda: panel.reader(seat)["scans"] >= goal)


def strike_once(panel, seat, fault):
    panel.fault(seat, fault)
    until(lambda: panel.reader(seat)["fault"] == "none")


def test_a_tag_pulled_in_mid_reply_does_not_stop_the_sweep(emulated):
    """playfultechnology/arduino-rfid-PN5180#1."""
    stack, other = uids(2, seed=1), uids(1, seed=2)
    emulated.place(2, stack)
    with connected(emulated.ports) as host:
        host.wait_for_scan(2, stack)
        strike_once(emulated, 2, "pulled")
        emulated.place(3, other)
        host.wait_for_scan(3, other)
        left = until(lambda: [scan for scan in host.scans(2) if scan.tags != stack])[0]
    assert (left.status, len(left.tags & stack)) == (Status.COMPLETE, 1)
    assert emulated.reader(2)["resets"] == emulated.reader(1)["resets"]


def test_a_wedged_reader_is_reset_and_a_reply_of_the_wrong_length_is_not_used(emulated):
    """dotnet/iot#1139."""
    tag = uids(1, seed=3)
    emulated.place(5, tag)
    with connected(emulated.ports) as host:
        host.wait_for_scan(5, tag)
        for fault in ("short", "long"):
            strike_once(emulated, 5, fault)
        wait_for_sweeps(emulated, 2)
        assert set(host.scans(5)) == {Scan(5, Status.COMPLETE, tag)}

        resets = emulated.reader(5)["resets"]
        strike_once(emulated, 5, "wedged")
        until(lambda: Scan(5, Status.FAULT) in host.scans(5))
        emulated.place(5, tag)
        host.wait_for_scan(5, tag)
    assert emulated.reader(5)["resets"] == resets + 1


def test_uids_that_end_in_zeros_or_differ_only_at_the_top(emulated):
    """tueddy/PN5180-Library#14: a mask's length was taken from its value."""
    stacks = {
        1: {f"E00401{serial:010X}" for serial in (0, 0x10, 0x100, 0x1000, 0x1000000000)},
        2: {"E004010000000000", "F004010000000000"},
        3: {f"E00401{serial:010X}" for serial in range(0x7D70, 0x7D7F)},  # the wire's escapes
    }
    for seat, tags in stacks.items():
        emulated.place(seat, tags)
    with connected(emulated.ports) as host:
        for seat, tags in stacks.items():
            first = until(lambda seat=seat: host.scans(seat))[0]
            assert first == Scan(seat, Status.COMPLETE, frozenset(tags))


def test_tags_that_are_drowned_or_haunted_are_still_all_read(emulated):
    """A near tag hides far ones, empty slots seem to collide, and real collisions carry nothing."""
    radios = {
        1: {"gap": 1},
        2: {"gap": 3},
        3: {"ghosts": 20},
        4: {"gap": 2, "ghosts": 20},
        5: {"blanks": 100},
    }
    stacks = {seat: uids(10, seed=seat) for seat in radios}
    for seat, radio in radios.items():
        emulated.place(seat, stacks[seat])
        emulated.set_radio(seat, **radio)
    emulated.set_radio(6, ghosts=20)
    with connected(emulated.ports) as host:
        wait_for_sweeps(emulated, 2)
        for seat in range(1, 7):
            assert set(host.scans(seat)) == {Scan(seat, Status.COMPLETE, emulated.tags_at(seat))}


def test_a_tag_that_misses_its_stay_quiet_is_told_again_and_wakes_for_the_next_scan(emulated):
    """The lit seat is read twice running, with the least time between for its tags to forget."""
    stack = uids(2, seed=7)
    emulated.place(3, stack)
    with connected(emulated.ports) as host:
        host.wanted_lamps = Lamps((3,))
        strike_once(emulated, 3, "deaf")
        wait_for_sweeps(emulated, 6)
    assert set(host.scans(3)) == {Scan(3, Status.COMPLETE, stack)}


def test_a_soak_has_no_hang_no_reset_and_no_false_removal(emulated):
    """tueddy/PN5180-Library#14 hung within 40 s, and biologist79/ESPuino#428 reset at each poll."""
    button = uids(1, seed=4)
    emulated.place(6, button)
    with connected(emulated.ports) as host:
        wait_for_sweeps(emulated, 1)
        began, bet = emulated.command(), 0
        while emulated.command()["us"] < began["us"] + 41_000_000:  # the clock wraps twice
            bet += 1
            emulated.place(2, uids(bet % 3, seed=bet))
            host.wait_for_scan(2, uids(bet % 3, seed=bet))
            emulated.press("call")
            wait_for_sweeps(emulated, 8)
        ended = emulated.command()
    assert (ended["boots"], host.losses, host.keys) == (began["boots"], [], ["call"] * bet)
    assert [r["resets"] for r in ended["readers"]] == [r["resets"] for r in began["readers"]]
    assert set(host.scans(6)) == {Scan(6, Status.COMPLETE, button)}


def test_bad_readers_are_reported_by_seat_and_stop_nothing_else(emulated):
    """miguelbalboa/rfid#290, and #583's version check. The emulator holds SPI to 1 MHz."""
    from_boot = {1: "busy-high", 2: "busy-low", 9: "no-version"}
    later = {3: "busy-high", 4: "busy-low", 5: "overheated"}
    stack = uids(2, seed=5)
    for seat, fault in from_boot.items():
        emulated.fault(seat, fault)
    with connected(emulated.ports) as host:
        host.wait_for_scan(10)
        for seat, fault in later.items():
            emulated.fault(seat, fault)
        for seat in from_boot | later:
            host.wait_for_scan(seat, status=Status.FAULT if seat in later else Status.NO_READER)
        emulated.place(10, stack)
        emulated.press("raise")
        host.wait_for_scan(10, stack)
        assert until(lambda: host.keys) == ["raise"]

        for seat in from_boot | later:
            emulated.fault(seat, "none")
        for seat in SEATS:
            host.wait_for_scan(seat, emulated.tags_at(seat))


@pytest.mark.parametrize("fault", ["noise", "no-end"])
def test_replies_that_never_come_clear_give_an_incomplete_scan(emulated, fault):
    emulated.place(1, uids(1, seed=6))
    emulated.fault(1, fault)
    with connected(emulated.ports) as host:
        host.wait_for_scan(1, status=Status.INCOMPLETE)
        host.wait_for_scan(2)
    assert len(host.news) == len(host.heard(Scan)) + 1  # the watchdog never fired


def test_the_watchdog_restarts_a_hung_board_once(emulated):
    """arduino/Arduino#181. Like the real bootloader, the emulator clears the cause of a reset."""
    with connected(emulated.ports) as host:
        host.wanted_lamps = Lamps((2, 8))
        boots = emulated.command("hang")["boots"]
        assert host.wait_for_connections(2).after_watchdog
        until(lambda: emulated.lit == {2, 8})
        wait_for_sweeps(emulated, 15)
    assert emulated.command()["boots"] == boots + 1


def test_the_host_is_silent_while_the_bootloader_runs(emulated):
    """pyserial#124."""
    boots = emulated.command()["boots"]
    with connected(emulated.ports):
        status = emulated.command()
    assert (status["boots"], status["swallowed"]) == (boots + 1, 0)


def test_a_glitch_or_a_rack_on_the_keypad_presses_nothing(emulated):
    with connected(emulated.ports) as host:
        emulated.hold_down(["fold"], 2)
        emulated.hold_down(["1", "2", "4"], 900)  # with no diodes, 5 seems down too
        emulated.hold_down(["call"], 600)
        emulated.press("confirm")
        until(lambda: "confirm" in host.keys)
    assert host.keys == ["call", "confirm"]


def test_each_lamp_lights_in_turn_at_power_up(emulated):
    seen = []

    def over():
        seen.extend(emulated.lit)
        return emulated.command()["us"] > 2_600_000

    until(over)
    assert (seen == sorted(seen), len(set(seen)) > 5, emulated.lit) == (True, True, set())


def test_a_lamp_blinks(emulated):
    with connected(emulated.ports) as host:
        host.wanted_lamps = Lamps((1,), (10,))
        for lamps in [{1, 10}, {1}] * 2:
            until(lambda lamps=lamps: emulated.lit == lamps)


def test_keys_are_not_held_up_by_the_sweep(emulated):
    """Thirty tags keep one reader busy for half a second. The time here is the emulator's."""
    for seat in SEATS:
        emulated.place(seat, uids(30, seed=seat))
    with connected(emulated.ports) as host:
        for count in range(20):
            emulated.press("call")
            until(lambda count=count: len(host.keys) > count)
            acknowledged_by = emulated.command()["us"] + 60_000
            until(lambda due=acknowledged_by: emulated.command()["us"] > due)
        status = emulated.command()
    assert status["keys_timed"] == 20
    assert status["key_worst_us"] <= 30_000
