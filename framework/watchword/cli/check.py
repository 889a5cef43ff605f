"""`watchword check`: reviews vendors' manifests, specs, rules and tools."""

import asyncio
import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..config.config import Config
from ..config.environment import Environment, Source
from ..errors import ConfigError
from ..terminal import echo, one_line
from .options import env_file_option, load_config_or_saved

if TYPE_CHECKING:
    from ..compiler.lint.report import Finding


@click.command("check", epilog="Example: watchword check ./vendors/acme --live")
@click.argument("vendors", nargs=-1, metavar="[VENDOR|FOLDER]...")
@click.option("--live", is_flag=True, help="Also try the probe, paging and masks on the real tenant.")
@click.option("--tenant", help="With --live: the tenant, where the vendor has several.")
@env_file_option
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON, by vendor.")
def command(
    vendors: tuple[str, ...], live: bool, tenant: str | None, env_file: Path | None, as_json: bool
) -> None:
    """Check a vendor's manifest, spec, rules and client limits.

    With no argument: the vendor in the working folder, or else every vendor. Errors exit 1; warnings do not.
    Nothing is written. Only --live sends requests, and only reads.
    """
    from ..compiler.lint.report import review
    from ..compiler.vendor import vendor_folders

    if not live and (tenant or env_file):
        raise ConfigError("--tenant and --env-file are for --live")
    config = load_config_or_saved(env_file) if live else None
    folders = vendor_folders(vendors, config.env if config else os.environ)
    if live and len(folders) > 1:
        raise ConfigError("--live checks one vendor: name it")
    reviews = {folder.name: review(folder) for folder in folders}
    if config and not _errors(findings := reviews[folders[0].name]):
        findings += _check_live(config, folders[0], tenant)
    if as_json:
        echo(json.dumps({name: list(map(asdict, found)) for name, found in reviews.items()}, indent=2))
    else:
        for name, findings in reviews.items():
            for finding in findings:
                echo(f"{name}: {finding.level} ({finding.area}): {one_line(finding.message)}")
            warnings = sum(finding.level == "warning" for finding in findings)
            echo(f"{name}: errors: {_errors(findings)}, warnings: {warnings}")
    if any(map(_errors, reviews.values())):
        raise SystemExit(1)


def _errors(findings: "list[Finding]") -> int:
    return sum(finding.level == "error" for finding in findings)


def _check_live(config: Config, folder: Path, tenant: str | None) -> "list[Finding]":
    from ..authoring.live import check_live

    chosen = {
        "WATCHWORD_VENDORS": f"{folder.name}:{tenant}" if tenant else folder.name,
        "WATCHWORD_VENDOR_PATH": str(folder),
    }
    environment = Environment(Source("the command line", chosen), *config.env.sources)
    return asyncio.run(check_live(Config(environment, config.command)))
