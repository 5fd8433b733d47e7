import pytest

from tableside.rules.cards import read_name
from tableside.vision.capture.pictures import load_picture
from tableside.vision.capture.sources import Frame, VideoFile
from tableside.vision.tracking.frame_guard import FrameGuard
from tests.support import shared

ZONES = {
    "1": [(0, 0.42), (0.5, 0.42), (0.5, 0.8), (0, 0.8)],
    "2": [(0.5, 0.42), (1, 0.42), (1, 0.8), (0.5, 0.8)],
}


@pytest.mark.parametrize(
    ("clip", "player", "banker"),
    [
        ("deal-a", "3c 3d", "7h 7d Ac"),
        ("deal-b", "6h Qs", "7h 6s 3s"),
        ("deal-c", "Qh Qd 3d", "2c 2d 9c"),
    ],
)
def test_a_real_deal_is_read_with_no_wrong_card(networks, clip, player, banker):
    guard, read = FrameGuard(networks, ZONES), {zone: set() for zone in ZONES}
    for frame in VideoFile(shared("videos") / "baccarat-live-dealer" / f"{clip}.mp4").frames():
        for sighting in guard.see(frame):
            read[sighting.zone] |= set(map(read_name, sighting.reads))
    assert read == {"1": set(player.split()), "2": set(banker.split())}


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


WOODEN_TABLE = {
    "1": box(0.62, 0.35, 0.84, 0.65),
    "2": box(0.5, 0.05, 0.76, 0.3),
    "3": box(0.24, 0.05, 0.48, 0.3),
    "4": box(0.19, 0.35, 0.36, 0.68),
    "board": box(0.22, 0.71, 0.74, 0.95),
}


@pytest.mark.parametrize(
    ("photo", "hands"),
    [
        ("train_01", ["", "3c Kh", "Kd 2d", "Qs 3s", "9h 8c 2h 4c Js"]),
        ("train_03", ["Qc Qs", "3c 3d", "4h 5d", "2s 7c", "6d Kh 7h Kc 6h"]),
    ],
)
def test_a_real_table_under_a_still_camera(networks, photo, hands):
    picture = load_picture(shared("photos") / "overhead-holdem-wood" / f"{photo}.jpg")
    guard = FrameGuard(networks, WOODEN_TABLE)
    for frame in range(15):
        guard.see(Frame(frame / 15, picture))
    seen = [(set(map(read_name, each.reads)), each.face_down) for each in guard.told.values()]
    assert seen == [(set(cards.split()), not cards) for cards in hands]
