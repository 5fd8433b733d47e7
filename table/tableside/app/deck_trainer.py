"""Teaching a running table its deck."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from tableside.common.errors import InputError, SettingsError
from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.networks import Networks

if TYPE_CHECKING:
    from tableside.vision.teaching.deck_check import DeckCheck


class DeckTrainer:
    """With no `deck_file`, what is learnt lasts until the table stops."""

    def __init__(self, networks: Networks, deck_file: Path | None) -> None:
        self._networks, self._deck_file = networks, deck_file
        self._busy = threading.Lock()

    @contextmanager
    def _one_at_a_time(self) -> Iterator[None]:
        if not self._busy.acquire(blocking=False):
            raise SettingsError("A deck is being read already. Wait for that to finish.")
        try:
            yield
        except InputError as error:  # the pages know only the errors of play
            raise SettingsError(str(error)) from error
        finally:
            self._busy.release()

    def learn(self, picture: Pixels, *, check_only: bool) -> "DeckCheck":
        from tableside.vision.teaching.deck_check import teach_deck

        with self._one_at_a_time():
            checked = teach_deck(self._networks, [picture], check_only=check_only)
            if checked.deck:
                if self._deck_file:
                    checked.deck.save(self._deck_file)
                self._networks.use_deck(checked.deck)
            return checked

    def forget(self) -> None:
        with self._one_at_a_time():
            try:
                if self._deck_file:
                    self._deck_file.unlink(missing_ok=True)
            except OSError as error:
                raise SettingsError(
                    f"{self._deck_file} cannot be removed ({error.strerror}). Check its folder."
                ) from error
            self._networks.use_deck(None)
