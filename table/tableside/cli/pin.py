"""`tableside pin`: set the PINs of a table or a hub."""

import sys
from pathlib import Path

import click

from tableside.cli.options import PATH, data_beside
from tableside.common.errors import InputError
from tableside.settings.file import load_settings
from tableside.web.pins import FEWEST_DIGITS, MOST_DIGITS, ROLES, Pins, Role


def _ask(role: Role, *, optional: bool) -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().strip().lstrip("\ufeff")
    hint = f"{FEWEST_DIGITS[role]} to {MOST_DIGITS} digits" + ", or Enter to skip" * optional
    typed: str = click.prompt(
        f"The {role} PIN ({hint})",
        default="" if optional else None,
        show_default=False,
        hide_input=True,
        confirmation_prompt=True,
    )
    return typed.strip()


@click.command()
@click.argument("role", type=click.Choice(ROLES, case_sensitive=False), required=False)
@click.option("--config", type=PATH, help="The table's settings.")
@click.option("--data", type=PATH, help="The table's or the hub's folder.  [default: CONFIG-data]")
@click.option("--remove", is_flag=True, help="Take the PIN away.")
def pin(role: Role | None, config: Path | None, data: Path | None, remove: bool) -> None:
    """Set the PIN of ROLE, or of floor, dealer and view in turn.

    PINs are typed unseen, or read one a line from standard input.
    """
    if data is None:
        if config is None:
            raise InputError("Say whose PINs these are, with --config FILE or --data DIR.")
        load_settings(config)  # a mistyped path would otherwise get PINs that guard nothing
        data = data_beside(config)
    pins = Pins(data)
    for each in [role] if role else ROLES if remove else reversed(ROLES):
        if remove:
            pins.set(each, None)
            continue
        optional = not role and (each != "floor" or "floor" in pins.roles)
        if (typed := _ask(each, optional=optional)) or not optional:
            pins.set(each, typed)
    click.echo(f"{pins.path} has PINs for: {', '.join(reversed(pins.roles)) or 'no one'}.")
