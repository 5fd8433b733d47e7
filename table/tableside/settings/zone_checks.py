"""What may be wrong with a table's zones, though it can play with them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product

from tableside.rules.open_face import ROWS
from tableside.rules.sightings import BOARD_ZONE
from tableside.settings.values import Polygon, Settings, row_zone

_SAMPLES = 24  # along each side of a zone
_MOST_SHARED = 0.15  # of a zone; neighbours drawn by hand often share a sliver


def zone_title(name: str) -> str:
    return "the board" if name == BOARD_ZONE else f"seat {name.replace('.', ' ')}"


def missing_zones(settings: Settings) -> list[str]:
    """The zones that the table's games and seats call for, and that it lacks."""
    games, seats = [variant.game for variant in settings.variants], settings.seat_numbers
    wanted = [BOARD_ZONE] * any(game.board_cards for game in games)
    if not all(game.family.has_rows for game in games):
        wanted += map(str, seats)
    if any(game.family.has_rows for game in games):
        wanted += [row_zone(seat, row) for seat in seats for row in ROWS]
    return [zone for zone in wanted if zone not in settings.zones]


def _contains(polygon: Polygon, x: float, y: float) -> bool:
    """A ray from a point inside crosses the outline an odd number of times."""
    edges = zip(polygon, polygon[1:] + polygon[:1], strict=True)
    crossed = (
        (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for (x1, y1), (x2, y2) in edges
    )
    return sum(crossed) % 2 == 1


def _points_in(polygon: Polygon) -> list[tuple[float, float]]:
    xs, ys = (
        [min(axis) + (max(axis) - min(axis)) * (step + 0.5) / _SAMPLES for step in range(_SAMPLES)]
        for axis in zip(*polygon, strict=True)
    )
    return [(x, y) for x, y in product(xs, ys) if _contains(polygon, x, y)]


def _boxes_meet(one: Polygon, other: Polygon) -> bool:
    axes = zip(zip(*one, strict=True), zip(*other, strict=True), strict=True)
    return all(min(ours) < max(theirs) and min(theirs) < max(ours) for ours, theirs in axes)


def _mostly_outside(zone: Polygon, other: Polygon) -> bool:
    points = _points_in(zone)
    return sum(_contains(other, *point) for point in points) <= _MOST_SHARED * len(points)


def _overlaps(settings: Settings) -> Iterator[tuple[str, str]]:
    for (name, zone), (other_name, other) in combinations(settings.zones.items(), 2):
        # Open-Face's rows lie over the zones of the other games, which are not used with them.
        rivals = ("." in name) == ("." in other_name) and _boxes_meet(zone, other)
        if rivals and not (_mostly_outside(zone, other) and _mostly_outside(other, zone)):
            yield name, other_name


def renumbers_seats(old: Mapping[str, Sequence[tuple[float, float]]], new: Settings) -> bool:
    """Whether the middle of some old zone lies in a new zone of another name, and not its own."""
    for name, corners in old.items():
        x, y = (sum(axis) / len(corners) for axis in zip(*corners, strict=True))
        holders = [other for other, zone in new.zones.items() if _contains(zone, x, y)]
        if holders and name not in holders:
            return True
    return False


def zone_warnings(settings: Settings) -> list[str]:
    """In sentences. A table with no zones at all has none, as it finds its seats from the deal."""
    warnings = [
        f"The zones of {zone_title(one)} and {zone_title(other)} overlap, so a card there may go "
        "to the wrong one. Pull them apart."
        for one, other in _overlaps(settings)
    ]
    if settings.zones and (missing := missing_zones(settings)):
        warnings.append(f"Not watched, for want of a zone: {', '.join(map(zone_title, missing))}.")
    return warnings
