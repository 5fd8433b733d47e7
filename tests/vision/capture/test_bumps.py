import cv2
import numpy as np
import pytest

from tableside.rendering.objects import props
from tableside.rules.sightings import View
from tableside.vision.capture.bumps import BumpDetector, transform_points
from tableside.vision.capture.sources import Frame
from tableside.vision.tracking.frame_guard import FOLLOWED, LOST, FrameGuard
from tests.vision.footage import EMPTY, FOURTH_STREET, ZONES, moved, still


def watched(*pictures, seconds=2):
    """The aim after each picture has been shown for a while, and whether it was ever in doubt."""
    aim, doubted = BumpDetector(Frame(0, pictures[0])), False
    for step, picture in enumerate(p for p in pictures[1:] for _ in range(2 * seconds)):
        aim.watch(Frame((step + 1) / 2, picture))
        doubted |= aim.moving or aim.lost
    return aim, doubted


def with_arms(picture):
    busy = picture.copy()
    for x, y, angle in ((900, 500, 90), (400, 300, 20), (1500, 700, 160), (1100, 200, 250)):
        props.draw_hand(busy, np.array([x, y]), angle, 420, props.SKINS[0], (50, 40, 35))
    return busy


def lit_from_one_side(picture):
    return (picture * np.linspace(0.3, 1.05, picture.shape[1])[:, None]).astype(np.uint8)


def with_a_board_slid(picture):
    slid = picture.copy()
    slid[400:680, 70:400] = picture[400:680, 20:350]
    return slid


def with_a_time_stamp(picture):
    return cv2.putText(picture.copy(), "2026-03-14 21:07:45", (30, 1050), 0, 1.5, (255,) * 3, 3)


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda _: still(EMPTY), id="cards cleared"),
        with_arms,
        lit_from_one_side,
        with_a_board_slid,
        pytest.param(lambda p: cv2.multiply(p, (0.4, 0.6, 0.8, 0)), id="dimmer and warmer"),
        pytest.param(lambda p: cv2.GaussianBlur(p, (0, 0), 4), id="hunting for focus"),
        pytest.param(lambda p: moved(p, 3, -2), id="shaken"),
        pytest.param(lambda p: cv2.resize(p, (1280, 720)), id="fewer pixels"),
    ],
)
def test_what_is_not_a_bump(change):
    aim, doubted = watched(still(FOURTH_STREET), change(still(FOURTH_STREET)), seconds=6)
    assert (aim.moved, doubted) == (0, False)


@pytest.mark.parametrize(
    "bump", [{"right": 12}, {"right": -90, "down": 60}, {"turn": 2}, {"zoom": 1.05}], ids=str
)
@pytest.mark.parametrize("before", [EMPTY, FOURTH_STREET])
def test_a_bump_is_measured_though_cards_came_and_the_time_stamp_stayed(before, bump):
    after = moved(still(FOURTH_STREET), **bump)
    aim, _ = watched(with_a_time_stamp(still(before)), with_a_time_stamp(after))
    dot = np.zeros((1080, 1920), np.uint8)
    dot[298:303, 398:403] = 255
    truly = np.argwhere(moved(dot, **bump) > 128).mean(axis=0)[::-1]
    size = np.array([1920, 1080])
    assert transform_points(np.array([400, 300]) / size, aim.move) * size == pytest.approx(
        truly, abs=4
    )


def test_a_slow_sag_adds_up():
    aim, _ = watched(*(moved(still(EMPTY), down=3 * step) for step in range(7)), seconds=1)
    assert aim.moved > 8 / 1080


def test_a_bump_by_someone_who_stood_in_the_way():
    shirt = np.full_like(still(EMPTY), 200)
    aim, _ = watched(still(EMPTY), shirt, moved(still(EMPTY), right=40))
    assert aim.moved == pytest.approx(40 / 1080, rel=0.1)


class Camera:
    def __init__(self, networks, zones):
        self.guard, self.t, self.views = FrameGuard(networks, zones), 0, {}

    def show(self, picture, seconds=1.5):
        for _ in range(round(seconds * 4)):
            self.t += 0.25
            self.views |= {s.zone: s.view for s in self.guard.see(Frame(self.t, picture))}
        return self.guard.bumped, set(self.views.values())


def test_zones_follow_a_nudge_and_reading_stops_after_a_knock(networks):
    camera, table = Camera(networks, {"2": ZONES["2"]}), still(EMPTY)
    assert camera.show(table) == (None, {View.CLEAR})
    assert camera.show(moved(table, right=48)) == (FOLLOWED, {View.CLEAR})
    shifted = np.array(ZONES["2"]) + np.array([48 / 1920, 0])
    assert np.array(camera.guard.zones["2"]) == pytest.approx(shifted, abs=0.002)
    assert camera.show(moved(table, right=-200)) == (LOST, {View.STALE})
    assert camera.show(table) == (None, {View.CLEAR})


def test_a_camera_that_points_at_the_carpet(networks):
    carpet = np.random.default_rng(1).integers(0, 255, (18, 32, 3), np.uint8)
    camera = Camera(networks, {"2": ZONES["2"]})
    camera.show(still(EMPTY))
    assert camera.show(cv2.resize(carpet, (1920, 1080)), seconds=6) == (LOST, {View.STALE})
    assert camera.show(still(EMPTY)) == (None, {View.CLEAR})


def test_lights_out_with_a_screen_still_glowing(networks):
    dark = still(EMPTY) // 10
    dark[900:1050, 800:1000] = 220
    camera = Camera(networks, {"2": ZONES["2"]})
    camera.show(still(EMPTY))
    assert (camera.show(dark, seconds=0.25), camera.guard.dark) == ((None, {View.STALE}), True)
    assert camera.show(still(EMPTY) // 2) == (None, {View.CLEAR})
