"""Adds conditions to a PowerQuery: the site, for which the API has no field, and no metering rows."""

import re
from collections.abc import Iterator
from itertools import pairwise

from watchword import ToolError

MAX_DEPTH = 20
NO_METERING = "tag != 'logVolume'"
# A lookup table has no site column. The S1-Scope header picks the site's copy of it.
TABLE_COMMANDS = {"dataset", "inputlookup"}
DATASOURCES_WITH_SITE = {"vulnerabilities", "misconfigurations"}

_STRING = r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+\""""
_STRING_OR_COMMENT = re.compile(rf"""({_STRING})|//[^\r\n]*|/\*.*?(?:\*/|\Z)|(['"])""", re.DOTALL)
_JOIN_OR_UNION = re.compile(
    r"\s*+(?:(?:sql|inner|outer|left|right|full|cross)\s++)*+(?:join|union)\s*+(?:\w++\s*+=\s*+)?\(",
    re.IGNORECASE,
)
_OPENING = re.compile(r"\s*+(?:\|\s*+(\w*))?")
_SITE_NAME_TEST = re.compile(r"\bsite\.name\s*+(?:==?(?![\s=]*+\*)|(?:in|contains|matches)\b)")


def quoted(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def filters_on_site_name(query: str) -> bool:
    code = _code(query)
    return bool(_SITE_NAME_TEST.search(code)) and "site.id" not in code


def without_metering(query: str) -> str:
    """The lake files its own byte counts under each source's name, where they would count as events."""
    code = _code(query)
    opening = _opening_command(code)
    reads_events = opening not in {*TABLE_COMMANDS, "datasource", "lookup", "savelookup"}
    if not reads_events or _opens_with_subqueries(code) or "logvolume" in query.lower():
        return query
    return _and_filter(query, NO_METERING)


def within_site(query: str, site_id: str) -> str:
    """The query, with the site as a condition wherever it reads events or findings."""
    query = _subqueries_within_site(query, site_id)
    code = _code(query)
    opening = _opening_command(code)
    if opening in TABLE_COMMANDS or _opens_with_subqueries(code):
        return query
    if opening != "datasource":
        return _and_filter(query, f"site.id='{site_id}'")
    start, end = _stages(code)[1]
    source = re.search(r"""(?i)datasource\s+['"]?(\w*)|$""", query[start:end])
    if not source or (source[1] or "").lower() not in DATASOURCES_WITH_SITE:
        raise ToolError(
            "This `datasource` has no site column, so it cannot be limited to a site. Give the scope as"
            " ACCOUNT_ID alone, or use uam_list_alerts for alerts."
        )
    return f"{query[:end]}\n| filter siteId='{site_id}' {query[end:]}"


def _subqueries_within_site(query: str, site_id: str) -> str:
    code, pieces, done = _code(query), [], 0
    for start, end in _stages(code):
        combines = _JOIN_OR_UNION.match(code, start, end)
        for first, last in _parenthesised(code, start, end):
            inner = query[first:last]
            # As in `a in (b=1 | columns a)`, a pipe also marks a subquery.
            is_subquery = combines or len(_stages(code[first:last])) > 1
            narrowed = (within_site if is_subquery else _subqueries_within_site)(inner, site_id)
            pieces += [query[done:first], narrowed]
            done = last
    return "".join([*pieces, query[done:]])


def _and_filter(query: str, condition: str) -> str:
    code = _code(query)
    _, end = _stages(code)[0]
    if not code[:end].strip():
        return f"{condition} {query}"
    # The parenthesis closes on a new line, where a `//` comment cannot swallow it.
    return f"{condition} and ({query[:end].strip()}\n) {query[end:]}".rstrip(" ")


def _code(query: str) -> str:
    """The query at its full length, with the text of strings and comments blanked."""

    def blank(match: re.Match[str]) -> str:
        if match[2]:
            raise ToolError("A quote in the query is never closed.")
        return ("'" if match[1] else " ") * len(match[0])

    return _STRING_OR_COMMENT.sub(blank, query)


def _opening_command(code: str) -> str:
    opening = _OPENING.match(code)
    return (opening[1] or "").lower() if opening else ""


def _opens_with_subqueries(code: str) -> bool:
    return bool(_JOIN_OR_UNION.match(code.lstrip().removeprefix("|")))


def _stages(code: str) -> list[tuple[int, int]]:
    """Where each part between pipes starts and ends. The first is the opening filter, which may be empty."""
    pipes = [at for at, mark in _outer_marks(code, 0, len(code)) if mark == "|"]
    return [(before + 1, after) for before, after in pairwise([-1, *pipes, len(code)])]


def _parenthesised(code: str, start: int, end: int) -> list[tuple[int, int]]:
    places = [at for at, mark in _outer_marks(code, start, end) if mark in ("(", ")")]
    return [(opening + 1, closing) for opening, closing in zip(places[::2], places[1::2], strict=True)]


def _outer_marks(code: str, start: int, end: int) -> Iterator[tuple[int, str]]:
    """The pipes and parentheses that no other parentheses enclose. `||` means "or"."""
    depth = 0
    for match in re.compile(r"\|\|?|[()]").finditer(code, start, end):
        depth -= match[0] == ")"
        if depth < 0:
            break
        if depth == 0:
            yield match.start(), match[0]
        depth += match[0] == "("
        if depth > MAX_DEPTH:
            raise ToolError(f"The query's parentheses nest deeper than the limit of {MAX_DEPTH}.")
    if depth:
        raise ToolError("The query's parentheses do not pair up.")
