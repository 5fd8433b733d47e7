"""Opening the camera that the settings name, and checking its picture."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict
from itertools import islice
from pathlib import Path

from tableside.common.errors import InputError
from tableside.common.types import Json
from tableside.settings.values import Camera
from tableside.vision.capture.frames import Frame
from tableside.vision.capture.live_camera import is_usb
from tableside.vision.capture.phone import PHONE, PhoneCamera
from tableside.vision.capture.sources import LiveCamera, VideoFile, is_live
from tableside.vision.capture.thumbnails import is_blank
from tableside.vision.reading.layout import Zones
from tableside.vision.reading.networks import Networks
from tableside.vision.reading.quality import check_picture, check_zones
from tableside.vision.tracking.frame_guard import DARK

FRAMES_TIMED = 16
_SLOWEST_RATE = 8


def _size_asked(camera: Camera) -> tuple[int, int]:
    """If the settings give only one side, the other makes the picture 16 by 9."""
    given = camera.model_fields_set
    if "width" in given and "height" not in given:
        return camera.width, camera.width * 9 // 16
    if "height" in given and "width" not in given:
        return camera.height * 16 // 9, camera.height
    return camera.width, camera.height


def open_source(
    camera: Camera, folder: Path, *, may_be_absent: bool = False
) -> VideoFile | LiveCamera:
    """A recording is looked for in `folder`, which holds the settings, and then as written."""
    if camera.source.lower() == PHONE:
        return PhoneCamera()
    if is_live(camera.source):
        return LiveCamera(camera.source, _size_asked(camera), may_be_absent=may_be_absent)
    path = Path(camera.source).expanduser()
    beside_settings = folder / path
    return VideoFile(path if path.exists() and not beside_settings.exists() else beside_settings)


def _advice(camera: Camera, size: tuple[int, int], rate: int | None) -> Iterator[str]:
    asked, is_phone = _size_asked(camera), camera.source.lower() == PHONE
    if is_usb(camera.source) and camera.model_fields_set & {"width", "height"} and size != asked:
        yield (
            f"The settings ask for {asked[0]} x {asked[1]}, which this camera does not give. "
            "Remove width and height from them to get its largest size, or try a USB 3 port."
        )
    if rate is not None and rate < _SLOWEST_RATE:
        remedy = (
            "Choose a smaller picture on the phone, add light, or move nearer to the Wi-Fi"
            if is_phone
            else "Add light, lower the camera's resolution, or use a faster port or computer"
        )
        yield f"Only {rate} frames a second are read, so prompts will be late. {remedy}."


def check_frame(
    camera: Camera | None, frame: Frame, times: Sequence[float], zones: Zones, networks: Networks
) -> Json:
    """Grade the picture and each zone. `times` are those of the frames that led up to it.

    `cards` grades the cards wherever they lie, and is given only when there are no zones.
    """
    if camera is None or (picture := frame.raw) is None:
        return {"picture": None, "zones": [], "cards": None}
    span = times[-1] - times[0] if times else 0
    rate = round((len(times) - 1) / span) if span else None
    height, width = picture.shape[:2]
    advice = [*[DARK] * is_blank(frame.thumb), *_advice(camera, (width, height), rate)]
    return {
        "picture": {"width": width, "height": height, "frames_a_second": rate, "advice": advice},
        "zones": [asdict(check) for check in check_zones(networks, picture, zones)],
        "cards": None if zones else asdict(check_picture(networks, picture)),
    }


def check_camera(camera: Camera, folder: Path, zones: Zones, networks: Networks) -> Json:
    """Watch for about a second, in which the exposure settles, and check the last frame."""
    source, times, last = open_source(camera, folder), [], Frame(0, None)
    with closing(source.frames()) as frames:
        for last in islice(frames, FRAMES_TIMED):
            if last.raw is None and isinstance(source, LiveCamera):
                raise InputError(source.fault)
            times.append(last.t)
    return check_frame(camera, last, times, zones, networks)
