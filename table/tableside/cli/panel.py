"""`tableside panel`: enrolling chips, watching the serial link, and a panel with no hardware."""

import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click

from tableside.app.panel_link import chips_path
from tableside.app.server import Address, listen
from tableside.cli.options import PATH, json_option, print_json
from tableside.common.errors import InputError
from tableside.common.types import Json
from tableside.panel.check import ReaderWatcher
from tableside.panel.chip_list import ChipList, Worth, parse_worth, read_chip_list, show_worth
from tableside.panel.enrolment import add_to_list, count_by_worth, stack_as_list
from tableside.panel.monitor import Monitor
from tableside.panel.ports import VIRTUAL, PortFinder
from tableside.panel.protocol.bridge import Bridge
from tableside.panel.protocol.link import PanelError
from tableside.panel.virtual.cables import LoopbackSocket, PseudoTerminal
from tableside.panel.virtual.controls import Controls
from tableside.panel.virtual.panel import VirtualPanel
from tableside.rules.games import SEATS
from tableside.settings.file import load_settings
from tableside.settings.values import Panel
from tableside.web.access import Access
from tableside.web.panel import panel_pages
from tableside.web.shell import new_app

_config_option = click.option("--config", type=PATH, help="Use this table's [panel] settings.")
_port_option = click.option("--port", help="The panel's serial port.  [default: found by itself]")
_chips_option = click.option("--chips", "path", type=PATH, help="The list.  [default: chips.csv]")


@click.group()
def panel() -> None:
    """Set up and check the key and RFID panel."""


def _panel_settings(config: Path | None) -> Panel:
    return (load_settings(config).panel if config else None) or Panel()


def _finder(port: str) -> Callable[[], list[str]]:
    if port.strip().lower() == VIRTUAL:
        raise InputError(
            "A table's virtual panel lives inside that table. Start `tableside panel virtual`, "
            "and give the port that it prints with --port."
        )
    return PortFinder(port.strip())


def _merge(chips: ChipList, more: ChipList, path: Path, *, replace: bool) -> None:
    add_to_list(chips, more, path, replace=replace, how="add --replace")


def _enrol_stack(
    tags: frozenset[str], worth: Worth, chips: ChipList, path: Path, *, replace: bool
) -> None:
    new = len(tags - chips.worth.keys())
    _merge(chips, stack_as_list(tags, worth), path, replace=replace)
    click.echo(
        f"Read {len(tags)} ({new} new) as {show_worth(worth)}. Check that against the stack."
    )


def _ask_for_stacks(enrol_stack: Callable[[Worth], None]) -> None:
    question = "Put a stack on a reader and type its value or `button` (Enter ends)"
    with suppress(click.Abort):
        while answer := click.prompt(question, default="", show_default=False).strip():
            try:
                enrol_stack(parse_worth(answer))
            except (PanelError, ValueError) as error:
                click.echo(f"Not enrolled: {error}", err=True)


def _worth(context: click.Context, option: click.Parameter, text: str | None) -> Worth | None:
    try:
        return None if text is None else parse_worth(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from error


@panel.command()
@_config_option
@_port_option
@_chips_option
@click.option("--seat", type=click.IntRange(SEATS[0], SEATS[-1]), help="Use this seat's reader.")
@click.option("--value", callback=_worth, help="Enrol one stack at this value, or as `button`.")
@click.option("--import", "source", type=PATH, help="Add the tags in this CSV file.")
@click.option("--export", "copy", type=PATH, help="Write the list to this CSV file.")
@click.option("--replace", is_flag=True, help="Change tags that already have a value.")
def enrol(
    config: Path | None,
    port: str | None,
    path: Path | None,
    seat: int | None,
    value: Worth | None,
    source: Path | None,
    copy: Path | None,
    replace: bool,
) -> None:
    """Give a value to the tags on a reader, a stack at a time.

    --import and --export need no panel.
    """
    settings = _panel_settings(config)
    path = path or chips_path(config, settings)
    try:
        must_exist = copy and not (source or value)
        chips = read_chip_list(path) if must_exist or path.exists() else ChipList()
        if source:
            _merge(chips, read_chip_list(source), path, replace=replace)
        if value or not (source or copy):
            watcher = ReaderWatcher()

            def enrol_stack(worth: Worth) -> None:
                _enrol_stack(watcher.read_stack(seat), worth, chips, path, replace=replace)

            with Bridge(_finder(port or settings.port), watcher):
                click.echo(watcher.check([seat] if seat else SEATS).text)
                enrol_stack(value) if value else _ask_for_stacks(enrol_stack)
        if copy:
            chips.save(copy)
    except PanelError as error:
        raise InputError(str(error)) from error
    counts = count_by_worth(chips.worth.values())
    totals = ", ".join(f"{count} of {worth}" for worth, count in counts.items())
    click.echo(f"{copy or path} has {totals or 'no tags'}.")


@panel.command()
@_config_option
@_port_option
@_chips_option
@click.option("--all", "everything", is_flag=True, help="Show acknowledgements and repeats too.")
@click.option("--seconds", type=click.FloatRange(0, 10**6), help="Stop after this long.")
@json_option
def monitor(
    config: Path | None,
    port: str | None,
    path: Path | None,
    everything: bool,
    seconds: float | None,
    as_json: bool,
) -> None:
    """Show live traffic, and light the lamp of each seat that has tags. Ctrl-C stops it."""
    settings, began, done = _panel_settings(config), time.monotonic(), threading.Event()
    chips = path or chips_path(config, settings)
    try:
        worth = read_chip_list(chips).worth if path or chips.exists() else {}
    except PanelError as error:
        raise InputError(str(error)) from error

    def show(line: Json) -> None:
        t = round(time.monotonic() - began, 3)
        try:
            if as_json:
                print_json({"t": t} | line)
            else:
                click.echo(f"{t:8.3f}  {line['from']:5}  {line['kind']:9} {line['text']}")
        except BrokenPipeError:
            done.set()

    listener = Monitor(worth, show, everything=everything)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    bridge = Bridge(_finder(port or settings.port), listener, listener.trace)
    with bridge, suppress(KeyboardInterrupt):
        done.wait(seconds)
    if not listener.has_connected:
        raise InputError(listener.lost or "No panel has answered yet.")
    click.echo(f"Damaged frames: {bridge.damaged_frames}", err=True)


@panel.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8002, show_default=True)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def virtual(port: int, no_browser: bool) -> None:
    """Run a virtual panel by itself, to try `enrol` and `monitor` with no hardware."""
    with VirtualPanel(PseudoTerminal if sys.platform == "linux" else LoopbackSocket) as board:
        controls, app = Controls(board), new_app(Access())
        app.register_blueprint(panel_pages(lambda: controls))
        click.echo(f"Its serial port is {board.port}", err=True)
        address = Address(port=port, browser=not no_browser)
        listen(app, address, streams=0, closing=threading.Event(), page="panel")
