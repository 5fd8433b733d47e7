"""Both frame parsers, and the host's side of the link on a simulated clock."""

import random
import subprocess
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.emulator.driver import BUILD
from tableside.panel.messages import KEYS, Key, Lamps, Scan, ScanJoiner, Status
from tableside.panel.protocol.frames import (
    MOST_PAYLOAD,
    NO_SESSION,
    Frame,
    Kind,
    Parser,
    crc,
    encode,
)
from tableside.panel.protocol.link import Connected, HostLink, PanelError
from tableside.panel.virtual.panel import VirtualBoard
from tests.panel.rig import Mangler, uids

BYTE = st.integers(0, 255)
FRAMES = st.builds(
    Frame, st.integers(0, 0xFFFF), BYTE, BYTE, st.binary(max_size=MOST_PAYLOAD), version=BYTE
)
HELLO = Frame(NO_SESSION, Kind.HELLO, payload=b"\0")


def test_the_crc_and_a_captured_uid_match_their_published_values():
    assert crc(b"123456789") == 0x6F91
    payload = bytes.fromhex("03 00 01 00  C4 14 94 B5 50 01 04 E0")
    assert ScanJoiner().add(payload) == Scan(3, Status.COMPLETE, frozenset({"E0040150B59414C4"}))


@given(st.lists(FRAMES, max_size=3), st.binary(max_size=300))
def test_frames_survive_rubbish_and_a_split_at_every_byte(frames, rubbish):
    """pyserial#248: a read may end anywhere."""
    wire, parser = rubbish + b"".join(map(encode, frames)), Parser()
    singly = [frame for byte in wire for frame in parser.feed(bytes([byte]))]
    assert singly == Parser().feed(wire)
    assert singly[len(singly) - len(frames) :] == frames


def test_no_single_wrong_byte_passes_for_another_frame():
    frame = Frame(0x7D7E, Kind.KEY, 0x5E, Key("all-in").pack())
    wire = encode(frame)
    for place in range(len(wire)):
        for byte in set(range(256)) - {wire[place]}:
            assert Parser().feed(wire[:place] + bytes([byte]) + wire[place + 1 :]) == []


def fuzz(seed, count):
    """Mostly frames that a session would act on, so that the input gets past the checksum."""
    chance, wire = random.Random(seed), bytearray()
    for _ in range(count):
        length = chance.choice([0, 1, 1, 1, 4, 4, 12, chance.randrange(200)])
        payload = bytes(chance.choices([0, 1, 4, 5, 0x7D, 0x7E, chance.randrange(256)], k=length))
        session, version = chance.choices([7, 8, 0], [30, 1, 1])[0], 1 + (chance.random() < 0.02)
        frame = Frame(session, chance.randrange(8), chance.randrange(6), payload, version)
        piece = bytearray(encode(frame))
        for _ in range(chance.choice([0, 0, 0, 1, 3])):
            place = chance.randrange(len(piece) + 1)
            piece[place : place + chance.randrange(3)] = chance.choice(
                [b"", b"\x7d", b"\x7d\x7d", b"\x7e", chance.randbytes(chance.randrange(4))]
            )
        wire += piece
    return bytes(wire + chance.randbytes(20_000))


def test_the_c_parser_and_link_under_sanitizers_agree_with_the_python_parser(built):
    wire, parser = fuzz(seed=1, count=20_000), Parser()
    done = subprocess.run([BUILD / "parse-frames"], input=wire, capture_output=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, b"")
    frames = parser.feed(wire)
    assert done.stdout == b"".join(map(encode, frames))
    assert min(len(frames), parser.damaged) > 5000


def test_the_host_and_the_virtual_board_take_any_frame():
    link, board, numbers, news = HostLink(0), VirtualBoard(), Counter(), []
    link.receive(HELLO, 0)
    session = link.to_send(Lamps(), 0)[0].session
    for frame in Parser().feed(fuzz(seed=2, count=10_000)):
        board.receive(frame, 0)
        board.to_send(0)
        if frame.kind != Kind.HELLO:
            news += link.receive(
                Frame(session, frame.kind, numbers[frame.kind] % 256, frame.payload), 0
            )
            numbers[frame.kind] += 1
            link.to_send(Lamps(), 0)
    assert {type(each) for each in news} == {Connected, Key, Scan}
    assert all(1 <= each.seat <= 10 for each in news if isinstance(each, Scan))


@given(st.lists(st.binary(max_size=MOST_PAYLOAD)))
def test_parts_that_do_not_fit_give_no_scan(payloads):
    joiner, scan = ScanJoiner(), Scan(10, Status.COMPLETE, uids(13, seed=0))
    for payload in payloads:
        joiner.add(payload)
    first, second, third = scan.pack()
    assert [joiner.add(part) for part in (first, third, second[:-1])] == [None] * 3
    assert [joiner.add(part) for part in (first, second, third)] == [None, None, scan]


def test_10000_presses_arrive_once_and_in_order_over_a_bad_link():
    chance = random.Random(0)
    presses = [Key(chance.choice(KEYS), chance.random() < 0.1) for _ in range(10_000)]
    link, board, waiting = HostLink(0), VirtualBoard(), presses[::-1]
    up, down, at_host, at_board = Mangler(1), Mangler(2), Parser(), Parser()
    board.tags[3], now, news = uids(30, seed=0), 0.0, []

    def carried(frames, mangler, parser):
        pieces = [piece for frame in frames for piece in mangler.pieces(encode(frame))]
        return [frame for piece in pieces for frame in parser.feed(piece)]

    while (waiting or board.keys_waiting) and now < 1000:
        now += 0.01
        if link.connected and waiting and board.keys_waiting < 10:
            board.press(waiting.pop())
        for frame in carried(board.to_send(now), up, at_host):
            news += link.receive(frame, now)
        for frame in carried(
            link.to_send(Lamps((len(waiting) // 50 % 10 + 1,)), now), down, at_board
        ):
            board.receive(frame, now)
    assert [each for each in news if not isinstance(each, Scan)] == [Connected(), *presses]
    assert {each.tags for each in news if isinstance(each, Scan)} == {board.tags[3], frozenset()}
    assert min([*up.done.values(), *down.done.values()]) > 450


def test_the_host_waits_for_hello_or_two_seconds():
    link = HostLink(0)
    assert link.to_send(Lamps(), 1.9) == []
    assert [frame.kind for frame in link.to_send(Lamps(), 2)] == [Kind.CONNECT]


def test_a_key_from_before_a_reset_is_not_taken():
    link = HostLink(0)
    link.receive(HELLO, 0)
    key = Frame(link.to_send(Lamps(), 0)[0].session, Kind.KEY, 0, Key("fold").pack())
    assert link.receive(key, 0) == [Connected(), Key("fold")]
    link.receive(HELLO, 1)
    assert link.receive(key, 1) == []


def test_firmware_of_another_version_is_named():
    with pytest.raises(PanelError, match=r"speaks protocol 2.*make -C firmware flash"):
        HostLink(0).receive(Frame(NO_SESSION, Kind.HELLO, version=2), 0)
