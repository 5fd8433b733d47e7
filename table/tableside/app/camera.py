"""Opening the camera that the settings name, and checking its picture."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict
from itertools import islice
from pathlib import Path

from tableside.common.errors import InputError
from tableside.common.types import Json
from tableside.settings.values import Camera
from tableside.vision.capture.frames import Frame
from tableside.vision.capture.sources import LiveCamera, VideoFile, is_live
from tableside.vision.capture.thumbnails import is_blank
from tableside.vision.reading.layout import Zones
from tableside.vision.reading.networks import Networks
from tableside.vision.reading.quality import check_zones
from tableside.vision.tracking.frame_guard import DARK

FRAMES_TIMED = 16
_SLOWEST_RATE = 8


def open_source(
    camera: Camera, folder: Path, *, may_be_absent: bool = False
) -> VideoFile | LiveCamera:
    """A recording is looked for in `folder`, which holds the settings, and then as written."""
    if is_live(camera.source):
        return LiveCamera(camera.source, (camera.width, camera.height), may_be_absent=may_be_absent)
    path = Path(camera.source).expanduser()
    beside_settings = folder / path
    return VideoFile(path if path.exists() and not beside_settings.exists() else beside_settings)


def check_frame(frame: Frame, times: Sequence[float], zones: Zones, networks: Networks) -> Json:
    """Grade the picture and each zone. `times` are those of the frames that led up to it."""
    if (picture := frame.raw) is None:
        return {"picture": None, "zones": []}
    span = times[-1] - times[0] if times else 0
    rate = round((len(times) - 1) / span) if span else None
    advice = [DARK] if is_blank(frame.thumb) else []
    if rate is not None and rate < _SLOWEST_RATE:
        advice.append(
            f"Only {rate} frames a second are read, so prompts will be late. Add light, "
            "lower the camera's resolution, or use a faster port or computer."
        )
    height, width = picture.shape[:2]
    return {
        "picture": {"width": width, "height": height, "frames_a_second": rate, "advice": advice},
        "zones": [asdict(check) for check in check_zones(networks, picture, zones)],
    }


def check_camera(camera: Camera, folder: Path, zones: Zones, networks: Networks) -> Json:
    """Watch for about a second, in which the exposure settles, and check the last frame."""
    source, times, last = open_source(camera, folder), [], Frame(0, None)
    with closing(source.frames()) as frames:
        for last in islice(frames, FRAMES_TIMED):
            if last.raw is None and isinstance(source, LiveCamera):
                raise InputError(source.fault)
            times.append(last.t)
    return check_frame(last, times, zones, networks)
