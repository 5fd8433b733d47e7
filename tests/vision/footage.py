"""Stills from the demo's recording, clips made of pictures, and a camera on loopback."""

import socket
import threading
import time
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import av
import cv2
import numpy as np

from tableside.models import DEMO_VIDEO
from tests.support import SEAT_ZONES

ZONES = SEAT_ZONES
# Seconds into the demo. Third street is Jh, Ad, 3h, 3c and Ks at seats 1, 2, 4, 5 and 7.
# On fourth street seats 2, 5 and 7 are in.
EMPTY, THIRD_STREET, FOURTH_STREET = 0, 10, 20
LOGIN = "Basic YWRtaW46aHVudGVyMg=="  # admin:hunter2


@cache
def still(seconds):
    with av.open(str(DEMO_VIDEO)) as video:
        video.seek(seconds * av.time_base)
        frame = next(frame for frame in video.decode(video=0) if frame.time >= seconds)
        return frame.to_ndarray(format="bgr24")


def moved(picture, right=0, down=0, turn=0, zoom=1):
    height, width = picture.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), turn, zoom)
    matrix[:, 2] += (right, down)
    return cv2.warpAffine(picture, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)


def write_clip(path, timed_pictures, codec="libx264", layout="yuv420p", turn=0, **options):
    with av.open(str(path), "w", options=options.pop("container", {})) as clip:
        stream = clip.add_stream(codec, 30, options)
        stream.pix_fmt = layout
        stream.time_base = stream.codec_context.time_base = Fraction(1, 600)
        if turn:
            stream.set_display_rotation(turn)
        for t, picture in timed_pictures:
            if not stream.codec_context.is_open:
                stream.height, stream.width = picture.shape[:2]
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(picture), format="bgr24")
            frame.pts, frame.time_base = round(t * 600), Fraction(1, 600)
            clip.mux(stream.encode(frame))
        clip.mux(stream.encode())
    return path


class NetworkCamera:
    """Motion JPEG over HTTP, behind a password. `state` is "on", "away" or "hung"."""

    def __init__(self, picture):
        self.state, self.connections = "on", 0
        self.show(picture)

    def show(self, *pictures):
        self.jpegs = [cv2.imencode(".jpg", picture)[1].tobytes() for picture in pictures]

    def answer(self, request):
        self.connections += 1
        if self.state == "away":
            return
        if request.headers["Authorization"] != LOGIN:
            request.send_response(401)
            request.send_header("WWW-Authenticate", 'Basic realm="camera"')
            request.end_headers()
            return
        request.send_response(200)
        request.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        request.end_headers()
        sent, dead = 0, False
        while self.state != "away":
            dead = dead or self.state == "hung"  # as after a power cut: open, and silent for good
            if not dead:
                jpegs, sent = self.jpegs, sent + 1
                jpeg = jpegs[sent % len(jpegs)]
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                request.wfile.write(head.encode() + jpeg + b"\r\n")
            time.sleep(1 / 20)


@contextmanager
def network_camera(picture):
    camera = NetworkCamera(picture)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            with suppress(ConnectionError):
                camera.answer(self)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        camera.address = f"http://admin:hunter2@127.0.0.1:{server.server_port}/video.mjpg"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield camera
        finally:
            camera.state = "away"
            server.shutdown()


@contextmanager
def sending(data):
    """A stream that arrives all at once, as after a stall of the network, and then goes quiet."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        peers = []

        def send():
            peers.append(server.accept()[0])
            peers[0].sendall(data)

        threading.Thread(target=send, daemon=True).start()
        yield f"tcp://127.0.0.1:{server.getsockname()[1]}"
        peers[0].close()
