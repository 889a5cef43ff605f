"""In the data lake, a change to dashboards alone is a record. Parsers and lookups feed detections."""

import re

from watchword import Api, Request, Selection

from .documents import RootField, UnreadableError
from .graphql import changes_in

DASHBOARD_CHANGES = {"createDashboardV2", "saveDashboardLayout", "deleteDashboard"}
FILE_CHANGES = {"addConfigFile", "deleteConfigFile"}


async def select(_api: Api, request: Request, _is_covered: bool) -> Selection | None:
    try:
        dashboards = [_dashboard(field) for field in changes_in(request)]
    except UnreadableError:
        return None
    return Selection(request, records=dashboards) if dashboards and all(dashboards) else None


def _dashboard(field: RootField) -> str:
    """The id or name of the dashboard that the field changes. Empty if it may change anything else."""
    given = field.arguments
    if field.name in DASHBOARD_CHANGES:
        return str(given.get("id") or given.get("dashboardName") or "")
    if field.name not in FILE_CHANGES:
        return ""
    # Only dashboards have a udoId.
    paths = [str(given[key]) for key in ("name", "id") if given.get(key)]
    if all(re.fullmatch(r"/dashboards/[^/\\]+", path) for path in paths):
        return str(given.get("udoId") or "".join(paths[:1]))
    return ""
