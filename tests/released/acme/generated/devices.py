"""Written by `watchword generate`. Change the manifest or the spec, not this file."""

from watchword import UNSET, Api, Json, Reply, Unset


async def acme_delete_device(api: Api, *, id: str) -> Reply:
    return await api.call("acme_deleteDevice", {"id": id})


async def acme_get_device(api: Api, *, id: str) -> Reply:
    return await api.call("acme_getDevice", {"id": id})


async def acme_list_devices(
    api: Api,
    *,
    cursor: str | Unset = UNSET,
    since: str | Unset = UNSET,
) -> Reply:
    return await api.call("acme_listDevices", {"cursor": cursor, "since": since})


async def acme_search_devices(api: Api, *, body: Json = UNSET) -> Reply:
    return await api.call("acme_searchDevices", {"body": body})


async def acme_update_device(api: Api, *, id: str, body: Json = UNSET) -> Reply:
    return await api.call("acme_updateDevice", {"id": id, "body": body})


async def acme_wipe(api: Api, *, id: str) -> Reply:
    return await api.call("acme_wipe", {"id": id})
