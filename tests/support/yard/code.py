from dataclasses import replace

from watchword import Api, Json, Selection, tool


@tool(tier="read", max_tier="destructive", uses=["GET /**", "POST /**", "DELETE /**"], passthrough=True)
async def send(api: Api, *, path: str = "/isolate", method: str = "POST", body: Json = None):
    """Sends anything."""
    return await api.request(method, path, json=body)


@tool(tier="read", uses=["GET /repos/*/*"])
async def get_repository(api: Api, *, name: str):
    """Gets a repository."""
    return await api.request("GET", f"/repos/{name}")


def is_controller(row):
    return row.get("controller")


async def select(api, request, is_covered):
    words = request.json["text"].split()
    if words[0] != "stop":
        return None
    return Selection(replace(request, json={"text": " ".join(words)}), words[1:], records=["job"])
