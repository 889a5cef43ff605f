"""The limit on targets, for the actions whose targets the manifest cannot count."""

from watchword import Api, ToolError


def refusal(reason: str) -> ToolError:
    return ToolError(f"{reason} Nothing was changed.", "permission_denied")


def hold_to_limit(api: Api, count: int, noun: str) -> None:
    limit, variable = api.settings["max_targets"], api.settings.variable("max_targets")
    if count > limit:
        raise ToolError(
            f"This would hit {count} {noun}, and one action may hit at most {limit}. Nothing was"
            f" changed. Narrow it, or ask the operator, who alone can raise {variable}.",
            "permission_denied",
            data={"targets": count, "max_targets": limit},
        )
