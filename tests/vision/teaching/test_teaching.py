"""Teaching and checking rendered decks that the models never trained on."""

import cv2
import numpy as np
import pytest

from tableside.common.errors import InputError
from tableside.rendering.objects.art import load_deck
from tableside.rendering.scenes.spreads import NEW_DECK_ORDER, render_spread
from tableside.rules.cards import parse_card, parse_cards, sure_card
from tableside.vision.reading.networks import Networks
from tableside.vision.reading.photos import read_photo
from tableside.vision.reading.taught_deck import TaughtDeck
from tableside.vision.teaching.deck_check import teach_deck
from tests.support import json_lines, run

RUSSIAN = "slavic_costumes"  # its jack, queen and ace bear Cyrillic letters


def spread(deck, cards, seed=1, card_px=190, **layout):
    picture = render_spread(np.random.default_rng(seed), load_deck(deck), cards, card_px, **layout)
    return cv2.GaussianBlur(picture, (0, 0), 0.6)


def saved(path, picture):
    cv2.imwrite(str(path), picture)
    return path


def test_a_taught_deck_reads_letters_that_the_model_cannot(networks, tmp_path):
    deck = tmp_path / "house.npz"
    whole = saved(tmp_path / "spread.png", spread(RUSSIAN, NEW_DECK_ORDER))
    taught = run("teach", whole, "--out", deck, "--json")
    assert json_lines(taught.stdout)[0]["saved"] == str(deck)
    cards = parse_cards("Jh Qs Ad Ac Js Qh 7d 8c")
    other = np.rot90(spread(RUSSIAN, cards, 2, 230, in_a_row=4, step=0.6, askew=7)).copy()
    before = {sure_card(face.read) for face in read_photo(networks, other)}
    (after,) = json_lines(
        run("read", saved(tmp_path / "b.png", other), "--deck", deck, "--json").stdout
    )
    assert len(before & set(cards)) <= 3
    assert {parse_card(card["card"]) for card in after["cards"] if card["sure"]} == set(cards)
    assert run("teach", "--forget", "--out", deck).returncode == 0
    assert not deck.exists()


@pytest.mark.parametrize("deck", ["tigullio", "dondorf"], ids=["two corners", "four corners"])
@pytest.mark.parametrize("shuffled", [False, True])
def test_a_check_names_the_missing_and_the_doubled(networks, deck, shuffled):
    gone, twice = parse_cards("7d Qs")
    cards = [twice if card == gone else card for card in NEW_DECK_ORDER] + [None]
    if shuffled:
        cards = [cards[place] for place in np.random.default_rng(3).permutation(len(cards))]
    checked = teach_deck(networks, [spread(deck, cards)], check_only=True)
    assert checked.summary == "Missing, or not showing clearly: 7♦. Doubled: Q♠."
    assert (checked.missing, checked.doubled, checked.deck) == ((gone,), (twice,), None)


def test_a_deck_may_be_shown_in_several_pictures(tmp_path):
    halves = [
        saved(tmp_path / f"{at}.jpg", spread("tigullio", NEW_DECK_ORDER[at : at + 26]))
        for at in (0, 26)
    ]
    result = run("teach", *halves, "--check", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (0, "All 52 cards are there, once each.\n")


def test_a_few_cards_teach_nothing(tmp_path):
    few = saved(tmp_path / "few.png", spread("tigullio", NEW_DECK_ORDER[:5]))
    result = run("teach", few, cwd=tmp_path)
    assert result.returncode == 1
    assert "Only 5 of the 52 cards can be read. Spread the whole deck" in result.stdout
    assert list(tmp_path.iterdir()) == [few]


def test_an_empty_table_teaches_nothing(networks):
    checked = teach_deck(networks, [np.full((300, 400, 3), 60, np.uint8)])
    assert (checked.found, checked.deck) == (0, None)


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 cut short", b"name = 'Table 7'"])
def test_a_damaged_deck_is_refused_and_never_deleted(tmp_path, content):
    (deck := tmp_path / "deck.npz").write_bytes(content)
    result = run("teach", "--forget", "--out", deck)
    assert (result.returncode, "is damaged" in result.stderr, deck.exists()) == (2, True, True)


def test_a_deck_taught_to_other_weights_is_refused():
    with pytest.raises(InputError, match="another model"):
        Networks().use_deck(TaughtDeck("0" * 16, np.zeros((3090, 18), np.float32)))
