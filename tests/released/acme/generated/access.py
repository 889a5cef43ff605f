"""Written by `watchword generate`. Change the manifest or the spec, not this file."""

from watchword import Api, Reply


async def acme_create_token(api: Api) -> Reply:
    return await api.call("acme_createToken", {})
