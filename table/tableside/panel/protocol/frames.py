"""The frames of docs/programmers/serial.md, as bytes on the wire."""

import re
import struct
from dataclasses import dataclass
from enum import IntEnum

VERSION = 1
NO_SESSION = 0
MOST_PAYLOAD = 57

_HEADER = struct.Struct("<BHBB")
_CRC_BYTES = 2
_MOST_BODY = _HEADER.size + MOST_PAYLOAD + _CRC_BYTES
_FLAG, _ESCAPE, _FLIP = b"\x7e", b"\x7d", 0x20
_POLYNOMIAL = 0x8408


class Kind(IntEnum):
    HELLO = 1
    CONNECT = 2
    ACK = 3
    KEY = 4
    SCAN = 5
    LAMPS = 6


@dataclass(frozen=True, slots=True)
class Frame:
    session: int
    kind: int
    number: int = 0
    payload: bytes = b""
    version: int = VERSION


def crc(data: bytes) -> int:
    value = 0xFFFF
    for byte in data:
        value ^= byte
        for _ in range(8):
            value = (value >> 1) ^ _POLYNOMIAL if value & 1 else value >> 1
    return value


def encode(frame: Frame) -> bytes:
    body = _HEADER.pack(frame.version, frame.session, frame.kind, frame.number) + frame.payload
    body += crc(body).to_bytes(_CRC_BYTES, "little")
    for special in (_ESCAPE, _FLAG):
        body = body.replace(special, _ESCAPE + bytes([special[0] ^ _FLIP]))
    return _FLAG + body + _FLAG


def _decode(wire: bytes) -> Frame | None:
    body = re.sub(_ESCAPE + b"(.)", lambda m: bytes([m[1][0] ^ _FLIP]), wire, flags=re.S)
    ends_in_escape = (len(wire) - len(wire.rstrip(_ESCAPE))) % 2
    # The CRC of a body that ends in its own CRC is zero.
    if ends_in_escape or not _HEADER.size + _CRC_BYTES <= len(body) <= _MOST_BODY or crc(body):
        return None
    version, session, kind, number = _HEADER.unpack_from(body)
    return Frame(session, kind, number, body[_HEADER.size : -_CRC_BYTES], version)


class Parser:
    """Takes bytes however they are split. What is not a sound frame is counted and dropped."""

    def __init__(self) -> None:
        self._unfinished = b""
        self.damaged = 0

    def feed(self, data: bytes) -> list[Frame]:
        *pieces, rest = (self._unfinished + data).split(_FLAG)
        self._unfinished = rest[: 2 * _MOST_BODY + 1]  # enough to know that it is too long
        frames = [_decode(piece) for piece in pieces if piece]
        self.damaged += frames.count(None)
        return [frame for frame in frames if frame]
