"""The checks of `tableside doctor`: a table's settings, disk, PINs, panel and camera."""

import shutil
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple

from tableside.app.camera import check_camera
from tableside.app.networks import load_networks
from tableside.common.errors import InputError, JournalError
from tableside.common.types import Json
from tableside.journal.writer import JournalReader
from tableside.panel.check import check_panel
from tableside.panel.ports import likely_ports
from tableside.settings.file import load_settings
from tableside.settings.stakes import stakes_faults
from tableside.settings.values import Settings
from tableside.settings.zone_checks import zone_warnings
from tableside.vision.capture.phone import PHONE
from tableside.vision.capture.usb_camera import list_cameras
from tableside.vision.reading.networks import Networks
from tableside.web.pins import Pins

_LEAST_FREE_BYTES = 500 * 2**20
_LATEST_RECORDS = 20_000  # about a day of play


class Finding(NamedTuple):
    """The result of one check. A `note` is worth knowing, and a `fix` has to be put right."""

    check: str
    state: Literal["ok", "note", "fix"]
    text: str


def _stakes(settings: Settings) -> Finding:
    if faults := stakes_faults(settings.stakes, settings.variants):
        return Finding("stakes", "fix", " ".join([*faults, "Correct the amounts under [stakes]."]))
    games = [variant for variant in settings.variants if not variant.game.family.has_rows]
    if lacking := [variant.title for variant in games if not settings.stakes_for(variant).bets]:
        text = f"Too few are set to follow the betting in: {'; '.join(lacking)}."
        return Finding("stakes", "note", text)
    return Finding("stakes", "ok", "Every game's betting can be followed.")


def _folder(data: Path) -> Finding:
    existing = next(folder for folder in (data, *data.absolute().parents) if folder.exists())
    try:
        with tempfile.TemporaryFile(dir=existing):
            free = shutil.disk_usage(existing).free
    except OSError as error:
        text = f"{data} cannot be written ({error.strerror}). Allow writing, or choose --data."
        return Finding("journal", "fix", text)
    text = f"{data} has {free / 2**30:.1f} GB free."
    if free < _LEAST_FREE_BYTES:
        return Finding("journal", "fix", f"{text} Make room, or set retention_days.")
    return Finding("journal", "ok", text)


def _pins(data: Path) -> Finding:
    if roles := Pins(data).roles:
        return Finding("PINs", "ok", f"Set for: {', '.join(reversed(roles))}.")
    return Finding("PINs", "note", "None, so no tablet can join. Set them on the set-up page.")


def _panel(settings: Settings) -> Finding:
    if settings.panel:
        ok, text = check_panel(settings.panel.port, settings.seat_numbers)
        return Finding("panel", "ok" if ok else "fix", text)
    found = ", ".join(port.device for port in likely_ports())
    return Finding("panel", "note", "None is set." + f" There may be one on {found}." * bool(found))


def _zones(checks: list[Json]) -> Iterator[Finding]:
    bare = {}
    for check in checks:
        name = f"seat {check['zone']}" if check["zone"][:1].isdigit() else check["zone"] or "table"
        read = f"Reads {' '.join(check['cards'])}. " if check["cards"] else ""
        if check["ok"]:
            yield Finding(name, "ok", f"{read}Large ({check['index_px']} px), sharp and well lit.")
        elif read or check["light"] == "poor":
            yield Finding(name, "fix", read + " ".join(check["advice"]))
        else:
            bare[name] = advice = " ".join(check["advice"])
    if bare:
        yield Finding("untested", "note", f"{', '.join(bare)}. {advice}")


def _bump(config: Path, data: Path) -> Iterator[Finding]:
    """Whether the journal records a bump of the camera since the settings were last saved."""
    journal, saved = JournalReader(data), datetime.fromtimestamp(config.stat().st_mtime, UTC)
    try:
        records = journal.records_after(journal.last_sequence() - _LATEST_RECORDS, _LATEST_RECORDS)
    except JournalError:
        return
    bumps = (r["wall_time"] for r in records if r["event"].get("kind") == "camera-bumped")
    if (last := max(map(datetime.fromisoformat, bumps), default=saved)) > saved:
        when = f"The camera was moved on {last.astimezone():%d %b at %H:%M}"
        yield Finding("aim", "fix", f"{when}. Check the zones on the set-up page, and save.")


def _camera(settings: Settings, folder: Path, networks: Networks) -> Iterator[Finding]:
    if settings.camera is None:
        found = "".join(f" Camera {c['source']} is {c['name']}." for c in list_cameras())
        yield Finding("camera", "note", f"None is set, so cards are tapped in.{found}")
        return
    if settings.camera.source.lower() == PHONE:
        yield Finding("camera", "note", "It is a phone, which is checked on the set-up page.")
        return
    try:
        checks = check_camera(settings.camera, folder, settings.zones, networks)
    except InputError as error:
        yield Finding("camera", "fix", f"{error} A running table keeps a USB camera to itself.")
        return
    picture = checks["picture"]
    facts = [f"{picture['width']} x {picture['height']}.", *picture["advice"]]
    yield Finding("camera", "fix" if picture["advice"] else "ok", " ".join(facts))
    if not settings.zones:
        yield Finding("zones", "note", "There are none, so the seats are found from the deal.")
    yield from (Finding("zones", "note", warning) for warning in zone_warnings(settings))
    yield from _zones(checks["zones"] or [checks["cards"]])


def check_table(config: Path, data: Path, models: Path | None) -> list[Finding]:
    settings = load_settings(config)
    return [
        Finding("settings", "ok", f"{settings.name}: {len(settings.seat_numbers)} seats."),
        _stakes(settings),
        _folder(data),
        _pins(data),
        _panel(settings),
        *_camera(settings, config.parent, load_networks(models, config)),
        *_bump(config, data),
    ]
