"""Renew the README's animation, by filming the demo in a browser.

python -m tests.web.animation
"""

import io
import shutil
import time

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support import ROOT, serving

SECONDS = 30
SECONDS_A_PICTURE = 0.4


def film(page):
    pictures, began = [], time.monotonic()
    while (now := time.monotonic() - began) < SECONDS:
        pictures.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
        time.sleep(SECONDS_A_PICTURE - (time.monotonic() - began - now) % SECONDS_A_PICTURE)
    return pictures


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 800})
        with serving("demo") as url:
            page.goto(url)
            page.wait_for_selector("#prompt[data-kind]")
            page.wait_for_timeout(1500)  # for the first frame of the recording
            first, *rest = film(page)
    first.save(
        ROOT / "docs" / "pictures" / "demo.webp",
        save_all=True,
        append_images=rest,
        duration=round(1000 * SECONDS / (len(rest) + 1)),
        quality=60,
    )


if __name__ == "__main__":
    main()
