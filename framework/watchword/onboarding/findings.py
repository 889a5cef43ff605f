"""The results of checking a tenant or a team's server."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Finding:
    check: str
    outcome: Literal["ok", "skipped", "failed"]
    detail: str
    fix: str = ""


@dataclass(frozen=True)
class ShownSetting:
    variable: str
    value: str
    source: str


@dataclass
class Report:
    tenant: str
    settings: list[ShownSetting] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    @property
    def failures(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.outcome == "failed"]
