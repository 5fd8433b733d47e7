"""Saving a file so that a power cut leaves the old one or the new, and never a part."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(path: Path, content: bytes, *, private: bool = False) -> Iterator[None]:
    """Put `content` in the file once the block has run. A link and the permissions are kept."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.new")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(0o600 if private else 0o666)
        with draft.open("wb") as file:
            with suppress(FileNotFoundError):  # before writing, as it may hold passwords
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def save(path: Path, content: bytes, *, private: bool = False) -> None:
    with replacing(path, content, private=private):
        pass
