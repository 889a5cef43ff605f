import operator
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from watchword_vendors.tie.directory.build import directory_from_rows
from watchword_vendors.tie.query.engine import evaluate, exact_match
from watchword_vendors.tie.query.search import search
from watchword_vendors.tie.query.syntax import QueryError, conditions, parse
from watchword_vendors.tie.sandbox.rows import as_row

PEOPLE = {
    "ann": {
        "count": 9,
        "groups": ["Staff", "VPN"],
        "seen": "2026-06-10T03:32:08.0000000Z",
        "expires": "2030-01-01T00:00:00.0000000Z",
        "big": 2**53 + 1,
        "flags": -(2**31),
        "enabled": True,
        "title": 'Émile "le chef"',
    },
    "bob": {
        "count": 10,
        "groups": ["Staff"],
        "seen": "2025-12-31T23:30:00Z",
        "expires": "NEVER",
        "big": 2**53,
    },
    "eve": {"count": "10", "groups": [], "seen": "NEVER", "flags": 6, "enabled": False, "title": "and"},
}


def matches(directory, tree):
    """With every condition taken literally."""
    return evaluate(tree, lambda condition: exact_match(directory.column(condition.field), condition))


def directory_of(objects):
    return directory_from_rows([as_row(number, item) for number, item in enumerate(objects, 1)])


@pytest.fixture(scope="module")
def people():
    return directory_of([{"cn": name, "type": "person", **item} for name, item in PEOPLE.items()])


@pytest.mark.parametrize(
    ("expression", "names"),
    [
        ("CN=ANN", "ann"),
        ("cn=ann or cn=bob AND count=10", "ann bob"),
        ("(cn=ann OR cn=bob) and count=10", "bob"),
        ("NOT cn=ann AND NOT NOT count>0", "bob eve"),
        ("\ufeff cn = ann\r\n", "ann"),
        ("count>9", "bob"),
        ('count>"9"', ""),
        ("count<9.5", "ann eve"),
        ("groups=vpn", "ann"),
        ("groups!=staff", "ann"),
        ('groups:""', "ann bob"),
        ("NOT groups=staff", "eve"),
        ("missing!=x", ""),
        ("enabled=false", "eve"),
        ("title=and", "eve"),
        ('title="ÉMILE \\"le chef\\""', "ann"),
        ("big=9007199254740993", "ann"),
        ("big>9007199254740992.0", "ann"),
        ("big<99999999999999999999999", "ann bob"),
        ("flags&2147483648", "ann"),
        ("flags&3", "eve"),
        ("flags|0", "ann eve"),
        ("type=LDAP AND directoryId=1 AND id>=2", "bob eve"),
        ("seen>2026", "ann"),
        ("seen<2026-02", "bob"),
        ('seen>"2026-01-01T00:00:00+01:00"', "ann bob"),
        ('seen="2026-06-10T03:32:08Z"', "ann"),
        ('seen>="2026-06-10 03:32:08"', "ann"),
        ("seen:2026-06-10", "ann"),
        ("expires>2026-01-01", "ann"),
        ("expires=never", "bob"),
    ],
)
def test_an_expression_finds(people, expression, names):
    found = matches(people, parse(expression)).nonzero()[0]
    assert [people.get(row, "cn") for row in found] == names.split()


