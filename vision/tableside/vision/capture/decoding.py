"""Decoding video with FFmpeg into upright YUV planes, for recordings and live cameras."""

from typing import Any

import av
import cv2
import numpy as np
from av.container import InputContainer
from av.video.reformatter import ColorRange

from tableside.vision.capture.planes import BT601, BT709, BT2020, Planes, colour_matrix
from tableside.vision.reading.crops import Pixels

SHORTEST_GAP_SECONDS = 0.055  # about 15 frames a second are enough
MOST_FRAME_PIXELS = 40_000_000  # above 8K

_PLANAR = {f"yuv{jpeg}{layout}p" for jpeg in ("", "j") for layout in (420, 422, 444)}
_WEIGHTS = {1: BT709, 9: BT2020, 10: BT2020}  # by the number of the matrix in ITU-T H.273
_TURNS = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}


def video_of(container: InputContainer, threads: int) -> av.VideoStream | None:
    """The video stream, and not any cover art, set up to decode on this many threads."""
    for stream in container.streams.video:
        if stream.codec_context and not stream.disposition & av.stream.Disposition.attached_pic:
            stream.thread_type, stream.thread_count = "AUTO", threads
            stream.codec_context.options = {"max_pixels": str(MOST_FRAME_PIXELS)}
            return stream
    return None


def decode(codec: av.VideoCodecContext, packet: "av.Packet[Any]") -> list[av.VideoFrame]:
    """A damaged packet gives no frame; those after it may."""
    try:
        return codec.decode(packet)
    except av.FFmpegError:
        return []


def _upright(plane: av.video.plane.VideoPlane, turns: int) -> Pixels:
    padded = np.asarray(plane, np.uint8).reshape(-1, plane.line_size)
    levels = padded[: plane.height, : plane.width]
    return cv2.rotate(levels, _TURNS[turns]) if turns else levels


def planes_of(frame: av.VideoFrame) -> Planes:
    turns = round(frame.rotation / 90) % 4
    weights = _WEIGHTS.get(frame.colorspace, BT601)
    full_range = frame.color_range == ColorRange.JPEG or frame.format.name.startswith("yuvj")
    if frame.format.name not in _PLANAR:
        # Named outright, as the converter refuses some of the tags that phones write.
        frame.colorspace, frame.color_primaries, frame.color_trc = 5, 2, 2
        layout = "yuv444p" if frame.format.is_rgb else "yuv420p"
        frame = frame.reformat(format=layout, dst_color_range=2 if full_range else 1)
    luma, *chroma = (_upright(plane, turns) for plane in frame.planes)
    return Planes(luma, chroma, colour_matrix(weights, full_range))


class JpegDecoder:
    """Decodes a camera's JPEG frames to planes, in half the time that decoding to BGR takes."""

    def __init__(self) -> None:
        self._codec = av.CodecContext.create("mjpeg", "r")
        self._codec.thread_count, self._codec.options = 1, {"max_pixels": str(MOST_FRAME_PIXELS)}

    def decode(self, jpeg: bytes) -> Planes | None:
        """None if the frame is damaged."""
        frames = decode(self._codec, av.Packet(jpeg)) if jpeg else []
        return planes_of(frames[-1]) if frames else None
