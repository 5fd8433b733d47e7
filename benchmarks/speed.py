"""Time the audit against PokerKit on the same files, and a single ruling, in one run.

python benchmarks/speed.py ../shared/data/hands
"""

import sys
import time
import timeit
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from statistics import median

from pokerkit import HandHistory

from tableside.histories.audit import audit
from tableside.histories.phh import parse_hand, read_action, read_hands
from tableside.rules.ask import ask
from tableside.rules.games import HOUSES

_RULINGS = 2000
_PASSES = 5


def _with_tableside(path: Path) -> int:
    return len([audit(parse_hand(fields), HOUSES["roberts"]) for _, fields in read_hands(path)])


def _with_pokerkit(path: Path) -> int:
    with path.open("rb") as file:
        hands = (
            [*HandHistory.load_all(file)] if path.suffix == ".phhs" else [HandHistory.load(file)]
        )
    for hand in hands:
        with suppress(ValueError):  # it rejects one of the real hands
            list(hand)
    return len(hands)


def _hands_a_second(replay: Callable[[Path], int], files: list[Path]) -> float:
    """In processor time, so that a busy machine changes little. No pass helps the next."""
    read_action.cache_clear()
    began = time.process_time()
    return sum(map(replay, files)) / (time.process_time() - began)


def main(folder: Path) -> None:
    warnings.simplefilter("ignore")
    files = sorted(folder.rglob("*.phh*"))
    passes = [
        [_hands_a_second(each, files) for each in (_with_tableside, _with_pokerkit)]
        for _ in range(_PASSES)
    ]
    ours, theirs = map(median, zip(*passes, strict=True))
    seconds = timeit.timeit(
        lambda: ask("pot-limit", 10, [10, 35, 90], pot=400, chips=[100, 25, 25]), number=_RULINGS
    )
    milliseconds = 1000 * seconds / _RULINGS
    print(f"audit: {ours:.0f} hands a second, PokerKit {theirs:.0f}: {ours / theirs:.1f} times")
    print(f"a ruling: {milliseconds:.3f} ms")
    sys.exit(0 if ours >= 3 * theirs and milliseconds < 1 else 1)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
