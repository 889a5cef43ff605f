"""What a vendor's Python may import.

Its tests may also use `testing`, `cassettes` and `sandbox`. All else in the package is private.
"""

from .calls.api import Api, segment
from .calls.bulk import change_each, report_outcomes
from .config.environment import Source
from .config.settings import Settings
from .declare import Arg, Result, tool
from .entities import (
    SEVERITIES,
    Alert,
    AlertFilter,
    Entity,
    Event,
    Facts,
    Match,
    Reader,
    Status,
    severity_of,
    split_name,
)
from .errors import ConfigError, ToolError, did_you_mean
from .fairness.workers import pause, run_work
from .files.small_files import read_json, read_text
from .folders import cache_folder
from .tiers import Tier
from .times import parse_time
from .upstream.messages import Blob, Reply, Request, Selection, Verdict
from .values import MASK, UNSET, Json, Unset, dig

__all__ = [
    "MASK",
    "SEVERITIES",
    "UNSET",
    "Alert",
    "AlertFilter",
    "Api",
    "Arg",
    "Blob",
    "ConfigError",
    "Entity",
    "Event",
    "Facts",
    "Json",
    "Match",
    "Reader",
    "Reply",
    "Request",
    "Result",
    "Selection",
    "Settings",
    "Source",
    "Status",
    "Tier",
    "ToolError",
    "Unset",
    "Verdict",
    "cache_folder",
    "change_each",
    "did_you_mean",
    "dig",
    "parse_time",
    "pause",
    "read_json",
    "read_text",
    "report_outcomes",
    "run_command",
    "run_work",
    "segment",
    "severity_of",
    "split_name",
    "tool",
]


def run_command(name: str) -> None:
    """Runs a drop-in command from a vendor's `python -m` module."""
    from .cli.main import main

    main(name)
