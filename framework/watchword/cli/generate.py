"""`watchword generate`: compiles vendors' manifests and specs into their `generated/` folders."""

import os

import click

from ..terminal import echo, one_line


@click.command("generate", epilog="Example: watchword generate ./vendors/acme")
@click.argument("vendors", nargs=-1, metavar="[VENDOR|FOLDER]...")
@click.option(
    "--check", is_flag=True, help="Write nothing, and exit 1 if the generated files are out of date."
)
def command(vendors: tuple[str, ...], check: bool) -> None:
    """Write a vendor's typed tool modules and catalog, and list each tier that changes.

    With no argument: the vendor in the working folder, or else every vendor.
    """
    from ..compiler.vendor import VendorSource, vendor_folders

    stale = False
    for folder in vendor_folders(vendors, os.environ):
        outcome = VendorSource(folder).generate(write=not check)
        for warning in outcome.warnings:
            echo(f"{folder.name}: warning: {one_line(warning)}", err=True)
        for change in outcome.tier_changes:
            echo(f"{folder.name}: {one_line(change.subject)} was {change.old}, and is now {change.new}")
        if check and outcome.changed:
            stale = True
            files = ", ".join(outcome.changed)
            echo(f"{folder.name}: out of date: {files}. Run `watchword generate {folder}`.", err=True)
        else:
            state = f"{len(outcome.changed)} files changed" if outcome.changed else "up to date"
            echo(f"{folder.name}: {outcome.tool_count} tools, {state}")
    if stale:
        raise SystemExit(1)
