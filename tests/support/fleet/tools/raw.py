from watchword import Api, Json, ToolError, Verdict, tool


@tool(tier="read", uses=["GET /v1/**"], passthrough=True)
async def raw_get(api: Api, *, path: str):
    """Gets any path."""
    return await api.request("GET", path)


@tool(tier="write", max_tier="destructive", uses=["POST /v1/**"], passthrough=True)
async def raw_post(api: Api, *, path: str, body: Json = None):
    """Posts to any path."""
    return await api.request("POST", path, json=body)


def classify(request):
    return Verdict(request.json["tier"])


async def count_first(api, request, tier):
    count = (await api.request("GET", "/v1/hosts/count")).data["count"]
    if count > api.settings["max_targets"]:
        raise ToolError(f"{count} targets are too many.", "permission_denied")
    return {"targets": count}


async def add_up(api, reply):
    if isinstance(reply.data, dict) and "by_site" in reply.data:
        reply.data["count"] = sum(reply.data["by_site"])
