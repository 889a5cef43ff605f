"""The vendors' parsers give an answer or their own error for any text, and never a laxer answer."""

from contextlib import suppress
from datetime import timedelta

from hypothesis import strategies as st
from watchword_vendors.forticnapp.periods import Period, our_time
from watchword_vendors.sentinelone.safety import graphql, powerquery
from watchword_vendors.sentinelone.tools.arguments import moment
from watchword_vendors.tie.columns.values import as_instant
from watchword_vendors.tie.query import syntax
from watchword_vendors.tie.security import sddl

from support.fuzzing import fuzz, json_values, made_of
from watchword import Request, ToolError
from watchword.gate.audit.search import parse_moment

QUERY = made_of(
    "cn", "a=1", " AND ", " or ", "NOT ", "(", ")", '"', "\\", "=", ">=", ":", "&", " ", "-1.5", "9" * 500
)
ENTRIES = made_of(
    *("O:", "G:", "D:", "S:", "P", "AI", "BA", "S-1-5-21-1", "(", ")", ";", '"', " ", "0x", "09", "9" * 5000),
    *("(A;;GA;;;WD)", "(D;CIID;0x10;;;DA)", "(XA;;FA;;;WD;", "(A;;", ";;;BA)", "NO_ACCESS_CONTROL"),
)
POWER = made_of(
    "|", "||", " ", "\n", "\r", "'", '"', "\\", "//", "/*", "*/", "`", "limit 1", "a=1", "not ", " in "
)
GRAPH = made_of(
    *(
        "{",
        "}",
        "(",
        ")",
        "query ",
        "mutation ",
        "{a}",
        "a",
        "b:",
        "$v",
        "($v:I=1)",
        "...f",
        "fragment f on T",
    ),
    *("[", "]", '"', '"""', "#", "\n", "@skip", "1e999", "alertTriggerActions", "(actions:$v)", "\\u", " "),
)
TIMES = made_of(
    *(
        "0001",
        "9999",
        "1970",
        "2026",
        "-01",
        "-12-31",
        "T",
        "23:59",
        ":60",
        "24:00",
        ".9",
        "Z",
        "+23:59",
        "-23:59",
    ),
    *("-W53", "0", "9" * 10, "h", "w", " ", "0001-01-01T00:00", "9999-12-31T23:59"),
    size=5,
)


@fuzz(QUERY, st.text())
def test_the_query_language(text, value):
    try:
        assert syntax.parse(text) == syntax.parse(f"( {text} )")
    except syntax.QueryError as error:
        position = error.position
    else:
        position = 0
    assert 0 <= position <= len(text)
    quoted = value.replace("\\", "\\\\").replace('"', '\\"')
    condition = syntax.parse(f'cn="{quoted}"')
    assert (condition.field, condition.operator, condition.text, condition.number) == ("cn", "=", value, None)


@fuzz(ENTRIES)
def test_sddl(text):
    descriptor = sddl.parse(text)
    assert not (descriptor.malformed and descriptor.dacl is None)
    assert all(entry.text in text for entry in (*(descriptor.dacl or ()), *descriptor.sacl))
    assert sddl.parse(f"D:(D;;GA;;;WD){text}").dacl[0].effect == "Deny"


@fuzz(POWER, POWER)
def test_powerquery(before, after):
    for query in (f"{before}\n| savelookup t", f"| savelookup t {after}"):
        assert powerquery.classify_text(query).tier != "read"


@fuzz(GRAPH, GRAPH, json_values())
def test_graphql(before, after, value):
    def tier(query):
        body = {"query": query, "variables": {"v": value}}
        return graphql.classify(Request("console", "POST", "/graphql", json=body)).tier

    assert tier(f"{before}\nmutation {{deleteDashboard}}") == "destructive"
    assert tier(f"mutation {{deleteDashboard}}{after}") == "destructive"
    assert "mutation" in after or tier(after) != "write"


@fuzz(TIMES, TIMES)
def test_times(start, end):
    with suppress(ToolError):
        period = Period.parse(start, end, now=our_time(), default_length=timedelta(days=7))
        assert period.start <= next(period.weeks()).start <= period.end
    with suppress(ToolError):
        assert moment("startTime", start).utcoffset() == timedelta(0)
    try:
        parsed = parse_moment(start)
    except ValueError:
        return
    assert as_instant(start) is None or abs(as_instant(start) / 1e6 - parsed.timestamp()) < 0.001
