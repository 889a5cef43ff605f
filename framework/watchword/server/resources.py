"""The resources and prompts that vendors' manifests declare."""

from typing import Any

from mcp import types
from mcp.shared.exceptions import MCPError

from ..calls.registry.tenants import Tenant
from ..calls.runtime import Runtime
from ..errors import ConfigError
from ..values import Json

NOT_FOUND = -32002


class Texts:
    def __init__(self, runtime: Runtime) -> None:
        self._scrubber = runtime.scrubber
        self._resources: dict[str, tuple[Json, Tenant]] = {}
        self._prompts: dict[str, tuple[Json, Tenant]] = {}
        for vendor, tenants in runtime.tenants.items():
            for entry in vendor.manifest.get("resources", ()):
                self._resources[entry["uri"]] = entry, tenants[0]
                for tenant in tenants[1:]:
                    self._resources[f"{entry['uri']}?tenant={tenant.name}"] = entry, tenant
            self._prompts |= {
                entry["name"]: (entry, tenants[0]) for entry in vendor.manifest.get("prompts", ())
            }

    def handlers(self) -> dict[str, Any]:
        return {
            "on_list_resources": self._list_resources,
            "on_list_resource_templates": self._list_templates,
            "on_read_resource": self._read_resource,
            "on_list_prompts": self._list_prompts,
            "on_get_prompt": self._get_prompt,
        }

    async def _list_resources(self, *_: object) -> types.ListResourcesResult:
        return types.ListResourcesResult(
            resources=[
                types.Resource(
                    uri=uri,
                    name=entry["name"],
                    description=entry.get("description"),
                    mime_type=entry.get("mime_type"),
                )
                for uri, (entry, _) in self._resources.items()
            ]
        )

    async def _list_templates(self, *_: object) -> types.ListResourceTemplatesResult:
        return types.ListResourceTemplatesResult(resource_templates=[])

    async def _read_resource(
        self, _: object, params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        entry, text = self._text(self._resources, params.uri, "Resource")
        contents = types.TextResourceContents(uri=params.uri, mime_type=entry.get("mime_type"), text=text)
        return types.ReadResourceResult(contents=[contents])

    async def _list_prompts(self, *_: object) -> types.ListPromptsResult:
        return types.ListPromptsResult(
            prompts=[
                types.Prompt(name=name, description=entry.get("description"), arguments=[])
                for name, (entry, _) in self._prompts.items()
            ]
        )

    async def _get_prompt(self, _: object, params: types.GetPromptRequestParams) -> types.GetPromptResult:
        entry, text = self._text(self._prompts, params.name, "Prompt")
        message = types.PromptMessage(role="user", content=types.TextContent(type="text", text=text))
        return types.GetPromptResult(description=entry.get("description"), messages=[message])

    def _text(self, known: dict[str, tuple[Json, Tenant]], key: str, kind: str) -> tuple[Json, str]:
        if key not in known:
            raise MCPError(code=NOT_FOUND, message=f"{kind} not found: {key[:200]}")
        entry, tenant = known[key]
        try:
            return entry, self._scrubber.text(tenant.vendor.load(entry["run"])(tenant.settings))
        except ConfigError as error:
            raise MCPError(code=types.INTERNAL_ERROR, message=str(error)) from None
