"""Vulnerabilities, misconfigurations and the asset inventory."""

from dataclasses import dataclass
from typing import Annotated, Literal

from watchword import Api, Arg, Json, Reply, Result, ToolError, tool

from .alerts import SEVERITIES
from .arguments import After, choice
from .console import MANAGEMENT, as_query
from .graphql import PAGE, console_field, equal_to, read_page

TAGS = ["Exposure"]
STATUSES = ("NEW", "IN_PROGRESS", "ON_HOLD", "RESOLVED", "RISK_ACKED", "SUPPRESSED", "TO_BE_PATCHED")
FINDING = """
  id name severity status detectedAt lastSeenAt product vendor analystVerdict
  asset { id name type category } scope { account { id name } site { id name } group { id name } }
"""
RELATED = {
    "Notes": "id text createdAt updatedAt author { fullName email }",
    "History": "createdAt eventType eventText",
}
PAGE_SIZE = 100
MAX_PAGES = 50

First = Annotated[int, Arg("Findings per page.", minimum=1, maximum=100)]
Severity = Annotated[str | None, Arg(f"{', '.join(SEVERITIES)}.")]
Status = Annotated[str | None, Arg(f"{', '.join(STATUSES)}.")]
AssetName = Annotated[str | None, Arg("The exact name of a host or another asset.")]
FindingId = Annotated[str, Arg("The finding's id, from its list.", minLength=1)]
Filters = Annotated[
    list[dict[str, Json]] | None,
    Arg('More conditions, all of which must hold: {"fieldId": "assetType", "stringIn": {"values": [...]}}.'),
]


@dataclass(frozen=True)
class Kind:
    one: str
    many: str
    fields: str

    @property
    def path(self) -> str:
        return f"/xspm/findings/{self.many}/graphql"

    @property
    def detail_fields(self) -> list[str]:
        return [self.one, *(self.one + part for part in RELATED)]


VULNERABILITY = Kind(
    "vulnerability",
    "vulnerabilities",
    "cve { id nvdBaseScore riskScore epssScore exploitMaturity exploitedInTheWild }"
    " software { name version fixVersion type vendor }",
)
MISCONFIGURATION = Kind(
    "misconfiguration",
    "misconfigurations",
    "environment misconfigurationType remediation { mitigable mitigationSteps }"
    " mitreAttacks { techniqueId tacticName } evidence { fileName ipAddress port }",
)


@tool(
    tier="read",
    uses=["vulnerabilities"],
    tags=TAGS,
    keywords="cve, patch, epss, unpatched, exploited in the wild, exposure",
    camel_case=True,
)
async def xspm_list_vulnerabilities(
    api: Api,
    *,
    severity: Severity = None,
    status: Status = None,
    asset_name: AssetName = None,
    cve_id: Annotated[str | None, Arg("Such as CVE-2024-6387.")] = None,
    exploited_in_the_wild: Annotated[bool | None, Arg("Known to be exploited.")] = None,
    filters: Filters = None,
    first: First = 20,
    after: After = None,
) -> Result:
    """List vulnerabilities found on SentinelOne assets, with CVE scores, software and the fixed version."""
    conditions = _conditions(severity, status, asset_name, filters)
    conditions += equal_to(
        cveId=cve_id and cve_id.strip().upper(), cveExploitedInTheWild=exploited_in_the_wild
    )
    return await _list(api, VULNERABILITY, conditions, first, after)


@tool(tier="read", uses=VULNERABILITY.detail_fields, tags=TAGS, keywords=["cve", "details"])
async def xspm_get_vulnerability(api: Api, *, id: FindingId) -> Json:
    """Show one vulnerability finding with its notes and history."""
    return await _get(api, VULNERABILITY, id)


@tool(tier="read", uses=["misconfigurations"], tags=TAGS, keywords=["posture", "hardening"], camel_case=True)
async def xspm_list_misconfigurations(
    api: Api,
    *,
    severity: Severity = None,
    status: Status = None,
    asset_name: AssetName = None,
    view_type: Annotated[str, Arg("Such as ALL, CLOUD, KUBERNETES or IDENTITY.")] = "ALL",
    filters: Filters = None,
    first: First = 20,
    after: After = None,
) -> Result:
    """List misconfigurations that SentinelOne found in cloud, Kubernetes and identity, with their fixes."""
    conditions = _conditions(severity, status, asset_name, filters)
    return await _list(api, MISCONFIGURATION, conditions, first, after, view_type.strip().upper())


