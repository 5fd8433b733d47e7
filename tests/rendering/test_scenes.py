import numpy as np

from tableside.rendering.objects.art import TRAINING_DECKS, UNSEEN_DECKS, training_art
from tableside.rendering.scenes.cards import LEGIBLE, Kind, render_scene
from tableside.rules.cards import SUITS
from tableside.vision.reading.faces import Face
from tableside.vision.reading.networks import Detection


def test_scenes_repeat_from_their_seed():
    first, again, other = (
        render_scene(np.random.default_rng(s), training_art())[0] for s in (1, 1, 2)
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_labels_lie_on_the_cards_that_they_name(networks):
    rng, right, heights = np.random.default_rng(12345), [], []
    for _ in range(60):
        picture, marks = render_scene(rng, training_art())
        marks = [mark for mark in marks if mark.kind is Kind.INDEX and mark.visible >= LEGIBLE]
        indices = networks.read(picture, [Detection(mark.top, mark.bottom, 1) for mark in marks])
        right += [Face((i,)).card == mark.card for i, mark in zip(indices, marks, strict=True)]
        heights += [index.detection.height for index in indices]
    assert np.mean(right) > 0.8  # the scenes go down to 12 px, and are hard on purpose
    assert np.array(right)[np.array(heights) >= 20].mean() > 0.9  # the least that a table asks for


def test_no_font_swaps_its_clubs_and_spades():
    """FreeSerif Bold does. A club is broad just under its top, where a spade is a point."""
    clubs, spades = (
        [mask[: len(mask) // 6].mean() for mask in training_art().font_glyphs[suit]]
        for suit in (SUITS[0], SUITS[3])
    )
    assert min(clubs) > np.median(spades)
    assert max(spades) < np.median(clubs)


def test_recordings_use_decks_that_training_never_sees():
    assert set(UNSEEN_DECKS).isdisjoint(TRAINING_DECKS)
