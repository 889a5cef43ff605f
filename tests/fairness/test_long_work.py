"""Work that takes long leaves the event loop free, and ends with its call."""

import asyncio
import json
import random
import threading
from functools import partial

import anyio.to_thread
import pytest

from watchword import ToolError
from watchword.calls.arguments.check import ArgumentCheck
from watchword.calls.results import envelope, shaping
from watchword.fairness.workers import in_pieces, pause, run_work
from watchword.scrubbing import Scrubber
from watchword.upstream.replies import parsing, portable
from watchword.values import compact, from_json

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(
    ("rows", "select"),
    [
        (1000, f"[].[{','.join(f'f{n}' for n in range(300))}]"),
        (40_000, "||".join(["to_string(@)==a"] * 115)),
    ],
    ids=["small", "large"],
)
async def test_others_are_served_during_a_select_which_ends_with_its_call(
    serve_fleet, fleet, monkeypatch, rows, select
):
    began, ended, endings, apply = threading.Event(), threading.Event(), [], shaping.apply_select

    def watched(*arguments):
        if threading.current_thread() is threading.main_thread():
            return apply(*arguments)
        began.set()
        try:
            while True:
                apply(*arguments)
        except BaseException as ending:
            endings.append(ending)
            ended.set()
            raise

    monkeypatch.setattr(shaping, "apply_select", watched)
    fleet.answers["/v1/unpaged"] = [{"id": n, "name": "x" * 30} for n in range(rows)]
    async with serve_fleet() as client:
        slow = asyncio.create_task(client.call("unpaged", select=select))
        assert await anyio.to_thread.run_sync(began.wait, 20)
        assert await client.data("count_hosts") == {"count": 1} and not slow.done()
        (deadline,) = client.runtime.deadlines
        deadline.deadline = 0
        assert (await slow)["error"]["category"] == "timeout"
        assert await anyio.to_thread.run_sync(ended.wait, 20)
    assert not isinstance(endings[0], Exception)


async def test_a_select_that_could_fill_the_memory_is_refused(serve_fleet, fleet):
    fleet.answers["/v1/unpaged"] = ["x" * 2_000_000]
    async with serve_fleet() as client:
        result = await client.call("unpaged", select="|".join(["[@,@]"] * 6))
    assert "limit of 64,000,000 bytes" in result["error"]["message"]


async def test_small_work_stays_on_the_loop_unless_it_proves_slow():
    def slow():
        while threading.current_thread() is threading.main_thread():
            pause()
        return "moved"

    assert await run_work(threading.current_thread, 100) is threading.main_thread()
    assert await run_work(threading.current_thread, 10**6) is not threading.main_thread()
    assert await run_work(slow, 100) == "moved"


@pytest.mark.parametrize("place", ["value", "key"])
def test_a_pattern_that_backtracks_is_given_up(place):
    pattern, text = "^(a|aa|a?)+$", "a" * 60 + "!"
    members = {"patternProperties": {pattern: {"type": "integer"}}, "additionalProperties": False}
    check = ArgumentCheck(
        {"properties": {"value": {"pattern": pattern}, "key": {"type": "object", **members}}}
    )
    assert check.check({"value": "aaa", "key": {"aa": 1}})
    for wrong in ({"value": "b"}, {"key": {"b": 1}}, {"key": {"aa": "x"}}):
        with pytest.raises(ToolError):
            check.check(wrong)
    with pytest.raises(ToolError, match=r"limit of 0\.1 s"):
        check.check({place: text if place == "value" else {text: 1}})


async def test_json_that_is_read_judged_and_written_in_steps_is_the_same(monkeypatch):
    monkeypatch.setattr(parsing, "_STEP_BYTES", 12)
    chance = random.Random(5)

    def value(depth):
        leaves = [None, True, 2**70, -0.5, 10**15, 'é\\"]},' * 4, "", [], {}, float("nan"), "\ud83d"]
        if not depth or chance.random() < 0.3:
            return chance.choice(leaves[:-2] if chance.random() < 0.97 else leaves)
        items = [value(depth - 1) for _ in range(chance.randint(1, 4))]
        return items if chance.random() < 0.5 else {f"k{n}é": item for n, item in enumerate(items)}

    for _ in range(300):
        text = json.dumps(value(6), indent=chance.choice([None, 1])).encode()
        assert parsing.parse_json(text) == (data := from_json(text))
        judged_whole = portable.is_portable(text)
        with monkeypatch.context() as patch:
            patch.setattr(portable, "_STEP_BYTES", chance.randint(1, 30))
            assert portable.is_portable(text) == judged_whole
        assert from_json(await run_work(partial(b"".join, in_pieces(data, compact)))) == data
    with pytest.raises(ValueError, match="Expecting"):
        parsing.parse_json(b'{"data": [1, 2, 3, 4, 5, 6')


def test_a_hundred_tenants_tokens_are_all_scrubbed():
    scrubber = Scrubber(f"lasting-key-{n:03}" for n in range(100))
    for n in range(200):
        scrubber.add_token(f"fetched-token-{n:03}")
    assert scrubber.text("fetched-token-000") == "[masked]"


async def test_a_worker_that_encodes_a_result_keeps_no_other_from_being_encoded(
    serve_fleet, fleet, monkeypatch
):
    began, go_on, encode = threading.Event(), threading.Event(), envelope.strict_json

    def held(fields, **options):
        if fields["operation_id"] == "unpaged":
            began.set()
            assert go_on.wait(10)
        return encode(fields, **options)

    monkeypatch.setattr(envelope, "strict_json", held)
    fleet.answers["/v1/unpaged"] = ["x" * 1000] * 200
    async with serve_fleet() as client:
        large = asyncio.create_task(client.call("unpaged"))
        assert await anyio.to_thread.run_sync(began.wait, 20)
        await client.data("count_hosts")
        go_on.set()
        assert (await large)["success"]


async def test_searches_at_the_same_time_each_get_their_own_answer(serve_fleet):
    queries = [
        f"{topic} " + " ".join(f"wrod{n}" for n in range(20)) for topic in ("erase a disk", "make a key")
    ]
    async with serve_fleet(WATCHWORD_ALLOWED_SAFETY="read,write,destructive") as client:
        alone = [await client.data("search_tools", query=query) for query in queries]
        together = await asyncio.gather(*(client.data("search_tools", query=query) for query in queries * 15))
    assert together == alone * 15 and alone[0] != alone[1]
