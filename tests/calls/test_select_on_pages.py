"""`select` never passes one page off as the list, and pages that go round are stopped."""

import pytest

from support.fleets import every_page

ROWS = [{"n": 3, "tags": ["a", "b"]}, {"n": 1, "tags": []}]
NEED_EVERY_ROW = [
    *("length(data)", "data | length(@)", "{count: length(data[?n > `1`])}", "sum(data[].n)"),
    *("max_by(data, &n)", "sort_by(data, &n)[0]", "data[-1]", "data[-2:]", "length(data[].tags[])"),
    *("contains(data[].n, `9`)", "avg(map(&n, data))", "data[?n > `5`] == `[]`", "length(not_null(data))"),
    *("length(*[])", "length(values(@)[])", "data[?n > `5`] && 'some' || 'none'"),
]


@pytest.fixture
def two_pages(fleet):
    fleet.answers["/v1/hosts"] = {"data": ROWS, "total": 4, "next": "/v1/hosts/page2"}
    fleet.answers["/v1/hosts/page2"] = {"data": ROWS[::-1], "total": 4}


async def test_a_sum_or_order_of_part_of_a_list_is_refused(operator, two_pages):
    for select in NEED_EVERY_ROW:
        assert (
            "select sees one page" in (await operator.call("list_hosts", select=select))["error"]["message"]
        )
    assert "one page" in (await operator.call("countdown", select="length(@)"))["error"]["message"]


async def test_the_same_works_on_a_whole_list(operator, fleet):
    fleet.answers["/v1/hosts"] = {"data": ROWS, "total": 2}
    assert [await operator.data("list_hosts", select=select) for select in NEED_EVERY_ROW][:4] == [
        2,
        2,
        {"count": 1},
        4,
    ]


async def test_work_within_each_row_is_allowed_on_a_page(operator, two_pages):
    for select, wanted in [
        ("data[].length(tags)", [2, 0]),
        ("data[?length(tags) > `0`].n", [3]),
        ("length(data[0].tags)", 2),
        ("data[].tags[-1]", ["b"]),
        ("data[?n > `2`] && 'some' || 'none'", "some"),
        ("data[].[tags || 'none'][]", [["a", "b"], "none"]),
        ("{total: total, n: data[].n}", {"total": 4, "n": [3, 1]}),
    ]:
        assert await operator.data("list_hosts", select=select) == wanted


async def test_select_is_not_blamed_for_a_list_with_no_rows(operator, fleet):
    fleet.answers["/v1/hosts"] = {"data": [], "total": 0}
    assert "notes" not in await operator.call("list_hosts", select="data[].n")


@pytest.mark.parametrize(("lead_in", "circle"), [(0, 9), (0, 30), (11, 13)])
async def test_pages_that_go_round_are_stopped(operator, fleet, lead_in, circle):
    def answer(request):
        at = int(request.query.get("cursor", 0))
        return {"data": [at], "next": str(at + 1 if at < lead_in + circle else lead_in + 1)}

    fleet.answers["/v1/by-cursor"] = answer
    pages = await every_page(operator, "by_cursor")
    assert lead_in + circle < len(pages) <= 2 * lead_in + circle + 1
    assert pages[-1]["pagination"]["has_more"]
    assert "circle" in pages[-1]["notes"][0]


async def test_pages_far_past_the_count_are_stopped(operator, fleet):
    def answer(request):
        at = int(request.query.get("at", 0))
        return {"data": [at], "total": 3, "next": f"/v1/hosts?at={at + 1}"}

    fleet.answers["/v1/hosts"] = answer
    pages = await every_page(operator, "list_hosts")
    assert len(pages) <= 7
    assert "circle" in pages[-1]["notes"][0]
