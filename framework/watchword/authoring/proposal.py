"""All that `watchword new` proposes for a document."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..compiler.names import MAX_TOOL_NAME, fitted
from ..compiler.openapi.document import Document
from ..compiler.openapi.operations import read_operations
from ..compiler.openapi.security import propose_auth
from ..compiler.proposals.fields import Described, describe_replies
from ..compiler.proposals.paging import guess_paging, rows_path
from ..compiler.proposals.tiers import TierGuess, guess_higher_tiers, guess_reads, guess_secrets
from ..errors import ConfigError
from ..values import Json
from .rendering import as_yaml


@dataclass(frozen=True)
class Sample:
    """The sample custom tool, and the read that it is built on."""

    name: str
    path: str
    rows: str | None
    """Where the reply's list is, if it is paged."""


class Proposal:
    def __init__(self, name: str, document: Document) -> None:
        operations, skipped = read_operations(document)
        if not operations:
            reason = f" {skipped[0]}" if skipped else ""
            raise ConfigError(f"{document.path}: has no operation that can be served.{reason}")
        described = describe_replies(document, operations)
        self.name, self.prefix = name, name.upper()
        self.title = " ".join(document.title.split())[:80] or name
        self.auth = propose_auth(document, operations, self.prefix)
        after = f", without {document.base_path}" if document.base_path else ""
        address = f"The address of the server, such as https://{name.replace('_', '-')}.example.com{after}."
        self.settings: dict[str, Json] = {
            "base_url": {"env": [f"{self.prefix}_BASE_URL"], "help": address, "ask": True},
            **self.auth.settings,
        }
        self.paging = guess_paging(described)
        self.raised = guess_higher_tiers(described)
        self.reads = guess_reads(described)
        self.secrets = guess_secrets(document, described)
        self.has_delete = any(each.method == "DELETE" for each in described)
        self.example = described[0].operation
        plain = self._plain_reads(described)
        self.probe = f"GET {plain[0].path}" if plain else None
        self.sample = self._sample(plain, document.base_path)

    def reviews(self) -> Iterator[tuple[str, list[str]]]:
        """Each kind of guess, with a line for each one."""

        def tiers(guesses: list[TierGuess]) -> list[str]:
            return [f"{guess.method} {guess.path}: {guess.tier}, as {guess.why}" for guess in guesses]

        paging = [
            f"{rule['type']}: {_first_of(rule['path'])}"
            + (", by POST, once it is a read" if "method" in rule else "")
            + (f", counted from {rule['first']}" if "first" in rule else "")
            for rule in self.paging
        ]
        kinds = {
            "Auth:": [as_yaml(self.auth.auth), *self.auth.notes],
            "Paging:": paging or ["None was found. If the API pages its lists, add a rule."],
            "POSTs that look like reads. Each stays a write until you uncomment it:": tiers(self.reads),
            "Operations given a higher tier than their method's:": tiers(self.raised),
            "Replies that look secret, and are masked:": [
                f"{rule['path']}: {', '.join(rule['fields'])}" for rule in self.secrets
            ],
        }
        return ((heading, lines) for heading, lines in kinds.items() if lines)

    def _plain_reads(self, described: list[Described]) -> list[Described]:
        """GETs that need no argument. Those that need credentials come first, then the shortest."""
        raised = {guess.path for guess in self.raised if guess.method == "GET"}
        plain = [
            each
            for each in described
            if each.method == "GET"
            and each.path not in raised
            and each.path.isascii()
            and not set(each.operation.wire_path) & set("?#{ *")
            and not any(p.required and p.location != "header" for p in each.operation.parameters)
        ]
        return sorted(plain, key=lambda each: (_is_public(each), not _is_own_account(each), len(each.path)))

    def _sample(self, plain: list[Described], base_path: str) -> Sample:
        paged = {path for rule in self.paging if "method" not in rule for path in rule["path"]}
        if listing := next((each for each in plain if each.path in paged), None):
            return Sample(
                fitted(f"{self.name}_sample_count", MAX_TOOL_NAME), listing.path, rows_path(listing)
            )
        path = plain[0].path if plain else f"{base_path}/"
        return Sample(fitted(f"{self.name}_sample_status", MAX_TOOL_NAME), path, None)


def _is_public(each: Described) -> bool:
    return each.operation.node.get("security") == []


def _is_own_account(each: Described) -> bool:
    return bool({"me", "user", "whoami", "current", "self"} & set(each.path.lower().split("/")))


def _first_of(paths: list[str]) -> str:
    return paths[0] + (f" and {len(paths) - 1} more" if len(paths) > 1 else "")
