"""The codes behind the set-up page's QR codes, and the key of the phone that is the camera."""

import hashlib
import json
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal, get_args

from tableside.common.errors import SettingsError
from tableside.common.saving import save

Purpose = Literal["camera", "dealer", "view"]
PURPOSES: tuple[Purpose, ...] = get_args(Purpose)
CODE_SECONDS = 300


def _hashed(secret: str) -> str:
    # These secrets are long and random, so unlike a PIN they need no slow hash.
    return hashlib.sha256(secret.encode()).hexdigest()


class Pairing:
    """A code pairs one device, once, and then is void. Only the newest code is good.

    One phone is the camera at a time. `phone.json` in the data folder holds a hash of its key.
    """

    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._path, self._clock = folder / "phone.json", clock
        self._lock = threading.Lock()
        self._code: tuple[str, Purpose, float] | None = None
        self._phone: str | None = None
        self.devices_paired = 0
        # A damaged file costs only a new scan of the QR code.
        with suppress(OSError, ValueError, TypeError, KeyError):
            self._phone = str(json.loads(self._path.read_bytes())["key"])

    def new_code(self, purpose: Purpose) -> str:
        code = secrets.token_urlsafe(16)
        with self._lock:
            self._code = _hashed(code), purpose, self._clock() + CODE_SECONDS
        return code

    def cancel_code(self) -> None:
        with self._lock:
            self._code = None

    @property
    def waiting_for(self) -> Purpose | None:
        """What the code that is still good is for."""
        code = self._code
        return code[1] if code and self._clock() < code[2] else None

    def redeem(self, code: str) -> Purpose | None:
        """Use a code up, and say what it was for. None if it is wrong, used or too old."""
        with self._lock:
            if not (self._code and self._code[0] == _hashed(code)):
                return None
            purpose, self._code = self.waiting_for, None
            self.devices_paired += purpose is not None
            return purpose

    @property
    def has_phone(self) -> bool:
        return self._phone is not None

    def is_phone(self, key: str) -> bool:
        return self._phone == _hashed(key)

    def pair_phone(self) -> str:
        """A key for a new phone. The phone that was paired before is shut out."""
        key = secrets.token_urlsafe(32)
        self._keep(_hashed(key))
        return key

    def forget_phone(self) -> None:
        self._keep(None)

    def _keep(self, hashed: str | None) -> None:
        try:
            if hashed:
                save(self._path, json.dumps({"format": 1, "key": hashed}).encode(), private=True)
            else:
                self._path.unlink(missing_ok=True)
        except OSError as error:
            raise SettingsError(
                f"{self._path} cannot be saved ({error.strerror}). Allow writing."
            ) from error
        self._phone = hashed
