"""What the real .hex and the virtual panel must both do, through a pty and the real bridge."""

import random

import pytest

from tableside.panel.messages import KEYS, MOST_TAGS, Key, Lamps, Scan, Status
from tableside.panel.ports import open_port
from tableside.panel.protocol.frames import NO_SESSION, VERSION, Frame, Kind, Parser, encode
from tableside.rules.games import SEATS
from tests.panel.rig import bad_cable, connected, lit, uids
from tests.support import until


def test_every_key_and_every_lamp(panel):
    with connected(panel.ports) as host:
        for name in KEYS:
            panel.press(name)
        panel.press("0", hold=True)
        until(lambda: "0 held" in host.keys)
        assert host.keys == [*KEYS, "0", "0 held"]
        for seat in SEATS:
            host.wanted_lamps = Lamps((seat,))
            until(lambda seat=seat: lit(panel) == {seat})
        host.wanted_lamps = Lamps((1, 9), (10,))
        until(lambda: lit(panel) == {1, 9, 10})


@pytest.mark.parametrize("counts", [range(first, MOST_TAGS + 1, 4) for first in range(4)], ids=str)
def test_the_first_scan_gives_the_exact_tags(panel, counts):
    """tueddy/PN5180-Library#13: anticollision that was suspect past a few tags."""
    stacks = {seat: uids(count, seed=count) for seat, count in zip(SEATS, counts, strict=False)}
    for seat, tags in stacks.items():
        panel.place(seat, tags)
    with connected(panel.ports) as host:
        for seat in SEATS:
            first = until(lambda seat=seat: host.scans(seat))[0]
            assert first == Scan(seat, Status.COMPLETE, stacks.get(seat, frozenset()))


def test_more_than_thirty_tags_are_flagged_incomplete(panel):
    stacks = {9: uids(31, seed=1), 10: uids(60, seed=2)}
    for seat, tags in stacks.items():
        panel.place(seat, tags)
    with connected(panel.ports) as host:
        for seat, tags in stacks.items():
            first = until(lambda seat=seat: host.scans(seat))[0]
            assert (first.status, len(first.tags & tags)) == (Status.INCOMPLETE, MOST_TAGS)


def test_200_presses_arrive_once_and_in_order_over_a_bad_cable(panel):
    presses, stack = random.Random(0).choices(KEYS, k=200), uids(8, seed=0)
    with bad_cable(panel.ports()[0]) as (port, manglers), connected(lambda: [port]) as host:
        panel.place(4, stack)
        host.wait_for_scan(4, stack)
        panel.place(4, ())
        for count, name in enumerate(presses):
            until(lambda count=count: len(host.keys) > count - 20)
            panel.press(name)
        panel.press("9", hold=True)
        until(lambda: "9 held" in host.keys)
    assert host.keys == [*presses, "9", "9 held"]
    assert all(len(+mangler.done) == 4 for mangler in manglers)
    assert host.bridge.damaged_frames > 0


def test_the_lamps_come_back_after_a_reset_and_after_unplugging(panel):
    """pyserial#124 and #36: the board reboots on each opening, and may change its name."""
    with connected(panel.ports) as host:
        host.wanted_lamps = Lamps((3, 7))
        until(lambda: lit(panel) == {3, 7})
        panel.reset()
        host.wait_for_connections(2)
        until(lambda: lit(panel) == {3, 7})
        assert host.losses == []

        panel.unplug()
        assert "unplugged, or another program" in until(lambda: host.losses)[0]
        panel.plug()
        host.wait_for_connections(3)
        until(lambda: lit(panel) == {3, 7})
        panel.press("fold")
        assert until(lambda: host.keys) == ["fold"]


class RawHost:
    """Frames by hand, to hold a board to docs/programmers/serial.md."""

    def __init__(self, port):
        self._port, self._parser, self._frames = port, Parser(), []

    def send(self, *frames):
        self._port.write(b"".join(map(encode, frames)))

    def next(self, kind):
        def take():
            self._frames += self._parser.feed(self._port.read(self._port.in_waiting))
            while self._frames:
                if (frame := self._frames.pop(0)).kind == kind:
                    return frame
            return None

        return until(take)


def test_the_board_follows_the_protocol(panel):
    def lamps(number, seat, session=7, version=VERSION):
        return Frame(session, Kind.LAMPS, number, Lamps((seat,)).pack(), version)

    with open_port(panel.ports()[0]) as port:
        host = RawHost(port)
        assert host.next(Kind.HELLO).session == NO_SESSION
        host.next(Kind.HELLO)
        host.send(Frame(7, Kind.CONNECT))
        assert host.next(Kind.ACK) == Frame(7, Kind.ACK, 0, bytes([Kind.CONNECT]))

        ignored = [lamps(0, 1, session=8), lamps(0, 2, version=2), lamps(5, 3), Frame(7, 99)]
        host.send(*ignored, lamps(0, 4), lamps(0, 5))
        assert [host.next(Kind.ACK) for _ in range(2)] == [Frame(7, Kind.ACK, 0, b"\x06")] * 2
        assert lit(panel) == {4}

        panel.press("call")
        panel.press("7")
        call = Frame(7, Kind.KEY, 0, Key("call").pack())
        assert host.next(Kind.KEY) == call
        host.send(Frame(7, Kind.ACK, 1, b"\x04"), Frame(7, Kind.ACK, 0, b"\x05"))
        assert [host.next(Kind.KEY) for _ in range(3)] == [call] * 3
        host.send(Frame(7, Kind.ACK, 0, b"\x04"))
        after = until(lambda: (key := host.next(Kind.KEY)) != call and key)
        assert after == Frame(7, Kind.KEY, 1, Key("7").pack())

        # A host that falls silent leaves no lamp lit, and no key to arrive late.
        host.next(Kind.HELLO)
        assert lit(panel) == set()
        host.send(Frame(9, Kind.CONNECT))
        host.next(Kind.ACK)
        panel.press("undo")
        assert host.next(Kind.KEY) == Frame(9, Kind.KEY, 0, Key("undo").pack())
