from watchword import Api, tool


@tool(tier="read", uses=["GET /census/all"])
async def read_census(api: Api):
    """Lists the directory's computers."""
    return await api.request("GET", "/census/all")


async def facts(api, names, is_needed):
    if not is_needed:
        return [{} for _ in names]
    known = (await read_census(api)).data
    return [known.get(name, {"tier0": False, "domain_controller": False}) for name in names]
