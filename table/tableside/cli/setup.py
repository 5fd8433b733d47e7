"""`tableside setup`: a table, new or old, with its set-up page open."""

from pathlib import Path

import click

from tableside.app.server import Address
from tableside.app.table_server import serve_table
from tableside.cli.address import address_options
from tableside.cli.options import PATH, data_beside, data_option, models_option
from tableside.common.errors import InputError
from tableside.settings.file import load_settings

_FIRST_SETTINGS = """\
# One table's settings. The set-up page writes this file, and keeps any comments that you add.
name = "Table 1"
game = "stud"
"""


def _create_settings(config: Path) -> None:
    try:
        config.touch(0o600, exist_ok=False)  # it may come to hold a stream's password
        config.write_text(_FIRST_SETTINGS, encoding="utf-8")
    except OSError as error:
        raise InputError(f"{config} cannot be made ({error.strerror}). Check the path.") from error
    click.echo(f"Made {config}, for a new table.", err=True)


@click.command()
@click.option(
    "--config", type=PATH, default="table.toml", show_default=True, help="Made if it is missing."
)
@data_option
@models_option
@address_options()
def setup(config: Path, data: Path | None, models: Path | None, address: Address) -> None:
    """Run a table, new or old, and open its set-up page."""
    if not config.exists():
        _create_settings(config)
    settings, data = load_settings(config), data or data_beside(config)
    # The table opens its camera as it runs, so that the page can say what is wrong with it.
    serve_table(settings, None, models, data, address, config=config, page="setup")
