"""`watchword record`."""

import asyncio
import re
from datetime import date
from itertools import count
from pathlib import Path

import click

from ..errors import ConfigError, ToolError
from ..terminal import echo, one_line
from .options import env_file_option, load_config, tool_arguments


@click.command()
@click.argument("vendor", metavar="VENDOR[:TENANT]")
@click.argument("tool")
@click.option("--args", "arguments", default="{}", metavar="JSON", help="The tool's arguments.")
@click.option(
    "--pages", type=click.IntRange(1, 1000), default=2, help="The most pages to follow. Default: 2."
)
@click.option("--label", help="What the tenant is, such as 'staging, version 4.2'. Default: a live tenant.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The cassette. Default: tests/cassettes/VENDOR/TOOL.yaml in the vendor's folder, then TOOL-2.yaml.",
)
@click.option("--replace", is_flag=True, help="Write over an earlier cassette of the same name.")
@env_file_option
def command(
    vendor: str,
    tool: str,
    arguments: str,
    pages: int,
    label: str | None,
    out: Path | None,
    replace: bool,
    env_file: Path | None,
) -> None:
    """Call a tool on a real tenant, and keep the traffic as a cassette.

    Credentials, the host, mail addresses, the signatures of links and the fields that the manifest masks
    are replaced. The call is real, and obeys the allowed tiers and the policy as any other does.

    \b
    Example:
      watchword record acme acme_list_devices --args '{"limit": 5}'
    """
    from mcp import MCPError

    from ..compiler.vendor import vendor_folders

    try:
        from .. import cassettes
    except ModuleNotFoundError as error:
        raise ConfigError(
            f"{error.name} is missing. It comes with the `testing` extra: in the environment that"
            ' Watchword runs in, pip install "/path/to/watchword[testing]", with the path of your clone.'
        ) from None

    parsed = tool_arguments(arguments)
    env = load_config(env_file).env
    name, colon, tenant = vendor.partition(":")
    [folder] = vendor_folders([name], env)
    path = out or folder / "tests" / "cassettes" / folder.name / (re.sub(r"[^\w-]", "_", tool) + ".yaml")
    if path.exists() and not replace:
        if out:
            raise ConfigError(f"nothing was recorded: {out} exists. Name another file, or add --replace.")
        path = next(free for n in count(2) if not (free := path.with_stem(f"{path.stem}-{n}")).exists())
    served = cassettes.with_variables(env, WATCHWORD_VENDOR_PATH=str(folder))
    source = f"{label or 'a live tenant'}, on {date.today()}"
    try:
        with cassettes.record(path, folder.name + colon + tenant, served, recorded_from=source) as tape:
            tape.calls.append(asyncio.run(cassettes.make_call(tape.env, tool, parsed, pages)))
    except (ToolError, MCPError) as error:
        raise ConfigError(f"nothing was recorded: {one_line(error)}") from None
    except OSError as error:
        raise ConfigError(f"the call was made, but {path} cannot be written: {error.strerror}") from None
    recorded = len(tape.calls[0]["rows"])
    echo(f"Recorded {recorded} page{'s' * (recorded > 1)} to {one_line(path)}")
    echo("Read it before you commit it: names, IP addresses and the tenant's other data are kept.")
