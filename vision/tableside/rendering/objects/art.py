"""The fonts and card decks, from Debian packages, that scenes are drawn with."""

import gzip
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tableside.common.errors import InputError
from tableside.rules.cards import DECK, RANKS, SUIT_SIGNS, SUITS, Card
from tableside.vision.reading.crops import Pixels

DECK_FOLDER = Path("/usr/share/aisleriot/cards")
INDEX_DECKS = ("anglo", "anglo_modern", "anglo_poker", "bellot", "gnomangelo", "paris")
# These lend only courts and backs: their indices are like no printed deck's.
TRAINING_DECKS = (*INDEX_DECKS, "plastic", "simplistic", "tango")
# Kept out of training, so that recordings drawn with them are a fair test.
UNSEEN_DECKS = ("atlasnye", "tigullio", "neoclassical", "neoclassical_4_color")

FONT_ROOTS = (Path("/usr/share/fonts"), Path("/usr/share/texmf/fonts"))
FONT_FOLDERS = (
    "opentype/b612",
    "opentype/cabin",
    "opentype/league-spartan",
    "opentype/public/tex-gyre",
    "opentype/roboto/slab",
    "opentype/urw-base35",
    "opentype/yanone-kaffeesatz",
    "truetype/ancient-scripts",
    "truetype/charis",
    "truetype/crosextra",
    "truetype/dejavu",
    "truetype/fonts-oldstandard",
    "truetype/freefont",
    "truetype/liberation",
    "truetype/open-sans",
    "truetype/paratype",
    "truetype/quicksand",
    "truetype/routed-gothic",
    "fonts-go",
)
_UNCARDLIKE = ("ital", "obli", "chorus", "z003", "d050", "standardsym", "math", "smallcaps")
# Other countries' court cards. The finder learns that these are indices; the reader, no rank.
FOREIGN_RANKS = "BDRV\u0414\u0422"
LETTERS = "ABCDEFGHIJKLMNOPRSUVWXYZ0123456789$&%#@aemnrtx\u2605"
FLAT_THREE = "\u01b7"
_SWAPS_CLUBS_AND_SPADES = "freeserifbold"
_GLYPH_HEIGHT = 64
_CARD_WIDTH = 300
_REMEDY = "Run `make setup-train`, which installs the packages in packages/train.txt."


@dataclass(frozen=True)
class Deck:
    """A deck's faces, back and joker, as BGR pictures of one size."""

    faces: dict[Card, Pixels]
    back: Pixels
    joker: Pixels


