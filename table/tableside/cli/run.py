"""`tableside run`: a live table."""

import shlex
from pathlib import Path

import click

from tableside.app.camera import open_source
from tableside.app.server import Address
from tableside.app.table_server import serve_table
from tableside.cli.address import address_options
from tableside.cli.options import config_option, data_beside, data_option, models_option
from tableside.common.errors import InputError
from tableside.journal.writer import JournalReader
from tableside.settings.file import load_settings


@click.command()
@config_option
@data_option
@models_option
@address_options()
def run(config: Path, data: Path | None, models: Path | None, address: Address) -> None:
    """Run a live table."""
    if not config.exists():
        raise InputError(
            f"{config} cannot be opened (No such file or directory). Check the path, "
            f"or begin a new table with: tableside setup --config {shlex.quote(str(config))}"
        )
    settings, data = load_settings(config), data or data_beside(config)
    # After a power cut the camera may be slower to start than the table, which must play on.
    camera, has_run = settings.camera, JournalReader(data).path.exists()
    source = open_source(camera, config.parent, may_be_absent=has_run) if camera else None
    if source and not settings.zones:
        click.echo(f"{config} has no [zones], so the seats will be found from the deal.", err=True)
    serve_table(settings, source, models, data, address, config=config)
