"""`watchword call`."""

import json
import sys
from pathlib import Path

import anyio
import click

from ..calls.dispatcher import Dispatcher, UnknownTool
from ..calls.results.envelope import Envelope
from ..calls.runtime import Runtime
from ..errors import ConfigError
from ..gate.identity.principal import Principal
from ..logs import start_logging
from ..terminal import echo
from ..values import Json
from .options import demo_option, env_file_option, load_served_config, tool_arguments
from .output import refuse_own_file


@click.command(
    "call", epilog="""Example: watchword call --demo search_tools --args '{"query": "open alerts"}'"""
)
@click.argument("tool")
@click.option("--args", "arguments", default="{}", metavar="JSON", help="The arguments, as a JSON object.")
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), help="Save a binary reply here.")
@env_file_option
@demo_option
def command(tool: str, arguments: str, output: Path | None, env_file: Path | None, demo: bool) -> None:
    """Call one tool as an agent would, and print its envelope, uncut. A failed call exits 1."""
    parsed = tool_arguments(arguments)
    config = load_served_config(env_file, demo=demo)
    if output:
        refuse_own_file(output, config)
    runtime = Runtime(config)
    start_logging(config["LOG_LEVEL"], runtime.scrubber)
    runtime.max_result_bytes = 0
    envelope = anyio.run(_call, runtime, tool, parsed)
    echo(json.dumps(envelope.fields, indent=2))
    if envelope.blob and output:
        try:
            output.write_bytes(envelope.blob.content)
        except OSError as error:
            raise ConfigError(f"--output {output}: {error.strerror}") from None
    elif envelope.blob:
        echo("The reply is a file. Save it with --output FILE.", err=True)
    sys.exit(bool(envelope.error))


async def _call(runtime: Runtime, tool: str, arguments: Json) -> Envelope:
    async def progress(done: float, total: float | None, message: str | None) -> None:
        if sys.stderr.isatty():
            echo(message or f"{done:g} of {total or '?'}", err=True)

    async with runtime.running(startup=False):
        try:
            return await Dispatcher(runtime).call(Principal(runtime.config.user), tool, arguments, progress)
        except UnknownTool as unknown:
            raise ConfigError(str(unknown)) from None
