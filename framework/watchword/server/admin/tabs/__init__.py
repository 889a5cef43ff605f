"""The page's tabs. Each has a template of its name, a function that shows it, and maybe one that edits."""

from collections.abc import Callable
from dataclasses import dataclass

from ..view import Draft, Values, View
from . import activity, approvals, people, preview, reserved, rules, tool_edits, tools


@dataclass(frozen=True)
class Tab:
    title: str
    heading: str
    """In the menu."""
    template: str
    show: Callable[[View], Values]
    edit: Callable[[Draft], None] | None = None


TABS = {
    "approvals": Tab("Approvals", "Shift", "approvals", approvals.show),
    "activity": Tab("Activity", "Shift", "activity", activity.show),
    "rules": Tab("Rules and budgets", "Shift", "rules", rules.show, rules.edit),
    "global": Tab("Global", "Tools", "layer", tools.show_global, tool_edits.edit),
    "roles": Tab("By Role", "Tools", "layer", tools.show_role, tool_edits.edit),
    "groups": Tab("By Group", "Tools", "layer", tools.show_group, tool_edits.edit),
    "reserved": Tab("Reserved", "Tools", "reserved", reserved.show, reserved.edit),
    "users": Tab("People", "Access", "people", people.show, people.edit),
    "preview": Tab("Preview", "Access", "preview", preview.show),
}
