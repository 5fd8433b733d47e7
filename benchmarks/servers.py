"""A Mosquitto and a hub of their own on loopback, for the room's benchmark and tests."""

import getpass
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

_SECONDS_TO_START = 60
MOSQUITTO = shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin")


class Server:
    """It can be killed and started again."""

    process: "subprocess.Popen[str] | None" = None

    def kill(self) -> None:
        if self.process:
            with self.process:
                self.process.kill()
        self.process = None

    def __exit__(self, *_: object) -> None:
        self.kill()


class Mosquitto(Server):
    def __init__(self, folder: Path, settings: str = "allow_anonymous true") -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port: int = probe.getsockname()[1]
        self._config = folder / "mosquitto.conf"
        # As root it would otherwise change user, and be shut out of the folder.
        own = f"user {getpass.getuser()}\nlog_dest none\nlistener {self.port} 127.0.0.1\n"
        self._config.write_text(own + settings)

    def start(self) -> None:
        if MOSQUITTO is None:
            raise SystemExit("This needs Mosquitto. On Debian: apt install mosquitto")
        self.process = subprocess.Popen([MOSQUITTO, "-c", self._config], text=True)
        deadline = time.monotonic() + _SECONDS_TO_START
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.02)
        raise RuntimeError(f"Mosquitto did not start with {self._config}.")

    def __enter__(self) -> "Mosquitto":
        self.start()
        return self


class HubProcess(Server):
    """`tableside floor`, at `url`."""

    def __init__(self, data: Path, broker: Mosquitto, *options: str) -> None:
        self.url = ""
        self._command = [
            str(Path(sys.executable).with_name("tableside")),
            *("floor", "--data", str(data), "--broker", f"127.0.0.1:{broker.port}"),
            *("--port", "0", "--no-browser", *options),
        ]

    def start(self) -> None:
        self.process = subprocess.Popen(self._command, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        self.url = self.process.stdout.readline().split()[3].removesuffix("/floor")

    def __enter__(self) -> "HubProcess":
        self.start()
        return self
