"""The Approvals tab."""

from ....gate.policy.saving import Refused
from ..view import Values, View


def show(view: View) -> Values:
    summaries = {tool.facts.name: tool.summary for tool in view.tools}
    if view["id"]:
        if not (found := [each for each in view.approvals if each.id == view["id"]]):
            if view.trail_problem:
                raise Refused(503, "Approvals cannot be read just now")
            raise Refused(404, "There is no such request among those that you may decide or asked for")
        return {"cards": found, "others": [], "decided": [], "summaries": summaries}
    rest = [each for each in view.approvals if each not in view.to_decide]
    return {
        "cards": view.to_decide,
        "others": [each for each in rest if each.state == "waiting"],
        "decided": [each for each in rest if each.state != "waiting"],
        "summaries": summaries,
    }
