import threading
import time
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice

import cv2
import numpy as np
import pytest

from tableside.vision.sources import LiveCamera, VideoFile

PICTURE = np.full((120, 160, 3), 90, np.uint8)


def test_a_file_gives_video_time_at_no_more_than_the_pace_needed(tmp_path):
    writer = cv2.VideoWriter(
        str(tmp_path / "a.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 60, (160, 120)
    )
    for _ in range(60):
        writer.write(PICTURE)
    writer.release()
    times = [frame.t for frame in VideoFile(tmp_path / "a.mp4").frames()]
    assert times == pytest.approx([number / 15 for number in range(15)])


@contextmanager
def mjpeg_stream(working):
    class Camera(BaseHTTPRequestHandler):
        def do_GET(self):
            if not working.is_set():
                return
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            jpeg = cv2.imencode(".jpg", PICTURE)[1].tobytes()
            for _ in range(3000):
                if not working.is_set():
                    return
                self.wfile.write(b"--frame\r\nContent-Type: image/jpeg\r\n\r\n" + jpeg + b"\r\n")
                time.sleep(0.01)

    with ThreadingHTTPServer(("127.0.0.1", 0), Camera) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/video.mjpg"
        finally:
            working.clear()
            server.shutdown()


def comes(frames, with_picture, within):
    return any((frame.picture is not None) == with_picture for frame in islice(frames, within))


def test_a_stream_that_drops_goes_stale_and_comes_back():
    working = threading.Event()
    working.set()
    with mjpeg_stream(working) as url, closing(LiveCamera(url, (160, 120)).frames()) as frames:
        assert comes(frames, True, within=10)
        working.clear()
        assert comes(frames, False, within=1000)
        working.set()
        assert comes(frames, True, within=10)


class UnpluggedCamera:
    """As OpenCV reports one: still open, and repeating its last frame."""

    def isOpened(self):  # noqa: N802
        return True

    def read(self):
        return True, PICTURE.copy()

    def release(self):
        pass


def test_a_camera_that_repeats_its_last_frame_goes_stale():
    with closing(LiveCamera("0", (160, 120), lambda *_: UnpluggedCamera()).frames()) as frames:
        assert [frame.picture is None for frame in islice(frames, 2)] == [False, True]
