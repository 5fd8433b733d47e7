"""Renew the manual's pictures of the dealer's screen.

python -m tests.web.pictures            writes them to docs/pictures
python -m tests.web.pictures FOLDER     writes every state at every size there, to look through
"""

import io
import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support import ROOT
from tests.web import states
from tests.web.fit import SIZES, show_at
from tests.web.hosting import hosting, site_of

RAISE_TO_150 = ["#open-ask", "text='Raise'", *(f".digits >> text='{digit}'" for digit in "150")]

# Each picture's state, its size, and what is tapped first.
IN_THE_MANUAL = {
    "screen-betting": (states.ten_handed, "landscape", []),
    "screen-stud": (states.sixth_street, "landscape", []),
    "screen-showdown": (states.holdem_showdown, "landscape", []),
    "screen-bets-only": (states.bets_only, "landscape", []),
    "screen-open-face": (states.open_face, "landscape", []),
    "screen-ask": (states.ten_handed, "landscape", RAISE_TO_150),
    "screen-cards": (states.check_seat, "landscape", ["#seat-5 .unclear"]),
    "screen-two-boards": (states.two_boards, "landscape", []),
    "screen-early-card": (states.early_turn, "landscape", []),
    "screen-accidents": (states.bring_in, "landscape", ["#more", "text=Something went wrong"]),
    "screen-phone": (states.all_in_before_the_flop, "phone", []),
}
EVERY_STATE = {
    f"{state.__name__}-{size}": (state, size, []) for state in states.HEADLINES for size in SIZES
}


def take(page, state, size, taps):
    with hosting(site_of(state())) as url:
        page.goto(url)
        page.wait_for_selector("#prompt[data-kind]")
        show_at(page, size)
        for part in taps:
            page.click(part)
        page.wait_for_timeout(500)  # for the typeface, and for Ask's answer
        return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def main(folder=None):
    pictures = EVERY_STATE if folder else IN_THE_MANUAL
    folder = Path(folder or ROOT / "docs" / "pictures")
    folder.mkdir(exist_ok=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(has_touch=True)
        for name, recipe in pictures.items():
            few_colours = take(page, *recipe).quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=50)
            few_colours.save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
