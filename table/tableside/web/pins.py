"""The PINs of a table or a hub: their hashes, the limit on tries, and sign-in tickets."""

import json
import re
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from math import ceil
from pathlib import Path
from typing import Literal, get_args

from itsdangerous import BadData, TimestampSigner
from werkzeug.security import check_password_hash, generate_password_hash

from tableside.common.errors import SettingsError
from tableside.common.saving import save

Role = Literal["view", "dealer", "floor"]
ROLES: tuple[Role, ...] = get_args(Role)  # each may do all that the ones before it may

FEWEST_DIGITS: dict[Role, int] = {"view": 4, "dealer": 4, "floor": 6}
MOST_DIGITS = 12
# A table's tablet stays signed in. A floor PIN left on one should not outlast the shift.
SIGNED_IN_SECONDS: dict[Role, int] = {"view": 90 * 86400, "dealer": 90 * 86400, "floor": 12 * 3600}
VISIT_SECONDS = 600  # the floor's PIN on a screen that is signed in for another role

TRIES_AN_ADDRESS = 5
TRIES_IN_ALL = 25
TRIES_SECONDS = 300


class TooManyTriesError(Exception):
    def __init__(self, seconds: float) -> None:
        self.seconds = ceil(seconds)
        super().__init__(f"Too many wrong PINs. Try again in {ceil(seconds / 60)} min.")


def _role_of(pin: str, hashes: Mapping[Role, str]) -> Role | None:
    return next((role for role, hashed in hashes.items() if check_password_hash(hashed, pin)), None)


class Pins:
    """The file `pins.json` in a data folder. A change to it takes effect at once."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self.path = folder / "pins.json"
        self._clock = clock
        self._wrong: deque[tuple[float, str]] = deque()
        self._trying = threading.Lock()

    def _hashes(self) -> dict[Role, str]:
        try:
            stored = json.loads(self.path.read_bytes())
            return {role: str(stored["pins"][role]) for role in ROLES if role in stored["pins"]}
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, ValueError, TypeError, KeyError) as error:
            raise SettingsError(
                f"{self.path} cannot be read. Remove it, and set the PINs again with "
                "`tableside pin`."
            ) from error

    @property
    def roles(self) -> list[Role]:
        """The roles that have a PIN."""
        return list(self._hashes())

    def set(self, role: Role, pin: str | None) -> None:
        self.change({role: pin})

    def change(self, pins: Mapping[Role, str | None]) -> None:
        """Set these roles' PINs, all or none. None removes one. Their screens are signed out."""
        hashes = {role: hashed for role, hashed in self._hashes().items() if role not in pins}
        for role, pin in pins.items():
            if pin is None:
                continue
            if not re.fullmatch(f"[0-9]{{{FEWEST_DIGITS[role]},{MOST_DIGITS}}}", pin):
                digits = f"{FEWEST_DIGITS[role]} to {MOST_DIGITS} digits"
                raise SettingsError(f"A {role} PIN is {digits}.")
            if _role_of(pin, hashes):
                raise SettingsError("Another role has that PIN. Choose a different one.")
            hashes[role] = generate_password_hash(pin)
        if hashes and "floor" not in hashes:
            raise SettingsError("The floor's PIN is the first to be set, and the last to go.")
        self._store(hashes)

    def _store(self, hashes: dict[Role, str]) -> None:
        content = json.dumps({"format": 1, "pins": hashes}, indent=2).encode()
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            save(self.path, content, private=True)
        except OSError as error:
            raise SettingsError(
                f"{self.path} cannot be saved ({error.strerror}). Allow writing."
            ) from error

    def check(self, pin: str, address: str) -> Role | None:
        """The role that a PIN gives. Raises TooManyTriesError, even for a right one."""
        # One at a time, so that a burst of guesses cannot slip past the count.
        with self._trying:
            now = self._clock()
            while self._wrong and self._wrong[0][0] <= now - TRIES_SECONDS:
                self._wrong.popleft()
            own = [at for at, source in self._wrong if source == address]
            if len(own) >= TRIES_AN_ADDRESS:
                raise TooManyTriesError(own[0] + TRIES_SECONDS - now)
            if len(self._wrong) >= TRIES_IN_ALL:
                raise TooManyTriesError(self._wrong[0][0] + TRIES_SECONDS - now)
            role = _role_of(pin, self._hashes()) if pin.isascii() else None
            # A right PIN clears nothing, or the dealer's would buy more guesses at the floor's.
            if role is None:
                self._wrong.append((now, address))
            return role

    def ticket(self, role: Role) -> str:
        """The value of a sign-in cookie. The PIN's hash signs it, so a new PIN voids it."""
        return TimestampSigner(self._hashes()[role]).sign(role).decode()

    def holder(self, ticket: str) -> Role | None:
        """The role that a ticket proves, or None if it is forged or too old."""
        for role, hashed in self._hashes().items():
            try:
                TimestampSigner(hashed).unsign(ticket, SIGNED_IN_SECONDS[role])
            except BadData:
                continue
            return role
        return None

    def visit_ticket(self) -> str:
        """A ticket that opens the floor's pages for ten minutes on another role's screen."""
        return TimestampSigner(self._hashes()["floor"], "visit").sign("floor").decode()

    def is_visit(self, ticket: str) -> bool:
        hashed = self._hashes().get("floor")
        return bool(hashed and TimestampSigner(hashed, "visit").validate(ticket, VISIT_SECONDS))
