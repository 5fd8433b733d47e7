"""Play the demo's rendered video with only the bets keyed, and check what each seat put in.

python -m benchmarks.bets_only_video [LOG.jsonl] [--key-lag 1]

The folds, streets and showdowns come from the pixels, or from what `replay --log` kept of them.
In the video every player who stays in puts chips out, so the first to do so is keyed as betting.
"""

import argparse
import sys
from collections import Counter, defaultdict
from pathlib import Path
from unittest.mock import patch

from tableside.app.evidence_log import read_log
from tableside.app.networks import load_networks
from tableside.app.replay import Evidence, settings_for_video, watch
from tableside.live.table import Table
from tableside.models import DEMO_SETTINGS, DEMO_VIDEO
from tableside.play.events import COMMANDS
from tableside.play.taps import RefusedError
from tableside.play.views.keying import keying_view
from tableside.rendering.recordings.demo import HANDS, demo_script
from tableside.rendering.recordings.players import Player
from tableside.rules.games import clockwise_from
from tableside.settings.values import Settings
from tableside.vision.capture.sources import VideoFile

PutIn = dict[int, Counter[int]]  # by hand, then by seat


def _truth(settings: Settings) -> tuple[list[tuple[float, int]], PutIn]:
    """When each round's bet was made and by whom, and the chips that the script has go in."""
    with patch.object(Player, "bet", autospec=True, side_effect=Player.bet) as spy:
        script = demo_script()
    pushes = [(call.args[1], call.args[0].seat) for call in spy.call_args_list]
    ends = [street["acted"] for street in script.streets[1:]] + [script.t]
    bets, put_in = [], defaultdict[int, Counter[int]](Counter)
    for street, end in zip(script.streets, ends, strict=True):
        plan, chips = HANDS[street["hand"] - 1], put_in[street["hand"]]
        stakes = settings.stakes_for(next(v for v in settings.variants if v.game is plan.game))
        assert stakes.bets
        round_ = street["street"] - plan.game.family.first_street
        size = stakes.bets.big_bet if plan.game.rounds[round_].big_bet else stakes.bets.small_bet
        out: dict[int, int] = {}
        if round_ == 0:
            chips.update(dict.fromkeys(plan.cards, stakes.ante))
            small, big, *_ = clockwise_from(plan.button, plan.cards)
            out = {small: stakes.small_blind, big: stakes.big_blind}
            out[street["seat"]] = out.get(street["seat"], 0) + stakes.bets.bring_in
            size += stakes.big_blind
        end = min(end, script.results[street["hand"] - 1]["decided"])  # then come the next antes
        stayed = [push for push in pushes if street["acted"] - 0.01 <= push[0] < end - 0.01]
        bets += stayed[:1]
        out |= {seat: size for _, seat in stayed}
        matched = sorted([0, 0, *out.values()])[-2]
        chips.update({seat: min(total, matched) for seat, total in out.items()})
    return bets, put_in


def play(evidence: Evidence, settings: Settings, key_lag: float) -> list[str]:
    """A line for each hand, and for each question and refused key."""
    (bets, truth), table = (
        _truth(settings),
        Table(settings.model_copy(update={"keying": "bets-only"})),
    )
    found: PutIn = {}
    lines = []
    for t, sightings in evidence:
        while bets and bets[0][0] + key_lag <= t:
            then, seat = bets.pop(0)
            table.advance(then + key_lag)
            key = {"type": "act", "seat": seat, "says": "raise", "id": str(then)}
            try:
                table.submit(COMMANDS.validate_python(key | {"turn": table.hand.turn}))
            except RefusedError as error:
                lines.append(f"At {then:.0f} s seat {seat}'s bet was refused: {error}")
        outputs = table.advance(t, sightings)
        lines += [f"At {t:.0f} s: {o.body['reason']}" for o in outputs if o.kind == "ruling"]
        if table.hand.record and table.hand.record.doubts:
            # Each round of the script goes round once, so no one calls and then folds in it.
            _, folded = keying_view(table.hand)["question"]["keys"]
            answer = {name: value for name, value in folded.items() if name != "label"}
            table.submit(COMMANDS.validate_python(answer | {"id": str(t), "turn": table.hand.turn}))
        if (record := table.hand.record) and record.payouts:
            chips = zip(record.seats, record.wagers.collected().put_in, strict=True)
            found[table.hand.number] = Counter(dict(chips))
    for hand, expected in truth.items():
        right = found.get(hand) == expected
        lines.append(
            f"Hand {hand}: " + ("right" if right else f"{found.get(hand)}, not {expected}")
        )
    return lines


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path, nargs="?")
    parser.add_argument("--key-lag", type=float, nargs="+", default=[1.0], help="seconds")
    given, settings = parser.parse_args(), settings_for_video(DEMO_SETTINGS, DEMO_VIDEO)
    if given.log:
        evidence = read_log(given.log)
    else:
        networks = load_networks(None, DEMO_SETTINGS)
        evidence = list(watch(VideoFile(DEMO_VIDEO).frames(), settings, networks))
    wrong = 0
    for lag in given.key_lag:
        lines = play(evidence, settings, lag)
        print(f"Keyed {lag} s after each bet:", *lines, sep="\n  ")
        wrong += sum(not line.endswith(("right", "?")) for line in lines)
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
