"""`watchword token`."""

import json
import sys
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

import click

from ..errors import ConfigError
from ..gate.identity import tokens, tokens_file
from ..gate.identity.tokens_format import Kind
from ..terminal import echo, plain_console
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
@click.option("--metrics", is_flag=True, help="A token for a scraper. It reads /metrics and nothing else.")
@click.option("--replace", is_flag=True, help="Revoke NAME's other tokens of the same kind.")
@_file_option
@_env_file_option
def add(
    name: str,
    expires: int | None,
    admin: bool,
    metrics: bool,
    replace: bool,
    file: Path | None,
    env_file: Path | None,
) -> None:
    """Print a new token for NAME. Only its hash is kept, so it is shown this once.

    \b
    Example:
      watchword token add alice --admin
    """
    if admin and metrics:
        raise ConfigError("Pass --admin or --metrics, not both. An admin token reads /metrics too.")
    path, lifetime = _path(file, env_file), None if expires is None else timedelta(days=expires)
    secret = tokens_file.add(
        path,
        name.strip(),
        admin=admin,
        metrics=metrics,
        lifetime=lifetime,
        replace=replace,
        show=_print_token,
    )
    store = tokens.TokenStore(path)
    if new := store.authenticate(secret):
        count = sum((t.name, t.kind) == (new.name, new.kind) and not t.expired for t in store.current())
        if count > 1:
            echo(f"{new.name} now has {count} such tokens; --replace revokes the earlier ones.", err=True)


def _print_token(secret: str) -> None:
    if sys.stdout is None:
        raise ConfigError("The token cannot be printed, since stdout is closed. Nothing was changed.")
    try:
        echo(secret)
    except OSError as error:
        # Otherwise Python would try to write the buffered token again as it exits.
        with suppress(OSError):
            sys.stdout.close()
        raise ConfigError(f"The token cannot be printed: {error.strerror}. Nothing was changed.") from None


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
        keys = ("name", "kind", "admin", "hashed", "created", "expires", "expired")
        rows = [{key: getattr(token, key) for key in keys} for token in held]
        echo(json.dumps(rows, indent=2, default=datetime.isoformat))
    else:
        _print_table(held)


@command.command()
@click.argument("name")
@click.option("--agent", is_flag=True, help="Only the tokens that call tools.")
@click.option("--admin", is_flag=True, help="Only the admin tokens.")
@click.option("--metrics", is_flag=True, help="Only the scraper's tokens.")
@_file_option
@_env_file_option
def revoke(
    name: str, agent: bool, admin: bool, metrics: bool, file: Path | None, env_file: Path | None
) -> None:
    """Remove NAME's tokens, of every kind unless one is chosen.

    \b
    Example:
      watchword token revoke alice
    """
    flags: dict[Kind, bool] = {"agent": agent, "admin": admin, "metrics": metrics}
    kinds = [kind for kind, chosen in flags.items() if chosen]
    if len(kinds) > 1:
        raise ConfigError("Pass one of --agent, --admin and --metrics, or none of them to revoke every kind")
    count = tokens_file.revoke(_path(file, env_file), name.strip(), *kinds)
    echo(f"Revoked {count} token{'' if count == 1 else 's'} of {name.strip()}.")


def _path(file: Path | None, env_file: Path | None) -> Path:
    named = file or load_config_or_saved(env_file).env.get(tokens.FILE_VARIABLE)
    if not named:
        raise ConfigError(f"Set {tokens.FILE_VARIABLE}, or pass --file, to say where tokens are kept")
    return Path(named).expanduser()


def _print_table(held: list[tokens.Token]) -> None:
    from rich.table import Column, Table

    table = Table(Column("Name", overflow="fold"), "Kind", "Kept as", "Created", "Expires", box=None)
    for token in held:
        table.add_row(
            token.name,
            token.kind,
            "hash" if token.hashed else "plain text",
            f"{token.created:%Y-%m-%d}" if token.created else "",
            f"{token.expires:%Y-%m-%d}{' (expired)' if token.expired else ''}" if token.expires else "never",
        )
    plain_console().print(table)
