from watchword import Api, Request, Tier, ToolError, Verdict, dig


def classify_command(request: Request) -> Verdict:
    if dig(request.json, "command") in ("ping", "uptime"):
        return Verdict("read")
    return Verdict("destructive", why="it runs a command on the device")


async def spare_servers(api: Api, request: Request, tier: Tier) -> None:
    device = await api.request("GET", request.path.removesuffix("/wipe"))
    if device.data["kind"] == "server":
        raise ToolError("Servers are never wiped from here.", "permission_denied")
