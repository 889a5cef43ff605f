"""What `watchword new` adds to a document's proposal: short names, a probe and a sample tool."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..compiler.names import MAX_TOOL_NAME, fitted
from ..compiler.openapi.document import Document
from ..compiler.proposals.fields import Described
from ..compiler.proposals.manifest import Proposal
from ..compiler.proposals.names import propose_names
from ..compiler.proposals.paging import rows_path
from ..compiler.proposals.reads import read_risk
from ..manifest.rules import listed
from ..manifest.types import PagingRule, RouteRule, SecretRule
from .rendering import as_yaml

_USUALLY_PUBLIC = ("", "health", "healthz", "healthcheck", "ping", "ready", "status", "version")


@dataclass(frozen=True)
class Sample:
    """The sample custom tool, and the read that it is built on."""

    name: str
    path: str
    is_paged: bool


class VendorProposal(Proposal):
    def __init__(self, name: str, document: Document) -> None:
        after = f", without {document.base_path}" if document.base_path else ""
        url_help = f"The address of the server, such as https://{name.replace('_', '-')}.example.com{after}."
        super().__init__(document, name, variables=name.upper(), tool_prefix=f"{name}_", url_help=url_help)
        propose_names(self.compilation)
        if "api_key" in self.auth.settings:
            self.auth.settings["api_key"]["env"].append(f"{name.upper()}_TOKEN")
        plain = _plain_reads(self.operations)
        self.probe = f"GET {plain[0].path}" if plain else None
        paged = {path for rule in self.paging.rules if "method" not in rule for path in listed(rule["path"])}
        if listing := next((each for each in plain if each.path in paged and rows_path(each)), None):
            self.sample = Sample(fitted(f"{name}_sample_count", MAX_TOOL_NAME), listing.path, is_paged=True)
        else:
            path = plain[0].path if plain else f"{document.base_path}/"
            self.sample = Sample(fitted(f"{name}_sample_status", MAX_TOOL_NAME), path, is_paged=False)

    def guesses(self) -> Iterator[tuple[str, list[str]]]:
        """Each kind of guess, with a line for each one."""
        kinds = {
            "Auth:": [as_yaml(self.auth.auth), *self.auth.notes],
            "Paging:": list(map(_paging_line, self.paging.rules)) or ["None was found."],
            "Not paged until you say whether the first page is 0 or 1:": list(
                map(_paths, self.paging.doubtful)
            ),
            "Masked:": list(map(_mask_line, self.manifest["secrets"])),
            "Destructive and not masked, since their purpose is to hand out a credential:": [
                f"{rule['method']} {_paths(rule)}" for rule in self.manifest["safety"]
            ],
        }
        return ((heading, lines) for heading, lines in kinds.items() if lines)


def _plain_reads(operations: list[Described]) -> list[Described]:
    """GETs that need no argument. Those that need credentials come first, then those known to answer."""
    plain = [
        each
        for each in operations
        if each.method == "GET"
        and each.path.isascii()
        and not set(each.path) & set("?#{ *")
        and not any(p.required and p.location != "header" for p in each.operation.parameters)
        and not read_risk(each, each.path)
    ]

    def doubt(each: Described) -> tuple[bool, bool, bool, int]:
        return _is_public(each), not _is_own_account(each), not each.has_described_reply, len(each.path)

    return sorted(plain, key=doubt)


def _is_public(each: Described) -> bool:
    last = each.path.rstrip("/").rpartition("/")[2].lower()
    return each.operation.node.get("security") == [] or last in _USUALLY_PUBLIC


def _is_own_account(each: Described) -> bool:
    return bool({"me", "user", "whoami", "current", "self"} & set(re.split("[/_-]", each.path.lower())))


def _paging_line(rule: PagingRule) -> str:
    by_post = ", by POST, once it is a read" if "method" in rule else ""
    return f"{rule['type']}: {_paths(rule)}{by_post}" + (
        f", counted from {rule['first']}" if "first" in rule else ""
    )


def _mask_line(rule: SecretRule) -> str:
    condition = f"value, where {rule['pairs']['name']} is " if "pairs" in rule else ""
    return f"{_paths(rule)}: {condition}{', '.join(rule['fields'])}"


def _paths(rule: RouteRule) -> str:
    paths = listed(rule.get("path", "everywhere"))
    return paths[0] + (f" and {len(paths) - 1} more" if len(paths) > 1 else "")
