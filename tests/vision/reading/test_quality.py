import cv2
import pytest

from tableside.vision.reading.quality import check_zones
from tests.vision.footage import FOURTH_STREET, ZONES, still


def checked(networks, picture, seat="2"):
    (check,) = check_zones(networks, picture, {seat: ZONES[seat]})
    return check


def test_good_cards_need_no_change(networks):
    check = checked(networks, still(FOURTH_STREET))
    assert (check.ok, sorted(check.cards), check.advice) == (True, ["7d", "Ad"], [])
    assert check.index_px == pytest.approx(24, abs=2)


@pytest.mark.parametrize(
    ("spoil", "poor", "remedy"),
    [
        (lambda p: cv2.resize(p, (1216, 684), interpolation=cv2.INTER_AREA), "size", "lower the"),
        (lambda p: cv2.GaussianBlur(p, (0, 0), 2), "sharpness", "Focus"),
        (lambda p: cv2.convertScaleAbs(p, alpha=0.3), "light", "Add light"),
        (lambda p: cv2.convertScaleAbs(p, alpha=0.4, beta=160), "light", "diffuse the lamp"),
    ],
    ids=["small", "blurred", "dim", "glare"],
)
def test_each_fault_is_told_from_the_others(networks, spoil, poor, remedy):
    check = checked(networks, spoil(still(FOURTH_STREET)))
    grades = {"size": check.size, "sharpness": check.sharpness, "light": check.light}
    assert grades == dict.fromkeys(grades, "good") | {poor: "poor"}
    assert (check.ok, [remedy in advice for advice in check.advice]) == (False, [True])


def test_an_empty_seat_is_not_passed(networks):
    check = checked(networks, still(FOURTH_STREET), seat="8")
    assert (check.ok, check.size, check.cards) == (False, None, [])
    assert "Deal one face up" in check.advice[0]
