"""`watchword audit`."""

import json
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click

from ..config.config import Config
from ..errors import ConfigError
from ..files.atomic import replace_file
from ..files.small_files import read_text
from ..gate.audit import export as formats
from ..gate.audit import search
from ..gate.audit import verify as proof
from ..gate.audit.chain import Entry
from ..gate.audit.record import OUTCOMES
from ..storage.database import Database
from ..storage.url import DatabaseUrl
from ..tiers import TIERS
from .options import env_file_option, json_option, load_config, load_config_or_saved, with_demo_trail

Command = Callable[..., None]
_CHOICES = {"tier": TIERS, "outcome": OUTCOMES}


def _with_trail(function: Command) -> Command:
    """Hands a command the configuration that `serve` would have, and its database."""

    @env_file_option
    @click.option("--demo", is_flag=True, help="Use the trail that `serve --demo` and `call --demo` write.")
    @wraps(function)
    def opened(env_file: Path | None, demo: bool, **options: Any) -> None:
        config = with_demo_trail(load_config(env_file)) if demo else load_config_or_saved(env_file)
        with Database(DatabaseUrl.parse(config.database_url)) as database:
            function(config, database, **options)

    return opened


def _with_filter(function: Command) -> Command:
    @click.option("--since", type=search.parse_moment, metavar="WHEN", help="From an age (12h) or a time.")
    @click.option("--until", type=search.parse_moment, metavar="WHEN", help="Up to an age or a time.")
    @wraps(function)
    def filtered(*arguments: Any, since: datetime | None, until: datetime | None, **options: Any) -> None:
        equal = {name: options.pop(name) for name in search.FIELDS}
        function(*arguments, search.Filter(equal, since, until), **options)

    for name in reversed(search.FIELDS):
        kind = click.Choice(_CHOICES[name], case_sensitive=False) if name in _CHOICES else None
        flag, words = name.replace("_", "-"), name.replace("_", " ")
        click.option(f"--{flag}", type=kind, help=f"Only records with this {words}.")(filtered)
    return filtered


@click.group()
def command() -> None:
    """Read, verify, export and prune the audit trail in WATCHWORD_DATABASE_URL.

    \b
    Example:
      watchword audit list --outcome denied --since 24h
    """


@command.command("list")
@_with_trail
@_with_filter
@click.option(
    "--limit", type=click.IntRange(1, 10**9), help="Only the newest so many. Default: 50; all with --json."
)
@json_option
def list_records(
    config: Config, database: Database, wanted: search.Filter, limit: int | None, as_json: bool
) -> None:
    """Show records, the newest last.

    \b
    Example:
      watchword audit list --caller alice --tier destructive
    """
    if absence := _absence(database):
        click.echo(absence, err=True)
        click.echo("[]" if as_json else "", nl=as_json)
        return
    if as_json and limit is None:
        click.echo(json.dumps([entry.as_json() for entry in search.in_order(database, wanted)], indent=2))
        return
    limit = limit or 50
    entries = search.newest(database, wanted, limit + 1)
    shown = entries[:limit][::-1]
    if as_json:
        click.echo(json.dumps([entry.as_json() for entry in shown], indent=2))
    elif shown:
        _print_table(shown)
    else:
        click.echo("No record matches.", err=True)
    if len(entries) > limit:
        click.echo(f"These are the newest {limit} records; --limit shows more.", err=True)


@command.command()
@_with_trail
@click.option("--checkpoint", metavar="TEXT|FILE", help="What an earlier verify printed. Finds a cut tail.")
@json_option
def verify(config: Config, database: Database, checkpoint: str | None, as_json: bool) -> None:
    """Check that no record was edited, deleted or moved. Exits 1 if one was.

    \b
    Example:
      watchword audit verify --checkpoint monday.txt > tuesday.txt
    """
    _require(database)
    key = config["AUDIT_SIGNING_KEY"]
    earlier = None if checkpoint is None else _read_checkpoint(checkpoint)
    verdict = proof.verify(database, key, earlier, config["AUDIT_SIGNED_FROM"])
    if as_json:
        report = {"ok": not verdict.problem, "problem": verdict.problem, "records": verdict.records}
        reached = None if verdict.problem else str(verdict.head)
        click.echo(json.dumps(report | {"checkpoint": reached, "pruned_through": verdict.pruned_through}))
    elif verdict.problem:
        click.echo(f"FAILED: {verdict.problem}.")
    else:
        how = "signed" if key else "chained, but not signed (AUDIT_SIGNING_KEY is not set)"
        click.echo(f"OK: {_records(verdict.records)}, {how}.")
        if verdict.pruned_through:
            gone = ", the checkpoint's among them" if earlier and earlier.seq < verdict.pruned_through else ""
            click.echo(f"Records up to {verdict.pruned_through} were pruned{gone}.")
        click.echo(f"Checkpoint: {verdict.head}")
    if verdict.problem:
        raise click.exceptions.Exit(1)


