"""The `tableside` command."""

import codecs
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from tableside.common.errors import InputError, JournalError, SettingsError
from tableside.rules.cards import CardError

# Imported only when used, so that `order` does not wait for OpenCV to load.
_MODULES = {
    "demo": "demo",
    "run": "run",
    "setup": "setup",
    "floor": "floor",
    "panel": "panel",
    "doctor": "doctor",
    "pin": "pin",
    "teach": "teach",
    "verify": "journal",
    "backup": "journal",
    "replay": "replay",
    "bench": "bench",
    "read": "photos",
    "score": "photos",
    "order": "order",
    "rule": "rule",
    "audit": "histories",
    "export": "histories",
    "train": "training",
    "render": "training",
}


_SUIT_LETTERS = str.maketrans("♠♥♦♣", "shdc")


def _in_plain_letters(error: UnicodeError) -> tuple[str, int]:
    """Write K♠ as Ks where the output's encoding has no suits, as in a file on Windows."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].translate(_SUIT_LETTERS)
    return lacking.encode("ascii", "backslashreplace").decode(), error.end


codecs.register_error("plain-letters", _in_plain_letters)


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="plain-letters")
        return super().main(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        # OpenCV's and FFmpeg's own complaints would bury our one clear message.
        os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
        os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
        # Windows otherwise takes many seconds over each setting of a camera.
        os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
        try:
            module = import_module(f"tableside.cli.{_MODULES[cmd_name]}")
        except ImportError as error:
            if ".so" not in str(error):
                raise
            raise click.UsageError(
                f"OpenCV cannot load ({error}). On Debian: apt install libgl1 libglib2.0-0"
            ) from error
        command: click.Command = getattr(module, cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (InputError, SettingsError, JournalError, CardError) as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tableside")
def main() -> None:
    """An assistant for live poker dealers. Start with `tableside demo`."""
