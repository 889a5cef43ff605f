"""Gives a PowerQuery the tier of its commands."""

import re

from watchword import Request, Verdict, did_you_mean, dig

MAX_LENGTH = 200_000
READ_COMMANDS = {
    *("columns", "compare", "dataset", "datasource", "filter", "group", "inputlookup", "join", "let"),
    *("limit", "lookup", "nolimit", "parse", "sort", "sql", "top", "transpose", "union"),
    *("inner", "outer", "left", "right", "full", "cross"),  # kinds of join
}
WRITE_COMMAND = "savelookup"
# Kinds of query that are only a filter, and so have no commands.
FILTER_QUERIES = ("LOG", "TOP_FACETS", "FACET_VALUES", "PLOT", "DISTRIBUTION")

_STRING_OR_COMMENT = re.compile(
    r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+"|//[^\r\n]*|(?P<open>['"].*)""", re.S
)
# After a pipe, a word that is compared with something starts a filter, whose keyword is optional.
_COMMAND = re.compile(
    r"(?<!\|)(?:\|\|)*+\|\s*+(?!not\b)([^\W\d][\w.]*+)"
    r"(?!\s*(?:[=<>]|!=|(?:contains|matches|in)\b))",
    re.IGNORECASE,
)


def classify(request: Request) -> Verdict:
    queries = [dig(request.json, place) for place in ("pq.query", "query")]
    given = [query for query in queries if query is not None]
    if not given and dig(request.json, "queryType") in FILTER_QUERIES:
        return Verdict("read")
    if request.query or len(given) != 1 or not isinstance(given[0], str):
        return _unclassified("the body must hold exactly one query, and the URL none")
    return classify_text(given[0])


def classify_text(query: str) -> Verdict:
    if len(query) > MAX_LENGTH:
        return _unclassified(f"it is over the limit of {MAX_LENGTH:,} characters")
    quoted = list(_STRING_OR_COMMENT.finditer(query))
    if any(match["open"] for match in quoted):
        return _unclassified("a quote is never closed")
    code = _STRING_OR_COMMENT.sub(" ", query)
    for command in (word.casefold() for word in _COMMAND.findall(code)):
        if command not in READ_COMMANDS and command != WRITE_COMMAND:
            hint = did_you_mean(command, READ_COMMANDS)
            return _unclassified(f"{command[:40]!r} is not a known command.{hint}".removesuffix("."))
    # With comments, escapes or line breaks, the vendor may end a string at another place than we do.
    # The word then counts even inside what we took for a string.
    plain = "/*" not in code and "`" not in code and not any(_is_doubtful(match[0]) for match in quoted)
    if WRITE_COMMAND in (code if plain else query).casefold():
        return Verdict("write", why=f"{WRITE_COMMAND} writes a table")
    return Verdict("read")


def _is_doubtful(text: str) -> bool:
    return re.search(r"""^//|\\['"]|[\r\n]""", text) is not None


def _unclassified(reason: str) -> Verdict:
    return Verdict("destructive", why=f"the query cannot be classified: {reason}")