@tool(tier="read", uses=MISCONFIGURATION.detail_fields, tags=TAGS, keywords=["posture", "details"])
async def xspm_get_misconfiguration(api: Api, *, id: FindingId) -> Json:
    """Show one misconfiguration finding with its evidence, remediation, notes and history."""
    return await _get(api, MISCONFIGURATION, id)


@tool(
    tier="read",
    uses=[f"GET {MANAGEMENT}/xdr/assets", f"GET {MANAGEMENT}/xdr/assets/surface/{{surface}}"],
    tags=TAGS,
    keywords="unmanaged, rogue devices, cmdb, criticality, unprotected, without an agent, no agent, "
    "network discovery, iot, coverage gaps",
    camel_case=True,
)
async def inventory_list_assets(
    api: Api,
    *,
    surface: Annotated[
        Literal["endpoint", "cloud", "identity", "networkDiscovery"] | None, Arg("Default: all of them.")
    ] = None,
    ids: Annotated[list[str] | None, Arg("Asset ids, such as an alert's asset.id.", minItems=1)] = None,
    name_contains: Annotated[str | None, Arg("Part of the asset's name.")] = None,
    filters: Annotated[
        dict[str, Json] | None, Arg('More of the API\'s filters, such as {"assetCriticality": ["critical"]}.')
    ] = None,
    limit: Annotated[int, Arg("Assets per page.", minimum=1, maximum=1000)] = 20,
) -> Reply:
    """Search SentinelOne's asset inventory: endpoints, cloud resources, identities and discovered devices."""
    named = as_query({"id__in": ids, "name__contains": name_contains or None, "limit": limit})
    if twice := named.keys() & (filters or {}).keys() - {"limit"}:
        raise ToolError(f"`filters` has {min(twice)}, which another argument sets too. Give it once.")
    path = f"{MANAGEMENT}/xdr/assets" + (f"/surface/{surface}" if surface else "")
    return await api.request("GET", path, query=as_query(filters or {}) | named)


def _conditions(severity: str | None, status: str | None, asset: str | None, more: Json) -> list[Json]:
    named = equal_to(
        severity=severity and choice("severity", severity, SEVERITIES),
        status=status and choice("status", status, STATUSES),
        assetName=asset,
    )
    return [*named, *(more or [])]


async def _list(
    api: Api, kind: Kind, filters: list[Json], first: int, after: str | None, view: str | None = None
) -> Result:
    declared, passed = (", $viewType: ViewType", ", viewType: $viewType") if view else ("", "")
    document = f"""
    query ListFindings($first: Int, $after: String, $filters: [FilterInput!]{declared}) {{
      {kind.many}(first: $first, after: $after, filters: $filters{passed}) {{
        {PAGE} edges {{ node {{ {FINDING} {kind.fields} }} }}
      }}
    }}"""
    variables: dict[str, Json] = {"first": first, "filters": filters or None, "viewType": view}
    page = await read_page(api, kind.path, kind.many, document, after, **variables)
    if not page.rows and any(condition.get("fieldId") == "assetName" for condition in filters):
        api.note(
            "Nothing matched. assetName has to be the asset's name exactly, which may be short or full:"
            " inventory_list_assets with nameContains finds it."
        )
    return page


async def _get(api: Api, kind: Kind, finding_id: str) -> Json:
    document = f"query GetFinding($id: ID!) {{ {kind.one}(id: $id) {{ {FINDING} {kind.fields} }} }}"
    finding = await console_field(api, kind.path, kind.one, document, id=finding_id)
    if finding is None:
        raise ToolError(f"No {kind.one} has the id {finding_id[:80]!r}. xspm_list_{kind.many} gives the ids.")
    for part, fields in RELATED.items():
        document = f"""
        query Get{part}($id: ID!, $after: String) {{
          {kind.one}{part}({kind.one}Id: $id, first: {PAGE_SIZE}, after: $after) {{
            {PAGE} edges {{ node {{ {fields} }} }}
          }}
        }}"""
        finding[part.lower()] = await _all_rows(api, kind.path, kind.one + part, document, finding_id)
    return finding


async def _all_rows(api: Api, path: str, field: str, document: str, finding_id: str) -> list[Json]:
    rows, after = [], None
    for _ in range(MAX_PAGES):
        page = await read_page(api, path, field, document, after, id=finding_id)
        rows += page.data[field]
        if page.partial:
            break
        if not page.next_arguments:
            return rows
        after = page.next_arguments["after"]
    raise ToolError(f"{field} could not be read whole: it stopped after {len(rows):,} entries.", "api_error")
