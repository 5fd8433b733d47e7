"""What teaching learnt about one deck, and its file."""

from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import numpy as np

from tableside.common.errors import InputError
from tableside.common.saving import save
from tableside.vision.reading.crops import Pixels

_FORMAT = 1
_LARGEST_FILE = 20_000_000


def deck_path(config: Path) -> Path:
    """Where the table with these settings keeps its deck."""
    return config.with_suffix(".deck.npz")


@dataclass(frozen=True)
class TaughtDeck:
    """A linear correction to the reader's scores. `reader` is the fingerprint of that network."""

    reader: str
    weights: Pixels

    def save(self, path: Path) -> None:
        packed = BytesIO()
        np.savez(packed, format=_FORMAT, reader=self.reader, weights=self.weights)
        try:
            save(path, packed.getvalue())
        except OSError as error:
            raise InputError(
                f"{path} cannot be written ({error.strerror}). Check the folder and the free space."
            ) from error

    @classmethod
    def load(cls, path: Path) -> "TaughtDeck":
        try:
            with ZipFile(path) as packed:
                if sum(part.file_size for part in packed.infolist()) > _LARGEST_FILE:
                    raise ValueError("far larger than any deck")
            with np.load(path) as arrays:
                if int(arrays["format"]) > _FORMAT:
                    raise InputError(
                        f"{path} is from a newer Tableside. Upgrade, or teach the deck again."
                    )
                weights = np.asarray_chkfinite(arrays["weights"], np.float32)
                return cls(str(arrays["reader"]), weights)
        except OSError as error:
            raise InputError(
                f"{path} cannot be opened ({error.strerror}). Check the path."
            ) from error
        except (BadZipFile, EOFError, KeyError, TypeError, ValueError) as error:
            raise InputError(
                f"{path} is damaged or is not a taught deck. Run `tableside teach` again."
            ) from error
