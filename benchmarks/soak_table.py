"""The table that soak.py drives: the whole of `tableside run`, but for its camera's clock.

It takes an order a line on standard input, and answers each when the frames have been seen.
"""

import sys
from collections.abc import Generator, Iterator
from itertools import islice
from pathlib import Path

from tableside.app.server import Address
from tableside.app.table_server import serve_table
from tableside.settings.file import load_settings
from tableside.vision.capture.sources import Frame, LiveCamera, VideoFile

_FRAMES_AN_ORDER = 8


class HurriedCamera(LiveCamera):
    """`play` shows a second of the clip; `idle N` holds its picture, and `out N` gives none."""

    def __init__(self, clip: Path) -> None:
        super().__init__("0", (0, 0), may_be_absent=True)
        self._clip = VideoFile(clip)

    def frames(self) -> Generator[Frame, None, None]:
        recording: Iterator[Frame] | None = None
        last, began = Frame(0, None), 0.0
        for order, *seconds in map(str.split, sys.stdin):
            if order == "play":
                if recording is None:
                    recording, began = self._clip.frames(read_ahead=False), last.t
                shown = 0
                for frame in islice(recording, _FRAMES_AN_ORDER):
                    shown += 1
                    yield (last := frame.later(began))
                recording = recording if shown == _FRAMES_AN_ORDER else None
            for _ in range(int(seconds[0]) if seconds else 0):
                last = last.later(1)
                yield last if order == "idle" else Frame(last.t, None)
            print(last.t, "playing" if recording else "ended", flush=True)


if __name__ == "__main__":
    config, clip = map(Path, sys.argv[1:])
    camera = HurriedCamera(clip)
    serve_table(load_settings(config), camera, None, config.parent, Address(port=0), config=config)
