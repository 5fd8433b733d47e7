"""What the panel's tests share: a listening host and a bad cable."""

import os
import random
import select
import threading
import time
import tty
from collections import Counter
from contextlib import contextmanager

from tableside.panel.messages import Key, Lamps, Scan, Status
from tableside.panel.ports import open_port
from tableside.panel.protocol.bridge import Bridge, Lost
from tableside.panel.protocol.link import Connected
from tableside.panel.virtual.panel import VirtualPanel
from tests.support import until


def uids(count, seed):
    chance = random.Random(seed)
    return frozenset(f"E00401{serial:010X}" for serial in chance.sample(range(16**10), count))


def lit(panel):
    if isinstance(panel, VirtualPanel):
        return {*panel.lamps.steady, *panel.lamps.blinking}
    return panel.lit


class Host:
    """A bridge's listener that keeps all it hears."""

    def __init__(self):
        self.news, self.wanted_lamps = [], Lamps()

    def hear(self, news):
        self.news.append(news)

    def lamps(self):
        return self.wanted_lamps

    def heard(self, kind):
        return [each for each in self.news if isinstance(each, kind)]

    @property
    def keys(self):
        return [key.name + " held" * key.held for key in self.heard(Key)]

    @property
    def losses(self):
        return [lost.why for lost in self.heard(Lost)]

    def scans(self, seat):
        return [scan for scan in self.heard(Scan) if scan.seat == seat]

    def wait_for_scan(self, seat, tags=(), status=Status.COMPLETE):
        until(lambda: self.scans(seat)[-1:] == [Scan(seat, status, frozenset(tags))])

    def wait_for_connections(self, count):
        return until(lambda: self.heard(Connected)[count - 1 :])[0]


@contextmanager
def connected(find_ports):
    host = Host()
    with Bridge(find_ports, host) as host.bridge:
        host.wait_for_connections(1)
        yield host


class Mangler:
    """One direction of a bad link. Each of its four faults strikes 5% of the frames."""

    def __init__(self, seed):
        self._chance, self.done = random.Random(seed), Counter()

    def _strikes(self, fault):
        strikes = self._chance.random() < 0.05
        self.done[fault] += strikes
        return strikes

    def pieces(self, wire):
        if self._strikes("drop"):
            return []
        if self._strikes("corrupt"):
            place = self._chance.randrange(len(wire))
            spoiled = wire[place] ^ self._chance.randrange(1, 256)
            wire = wire[:place] + bytes([spoiled]) + wire[place + 1 :]
        cut = self._chance.randrange(1, len(wire)) if self._strikes("split") else 0
        return [piece for piece in (wire[:cut], wire[cut:]) if piece] * (
            1 + self._strikes("repeat")
        )


@contextmanager
def bad_cable(port):
    """Gives a second port that leads to this one, and the mangler of each direction."""
    near_end = open_port(port)
    board = near_end.fileno()
    os.set_blocking(board, True)
    host, far_end = os.openpty()
    tty.setraw(far_end)
    manglers, stopping = {board: Mangler(1), host: Mangler(2)}, threading.Event()

    def carry():
        unfinished = dict.fromkeys(manglers, b"")
        while not stopping.is_set():
            for source in select.select(manglers, [], [], 0.05)[0]:
                *frames, unfinished[source] = (unfinished[source] + os.read(source, 4096)).split(
                    b"~"
                )
                for frame in filter(None, frames):
                    for piece in manglers[source].pieces(b"~" + frame + b"~"):
                        os.write(host if source == board else board, piece)
                        time.sleep(0.001)

    thread = threading.Thread(target=carry)
    thread.start()
    try:
        yield os.ttyname(far_end), list(manglers.values())
    finally:
        stopping.set()
        thread.join()
        near_end.close()
        for descriptor in (host, far_end):
            os.close(descriptor)
