"""Clips to time, and the floors and reads that are timed on them."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import av
import cv2

from tableside.vision.crops import Pixels
from tableside.vision.faces import Face, pair_corners
from tableside.vision.frames import Frame
from tableside.vision.layout import Layout, Zones
from tableside.vision.networks import Networks
from tableside.vision.quality import check_zones
from tableside.vision.survey import Survey, for_each_zone
from tableside.vision.thumbnails import Moment


def seconds_of(work: Callable[[], object], times: int) -> float:
    """The median, after one run to warm up."""
    taken = []
    for _ in range(times + 1):
        began = time.perf_counter()
        work()
        taken.append(time.perf_counter() - began)
    return median(taken[1:])


def enlarged(video: Path, seconds: float, times: int, out: Path) -> Path:
    """The start of a recording, scaled up and encoded as H.264."""
    with av.open(str(video), "r") as source, av.open(str(out), "w") as clip:
        original = source.streams.video[0]
        copy = clip.add_stream("libx264", original.average_rate, {"preset": "superfast"})
        copy.width, copy.height = original.width * times, original.height * times
        for frame in source.decode(original):
            if frame.time > seconds:
                break
            frame.pict_type = av.video.frame.PictureType.NONE
            clip.mux(copy.encode(frame))
        clip.mux(copy.encode())
    return out


def decoding(video: Path, seconds: float, *, to_pictures: bool) -> tuple[int, float]:
    """How many frames follow the first in these seconds, and how long OpenCV takes over them."""
    capture, frames = cv2.VideoCapture(str(video.resolve()), cv2.CAP_FFMPEG), 0
    _, picture = capture.read()
    began = time.perf_counter()
    while capture.grab() and capture.get(cv2.CAP_PROP_POS_MSEC) <= 1000 * seconds:
        frames += 1
        if to_pictures:
            capture.retrieve(picture)
    return frames, time.perf_counter() - began


def whole_table_reader(
    networks: Networks, picture: Pixels, zones: Zones
) -> Callable[[], list[Face]]:
    """One read of every zone from edge to edge, with nothing kept from the read before."""
    layout = Layout(zones, picture)
    sizes = [check.index_px for check in check_zones(networks, picture, zones) if check.index_px]

    def read() -> list[Face]:
        moment = Moment(0, picture, Frame(0, picture).thumb, layout.on_table)
        surveys = [Survey(networks, window) for window in layout.windows.values()]
        index_px = median(sizes) if sizes else None
        for_each_zone(networks, lambda survey: survey.update(moment, None, index_px, []), surveys)
        return [face for survey in surveys for face in pair_corners(survey.indices)]

    return read
