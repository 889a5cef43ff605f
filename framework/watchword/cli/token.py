"""`watchword token`."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path

import click

from ..config.config import Config
from ..errors import ConfigError
from ..gate.audit import Record, Transaction
from ..gate.audit.chain import Chain
from ..gate.identity import tokens_database, tokens_file
from ..gate.identity.records import issued_record, revoked_record
from ..gate.identity.tokens import TokenStore
from ..gate.identity.tokens_file import FILE_VARIABLE
from ..gate.identity.tokens_format import Kind, Token, checked_holder, same_person
from ..storage.database import Database
from ..storage.url import DatabaseUrl
from ..terminal import counted, echo, plain_console
from .options import env_file_option, json_option, load_config_or_saved

_MAX_DAYS = 36500
_FILE = click.Path(dir_okay=False, path_type=Path)
_file_option = click.option("--file", type=_FILE, help=f"The token file. Default: {FILE_VARIABLE}.")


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
@env_file_option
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
    kind: Kind = "admin" if admin else "metrics" if metrics else "agent"
    config, name = load_config_or_saved(env_file), checked_holder(name)
    lifetime = None if expires is None else timedelta(days=expires)
    if path := _path(file, config):
        earlier = _count(_held(path, config) if path.exists() and path.stat().st_size else [], name, kind)
        tokens_file.add(
            path, name, admin=admin, metrics=metrics, lifetime=lifetime, replace=replace, show=_print_token
        )
        replaced = [revoked_record(config.user, name, kind, earlier)] if replace and earlier else []
        _record(config, issued_record(config.user, name, kind, lifetime), *replaced)
    else:
        with _transaction(config) as transaction:
            earlier = _count(tokens_database.held(transaction), name, kind)
            if replace:
                tokens_database.revoke(transaction, name, kind, config.user)
            # Before the commit, so that nothing changes if it cannot be printed.
            _print_token(tokens_database.issue(transaction, name, kind, lifetime, config.user))
    if earlier and not replace:
        echo(f"{name} now has {earlier + 1} such tokens; --replace revokes the earlier ones.", err=True)


def _count(held: list[Token], name: str, kind: Kind) -> int:
    return sum(same_person(token.name, name) and token.kind == kind and not token.expired for token in held)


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
@json_option
@_file_option
@env_file_option
def list_tokens(as_json: bool, file: Path | None, env_file: Path | None) -> None:
    """Show who holds tokens. No token or hash is printed.

    \b
    Example:
      watchword token list --json
    """
    config = load_config_or_saved(env_file)
    held = _held(_path(file, config), config)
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
@env_file_option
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
    config, name, kind = load_config_or_saved(env_file), name.strip(), next(iter(kinds), None)
    if path := _path(file, config):
        count = tokens_file.revoke(path, name, kind)
        _record(config, revoked_record(config.user, name, kind, count))
    else:
        with _transaction(config) as transaction:
            count = tokens_database.revoke(transaction, name, kind, config.user)
        if not count:
            raise ConfigError(f"The database holds no such token for {name!r}; see `watchword token list`")
    echo(f"Revoked {counted(count, 'token')} of {name}.")


@command.command("import")
@click.argument("source", metavar="[FILE]", type=_FILE, required=False)
@_file_option
@env_file_option
def import_file(source: Path | None, file: Path | None, env_file: Path | None) -> None:
    """Put a token file's tokens into the database, as hashes. People keep the tokens that they have.

    \b
    Example:
      watchword token import tokens.json
    """
    config = load_config_or_saved(env_file)
    if not (named := source or file or config.env.get(FILE_VARIABLE)):
        raise ConfigError(f"Name the token file, or set {FILE_VARIABLE}")
    path = Path(named).expanduser()
    found = _held(path, config)
    with _transaction(config) as transaction:
        count = tokens_database.import_tokens(transaction, found, str(path), config.user)
    known = f", and left {len(found) - count} that it holds or has revoked" if count < len(found) else ""
    echo(f"Imported {counted(count, 'token')} into the database{known}.")
    echo(f"Restart the servers with WATCHWORD_TOKENS=database, then delete {path}.")


def _path(file: Path | None, config: Config) -> Path | None:
    """None for the database."""
    if not file and config["WATCHWORD_TOKENS"] == "database":
        return None
    if not (named := file or config.env.get(FILE_VARIABLE)):
        raise ConfigError(
            f"Set {FILE_VARIABLE} or WATCHWORD_TOKENS=database, or pass --file, to say where tokens are kept"
        )
    return Path(named).expanduser()


def _held(path: Path | None, config: Config) -> list[Token]:
    if path:
        return TokenStore(path).current()
    with _transaction(config) as transaction:
        return tokens_database.held(transaction)


@contextmanager
def _transaction(config: Config) -> Iterator[Transaction]:
    with Database(DatabaseUrl.parse(config.database_url), create=True) as database, database.writing():
        yield Transaction(database, Chain(config["AUDIT_SIGNING_KEY"]))


def _record(config: Config, *records: Record) -> None:
    """A token file can be changed while the trail is away, and on a machine that has no trail."""
    default = None if config["WATCHWORD_DATABASE_URL"] else DatabaseUrl.parse(config.database_url).path
    if default and not default.exists():
        return
    try:
        with _transaction(config) as transaction:
            transaction.append(*records)
    except ConfigError as error:
        echo(f"This change is not in the audit trail: {error}", err=True)


def _print_table(held: list[Token]) -> None:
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
