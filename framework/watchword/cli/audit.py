"""`watchword audit`."""

import json
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial, wraps
from itertools import islice
from pathlib import Path
from typing import Any

import click

from ..config.config import Config
from ..errors import ConfigError
from ..files.small_files import read_text
from ..gate.audit import export as formats
from ..gate.audit import following, ocsf, search
from ..gate.audit import prune as pruning
from ..gate.audit import verify as proof
from ..gate.audit.record import OUTCOMES, Entry
from ..storage.database import Database
from ..storage.url import DatabaseUrl
from ..terminal import counted, echo, one_line, plain_console
from ..tiers import TIERS
from .options import env_file_option, json_option, load_config, load_config_or_saved, with_demo_trail
from .output import write_output

Command = Callable[..., None]
_CHOICES = {"tier": TIERS, "outcome": OUTCOMES}


def _with_trail(function: Command) -> Command:
    """Hands a command the configuration that `serve` would have, and its database."""

    @env_file_option
    @click.option("--demo", is_flag=True, help="Use the trail that `serve --demo` and `call --demo` write.")
    @wraps(function)
    def opened(env_file: Path | None, demo: bool, **options: Any) -> None:
        config = with_demo_trail(load_config(env_file)) if demo else load_config_or_saved(env_file)
        with Database(DatabaseUrl.parse(config.database_url), patient=True) as database:
            function(config, database, **options)

    return opened


def _with_filter(function: Command) -> Command:
    @click.option("--since", type=search.parse_moment, metavar="WHEN", help="From an age (12h) or a time.")
    @click.option("--until", type=search.parse_moment, metavar="WHEN", help="Up to an age or a time.")
    @click.option("--target", metavar="NAME_OR_ID", help="Only records that have this among their targets.")
    @wraps(function)
    def filtered(*arguments: Any, **options: Any) -> None:
        equal = {name: options.pop(name) for name in search.FIELDS}
        wanted = search.Filter(equal, options.pop("since"), options.pop("until"), options.pop("target"))
        function(*arguments, wanted, **options)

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
        echo(absence, err=True)
        echo("[]" if as_json else "", nl=as_json)
        return
    if as_json and limit is None:
        sys.stdout.writelines(formats.json_array(search.in_order(database, wanted)))
        return
    limit = limit or 50
    # Their numbers first, so that any number of records can be printed oldest first as they are read.
    numbers = [entry.seq for entry in search.newest(database, wanted, limit + 1)]
    shown = numbers[:limit]
    entries = islice(search.in_order(database, wanted, after=shown[-1] - 1), len(shown)) if shown else ()
    if as_json:
        sys.stdout.writelines(formats.json_array(entries))
    elif shown:
        _print_table([entry.brief() for entry in entries])
    else:
        echo("No record matches.", err=True)
    if len(numbers) > limit:
        echo(f"These are the newest {limit} records; --limit shows more.", err=True)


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
        echo(json.dumps(report | {"checkpoint": reached, "pruned_through": verdict.pruned_through}))
    elif verdict.problem:
        echo(f"FAILED: {verdict.problem}.")
    else:
        how = "signed" if key else "chained, but not signed (AUDIT_SIGNING_KEY is not set)"
        echo(f"OK: {counted(verdict.records, 'record')}, {how}.")
        if verdict.pruned_through:
            gone = ", the checkpoint's among them" if earlier and earlier.seq < verdict.pruned_through else ""
            echo(f"Records up to {verdict.pruned_through} were pruned{gone}.")
        echo(f"Checkpoint: {verdict.head}")
    if verdict.problem:
        raise click.exceptions.Exit(1)


