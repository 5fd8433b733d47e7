"""An IP camera on loopback: H.264 over RTSP, behind a password."""

import socketserver
import struct
import threading
import time
from contextlib import contextmanager, suppress
from fractions import Fraction
from itertools import count

import av

from tests.vision.footage import LOGIN

RATE = 15
DESCRIPTION = (
    "v=0\r\ns=camera\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\n"
    "a=fmtp:96 packetization-mode=1\r\na=control:video\r\n"
)


class Session(socketserver.StreamRequestHandler):
    def reply(self, request, status="200 OK", headers="", body=""):
        head = f"RTSP/1.0 {status}\r\nCSeq: {request['CSeq']}\r\nSession: 1\r\n{headers}"
        self.wfile.write(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())

    def handle(self):
        with suppress(ConnectionError):
            while self.server.state != "away" and (line := self.rfile.readline()):
                lines = iter(lambda: self.rfile.readline().decode().strip(), "")
                request = dict(header.split(": ", 1) for header in lines)
                if request.get("Authorization") != LOGIN:
                    self.reply(request, "401 No", 'WWW-Authenticate: Basic realm="camera"\r\n')
                elif line.startswith(b"DESCRIBE"):
                    self.reply(request, body=DESCRIPTION)
                else:
                    self.reply(request, headers="Transport: RTP/AVP/TCP;interleaved=0-1\r\n")
                    if line.startswith(b"PLAY"):
                        return self.play()
        return None

    def play(self):
        encoder, numbers, dead = av.CodecContext.create("libx264", "w"), count(), False
        encoder.height, encoder.width = self.server.picture.shape[:2]
        encoder.pix_fmt, encoder.time_base = "yuv420p", Fraction(1, RATE)
        encoder.options = {"tune": "zerolatency", "g": "15", "x264-params": "slice-max-size=1200"}
        for shown in count():
            if self.server.state == "away":
                return
            if not (dead := dead or self.server.state == "hung"):
                frame = av.VideoFrame.from_ndarray(self.server.picture, format="bgr24")
                frame.pts = shown
                units = b"".join(map(bytes, encoder.encode(frame))).split(b"\0\0\1")[1:]
                for left, unit in enumerate(units, 1 - len(units)):
                    kind, stamp = 96 + (0 if left else 128), shown * 90_000 // RATE
                    packet = struct.pack(">BBHII", 128, kind, next(numbers), stamp, 1) + unit
                    self.wfile.write(struct.pack(">cBH", b"$", 0, len(packet)) + packet)
            time.sleep(1 / RATE)


class Camera(socketserver.ThreadingTCPServer):
    state = "on"  # or "away", or "hung"

    def show(self, picture):
        self.picture = picture


@contextmanager
def rtsp_camera(picture):
    with Camera(("127.0.0.1", 0), Session) as camera:
        camera.show(picture)
        camera.address = f"rtsp://admin:hunter2@127.0.0.1:{camera.server_address[1]}/live"
        threading.Thread(target=camera.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield camera
        finally:
            camera.state = "away"
            camera.shutdown()
