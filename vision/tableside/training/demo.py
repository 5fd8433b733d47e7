"""The hands of the demo's recording."""

from pathlib import Path

import numpy as np

from tableside.rules.cards import parse_cards
from tableside.training.recording import Painter, write_settings, write_video
from tableside.training.script import HandPlan, Script

_SEED = 4


def _plan(cards: dict[int, str], folds: dict[int, int]) -> HandPlan:
    return HandPlan({seat: parse_cards(text) for seat, text in cards.items()}, folds)


HANDS = (
    # Two threes tie for the bring-in; a pair takes the action from an ace; a showdown.
    _plan(
        {
            1: "9c5d Jh",
            2: "KdTd Ad 7d 4s 2d 8c",
            4: "Jc7s 3h",
            5: "9h9s 3c Qc Qs 6h 5s",
            7: "8d4h Ks 6c Tc",
        },
        {1: 3, 4: 3, 7: 5},
    ),
    # Boards tie on fourth street, and the hand is won unshown.
    _plan(
        {2: "Ac4d Kc 9d 5h", 3: "8s6d 4c", 6: "Qh3d Ks 9h 9c", 8: "Td2h 7s Jd"},
        {3: 3, 8: 4, 2: 5},
    ),
    # The best board folds on sixth street, so another seat opens seventh.
    _plan(
        {
            1: "5c6s 7h 8d Kh 2c 9s",
            3: "4h2s 8h 8c Jd 3s",
            4: "Qd6c Th",
            6: "AhAs 5d Qc Js 4d Jc",
            7: "9d3h 2d",
            8: "7c4s Kd 6h",
        },
        {4: 3, 7: 3, 8: 4, 3: 6},
    ),
)


def demo_script() -> Script:
    script = Script(np.random.default_rng(_SEED), fidgets=0.3, think=3.0)
    for plan in HANDS:
        script.play(plan)
    return script


def render_demo(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    painter = Painter(np.random.default_rng(_SEED), "atlasnye", noise=0, busy=False)
    write_video(folder / "demo.mp4", painter.frames(demo_script()), "medium", 23)
    write_settings(folder / "demo.toml", painter, "Demo table", "stud", "roberts")
    return folder / "demo.mp4"
