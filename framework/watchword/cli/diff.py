"""`watchword diff`: what another spec would add, remove or move between tiers."""

import json
import os
from collections import Counter
from dataclasses import asdict, astuple
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..errors import ConfigError
from ..terminal import echo, one_line, plain_console

if TYPE_CHECKING:
    from ..compiler.lint.comparison import Change


@click.command("diff", epilog="Example: watchword diff acme ~/Downloads/acme-v3.json")
@click.argument("vendor", metavar="VENDOR|FOLDER")
@click.argument("spec", required=False, type=click.Path(path_type=Path))
@click.option("--spec", "spec_option", type=click.Path(path_type=Path), help="The same as SPEC.")
@click.option("--json", "as_json", is_flag=True, help="Print the changes and warnings as JSON.")
def command(vendor: str, spec: Path | None, spec_option: Path | None, as_json: bool) -> None:
    """Show what a new spec adds, removes, renames or moves between tiers.

    The vendor's generated tools are compared with those that SPEC would give under the present manifest.
    Without SPEC, with those that `watchword generate` would write now. Reply fields that look secret, are new
    and are not masked are listed too. Nothing is written.
    """
    from ..compiler.lint.comparison import compare, in_order
    from ..compiler.lint.reply_rules import unseen_paging, unseen_secrets
    from ..compiler.lint.upgrade import new_secrets, renames
    from ..compiler.vendor import VendorSource, vendor_folders
    from ..manifest.catalog import GENERATED, read_catalog, source_digest

    source = VendorSource(vendor_folders([vendor], os.environ)[0])
    spec = spec or spec_option
    compilation = source.against(spec) if spec else source.own
    if compilation is None:
        raise ConfigError(f"{vendor} has no `spec` in its manifest: name a document to compare with")
    catalog = read_catalog(source.folder / GENERATED)
    changes = compare(catalog["tools"], compilation.tools)
    faults = [*compilation.faults, *unseen_secrets(compilation), *unseen_paging(compilation)]
    if spec:
        renamed, stale = renames(compilation)
        changes += [*renamed, *new_secrets(compilation, source.own)]
        faults += stale
    elif catalog["digest"] != source_digest(
        source.folder, catalog["manifest"], catalog.get("spec_parts", ())
    ):
        # The older document is gone, so any field may be new.
        changes += new_secrets(compilation, None)
    changes = in_order(changes)
    warnings = [*map(source.describe, faults), *map(str, compilation.skipped)]
    if as_json:
        echo(json.dumps({"changes": list(map(asdict, changes)), "warnings": warnings}, indent=2))
        return
    if changes:
        _print_table(changes)
    for warning in warnings:
        echo(f"warning: {one_line(warning)}")
    if any(change.kind == "renamed" for change in changes):
        echo("Policies and clients know a tool by name. To keep one, set `name` under `operations`.")
    counts = Counter(change.kind for change in changes)
    echo(
        f"{counts['added']} added, {counts['removed']} removed, {counts['tier']} moved between tiers,"
        f" {counts['renamed']} renamed, {counts['changed']} otherwise changed,"
        f" {counts['secret']} with new fields that look secret"
    )


def _print_table(changes: list["Change"]) -> None:
    from rich.table import Column, Table

    headings = ("Change", "Tool", "Route", "Tier", "Detail")
    table = Table(*(Column(heading, overflow="fold") for heading in headings), box=None, pad_edge=False)
    for change in changes:
        table.add_row(*map(one_line, astuple(change)))
    console = plain_console()
    if not console.is_terminal:
        console.width = 1000  # One line for each change, for grep.
    for line in console.render_lines(table, pad=False):
        echo("".join(segment.text for segment in line).rstrip())
