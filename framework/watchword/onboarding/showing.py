"""Lays out reports for a terminal. Lines break only at spaces, so that a URL or a path can be copied."""

import shutil
import textwrap
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager

from ..terminal import echo, one_line, plain_console
from .findings import Finding, ShownSetting

_COLOURS = {"ok": "green", "skipped": None, "failed": "red"}
_NARROWEST_TEXT = 40
_UNLIMITED = 100_000


def working(what: str) -> AbstractContextManager[object]:
    return plain_console(stderr=True).status(what)


def show_settings(settings: Sequence[ShownSetting]) -> None:
    width = max((len(setting.variable) for setting in settings), default=0)
    sources = dict.fromkeys(setting.source for setting in settings)
    for source in sorted(sources, key=lambda source: source == "the default"):
        echo(f"  From {one_line(source)}")
        for setting in settings:
            if setting.source == source:
                echo(
                    f"    {setting.variable:{width}}  {one_line(setting.value)}", dim=source == "the default"
                )


def show_findings(findings: Sequence[Finding], *, err: bool = False) -> None:
    width = max(len("to fix"), *(len(finding.check) for finding in findings))
    indent = len("  skipped  ") + width + 2
    for finding in findings:
        echo(f"  {finding.outcome:7}", fg=_COLOURS[finding.outcome], nl=False, err=err)
        echo(f"  {finding.check:{width}}  {_wrapped(finding.detail, indent)}", err=err)
        if finding.fix:
            echo(f"  {'':7}  {'to fix':{width}}  {_wrapped(finding.fix, indent)}", bold=True, err=err)


def show_tools(rows: Iterable[tuple[str, str, str]]) -> None:
    """Each row is a name, a tier and a summary. Where long names leave no room, the summary goes below."""
    rows = list(rows)
    names, tiers = (max((len(row[column]) for row in rows), default=0) for column in (0, 1))
    indent = names + tiers + 4
    for name, tier, summary in rows:
        echo(name, bold=True, nl=False)
        if _columns() - indent >= _NARROWEST_TEXT:
            echo(f"{' ' * (names - len(name))}  {tier:{tiers}}  {_wrapped(summary, indent)}")
        else:
            echo(f" ({tier})\n    {_wrapped(summary, 4)}")


def _wrapped(text: str, indent: int) -> str:
    """The text as it continues a line that is already `indent` columns long."""
    room = max(_columns() - indent, _NARROWEST_TEXT)
    lines = textwrap.wrap(one_line(text), room, break_long_words=False, break_on_hyphens=False)
    return f"\n{' ' * indent}".join(lines)


def _columns() -> int:
    """A pipe gets whole lines, which grep can search."""
    return shutil.get_terminal_size((_UNLIMITED, 0)).columns
