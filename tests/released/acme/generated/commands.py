"""Written by `watchword generate`. Change the manifest or the spec, not this file."""

from watchword import UNSET, Api, Json, Reply


async def acme_run_command(api: Api, *, body: Json = UNSET) -> Reply:
    return await api.call("acme_runCommand", {"body": body})
