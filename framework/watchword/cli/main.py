"""The entry point of `watchword` and of every drop-in command."""

import importlib
import os
import pkgutil
import sys
from pathlib import Path
from typing import NoReturn

import click

from ..errors import ConfigError
from ..terminal import echo

_NOT_COMMANDS = ("main", "options", "output")
_version_option = click.version_option(None, "-v", "--version", package_name="watchword")


class Commands(click.Group):
    """Imports a command's file only when it is run, which keeps `serve` quick to start."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules([str(Path(__file__).parent)])
        return sorted(m.name for m in modules if m.name not in _NOT_COMMANDS and not m.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f".{cmd_name}", __package__).command
        return command


@click.group(cls=Commands, epilog="Example: watchword demo")
@_version_option
def watchword() -> None:
    """Serves security products' APIs to AI agents as MCP tools, safely."""


def main(name: str | None = None) -> None:
    """A drop-in command runs `serve` or `setup`, with its `Command` as the click context's `obj`."""
    from ..config.presets import find_command

    name = name or Path(sys.argv[0]).name.removesuffix(".exe").replace("__main__.py", "watchword")
    try:
        command = find_command(name, os.environ)
        program: click.Command = watchword
        if command.runs:
            program = _version_option(importlib.import_module(f".{command.runs}", __package__).command)
        program.main(prog_name=command.name, obj=command, help_option_names=["-h", "--help"])
    except ConfigError as error:
        _fail(name, str(error))
    except OSError as error:
        # Python flushes stdout once more as it exits, which would fail again on a full disk.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        _fail(name, str(error))


def _fail(name: str, message: str) -> NoReturn:
    echo(f"{name}: {' '.join(message.split())}", err=True)
    sys.exit(1)
