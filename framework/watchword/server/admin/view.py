"""What a tab is given, to show itself or to draft a change."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ...errors import did_you_mean
from ...gate.approvals.model import Approval
from ...gate.identity.tokens_format import Token
from ...gate.policy.inventory import KnownTool
from ...gate.policy.membership import member_of
from ...gate.policy.model import Member, Policy
from ...gate.policy.selectors import Selection, Selector
from ...values import Json
from .context import AdminContext, Visitor
from .switches import Layer

Values = dict[str, Any]
"""A template's variables."""


@dataclass(frozen=True)
class View:
    context: AdminContext
    visitor: Visitor
    fields: Mapping[str, str]
    """The address's query, or the form that was posted."""
    tokens: Sequence[Token]
    approvals: Sequence[Approval]
    trail_problem: str | None

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "").strip()

    @property
    def policy(self) -> Policy:
        return self.visitor.policy

    @cached_property
    def tools(self) -> list[KnownTool]:
        return self.context.tools()

    @cached_property
    def to_decide(self) -> list[Approval]:
        """Those that wait for this person, the oldest first."""
        theirs = [
            each
            for each in self.approvals
            if each.state == "waiting"
            and any(
                need in each.needs_for(self.visitor.member, self.policy) for need in each.unmet(self.policy)
            )
        ]
        return sorted(theirs, key=lambda each: each.asked_at)

    @cached_property
    def people(self) -> dict[str, Member]:
        """The members, and whoever else holds a token."""
        holders = (token.name for token in self.tokens if token.kind != "metrics" and not token.expired)
        members = (member_of(self.policy, name) for name in (*self.policy.members, *holders))
        return {member.name: member for member in sorted(members, key=lambda each: each.name.casefold())}

    @cached_property
    def groups(self) -> list[str]:
        """Every group that the policy names."""
        joined = (name for member in self.policy.members.values() for name in member.groups)
        return sorted(self.policy.group_names.union(joined))

    @cached_property
    def tenants(self) -> list[str]:
        return sorted({facts.tenant for tool in self.tools for facts in tool.by_tenant if facts.tenant})

    def unknown_groups(self, names: Sequence[str]) -> list[str]:
        """A sentence for each."""
        return [
            f"The group {name!r} is unknown: the policy names it nowhere.{did_you_mean(name, self.groups)}"
            for name in names
            if name not in self.groups
        ]

    def tools_in(self, selection: Selection) -> list[KnownTool]:
        return [tool for tool in self.tools if any(facts in selection for facts in tool.by_tenant)]

    def names_in(self, selectors: Iterable[str]) -> set[str]:
        return {tool.facts.name for tool in self.tools_in(Selection(map(Selector, selectors)))}

    def selectors(self, text: str) -> list[str]:
        """From a line for each, or commas. Raises ValueError for one that matches no tool."""
        typed = [" ".join(part.split()) for line in text.splitlines() for part in line.split(",")]
        if not (selectors := list(dict.fromkeys(filter(None, typed)))):
            raise ValueError("Name at least one tool, or a selector such as tier:destructive")
        # What the policy has already may be meant for a vendor that this server does not serve.
        sections = (self.policy.document[section] for section in ("rules", "budgets", "reserved"))
        stored = {text for entries in sections for entry in entries for text in entry["tools"]}
        for each in selectors:
            if each not in stored and not self.names_in([each]):
                advice = did_you_mean(each, (tool.facts.name for tool in self.tools))
                raise ValueError(f"{each!r} matches no tool on this server.{advice}")
        return selectors


class FieldErrors(ValueError):
    """Mistakes in a form, by the field that each is shown under."""

    def __init__(self, errors: Mapping[str, str]) -> None:
        super().__init__("Correct the fields that are marked.")
        self.errors = errors


@dataclass
class Draft:
    """A change that is not saved yet. A tab's `edit` fills it in, or raises ValueError."""

    view: View
    question: str = ""
    """Such as "Turn off add_note for everyone?"."""
    must_ask: bool = False
    """Otherwise the question is only asked if the change reaches far, or has warnings."""
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Said with the question, and again once it is saved."""
    layer: Layer | None = None
    meant: set[str] = field(default_factory=set)
    """The tools that the form names. Any other that changes with them is named first."""
    revokes: str = ""
    """The person whose tokens go with the change."""
    blocks: bool = False
    """That person is blocked by it, so their tokens stop working even if they cannot be revoked."""
    shown_after: dict[str, str] = field(default_factory=dict)
    """The query of the page that follows."""

    @cached_property
    def document(self) -> Json:
        return deepcopy(self.view.policy.document)

    @property
    def verb(self) -> str:
        """A form's `do` is a verb, then a space and any subject."""
        return self.view["do"].partition(" ")[0]

    @property
    def subject(self) -> str:
        return self.view["do"].partition(" ")[2]


def read_fields(view: View, readers: Mapping[str, Callable[[str], Json]]) -> dict[str, Json]:
    """Each field through its reader. Raises `FieldErrors` with all the mistakes at once."""
    values, errors = {}, {}
    for name, read in readers.items():
        try:
            values[name] = read(view[name].replace("\r\n", "\n"))
        except ValueError as error:
            errors[name] = str(error)
    if errors:
        raise FieldErrors(errors)
    return values


def optional(read: Callable[[str], Json]) -> Callable[[str], Json]:
    return lambda text: text and read(text)


def put(entry: Json, key: str, value: Json) -> None:
    """A blank field leaves its key out of the policy."""
    if value in ("", []):
        entry.pop(key, None)
    else:
        entry[key] = value


def put_tenants(entry: Json, text: str) -> None:
    """A stored `tenants: []` stays, since taking the last such key away would open every tenant."""
    grants = text.replace(",", " ").split()
    if grants or entry.get("tenants"):
        put(entry, "tenants", grants)
