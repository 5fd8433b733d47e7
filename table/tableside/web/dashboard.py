"""What one table's pages need from the rest of the program."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from flask import Blueprint, abort, current_app

from tableside.common.types import Json
from tableside.live.table import Table
from tableside.rules.cards import Card
from tableside.settings.values import Settings

MOST_STREAMS = 32


class Lesson(Protocol):
    @property
    def summary(self) -> str: ...
    @property
    def found(self) -> int: ...
    @property
    def missing(self) -> Sequence[Card]: ...
    @property
    def doubled(self) -> Sequence[Card]: ...


class Video(Protocol):
    """The camera feed, as the pages use it."""

    ended: bool

    @property
    def paused(self) -> bool: ...
    @property
    def source_name(self) -> str | None: ...
    @property
    def zones(self) -> Mapping[str, Sequence[tuple[float, float]]]: ...
    @property
    def taught(self) -> bool: ...
    def status(self) -> Json: ...
    def set_paused(self, paused: bool) -> None: ...
    def configure(self, settings: Settings) -> None: ...
    def jpeg(self, marked: bool = True) -> bytes | None: ...
    def receive(self, jpeg: bytes, taken_at: float) -> bool: ...
    def checks(self) -> Json: ...
    def cameras(self) -> list[Json]: ...
    def teach(self, check_only: bool = False) -> Lesson: ...
    def forget_deck(self) -> None: ...


@dataclass
class Dashboard:
    """A table and its equipment. `config` is the settings file, and only a demo has a `caption`.

    Other parts add to it before the application is made: each of `reports` is a key of the state,
    `blueprints` are more routes, and `ports` lists where a panel may be.
    """

    table: Table
    settings: Settings
    video: Video | None = None
    config: Path | None = None
    caption: str | None = None
    closing: threading.Event = field(default_factory=threading.Event)
    streams: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(MOST_STREAMS))
    reports: dict[str, Callable[[], Json | None]] = field(default_factory=dict)
    blueprints: list[Blueprint] = field(default_factory=list)
    ports: Callable[[], list[Json]] = list
    saving: threading.Lock = field(default_factory=threading.Lock)

    @property
    def demo(self) -> Video | None:
        return self.video if self.caption else None

    def state(self) -> Json:
        playback = self.demo and {"paused": self.demo.paused, "ended": self.demo.ended}
        reported = {key: report() for key, report in self.reports.items()}
        return self.table.view() | {"demo": playback} | reported


def current_dashboard() -> Dashboard:
    dashboard: Dashboard = current_app.extensions["dashboard"]
    return dashboard


def current_video() -> Video:
    return current_dashboard().video or abort(404, "This table has no camera.")
