"""Everything that `watchword check` looks at in a vendor's folder."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ...errors import ConfigError
from ...manifest.catalog import GENERATED, read_catalog
from ...manifest.discovery import load_function, mount
from ...manifest.loading import names_in
from ..vendor import VendorSource
from .client_limits import broken_limits, description_faults
from .conformance import spec_findings
from .reply_rules import unseen_paging, unseen_secrets
from .uses import bad_uses


@dataclass(frozen=True)
class Finding:
    level: Literal["error", "warning", "ok"]
    area: Literal["manifest", "spec", "rules", "generated", "client limits", "probe", "paging", "secrets"]
    message: str


def review(folder: Path) -> list[Finding]:
    try:
        source = VendorSource(folder)
    except ConfigError as error:
        return [Finding("error", "manifest", str(error))]
    try:
        own = source.own
    except ConfigError as error:
        return [Finding("error", "spec", str(error))]
    findings = [Finding("error", "rules", source.describe(fault)) for fault in (own.faults if own else ())]
    if not findings:
        findings += _generated_findings(source)
    if own:
        if own.unreviewed:
            left = f"Operations that are unreviewed, and so destructive: {len(own.unreviewed)}."
            findings.append(Finding("warning", "rules", f"{left} Run `watchword review {source.folder}`."))
        unseen = (*unseen_secrets(own), *unseen_paging(own))
        findings += [Finding("warning", "rules", source.describe(fault)) for fault in unseen]
        findings += [Finding("warning", "spec", str(each)) for each in (*own.skipped, *spec_findings(own))]
    return findings


def _generated_findings(source: VendorSource) -> Iterator[Finding]:
    try:
        changed = source.generate(write=False).changed
    except ConfigError as error:
        yield Finding("error", "manifest", str(error))
        return
    if changed:
        advice = f"Run `watchword generate {source.folder}`, then check again."
        yield Finding("error", "generated", f"out of date: {', '.join(changed)}. {advice}")
        return
    for where, reference in names_in(source.manifest, "function"):
        try:
            load_function(mount(source.folder), reference)
        except Exception as error:  # Importing runs the vendor's own code.
            yield Finding("error", "manifest", source.describe((where, str(error))))
    routes, base_path = (source.own.routes, source.own.document.base_path) if source.own else ([], "")
    for tool in read_catalog(source.folder / GENERATED)["tools"]:
        yield from (
            Finding("error", "client limits", fault)
            for fault in (*broken_limits(tool), *description_faults(tool))
        )
        faults = bad_uses(source.manifest, tool, routes, base_path)
        yield from (Finding("warning", "rules", fault) for fault in faults)