@command.command()
@_with_trail
@_with_filter
@click.option("--format", "kind", type=click.Choice(["jsonl", "csv"], case_sensitive=False), default="jsonl")
@click.option("--output", "-o", type=click.Path(dir_okay=False, allow_dash=True), default="-")
def export(config: Config, database: Database, wanted: search.Filter, kind: str, output: str) -> None:
    """Write records, oldest first, as JSON Lines or as CSV that is safe in a spreadsheet.

    \b
    Example:
      watchword audit export --since 2026-01-01 --format csv -o audit.csv
    """
    _require(database)
    lines = formats.csv_lines if kind == "csv" else formats.json_lines
    content = map(str.encode, lines(search.in_order(database, wanted)))
    if output == "-":
        sys.stdout.buffer.writelines(content)
        return
    try:
        if (path := Path(output)).is_fifo() or path.parent in (Path("/dev"), Path("/dev/fd")):
            with path.open("ab") as stream:
                stream.writelines(content)
        else:
            # click's own atomic files replace the old one even after an error.
            replace_file(path, content)
    except OSError as error:
        raise ConfigError(f"{output} cannot be written: {error.strerror}") from None


@command.command()
@_with_trail
@click.option(
    "--before", required=True, type=search.parse_moment, metavar="WHEN", help="An age (90d) or a time."
)
@click.option("--yes", "-y", is_flag=True, help="Do not ask, as without a terminal.")
def prune(config: Config, database: Database, before: datetime, yes: bool) -> None:
    """Delete old records, leaving a checkpoint from which the rest still verifies. A terminal is asked first.

    \b
    Example:
      watchword audit prune --before 365d
    """
    _require(database)
    key = config["AUDIT_SIGNING_KEY"]
    # A script that was started from a terminal inherits its stdin, but usually not its output too.
    asks = not yes and sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()
    approve = partial(_confirm_pruning, database) if asks else None
    removed, through = proof.prune(database, key, before, config.user, config["AUDIT_SIGNED_FROM"], approve)
    click.echo(f"Pruned {_records(removed)}. Checkpoint: {through}" if removed else "No record is that old.")


def _confirm_pruning(database: Database, count: int, newest: Entry) -> None:
    where, until = database.url.path or "PostgreSQL", newest.time[:19].replace("T", " ")
    click.confirm(
        f"Delete {_records(count)} for good, up to {until} UTC, from {where}?", abort=True, err=True
    )


def _records(count: int) -> str:
    return f"{count:,} record{'' if count == 1 else 's'}"


def _absence(database: Database) -> str | None:
    path = database.url.path
    if path is None or path.exists():
        return None
    advice = "Give the --env-file or --demo that the server has."
    return f"There is no audit trail at {path} (WATCHWORD_DATABASE_URL). {advice}"


def _require(database: Database) -> None:
    """An empty trail, made on the spot for a mistyped path, would pass for a sound one."""
    if absence := _absence(database):
        raise ConfigError(absence)


def _read_checkpoint(given: str) -> proof.Checkpoint:
    with suppress(ValueError):
        return proof.Checkpoint.find_in(given)
    try:
        return proof.Checkpoint.find_in(read_text(Path(given)))
    except (ValueError, ConfigError) as error:
        raise ConfigError(f"--checkpoint is neither v1:NUMBER:HASH nor a file with one: {error}") from None


def _print_table(entries: Sequence[Entry]) -> None:
    from rich.table import Table

    from ..terminal import plain_console

    table = Table("#", "Time (UTC)", "Caller", "Tool", "Tier", "Outcome", "Rule", "ms", "Detail", box=None)
    for entry in entries:
        subject = entry.tool or f"{entry.action} {entry.entity}"
        cells = (
            entry.seq,
            entry.time[:19].replace("T", " "),
            entry.caller,
            f"{subject} ({entry.tenant})" if entry.tenant else subject,
            entry.tier,
            entry.outcome,
            entry.rule,
            f"{entry.duration_ms:.0f}",
            entry.gist if len(entry.gist) <= 80 else f"{entry.gist[:79]}…",
        )
        # Escaped, so that no name can move the cursor or start a row of its own.
        escaped = ("".join(c if c.isprintable() else repr(c)[1:-1] for c in str(cell)) for cell in cells)
        table.add_row(*escaped, style="red" if entry.outcome == "denied" else None)
    # Wide, since a name that is cut or folded can be neither read nor searched for.
    plain_console(width=10_000).print(table, crop=False)
