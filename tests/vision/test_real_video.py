import pytest

from tableside.rules.cards import read_name
from tableside.vision.lookout import Lookout
from tableside.vision.sources import VideoFile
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
    lookout, read = Lookout(networks, ZONES), {zone: set() for zone in ZONES}
    for frame in VideoFile(shared("videos") / "baccarat-live-dealer" / f"{clip}.mp4").frames():
        for sighting in lookout.see(frame):
            read[sighting.zone] |= set(map(read_name, sighting.reads))
    for zone, dealt in zip(ZONES, (set(player.split()), set(banker.split())), strict=True):
        assert read[zone] - {"??"} <= dealt
        assert len(dealt - read[zone]) <= ("??" in read[zone])
