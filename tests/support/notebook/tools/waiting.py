import anyio

from watchword import Api, Json, tool


@tool(tier="read", uses=["GET /wait", "GET /gave-up"])
async def wait(api: Api) -> Json:
    """Report progress and wait for the tenant. If cancelled, tell the tenant so."""
    await api.progress(1, 2, "waiting")
    try:
        return (await api.request("GET", "/wait")).data
    except anyio.get_cancelled_exc_class():
        api.spawn(api.background().request("GET", "/gave-up"))
        raise


@tool(tier="write", uses=["GET /wait", "POST /notes"])
async def wait_then_add_note(api: Api) -> Json:
    """Wait for the tenant, and then add a note."""
    await api.request("GET", "/wait")
    return (await api.request("POST", "/notes", json={"text": "after waiting"})).data
