"""Time from a tap to the new prompt drawn on the dealer's screen, in Chromium.

python benchmarks/tap.py [--taps 100]

The table is the real command, with its journal on disk, and Chromium shares its cores. The floor
is a tap that only asks for /healthz and draws the answer, timed in the same way on the same page.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page, sync_playwright

from tableside.models import DEMO_SETTINGS, DEMO_VIDEO

_QUIET_SECONDS = 0.25  # twice this outlasts the guard against a double tap
_STACKS = "".join(f"{seat} = 100000\n" for seat in range(1, 11))
_TEN_HANDED = f'game = "holdem"\n[stakes]\nsmall_blind = 1\nbig_blind = 2\n[players]\n{_STACKS}'
_WITH_CAMERA = f"{DEMO_SETTINGS.read_text()}\n[camera]\nsource = '{DEMO_VIDEO}'\n"

# A message posted from an animation frame arrives once that frame has been painted.
_STOPWATCH = """() => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => done(performance.now());
    channel.port2.postMessage(null);
  }));
  const changed = (watched) => new Promise((done) => {
    const observer = new MutationObserver(() => (observer.disconnect(), done()));
    observer.observe(watched, { childList: true });
  });
  const probe = document.createElement("button");
  Object.assign(probe, { id: "probe", textContent: 0 });
  probe.onclick = async () => (await fetch("/healthz")).ok && probe.textContent++;
  document.querySelector("header").append(probe);
  document.addEventListener("click", ({ target, timeStamp }) => {
    const watched = target === probe ? probe : document.querySelector("#headline");
    window.took = changed(watched).then(async () => {
      return [performance.now(), await painted()].map((at) => at - timeStamp);
    });
  }, { capture: true });
}"""


@contextmanager
def _table(settings: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory(dir=Path.cwd()) as folder:  # /tmp may be in memory
        (config := Path(folder) / "table.toml").write_text(settings)
        program = Path(sys.executable).with_name("tableside")
        command = [str(program), "run", "--config", str(config), "--port", "0", "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            try:
                yield server.stdout.readline().split()[3]
            finally:
                server.terminate()


def _time_tap(page: Page, key: str) -> tuple[float, float]:
    """Milliseconds until the page holds the answer, and until that is drawn."""
    box = page.locator(key).bounding_box()
    assert box, f"{key} is not on the screen"
    # Playwright runs scripts in the page for most calls, so it is left idle round the tap.
    time.sleep(_QUIET_SECONDS)
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    time.sleep(_QUIET_SECONDS)
    took = page.evaluate("(async () => { const ms = await took; took = null; return ms; })()")
    assert took, f"the tap on {key} was lost"
    return took[0], took[1]


def _bet(page: Page) -> str:
    """Everyone checks or calls, and folds on the river, so that the pot is paid."""
    call = '#keys [aria-keyshortcuts="C"]'
    if not page.locator(call).count():
        return "#next-hand"
    return ".seat[data-kind] .fold" if "river" in page.inner_text("#summary") else call


def _measure(page: Page, name: str, settings: str, key: Callable[[Page], str], taps: int) -> None:
    with _table(settings) as url:
        page.goto(url)
        page.wait_for_selector("#prompt[data-kind]")
        page.evaluate(_STOPWATCH)
        held, times = zip(*(_time_tap(page, key(page)) for _ in range(taps)), strict=True)
        floor = median(_time_tap(page, "#probe")[1] for _ in range(taps // 5))
    slow = quantiles(times, n=20, method="inclusive")[-1]
    print(
        f"{name}: median {median(times):.0f} ms, 95th percentile {slow:.0f} ms over {taps} taps; "
        f"{median(times) / floor:.2f} times the floor of {floor:.0f} ms; "
        f"in the page, before drawing, after a median of {median(held):.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--taps", type=int, default=100)
    taps = max(5, parser.parse_args().taps)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 800}, has_touch=True)
        _measure(page, "Keying ten-handed hold'em", _TEN_HANDED, _bet, taps)
        _measure(page, "Pausing, with 1080p being read", _WITH_CAMERA, lambda _: "#break", taps)


if __name__ == "__main__":
    main()
