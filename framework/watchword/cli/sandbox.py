"""`watchword sandbox`."""

import json
import os
import shlex
import time
from contextlib import suppress

import click

from ..terminal import echo


@click.command()
@click.argument("vendors", metavar="[VENDOR]...", nargs=-1)
@click.option(
    "--port", type=click.IntRange(1, 65500), help="The first tenant's port. Default: any free ones."
)
@click.option("--json", "as_json", is_flag=True, help="Print the variables as one line of JSON, for scripts.")
def command(vendors: tuple[str, ...], port: int | None, as_json: bool) -> None:
    """Run the simulated tenants on loopback, and print the variables that reach them.

    \b
    Example:
      watchword sandbox > sandbox.env &
      watchword tools --env-file sandbox.env
    """
    from ..sandbox import simulated_env, simulated_vendors

    with simulated_env(simulated_vendors(os.environ, vendors), port or 0) as env, suppress(KeyboardInterrupt):
        lines = (f"export {name}={shlex.quote(value)}" for name, value in env.items())
        echo(json.dumps(env) if as_json else "\n".join(lines))
        echo("The simulated tenants are running. Ctrl+C stops them.", err=True)
        while True:
            time.sleep(3600)  # unlike waiting on a lock, this can be interrupted on Windows
