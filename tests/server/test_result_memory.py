"""A call's memory is free once its result has been sent, without waiting for the garbage collector."""

import gc

import pytest

from watchword.upstream.masking import Masks


@pytest.fixture
def count_in_memory():
    gc.collect()
    gc.disable()
    yield lambda is_wanted: sum(map(is_wanted, gc.get_objects()))
    gc.enable()


@pytest.mark.parametrize("options", [{}, {"select": "keys(@)"}])
async def test_no_rows_stay_in_memory_after_their_calls(operator, fleet, count_in_memory, options):
    fleet.answers["/v1/hosts/1"] = {"kept-row": []}
    for _ in range(20):
        await operator.data("get_host", id="1", **options)
    # The tenant has one, and the SDK's streams hold the last message.
    assert count_in_memory(lambda each: type(each) is dict and "kept-row" in each) <= 4


async def test_paths_that_differ_in_an_id_share_their_masks(operator, count_in_memory):
    counts = set()
    for host in "123":
        await operator.data("get_host", id=host)
        counts.add(count_in_memory(lambda each: type(each) is Masks))
    assert len(counts) == 1
