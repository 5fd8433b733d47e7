"""Timing the start of `tableside run` on a recording, and measuring its memory."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import tomlkit

from tableside.common.errors import InputError
from tableside.settings.values import Settings

_LIVE_SECONDS, _LONGEST_START_SECONDS = 15, 120


def _peak_megabytes(process: int) -> int | None:
    with suppress(OSError):  # only Linux says
        status = Path(f"/proc/{process}/status").read_text()
        return round(int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6)
    return None


def time_live_table(
    video: Path, seconds: float, settings: Settings, models: Path | None
) -> tuple[float, int | None]:
    """Run a table on the recording: the seconds until it is watching, and its peak of memory."""
    command = [sys.executable, "-c", "from tableside.cli.main import main; main()", "run"]
    command += ["--port", "0", "--no-browser", *(["--model", str(models)] if models else [])]
    kept = settings.model_dump(mode="json", include={"zones"})
    with tempfile.TemporaryDirectory(prefix="tableside-") as scratch:
        config = Path(scratch) / "bench.toml"
        config.write_text(tomlkit.dumps(kept | {"camera": {"source": str(video)}}), "utf-8")
        began, web = time.perf_counter(), build_opener(ProxyHandler({}))
        with subprocess.Popen([*command, "--config", config], stdout=subprocess.PIPE) as table:
            try:
                assert table.stdout
                words = table.stdout.readline().decode().split()
                if not (address := next((w for w in words if w.startswith("http")), None)):
                    raise InputError("A live table did not start. Try `tableside doctor`.")
                while json.load(web.open(f"{address}healthz"))["camera"] != "on":
                    if time.perf_counter() - began > _LONGEST_START_SECONDS:
                        raise InputError(f"A live table saw nothing in {video}. Try another.")
                    time.sleep(0.05)
                started = time.perf_counter() - began
                time.sleep(min(seconds, _LIVE_SECONDS))
                return round(started, 2), _peak_megabytes(table.pid)
            finally:
                table.terminate()
