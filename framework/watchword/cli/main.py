"""The entry point of `watchword` and of every drop-in command."""

import importlib
import os
import pkgutil
import sys
from pathlib import Path

import click

from ..errors import ConfigError

_NOT_COMMANDS = ("main", "options")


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
@click.version_option(None, "-v", "--version", package_name="watchword")
def watchword() -> None:
    """Serves security products' APIs to AI agents as MCP tools, safely."""


def main(name: str | None = None) -> None:
    """A drop-in is `serve` or `setup` with its `Preset` as the click context's `obj`."""
    from ..config.presets import find_preset

    name = name or Path(sys.argv[0]).name.removesuffix(".exe")
    help_flags = ["-h", "--help"]
    try:
        preset = None if name in ("watchword", "__main__.py") else find_preset(name, os.environ)
        if preset is None:
            watchword.main(prog_name="watchword", help_option_names=help_flags)
        else:
            command = importlib.import_module(f".{preset.entry.get('runs', 'serve')}", __package__).command
            click.version_option(None, "-v", "--version", package_name="watchword")(command)
            command.main(prog_name=name, obj=preset, help_option_names=help_flags)
    except ConfigError as error:
        click.echo(f"{name.replace('__main__.py', 'watchword')}: {' '.join(str(error).split())}", err=True)
        sys.exit(1)
