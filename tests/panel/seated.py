"""A table with a panel: behind a serial port, or with its reports handed straight over."""

from contextlib import contextmanager

from tableside.panel.chip_list import BUTTON
from tableside.panel.messages import Key, Scan, Status
from tableside.panel.protocol.bridge import Bridge
from tableside.panel.protocol.link import Connected
from tableside.panel.readers import Readers
from tableside.panel.table_panel import TablePanel
from tableside.panel.virtual.sample_chips import SAMPLE_CHIPS, pull_in, push
from tableside.rules.games import SEATS
from tableside.rules.money import parse_money
from tests.support import until


class Seated:
    """Dealt through `panel`. With none, each change is scanned three times, as a board does."""

    def __init__(self, dealer, panel=None):
        self.dealer, self.table_panel = dealer, TablePanel(dealer.table, SAMPLE_CHIPS)
        self.panel, self._tags, self.keys_heard = panel or self, {}, 0
        self._readers = Readers()
        if panel is None:
            self.hear(Connected())
            for seat in SEATS:
                self.place(seat, ())

    def hear(self, news):
        self.table_panel.hear(news)
        self.table_panel.lamps()  # as the bridge does next
        if isinstance(news, Scan):
            self._readers.take(news)
        self.keys_heard += isinstance(news, Key)

    def lamps(self):
        return self.table_panel.lamps()

    def tags_at(self, seat):
        return self._tags.get(seat, frozenset())

    def scan(self, seat, tags, status=Status.COMPLETE, times=1):
        for _ in range(times):
            self.hear(Scan(seat, status, frozenset(tags)))

    def place(self, seat, tags):
        self._tags[seat] = frozenset(tags)
        self.scan(seat, self._tags[seat], times=3)

    def press(self, name, *, hold=False):
        for held in (False, True)[: 1 + hold]:
            self.hear(Key(name, held))

    def key(self, text):
        """Names of keys; "1!" is held."""
        goal = self.keys_heard + len(text.split()) + text.count("!")
        for name in text.split():
            self.panel.press(name.rstrip("!"), hold=name.endswith("!"))
        until(lambda: self.keys_heard == goal)

    def push(self, seat, text):
        """Chips' values, "button", or "?" for a tag that is not enrolled."""
        names = {"?": None, BUTTON: BUTTON}
        worths = (names[word] if word in names else parse_money(word) for word in text.split())
        push(self.panel, seat, *worths)

    def pull_in(self, *seats):
        pull_in(self.panel, *seats or SEATS)
        until(lambda: all(self._readers.tags(n) == self.panel.tags_at(n) for n in seats or SEATS))

    @property
    def report(self):
        return self.table_panel.report

    @property
    def to_act(self):
        turn = self.dealer.view["betting"]["turn"]
        return turn and turn["seat"]

    @property
    def bets(self):
        return {int(seat): bet for seat, bet in self.dealer.view["betting"]["bets"].items()}


@contextmanager
def wired(dealer, panel):
    table = Seated(dealer, panel)
    with Bridge(panel.ports, table):
        until(lambda: set(table.table_panel.report["readers"].values()) == {"ok"})
        yield table