@command.command()
@_with_trail
@_with_filter
@click.option(
    "--format", "kind", type=click.Choice(["jsonl", "csv", "ocsf"], case_sensitive=False), default="jsonl"
)
@click.option("--output", "-o", type=click.Path(dir_okay=False, allow_dash=True), default="-")
@click.option(
    "--after", type=click.IntRange(0, 2**62), default=0, metavar="N", help="Only the records after number N."
)
@click.option("--follow", is_flag=True, help="Go on writing records as they come, until interrupted.")
def export(
    config: Config,
    database: Database,
    wanted: search.Filter,
    kind: str,
    output: str,
    after: int,
    follow: bool,
) -> None:
    """Write records, oldest first: as JSON Lines, as OCSF events, or as CSV that is safe in a spreadsheet.

    \b
    Example:
      watchword audit export --since 2026-01-01 --format csv -o audit.csv
      watchword audit export --after 1042 --follow --format ocsf
    """
    as_json = ocsf.as_event if kind == "ocsf" else Entry.as_json
    warn = partial(echo, err=True)
    if follow:
        if kind == "csv" or output != "-":
            raise ConfigError("--follow writes jsonl or ocsf to standard output. Append it to a file with >>")
        for line in formats.json_lines(following.follow(database, wanted, after, warn), as_json):
            sys.stdout.buffer.write(line.encode())
            sys.stdout.buffer.flush()
    _require(database)
    following.newest_number(database, after, warn)
    if kind == "csv":
        write_output(output, formats.csv_lines(database, wanted, after), config)
    else:
        entries = search.in_order(database, wanted, after or None)
        write_output(output, formats.json_lines(entries, as_json), config)


@command.command()
@_with_trail
@click.option(
    "--before", required=True, type=search.parse_moment, metavar="WHEN", help="An age (90d) or a time."
)
@click.option("--yes", "-y", is_flag=True, help="Do not ask. Required where there is no terminal.")
def prune(config: Config, database: Database, before: datetime, yes: bool) -> None:
    """Delete old records, leaving a checkpoint from which the rest still verifies.

    \b
    Example:
      watchword audit prune --before 365d
    """
    _require(database)
    key = config["AUDIT_SIGNING_KEY"]
    # A script that was started from a terminal inherits its stdin, but usually not its output too.
    if not yes and not (sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()):
        raise ConfigError("Nothing was pruned: there is no terminal to ask at. Add --yes to delete records.")
    plan = pruning.plan(database, key, before, config["AUDIT_SIGNED_FROM"])
    if plan.future_dated:
        future = counted(plan.future_dated, "record")
        echo(f"Also pruning {future} dated in the future, since old ones come after.")
    if plan.held_back and plan.first_kept:
        seq, time = plan.first_kept
        kept = counted(plan.held_back, "record")
        echo(f"Keeping {kept} of that age after record {seq}, which is dated {time}.")
    if plan.through is None:
        echo("Nothing was pruned." if plan.held_back else "No record is that old.")
        return
    if not yes:
        where, until = database.url.path or "PostgreSQL", plan.last_time[:19].replace("T", " ")
        question = f"Delete {counted(plan.count, 'record')} for good, up to {until} UTC, from {where}?"
        click.confirm(one_line(question), abort=True, err=True)
    removed = pruning.prune(database, key, plan.through, config.user)
    echo(f"Pruned {counted(removed, 'record')}. Checkpoint: {plan.through}")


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

    table = Table("#", "Time (UTC)", "Caller", "Tool", "Tier", "Outcome", "Rule", "ms", "Detail", box=None)
    for entry in entries:
        subject = entry.tool or f"{entry.action} {entry.entity}"
        if entry.entity == "Approval" and entry.tool:
            # Or a lead's rejection would read as their own successful call.
            subject = f"{entry.action}: {entry.tool}"
        cells = (
            entry.seq,
            entry.time[:19].replace("T", " "),
            entry.caller,
            f"{subject} ({entry.tenant})" if entry.tenant else subject,
            entry.tier,
            entry.outcome,
            entry.rule,
            f"{entry.duration_ms:.0f}",
            entry.detail if len(entry.detail) <= 80 else f"{entry.detail[:79]}…",
        )
        table.add_row(*map(one_line, cells), style="red" if entry.outcome == "denied" else None)
    # Wide, since a name that is cut or folded can be neither read nor searched for.
    plain_console(width=10_000).print(table, crop=False)
