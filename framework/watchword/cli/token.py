"""`watchword token`."""

import json
from datetime import datetime, timedelta
from pathlib import Path

import click

from ..errors import ConfigError
from ..gate.identity import tokens, tokens_file
from .options import load_config_or_saved

_MAX_DAYS = 36500
_FILE = click.Path(dir_okay=False, path_type=Path)
_file_option = click.option("--file", type=_FILE, help=f"The token file. Default: {tokens.FILE_VARIABLE}.")
_env_file_option = click.option(
    "--env-file", type=_FILE, help="Read variables from this file, as `serve` does."
)


@click.group()
def command() -> None:
    """Manage a team server's bearer tokens. A change holds on its next request.

    \b
    Example:
      export MCP_BEARER_TOKENS_FILE=tokens.json
      watchword token add alice --expires 90
    """


@command.command()
@click.argument("name")
@click.option(
    "--expires", type=click.IntRange(1, _MAX_DAYS), metavar="DAYS", help="Stop working after this long."
)
@click.option("--admin", is_flag=True, help="A token for the admin page and routes. It calls no tools.")
@click.option("--replace", is_flag=True, help="Revoke NAME's other tokens of the same kind.")
@_file_option
@_env_file_option
def add(
    name: str, expires: int | None, admin: bool, replace: bool, file: Path | None, env_file: Path | None
) -> None:
    """Print a new token for NAME. Only its hash is kept, so it is shown this once.

    \b
    Example:
      watchword token add alice --admin
    """
    path, name = _path(file, env_file), name.strip()
    lifetime = None if expires is None else timedelta(days=expires)
    click.echo(tokens_file.add(path, name, admin=admin, lifetime=lifetime, replace=replace))
    alike = [
        t for t in tokens.TokenStore(path).current() if (t.name, t.admin, t.expired) == (name, admin, False)
    ]
    if len(alike) > 1:
        click.echo(f"{name} now has {len(alike)} such tokens; --replace revokes the earlier ones.", err=True)


@command.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
@_file_option
@_env_file_option
def list_tokens(as_json: bool, file: Path | None, env_file: Path | None) -> None:
    """Show who holds tokens. No token or hash is printed.

    \b
    Example:
      watchword token list --json
    """
    held = tokens.TokenStore(_path(file, env_file)).current()
    if as_json:
        keys = ("name", "admin", "hashed", "created", "expires", "expired")
        rows = [{key: getattr(token, key) for key in keys} for token in held]
        click.echo(json.dumps(rows, indent=2, default=datetime.isoformat))
    else:
        _print_table(held)


@command.command()
@click.argument("name")
@click.option(
    "--admin/--agent", default=None, help="Only the admin tokens, or only the others. Default: both."
)
@_file_option
@_env_file_option
def revoke(name: str, admin: bool | None, file: Path | None, env_file: Path | None) -> None:
    """Remove NAME's tokens.

    \b
    Example:
      watchword token revoke alice
    """
    count = tokens_file.revoke(_path(file, env_file), name.strip(), admin=admin)
    click.echo(f"Revoked {count} token{'' if count == 1 else 's'} of {name.strip()}.")


def _path(file: Path | None, env_file: Path | None) -> Path:
    named = file or load_config_or_saved(env_file).env.get(tokens.FILE_VARIABLE)
    if not named:
        raise ConfigError(f"Set {tokens.FILE_VARIABLE}, or pass --file, to say where tokens are kept")
    return Path(named).expanduser()


def _print_table(held: list[tokens.Token]) -> None:
    from rich.table import Column, Table

    from ..terminal import plain_console

    table = Table(Column("Name", overflow="fold"), "Kind", "Kept as", "Created", "Expires", box=None)
    for token in held:
        table.add_row(
            token.name,
            "admin" if token.admin else "agent",
            "hash" if token.hashed else "plain text",
            f"{token.created:%Y-%m-%d}" if token.created else "",
            f"{token.expires:%Y-%m-%d}{' (expired)' if token.expired else ''}" if token.expires else "never",
        )
    plain_console().print(table)
