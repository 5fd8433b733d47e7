"""Recordings of a table, with their settings and their truth, in decks new to the models."""

import json
from collections.abc import Iterable
from pathlib import Path

import av
import numpy as np
import tomlkit

from tableside.common.errors import InputError
from tableside.rendering.recordings.conditions import random_conditions
from tableside.rendering.recordings.painter import Painter
from tableside.rendering.recordings.script import Script, random_plan
from tableside.rendering.recordings.stage import FRAME_RATE, Thing
from tableside.rendering.recordings.table_shape import CARD_ROOM, TableShape
from tableside.rules.games import GAMES, HOUSES, MOST_STUD_PLAYERS, clockwise_from
from tableside.vision.reading.crops import Pixels

STUD_GAMES, FLOP_GAMES = ("stud", "razz", "stud8"), ("holdem", "omaha", "omaha8")
STAKES = {"ante": 1, "bring_in": 2, "small_bet": 5, "big_bet": 10}
BLINDS = {"small_blind": 2, "big_blind": 5, "small_bet": 5, "big_bet": 10}


def write_video(path: Path, frames: Iterable[Pixels], **options: str) -> None:
    """H.264, as cameras send it. `options` are x264's."""
    try:
        with av.open(str(path.resolve()), "w") as video:
            stream = video.add_stream("libx264", FRAME_RATE, options)
            for planes in frames:
                frame = av.VideoFrame.from_numpy_buffer(planes, "yuv420p")
                if not stream.codec_context.is_open:
                    stream.width, stream.height = frame.width, frame.height
                    stream.thread_type = "FRAME"
                video.mux(stream.encode(frame))
            video.mux(stream.encode())
    except OSError as error:
        raise InputError(f"{path} cannot be written. Check the folder and the space.") from error


def _seat_players(
    rng: np.random.Generator, chairs: range, players: int | None, hands: int, *, changing: bool
) -> list[list[int]]:
    """Who is dealt in to each hand. In stud, people come and go from one hand to the next."""
    seats = set(
        rng.choice(
            chairs,
            players or rng.integers(2, min(len(chairs), MOST_STUD_PLAYERS) + 1),
            replace=False,
        ).tolist()
    )
    lineups = []
    for _ in range(hands):
        lineups.append(sorted(seats))
        changed = seats ^ {int(rng.choice(chairs))}
        playable = 1 < len(changed) <= MOST_STUD_PLAYERS
        seats = changed if changing and playable and rng.random() < 0.4 else seats
    return lineups


def render_hands(
    folder: Path,
    seed: int,
    hands: int,
    game: str | None = None,
    *,
    in_4k: bool = False,
    table: TableShape = CARD_ROOM,
    players: int | None = None,
) -> Path:
    """Write SEED.mp4, its settings SEED.toml, and its truth SEED.json.

    The seed picks the house, deck and conditions, and by default the players and a stud game.
    """
    rng, house = np.random.default_rng(seed), ("roberts", "tda")[seed % 2]
    game = game or STUD_GAMES[seed % 3]
    is_stud, (deck, conditions) = game in STUD_GAMES, random_conditions(rng, table, in_4k=in_4k)
    painter = Painter(rng, deck, conditions, printed_aces=rng.random() < 0.2)
    lineups = _seat_players(rng, table.seats, players, hands, changing=is_stud)
    script = Script(
        rng, HOUSES[house], sorted({seat for seats in lineups for seat in seats}), shape=table
    )
    button = lineups[0][-1]
    for seats in lineups:
        if rng.random() < 0.08:
            script.leave_lying(
                Thing("phone", style=len(script.things)), int(rng.choice(table.seats))
            )
        script.play(random_plan(rng, GAMES[game], seats, 0 if is_stud else button))
        button = clockwise_from(button, seats)[0]
    settings = {"name": f"Rendered table {seed}", "game": game, "house": house}
    zones = {
        name: zone
        for name, zone in painter.viewpoint.zones.items()
        if name.isdigit() or not is_stud
    }
    stakes, video = STAKES if is_stud else BLINDS, folder / f"{seed}.mp4"
    folder.mkdir(parents=True, exist_ok=True)
    write_video(video, painter.frames(script.things, script.t + 1), preset="ultrafast", crf="25")
    video.with_suffix(".toml").write_text(
        tomlkit.dumps(settings | {"stakes": stakes, "zones": zones})
    )
    truth = {"streets": script.streets, "results": script.results}
    video.with_suffix(".json").write_text(json.dumps(truth))
    return video
