"""The hands of the demo's recording."""

from pathlib import Path

import numpy as np
import tomlkit

from tableside.rendering.recordings.conditions import Conditions
from tableside.rendering.recordings.painter import Painter
from tableside.rendering.recordings.recording import BLINDS, STAKES, write_video
from tableside.rendering.recordings.script import HandPlan, Script
from tableside.rendering.recordings.table_shape import CARD_ROOM
from tableside.rules.cards import parse_cards
from tableside.rules.games import GAMES, HOUSES

_SEED = 4


def _plan(cards: dict[int, str], folds: dict[int, int]) -> HandPlan:
    """A hand of stud. `folds` gives the street on which each seat folds."""
    dealt = {seat: parse_cards(text) for seat, text in cards.items()}
    return HandPlan(GAMES["stud"], dealt, {seat: street - 3 for seat, street in folds.items()})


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
    # Hold'em: the small blind folds on the flop, and a flush beats three of a kind.
    HandPlan(
        GAMES["holdem"],
        {
            seat: parse_cards(text)
            for seat, text in {
                1: "Jc8d",
                2: "AhTh",
                4: "7c2d",
                5: "9s9d",
                7: "Qs5c",
                8: "6s4d",
            }.items()
        },
        {4: 0, 7: 0, 8: 0, 1: 1},
        board=parse_cards("9hKh3c 2s 6h"),
        button=8,
    ),
)


def demo_script() -> Script:
    rng = np.random.default_rng(_SEED)
    script = Script(rng, HOUSES["roberts"], list(CARD_ROOM.seats), restless=0.55, slips=0)
    for plan in HANDS:
        script.play(plan)
    return script


def render_demo(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    conditions = Conditions(jumbo=True, jumbo_growth=1.9, softness=0.2)
    painter, script = Painter(np.random.default_rng(_SEED), "atlasnye", conditions), demo_script()
    frames = painter.frames(script.things, script.t + 1)
    write_video(folder / "demo.mp4", frames, preset="faster", crf="25", g="450")
    settings: dict[str, object] = {
        "name": "Demo table",
        "game": "mixed",
        "rotation": ["stud", "holdem"],
    }
    settings |= {"hands_per_game": len(HANDS) - 1}
    table = {"stakes": STAKES | BLINDS, "zones": painter.viewpoint.zones}
    (folder / "demo.toml").write_text(tomlkit.dumps(settings | table))
    return folder / "demo.mp4"
