"""How commands and a running table come by a taught deck. Teaching itself is tested elsewhere."""

import numpy as np
import pytest

from tableside.app.deck_trainer import DeckTrainer
from tableside.app.networks import load_networks
from tableside.common.errors import InputError
from tableside.settings.file import SettingsError
from tableside.vision.reading.crops import CROP_HEIGHT, CROP_WIDTH
from tableside.vision.reading.networks import Networks
from tableside.vision.reading.taught_deck import TaughtDeck, deck_path
from tableside.vision.teaching import deck_check


@pytest.fixture
def deck(networks):
    scores, features = networks.inspect(np.zeros((1, CROP_HEIGHT, CROP_WIDTH, 3)))
    return TaughtDeck(networks.fingerprint, np.ones((features.size, scores.size), np.float32))


def test_what_a_table_learns_is_kept_until_it_is_forgotten(tmp_path, monkeypatch, deck):
    monkeypatch.setattr(deck_check, "teach_deck", lambda *_, **__: deck_check.DeckCheck((), deck))
    config, running = tmp_path / "table.toml", Networks()
    trainer = DeckTrainer(running, deck_path(config))
    trainer.learn(np.zeros((9, 9, 3), np.uint8), check_only=False)
    assert running.deck is deck
    assert np.array_equal(load_networks(None, config).deck.weights, deck.weights)
    trainer.forget()
    assert (running.deck, load_networks(None, config).deck) == (None, None)


def test_a_deck_that_cannot_be_saved_is_not_used(tmp_path, monkeypatch, deck):
    monkeypatch.setattr(deck_check, "teach_deck", lambda *_, **__: deck_check.DeckCheck((), deck))
    running = Networks()
    with pytest.raises(SettingsError, match="cannot be written"):
        DeckTrainer(running, tmp_path / "gone" / "a.npz").learn(
            np.zeros((9, 9, 3)), check_only=False
        )
    assert running.deck is None


@pytest.mark.parametrize("cause", ["damaged", "another model"])
def test_a_bad_deck_stops_a_command_that_names_it_but_not_a_table(tmp_path, capsys, deck, cause):
    path = deck_path(config := tmp_path / "table.toml")
    TaughtDeck("older", deck.weights).save(path)
    if cause == "damaged":
        path.write_bytes(path.read_bytes()[:999])
    with pytest.raises(InputError, match=f"{path.name}.*{cause}"):
        load_networks(None, deck=path)
    assert load_networks(None, config).deck is None
    assert "Going on without it" in capsys.readouterr().err
