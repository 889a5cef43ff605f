"""A result's memory is free once it has been sent."""

import gc


async def test_no_rows_stay_in_memory_after_their_calls(operator, fleet):
    def rows_in_memory():
        gc.collect()
        return sum(type(each) is dict and "kept-row" in each for each in gc.get_objects())

    fleet.answers["/v1/hosts/1"] = {"kept-row": []}
    for _ in range(20):
        await operator.call("get_host", id="1")
    # The tenant has one, and the SDK's streams hold the last message.
    assert rows_in_memory() <= 4
