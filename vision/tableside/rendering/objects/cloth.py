"""The empty table: its cloth and print, the rail, the dealer's tray and the carpet."""

import cv2
import numpy as np
from numpy.random import Generator

from tableside.rendering.objects.faces import Colour, blank
from tableside.rendering.objects.props import CHIP_COLOURS, heading, smooth_noise
from tableside.rendering.recordings.table_shape import TableShape
from tableside.vision.reading.crops import Pixels

_BETTING_LINE = 272  # millimetres from the edge
_CARPET, _RAIL, _WOOD, _GOLD = (38, 26, 48), (30, 29, 31), (38, 66, 112), (120, 185, 210)


def room_size(table: TableShape) -> Pixels:
    """How much floor is drawn, in millimetres. A tilted camera sees beyond its usual view."""
    return np.asarray(np.add(table.in_view, 400))


def draw_table(rng: Generator, table: TableShape, cloth: Colour, px: float) -> Pixels:
    """From straight above, at `px` pixels a millimetre, with the table's centre in the middle."""
    room = room_size(table)
    size = (round(room[0] * px), round(room[1] * px))

    def placed(points: object) -> Pixels:
        return np.asarray(((np.array(points) + room / 2) * px).round(), np.int32)

    def outline(outward: float) -> list[Pixels]:
        rim = map(table.edge, np.linspace(0, table.perimeter, 400))
        return [placed([at - heading(inward) * outward for at, inward in rim])]

    def rectangle(corners: object, fill: Colour) -> None:
        start, end = placed(corners).tolist()
        cv2.rectangle(picture, start, end, fill, -1)

    def toned(colour: Colour, light: float) -> Colour:
        return colour[0] * light, colour[1] * light, colour[2] * light

    picture, line = blank(size, _CARPET), (cloth[0] + 55, cloth[1] + 55, cloth[2] + 55)
    for outward in range(112, 12, -3):  # the padded rail catches the light along its middle
        light = 0.55 + 1.1 * np.sin(np.pi * (outward - 12) / 100) ** 2
        cv2.fillPoly(picture, outline(outward), toned(_RAIL, light), cv2.LINE_AA)
    cv2.fillPoly(picture, outline(12), _WOOD, cv2.LINE_AA)
    for inward in range(0, 30, 2):
        cv2.fillPoly(picture, outline(-inward), toned(cloth, 0.66 + inward * 0.012), cv2.LINE_AA)
    if table.corner_radius > _BETTING_LINE:
        cv2.polylines(picture, outline(-_BETTING_LINE), True, line, round(3 * px), cv2.LINE_AA)
    for text, y, scale in (("TABLESIDE", 125, 1.25), ("C A R D   R O O M", 156, 0.6)):
        font, weight = cv2.FONT_HERSHEY_TRIPLEX, max(1, round(1.6 * scale * px))
        width = cv2.getTextSize(text, font, scale * px, weight)[0][0] / px
        at = placed((-width / 2, y)).tolist()
        cv2.putText(picture, text, at, font, scale * px, _GOLD, weight, cv2.LINE_AA)
    tray = table.half_width - 35
    rectangle([(-185, tray), (185, tray + 130)], (52, 52, 54))
    for tube in range(8):
        body, left = CHIP_COLOURS[(4, 4, 0, 0, 0, 1, 1, 3)[tube]], -174 + 44 * tube
        for y in np.arange(tray + 8 + 3.4 * rng.integers(12), tray + 122, 3.4):
            rectangle([(left, y), (left + 39, y + 2.2)], toned(body, rng.uniform(0.7, 0.95)))
    light = 1 + 0.04 * smooth_noise(rng, (5, 3), size)
    light += 0.014 * smooth_noise(rng, (700, 400), size)
    return np.asarray(cv2.multiply(picture, cv2.merge([light] * 3), dtype=cv2.CV_8U))
