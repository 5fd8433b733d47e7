"""From an empty folder to the first prompt, with a recording as the phone's camera in Chromium."""

import shutil
from itertools import islice, takewhile

import av
import cv2
import numpy as np
import pytest
from playwright.sync_api import Error, expect

from tableside.models import DEMO_VIDEO
from tests.support import serving
from tests.vision.footage import THIRD_STREET
from tests.web.hosting import PINS, overflows_sideways, serious_findings, small_targets

HELD_FRAMES = 45  # Chromium plays the film round and round, so its end is held for six seconds
PATIENCE_MS = 120_000
# It stands for the browser's question about the camera, and notes that the phone is kept awake.
AS_A_PHONE = """
const allowed = new Promise((resolve) => (window.allow = resolve));
const { mediaDevices: media, wakeLock: lock } = navigator;
if (media) {
  const [open, request] = [media.getUserMedia.bind(media), lock.request.bind(lock)];
  media.getUserMedia = (wanted) => allowed.then(() => open(wanted));
  lock.request = (kind) => request((window.keptAwake = kind));
}"""


def write_deal(path):
    """The demo's first deal, at half its frame rate, as a phone on a busy Wi-Fi would send it.

    Its upcards are Jh, Ad, 3h, 3c and Ks, in the order dealt.
    """
    with av.open(str(DEMO_VIDEO)) as video, path.open("wb") as film:
        film.write(b"YUV4MPEG2 W1920 H1080 F15:2 Ip A1:1 C420jpeg\n")
        deal = takewhile(lambda frame: frame.time < THIRD_STREET, video.decode(video=0))
        for frame in islice(deal, 0, None, 2):
            film.write(last := b"FRAME\n" + frame.to_ndarray(format="yuv420p").tobytes())
        film.writelines([last] * HELD_FRAMES)
    return path


@pytest.fixture
def phone(browser, tmp_path_factory):
    """A page in a browser of its own, which says yes when it is asked for the camera."""
    film = write_deal(tmp_path_factory.mktemp("film") / "deal.y4m")
    flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"]
    flags.append("--use-fake-ui-for-media-stream")
    chromium = browser.browser_type.launch(executable_path=shutil.which("chromium"), args=flags)
    page, errors = chromium.new_page(viewport={"width": 390, "height": 844}), []
    page.add_init_script(AS_A_PHONE)
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    chromium.close()
    film.unlink()
    assert errors == []


def scan(page):
    """The address in the QR code, read from the screen's pixels."""
    shot = cv2.imdecode(np.frombuffer(page.locator("#qr").screenshot(), np.uint8), cv2.IMREAD_COLOR)
    link = cv2.QRCodeDetectorAruco().detectAndDecode(shot)[0]
    assert link.startswith("https://127.0.0.1:")
    return link


def test_from_an_empty_folder_to_the_first_prompt_in_eight_taps(page, phone, tmp_path):
    taps = []

    def tap(key):
        key.click()
        taps.append(key)

    with serving("setup", "--host", "127.0.0.1", cwd=tmp_path) as url:
        page.goto(url)
        tap(page.get_by_role("button", name="Use a phone"))
        with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
            phone.goto(scan(page))
        taps.append("the link that the phone offers for the code")
        tap(phone.locator("#details-button"))
        tap(phone.locator("#proceed-link"))
        expect(page.locator("#notice")).to_have_text("The phone is paired.")
        page.select_option("[name=game]", "razz")
        taps += ["the menu of games", "Razz"]
        tap(page.get_by_role("button", name="Start dealing"))
        phone.evaluate("allow()")
        taps.append("Allow")
        expect(phone.locator("#status")).to_have_text("The table can see")
        expect(phone.locator("#rate")).to_contain_text("1920 \u00d7 1080")
        headline = page.locator("#headline")
        expect(headline).to_have_text("Seat 5 brings in", timeout=PATIENCE_MS)
        assert (len(taps), phone.evaluate("keptAwake")) == (8, "screen")

        phone.context.set_offline(True)
        expect(page.locator("body")).to_contain_text("No picture from the phone")
        expect(phone.locator("#status")).to_have_text("The table gets no picture")
        assert (serious_findings(phone), small_targets(phone)) == ([], [])
        # As when it is locked, the camera stops too.
        phone.evaluate("document.querySelector('video').srcObject.getTracks()[0].stop()")
        phone.context.set_offline(False)
        expect(phone.locator("#status")).to_have_text("The table can see")
        expect(page.locator("body")).not_to_contain_text("No picture from the phone")

        # However the screen turns, the picture is turned back to lie along the phone's body.
        screens = [(0, 9, 16), (90, 16, 9), (180, 9, 16), (-90, 16, 9), (270, 16, 9), (0, 16, 9)]
        turns = """async (screens) => {
          const { quarterTurns } = await import("/static/phone/turning.js");
          return screens.map((each) => quarterTurns(...each));
        }"""
        assert phone.evaluate(turns, screens) == [3, 0, 1, 2, 2, 0]


def test_a_tablet_joins_by_a_code_once_pins_are_set_on_the_page(browser, page, tmp_path):
    tablet, latecomer = (browser.new_page(ignore_https_errors=True) for _ in range(2))
    with serving("setup", "--host", "127.0.0.1", cwd=tmp_path) as url, tablet, latecomer:
        page.goto(url)
        add, notice = (
            page.get_by_role("button", name="Add a dealer's tablet"),
            page.locator("#notice"),
        )
        expect(add).to_be_disabled()
        page.get_by_label("Table's name").fill("Kitchen")
        page.get_by_label("Dealer's PIN").fill(PINS["dealer"])
        page.get_by_role("button", name="Set the PINs").click()
        expect(notice).to_contain_text("The floor's PIN is the first to be set")
        page.get_by_label("Floor's PIN").fill(PINS["floor"])
        page.get_by_role("button", name="Set the PINs").click()
        add.click()
        link = scan(page)
        assert (serious_findings(page), small_targets(page)) == ([], [])
        tablet.goto(link)
        expect(notice).to_have_text("The tablet has joined.")
        page.click("#save")
        expect(tablet.locator("#table-name")).to_have_text("Kitchen")
        assert (tablet.evaluate("isSecureContext"), overflows_sideways(page)) == (True, False)
        assert tablet.goto(link.replace("/pair", "/setup")).status == 403
        latecomer.goto(link)
        expect(latecomer.locator("h1")).to_contain_text("This code has been used")