@dataclass(frozen=True)
class Art:
    """Ink masks by rank, suit or letter, and whole pictures, for drawing new decks."""

    font_glyphs: dict[str, list[Pixels]]
    deck_glyphs: dict[str, list[Pixels]]
    courts: list[Pixels]
    backs: list[Pixels]

    def save(self, path: Path) -> None:
        groups = {f"font {ord(name)}": masks for name, masks in self.font_glyphs.items()}
        groups |= {f"deck {ord(name)}": masks for name, masks in self.deck_glyphs.items()}
        groups |= {"courts 0": self.courts, "backs 0": self.backs}
        arrays = {f"{g} {place}": a for g in groups for place, a in enumerate(groups[g])}
        np.savez_compressed(path, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Art":
        kinds: dict[str, dict[str, list[Pixels]]] = defaultdict(lambda: defaultdict(list))
        with np.load(path) as arrays:
            for key, array in arrays.items():
                kind, name, _ = key.split()
                kinds[kind][chr(int(name))].append(array)
        return cls(kinds["font"], kinds["deck"], kinds["courts"]["\0"], kinds["backs"]["\0"])


def trim(mask: Pixels) -> Pixels:
    """Cut a mask down to its ink."""
    x, y, width, height = cv2.boundingRect((mask > 40).astype(np.uint8))
    return mask[y : y + height, x : x + width]


@cache
def load_deck(name: str) -> Deck:
    """Render one of GNOME's card sheets: 13 columns from the ace, a row a suit, then the back."""
    path = DECK_FOLDER / f"{name}.svgz"
    if not path.is_file():
        raise InputError(f"The card art {path} is missing. {_REMEDY}")
    import resvg_py  # a run that brings its art along does without it

    svg = gzip.decompress(path.read_bytes()).decode()
    png = resvg_py.svg_to_bytes(svg_string=svg, width=13 * _CARD_WIDTH, background="#ffffff")
    sheet = np.asarray(cv2.imdecode(np.frombuffer(bytes(png), np.uint8), cv2.IMREAD_COLOR))
    pitch = sheet.shape[0] / 5

    def cell(row: int, column: int) -> Pixels:
        top, left = int(row * pitch), column * _CARD_WIDTH
        # The sheets outline each card in black, which real cards lack.
        return sheet[top + 6 : top + int(pitch) - 6, left + 6 : left + _CARD_WIDTH - 6]

    faces = {card: cell(SUITS.index(card.suit), card.low_rank - 1) for card in DECK}
    return Deck(faces, cell(4, 2), cell(4, 0))


def index_parts(face: Pixels) -> tuple[Pixels, Pixels, int] | None:
    """The rank and suit masks of a face's top-left index, and the index's height."""
    height, width = face.shape[:2]
    ink = 255 - face[: height * 2 // 5, : width // 3].min(axis=2)
    count, labels, boxes, _ = cv2.connectedComponentsWithStats((ink > 100).astype(np.uint8))
    tops, bottoms = boxes[:, 1], boxes[:, 1] + boxes[:, 3]
    marks = [
        mark
        for mark in range(1, count)
        if boxes[mark, 0] < width * 0.15
        and boxes[mark, 0] + boxes[mark, 2] < width * 0.25
        and boxes[mark, 3] > height * 0.05
        and bottoms[mark] < ink.shape[0]
    ]
    ranks = [mark for mark in marks if tops[mark] < height * 0.08]
    suits = sorted(set(marks) - set(ranks), key=lambda mark: int(tops[mark]))[:1]
    if not ranks or not suits:
        return None

    def mask_of(chosen: list[int]) -> Pixels:
        near = cv2.dilate(np.isin(labels, chosen).astype(np.uint8), np.ones((3, 3), np.uint8))
        mask = trim(ink * near)
        return np.asarray(mask * (255 / mask.max()), np.uint8)

    return mask_of(ranks), mask_of(suits), int(bottoms[suits[0]] - tops[ranks].min())


def _font_mask(font: ImageFont.FreeTypeFont, text: str) -> Pixels:
    canvas = Image.new("L", (4 * _GLYPH_HEIGHT, 3 * _GLYPH_HEIGHT))
    ImageDraw.Draw(canvas).text((20, 20), text, fill=255, font=font)
    return trim(np.asarray(canvas))


@cache
def font_glyphs() -> dict[str, list[Pixels]]:
    paths = sorted(
        path
        for root in FONT_ROOTS
        for folder in FONT_FOLDERS
        for path in (root / folder).glob("*.[ot]tf")
        if not any(word in path.name.lower() for word in (*_UNCARDLIKE, _SWAPS_CLUBS_AND_SPADES))
    )
    texts = {letter: letter for letter in LETTERS + FOREIGN_RANKS + FLAT_THREE}
    texts |= {rank: rank.replace("T", "10") for rank in RANKS} | SUIT_SIGNS
    glyphs: dict[str, dict[bytes, Pixels]] = {name: {} for name in texts}
    for number, path in enumerate(paths):
        font = ImageFont.truetype(path, _GLYPH_HEIGHT * 3 // 2)
        if "italic" in str(font.getname()[1]).lower():
            continue
        placeholder = _font_mask(font, "\U0010fffd").tobytes()
        for name, text in texts.items():
            if name in LETTERS and name not in RANKS and glyphs[name] and number % 4:
                continue  # lettering is only clutter, and needs fewer fonts
            mask = _font_mask(font, text)
            hollow_suit = name in SUITS and mask.size > 0 and mask.mean() < 100
            if mask.size and mask.tobytes() != placeholder and not hollow_suit:
                glyphs[name][mask.tobytes()] = mask
    if not all(glyphs.values()):
        raise InputError(f"No font with ranks and suits was found. {_REMEDY}")
    return {name: list(masks.values()) for name, masks in glyphs.items()}


@cache
def training_art() -> Art:
    """Everything that training scenes are drawn from."""
    glyphs: dict[str, list[Pixels]] = {name: [] for name in RANKS + SUITS}
    courts = []
    decks = [load_deck(name) for name in TRAINING_DECKS]
    for name, deck in zip(TRAINING_DECKS, decks, strict=True):
        for card, face in deck.faces.items():
            height, width = face.shape[:2]
            rank = str(card)[0]
            if rank in "JQK":
                top, left = int(height * 0.09), int(width * 0.19)
                courts.append(cv2.pyrDown(face[top:-top, left:-left]))
            parts = index_parts(face) if name in INDEX_DECKS else None
            if parts and card.suit == "s":
                glyphs[rank].append(parts[0])
            if parts and rank == "2":
                glyphs[card.suit].append(parts[1])
    return Art(font_glyphs(), glyphs, courts, [deck.back for deck in decks])
