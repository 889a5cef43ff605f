"""`watchword check`: reviews vendors' manifests, specs, rules and tools."""

import json
import os
from dataclasses import asdict

import click

from ..terminal import echo, one_line


@click.command("check", epilog="Example: watchword check ./vendors/acme")
@click.argument("vendors", nargs=-1, metavar="[VENDOR|FOLDER]...")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON, by vendor.")
def command(vendors: tuple[str, ...], as_json: bool) -> None:
    """Check a vendor's manifest, spec, rules and client limits.

    With no argument: the vendor in the working folder, or else every vendor. Errors exit 1; warnings do not.
    Nothing is written, and nothing is sent.
    """
    from ..compiler.lint.report import review
    from ..compiler.vendor import vendor_folders

    reviews = {folder.name: review(folder) for folder in vendor_folders(vendors, os.environ)}
    if as_json:
        echo(json.dumps({name: list(map(asdict, found)) for name, found in reviews.items()}, indent=2))
    else:
        for name, findings in reviews.items():
            for finding in findings:
                echo(f"{name}: {finding.level} ({finding.area}): {one_line(finding.message)}")
            errors = sum(finding.level == "error" for finding in findings)
            echo(f"{name}: errors: {errors}, warnings: {len(findings) - errors}")
    if any(finding.level == "error" for findings in reviews.values() for finding in findings):
        raise SystemExit(1)
