"""The Approvals tab."""

from dataclasses import dataclass

from ....gate.approvals.model import Approval, Need
from ....gate.policy.saving import Refused
from ..view import Values, View


@dataclass(frozen=True)
class Card:
    approval: Approval
    summary: str
    """What its tool does."""
    unmet: list[Need]
    is_own: bool


def show(view: View) -> Values:
    summaries = {tool.facts.name: tool.summary for tool in view.tools}

    def card(approval: Approval) -> Card:
        is_own = approval.may_be_callers(view.visitor.member, view.policy)
        return Card(approval, summaries.get(approval.tool, ""), approval.unmet(view.policy), is_own)

    if view["id"]:
        if found := [card(each) for each in view.approvals if each.id == view["id"]]:
            return {"cards": found, "others": [], "decided": []}
        if view.trail_problem:
            raise Refused(503, "Approvals cannot be read just now")
        raise Refused(404, "There is no such request among those that you may decide or asked for")
    return {
        "cards": list(map(card, view.to_decide)),
        "others": [each for each in view.approvals if each.state == "waiting" and each not in view.to_decide],
        "decided": [each for each in view.approvals if each.state != "waiting"],
    }
