"""Describes the serial link's traffic in words, for `tableside panel monitor`."""

from collections.abc import Callable, Mapping

from tableside.common.types import Json
from tableside.panel.check import ReaderWatcher
from tableside.panel.chip_list import Worth, show_worth
from tableside.panel.keys import HELD
from tableside.panel.messages import Key, Lamps, Scan, Status
from tableside.panel.protocol.bridge import Lost, PanelEvent
from tableside.panel.protocol.frames import Frame, Kind
from tableside.panel.protocol.link import Connected

_KINDS = {kind.value: kind.name.lower() for kind in Kind}


class Monitor(ReaderWatcher):
    """Shows each key and each change; with `everything`, each frame as well."""

    def __init__(
        self, worth: Mapping[str, Worth], show: Callable[[Json], None], *, everything: bool
    ) -> None:
        super().__init__()
        self._worth, self._show, self._everything = worth, show, everything
        self._last_said: dict[object, str] = {}
        self.has_connected = False

    def _say(self, sender: str, kind: str, text: str, *, about: object = None) -> None:
        """Show a line. If it is `about` a seat or the lamps, show it only when it has changed."""
        if about is None or self._last_said.get(about) != text:
            self._last_said[about] = text
            self._show({"from": sender, "kind": kind, "text": text})

    def _tag(self, tag: str) -> str:
        return f"{tag} ({show_worth(self._worth[tag]) if tag in self._worth else 'unknown'})"

    def hear(self, news: PanelEvent) -> None:
        super().hear(news)
        match news:
            case Connected():
                self.has_connected, self._last_said = True, {}
                self._say("panel", "connected", "after a watchdog reset" * news.after_watchdog)
            case Lost():
                self._say("host", "lost", news.why, about=Lost)
            case Key():
                second_use = f" ({HELD[news.name]})" if news.name in HELD else ""
                self._say("panel", "key", news.name + f" held{second_use}" * news.held)
            case Scan():
                state = news.status.name.lower().replace("_", " ")
                words = [state] * (news.status is not Status.COMPLETE)
                words += map(self._tag, sorted(news.tags))
                text = f"seat {news.seat}: {', '.join(words) or 'empty'}"
                self._say("panel", "scan", text, about=news.seat)

    def lamps(self) -> Lamps:
        lamps = super().lamps()
        if self.has_connected and not self.lost:
            self._say("host", "lamps", ", ".join(map(str, lamps.steady)) or "none", about=Lamps)
        return lamps

    def trace(self, frame: Frame, sent: bool) -> None:
        if self._everything:
            kind = _KINDS.get(frame.kind, frame.kind)
            text = f"{kind} #{frame.number} session {frame.session:04X} {frame.payload.hex(' ')}"
            self._say("host" if sent else "panel", "frame", text.rstrip())
