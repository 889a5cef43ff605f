"""`watchword bridge`."""

import os
import signal
from pathlib import Path

import click

from ..config.environment import NETWORK_VARIABLES, Environment, Source, load_environment
from ..config.secret_sources import read_secret
from ..logs import non_blocking_stderr, start_logging
from ..scrubbing import Scrubber

_FILE = click.Path(path_type=Path)


@click.command()
@click.option("--url", help="The server's MCP endpoint. Default: MCP_URL.")
@click.option(
    "--ca-file", "--ca", type=_FILE, help="A private authority's certificate. Default: MCP_CA_FILE."
)
@click.option("--env-file", type=_FILE, help="Read the variables from this file too.")
def command(url: str | None, ca_file: Path | None, env_file: Path | None) -> None:
    """Connect a stdio client to a team's server.

    The token comes from MCP_BEARER, so that it never shows in a list of processes. Without one, the
    bridge signs in through the browser, if the server has company sign-in.

    \b
    Example:
      MCP_URL=https://watchword.example.com/mcp MCP_BEARER=ww_... watchword bridge
    """
    import anyio

    from ..server.bridge import run_bridge

    # A `.env` found in the working folder is not read: it could send the token elsewhere.
    env = (
        load_environment(os.environ, env_file)
        if env_file
        else Environment(Source("the environment", os.environ))
    )
    os.environ.update({name: value for name in NETWORK_VARIABLES if (value := env.get(name))})
    if ca_file is None and (named := env.get("MCP_CA_FILE") or env.get("NODE_EXTRA_CA_CERTS")):
        ca_file = Path(named)
    settings = {**env, "MCP_BEARER": read_secret(env, "MCP_BEARER")}
    # On KeyboardInterrupt, Python would wait for the thread that reads stdin.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with non_blocking_stderr():
        start_logging("INFO", Scrubber())
        anyio.run(run_bridge, url or env.get("MCP_URL", ""), settings, ca_file)