@pytest.mark.parametrize(
    ("expression", "position", "words"),
    [
        ("", 0, "Expected a condition"),
        ("admincount", 10, "after the field"),
        ("admincount>", 11, "Expected a value"),
        ("a==1", 2, "Expected a value"),
        ("cn=Domain Admins", 10, "double quotes"),
        ("a=1 b=2", 4, "Expected AND or OR"),
        ("cn=WS01$", 7, "double quotes"),
        ('cn="open', 3, "never closed"),
        ("(a=1", 4, "never closed"),
        ("a=1)", 3, "never opened"),
        ("a=1 AND", 7, "Expected a condition"),
        ("NOT " * 5000 + "a=1", 0, "nest at most"),
        (" OR ".join(["a=1"] * 1001), 0, "at most 1,000 conditions"),
        ("a" * 100_001, 100_000, "at most 100,000 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_points_at_its_place(expression, position, words):
    with pytest.raises(QueryError, match=words) as caught:
        parse(expression)
    assert caught.value.position == position


def test_a_field_may_start_like_a_keyword():
    tree = parse("notes=1 AND order=2 OR android.x=3")
    assert [condition.field for condition in conditions(tree)] == ["notes", "order", "android.x"]


DATES = {
    "2025-03-01T00:00:00.0000000Z": datetime(2025, 3, 1, tzinfo=UTC),
    "2025-03-01T01:00:00+01:00": datetime(2025, 3, 1, tzinfo=UTC),
    "2025-02-28T23:59:59.5000000Z": datetime(2025, 2, 28, 23, 59, 59, 500000, tzinfo=UTC),
    "1601-01-01T00:00:00Z": datetime(1601, 1, 1, tzinfo=UTC),
    "2025-03-01": datetime(2025, 3, 1, tzinfo=UTC),
}
COMPARE = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt}
COMPARE[">="] = operator.ge

texts = st.text('aAbé É,"\\1', max_size=3) | st.sampled_from([*DATES, "NEVER", "true"])
numbers = st.integers(-3, 12) | st.sampled_from([2**53, 2**53 + 1, -(2**63), 2**64])
values = st.one_of(texts, numbers, st.booleans(), st.lists(texts, max_size=3), st.lists(numbers, max_size=3))
objects = st.lists(st.dictionaries(st.sampled_from("ab"), values), max_size=10)
leaves = st.tuples(st.sampled_from("aabbc"), st.sampled_from([*COMPARE, ":", "&", "|"]), texts | numbers)
trees = st.recursive(
    leaves,
    lambda inner: st.tuples(st.just("NOT"), inner) | st.tuples(st.sampled_from(["AND", "OR"]), inner, inner),
    max_leaves=4,
)


def written(tree):
    match tree:
        case ("NOT", part):
            return f"NOT {written(part)}"
        case ("AND" | "OR" as keyword, left, right):
            return f"({written(left)} {keyword} {written(right)})"
        case (field, symbol, str(text)):
            return field + symbol + '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
    return "".join(map(str, tree))


def naively(tree, item):
    match tree:
        case ("NOT", part):
            return not naively(part, item)
        case ("AND" | "OR" as keyword, *parts):
            return (all if keyword == "AND" else any)(naively(part, item) for part in parts)
    field, symbol, operand = tree
    value = item.get(field, [])
    return any(holds(each, symbol, operand) for each in (value if isinstance(value, list) else [value]))


def holds(value, symbol, operand):
    numeric = type(value) is type(operand) is int
    if symbol in "&|":
        return numeric and bool(value & operand if symbol == "&" else value | operand)
    if symbol == ":":
        return str(operand).lower() in str(value).lower()
    if numeric:
        return COMPARE[symbol](value, operand)
    if operand in DATES and value in DATES:
        return COMPARE[symbol](DATES[value], DATES[operand])
    if operand in DATES and value == "NEVER":
        return symbol == "!="
    return COMPARE[symbol](str(value).lower(), str(operand).lower())


@settings(derandomize=True, deadline=None, max_examples=120)
@given(objects, st.lists(trees, min_size=5, max_size=5))
def test_the_engine_agrees_with_a_naive_evaluator(items, expressions):
    directory = directory_of(items)
    for tree in expressions:
        assert matches(directory, parse(written(tree))).tolist() == [naively(tree, item) for item in items]


fragments = st.sampled_from(
    [
        *'()"\\=<>!:&| ',
        "cn",
        "seen",
        "count",
        "*",
        "title",
        "flags",
        "90d",
        " AND ",
        " or ",
        "NOT ",
        "-1",
        "2.5",
        "0000",
    ]
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text() | st.lists(fragments | st.text(max_size=2), max_size=8).map("".join))
def test_any_text_is_evaluated_or_refused_with_a_position(people, text):
    try:
        found = search(people, parse(text), {})
    except QueryError as error:
        assert 0 <= error.position <= len(text)
    else:
        assert len(found.rows) <= len(PEOPLE)
