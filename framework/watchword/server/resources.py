"""MCP's handlers for resources and prompts."""

from collections.abc import Callable
from typing import Any

from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.shared.exceptions import MCPError

from ..calls.resources import Kind, Resource, list_resources, read_resource
from ..calls.runtime import Runtime
from ..errors import ToolError
from ..gate.identity.principal import Principal

Context = ServerRequestContext[Any, Any]

_NOT_FOUND = -32002
_INVALID_PARAMS_SINCE = "2026-07-28"
"""From this version of the protocol, a missing resource is "invalid params", like a missing prompt."""


def resource_handlers(runtime: Runtime, caller_of: Callable[[Context], Principal]) -> dict[str, Any]:
    async def read(context: Context, kind: Kind, key: str) -> tuple[Resource, str]:
        try:
            return await read_resource(runtime, caller_of(context), kind, key)
        except ToolError as error:
            code = types.INVALID_PARAMS
            if error.category == "configuration_error":
                code = types.INTERNAL_ERROR
            elif kind == "resource" and context.protocol_version < _INVALID_PARAMS_SINCE:
                code = _NOT_FOUND
            raise MCPError(code=code, message=error.message) from None

    async def on_list_resources(context: Context, _: object) -> types.ListResourcesResult:
        return types.ListResourcesResult(
            resources=[
                types.Resource(
                    uri=each.key,
                    name=each.entry["name"],
                    description=each.entry.get("description"),
                    mime_type=each.mime_type,
                )
                for each in await list_resources(runtime, caller_of(context), "resource")
            ]
        )

    async def on_list_resource_templates(*_: object) -> types.ListResourceTemplatesResult:
        return types.ListResourceTemplatesResult(resource_templates=[])

    async def on_read_resource(
        context: Context, params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        resource, text = await read(context, "resource", params.uri)
        contents = types.TextResourceContents(uri=resource.key, mime_type=resource.mime_type, text=text)
        return types.ReadResourceResult(contents=[contents])

    async def on_list_prompts(context: Context, _: object) -> types.ListPromptsResult:
        return types.ListPromptsResult(
            prompts=[
                types.Prompt(name=each.key, description=each.entry.get("description"), arguments=[])
                for each in await list_resources(runtime, caller_of(context), "prompt")
            ]
        )

    async def on_get_prompt(context: Context, params: types.GetPromptRequestParams) -> types.GetPromptResult:
        prompt, text = await read(context, "prompt", params.name)
        message = types.PromptMessage(role="user", content=types.TextContent(type="text", text=text))
        return types.GetPromptResult(description=prompt.entry.get("description"), messages=[message])

    handlers = (
        on_list_resources,
        on_list_resource_templates,
        on_read_resource,
        on_list_prompts,
        on_get_prompt,
    )
    return {handler.__name__: handler for handler in handlers}
