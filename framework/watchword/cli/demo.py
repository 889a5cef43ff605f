"""`watchword demo`."""

import itertools
import json
import os
import textwrap
from collections.abc import Mapping
from functools import partial
from typing import Any

import click


@click.command()
@click.argument("vendors", metavar="[VENDOR]...", nargs=-1)
def command(vendors: tuple[str, ...]) -> None:
    """Follow one incident across simulated tenants, through a real MCP client.

    It needs no credentials, and sends nothing beyond this machine.

    \b
    Example:
      watchword demo
    """
    import anyio

    from ..sandbox import Step, company, simulated_vendors
    from ..sandbox.tour_runner import run_tour
    from ..terminal import one_line, plain_console

    console = plain_console()
    numbers = itertools.count(1)

    def show_step(step: Step) -> None:
        console.print(f"\n{next(numbers)}. {step.title}", style="bold")

    def show_call(tool: str, arguments: Mapping[str, Any]) -> None:
        given = " ".join(f"{name}={json.dumps(value)}" for name, value in arguments.items())
        console.print(f"   > {tool} {given}", style="dim", no_wrap=True, overflow="ellipsis")

    def say(text: str) -> None:
        indent = " " * (3 + len(text) - len(text.lstrip()))
        lines = textwrap.wrap(text.strip(), console.width - len(indent), break_on_hyphens=False)
        console.print(textwrap.indent("\n".join(lines), indent))

    names = simulated_vendors(os.environ, vendors)
    console.print(
        f"One server for {', '.join(names)}. The tenants are simulated, and {company.NAME} is made up."
    )
    tour = partial(run_tour, names, all_vendors=not vendors, on_step=show_step, on_call=show_call, say=say)
    if failure := anyio.run(tour):
        raise click.ClickException(f"The demo failed. {one_line(failure)}")
    console.print("\nNext: `watchword serve --demo` serves these tenants to your own client.")
    console.print("`watchword setup` connects real ones.")
