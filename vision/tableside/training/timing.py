"""Making clips to time, and timing how long they take to decode and to read."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import av
import cv2
import numpy as np

from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.faces import Face, pair_corners
from tableside.vision.reading.layout import Layout, Zones
from tableside.vision.reading.networks import Networks, resized
from tableside.vision.reading.photos import read_indices
from tableside.vision.reading.quality import check_zones
from tableside.vision.tracking.search import SEARCHED_INDEX_PX

_NOISE, _GRAINS = 2.0, 7  # levels, as from a small sensor in a card room's light


def seconds_of(work: Callable[[], object], times: int) -> float:
    """The median, after one run to warm up."""
    taken = []
    for _ in range(times + 1):
        began = time.perf_counter()
        work()
        taken.append(time.perf_counter() - began)
    return median(taken[1:])


def as_from_a_camera(video: Path, seconds: float, times: int, out: Path) -> Path:
    """The start of a recording, scaled up `times`, with a sensor's noise, and encoded as H.264."""
    with av.open(str(video), "r") as source, av.open(str(out), "w") as clip:
        original = source.streams.video[0]
        copy = clip.add_stream("libx264", original.average_rate, {"preset": "superfast"})
        copy.width, copy.height = width, height = original.width * times, original.height * times
        grains = (
            np.random.default_rng(0)
            .normal(0, _NOISE, (_GRAINS, height, width))
            .round()
            .astype("i1")
        )
        for number, frame in enumerate(source.decode(original)):
            if frame.time > seconds:
                break
            planes = frame.to_ndarray(width=width, height=height, format="yuv420p").copy()
            cv2.add(planes[:height], grains[number % _GRAINS], planes[:height], dtype=cv2.CV_8U)
            clip.mux(copy.encode(av.VideoFrame.from_numpy_buffer(planes, "yuv420p")))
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


def zone_pictures(networks: Networks, picture: Pixels, zones: Zones) -> list[Pixels]:
    """Every zone from edge to edge, at the size at which a table searches it."""
    layout = Layout(zones, picture.shape)
    sizes = [check.index_px for check in check_zones(networks, picture, zones) if check.index_px]
    scale, parts = SEARCHED_INDEX_PX[0] / median(sizes) if sizes else 1, []
    for (left, top), (right, bottom) in (layout.box_around(zone, 0) for zone in zones):
        size = (round((right - left) * scale), round((bottom - top) * scale))
        parts.append(resized(picture[top:bottom, left:right], *size))
    return parts


def read_all(networks: Networks, parts: list[Pixels]) -> list[Face]:
    """With nothing kept from the read before."""
    read = (read_indices(networks, part, networks.find(part)) for part in parts)
    return [face for indices in read for face in pair_corners(indices)]
