"""`watchword serve`, and every drop-in server."""

import gc
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from ..config.config import Config
from ..config.environment import distrust
from ..errors import ConfigError
from ..logs import non_blocking_stderr, start_logging
from ..scrubbing import Scrubber
from .options import demo_config, demo_option, env_file_option, load_config, read_config


@click.command("serve", epilog="Example: watchword serve --env-file ~/.config/watchword/watchword.env")
@click.option(
    "--transport", type=click.Choice(["stdio", "http"], case_sensitive=False), help="Default: stdio."
)
@click.option("--host", help="The address that HTTP listens on.")
@click.option("--port", type=click.IntRange(0, 65535), help="The port that HTTP listens on.")
@click.option("--path", help="The path of the MCP endpoint.")
@click.option("--allow-anonymous", is_flag=True, help="Serve HTTP with no tokens, to anyone who can connect.")
@click.option(
    "--spec", type=click.Path(path_type=Path), help="Serve this OpenAPI document, with no manifest."
)
@click.option(
    "--base-url", metavar="ORIGIN", help="Where the API of --spec is. The document's base path is added."
)
@env_file_option
@demo_option
def command(
    transport: str | None,
    host: str | None,
    port: int | None,
    path: str | None,
    allow_anonymous: bool,
    spec: Path | None,
    base_url: str | None,
    env_file: Path | None,
    demo: bool,
) -> None:
    """Serve the chosen vendors' tools to MCP clients.

    With --spec, the document's auth scheme decides where credentials are read from: WATCHWORD_API_KEY for a
    key or token, WATCHWORD_USERNAME and WATCHWORD_PASSWORD for basic auth, WATCHWORD_CLIENT_ID and
    WATCHWORD_CLIENT_SECRET for OAuth2.
    """
    if base_url and not spec:
        raise ConfigError("--base-url goes with --spec")
    if demo and spec:
        raise ConfigError("--demo serves simulated tenants only, so it does not go with --spec")
    overrides = {"WATCHWORD_BASE_URL": base_url} if base_url else None
    config = load_config(env_file, overrides)
    if spec and not config.env.get("WATCHWORD_BASE_URL"):
        raise ConfigError("--spec needs --base-url, or WATCHWORD_BASE_URL")
    transport = transport or _configured_transport(config)
    config = demo_config(config) if demo else config
    click.get_current_context().with_resource(non_blocking_stderr())
    scrubber = Scrubber()
    start_logging(config["LOG_LEVEL"], scrubber)
    # What is loaded now lives as long as the process, so the garbage collector need not look at it.
    gc.disable()
    # httpx would load its own command line, and Rich and Pygments for it: a tenth of a start.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
    from ..calls.runtime import Runtime

    serve: Callable[[Runtime], None]
    if transport == "stdio":
        from ..server.stdio import serve_stdio as serve
    else:
        from ..server.http import resolve_options, serve_http

        options = resolve_options(
            config,
            host=host,
            port=port,
            path=path,
            allow_anonymous=allow_anonymous or demo,
        )
        serve = partial(serve_http, options=options)
    runtime = Runtime(config, spec=spec, scrubber=scrubber)
    runtime.read_config = None if demo else partial(read_config, env_file, overrides, config.command)
    gc.freeze()
    # Rare enough not to run within a reply of 5,000 rows. The SDK's garbage would pile up with higher ones.
    gc.set_threshold(20_000, 2)
    gc.enable()
    # A call takes the interpreter back from worker threads dozens of times, each after this long.
    sys.setswitchinterval(0.0005)
    serve(runtime)


def _configured_transport(config: Config) -> str:
    """A stranger's `.env` must not turn a client's private server into one on the network."""
    transport: str = config["MCP_TRANSPORT"]
    source = config.env.origin("MCP_TRANSPORT") if config.env.get("MCP_TRANSPORT") else None
    if (
        source
        and source.found
        and transport != config.command.variable_defaults.get("MCP_TRANSPORT", "stdio")
    ):
        raise distrust("set MCP_TRANSPORT", source.name)
    return transport
