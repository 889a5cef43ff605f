from typing import Annotated

from watchword import Api, Arg, Json, ToolError, tool

from ..generated.devices import acme_list_devices


@tool(tier="read", uses=["GET /v1/devices"], keywords="whose, belongs to")
async def acme_devices_of(api: Api, *, owner: Annotated[str, Arg("The owner's user name.")]) -> Json:
    """Find the devices that one person owns."""
    names = []
    async for page in api.pages(await acme_list_devices(api)):
        names += [row["name"] for row in page.rows if row["owner"].casefold() == owner.casefold()]
    if not names:
        raise ToolError(f"{owner!r} owns no device. Give a user name, not an email address.")
    return {"devices": names}
