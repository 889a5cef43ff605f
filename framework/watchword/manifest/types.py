"""A manifest's types, for mypy. `schema.json` says what each key means, and a test keeps the two alike."""

from typing import Literal, NotRequired, Required, TypeAlias, TypedDict

from ..tiers import Tier
from ..values import Json

Strings: TypeAlias = str | list[str]
Method: TypeAlias = Literal["GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE", "TRACE"]
SettingValue: TypeAlias = str | float | bool | list[Json]


class SettingReference(TypedDict):
    setting: str


Value: TypeAlias = str | float | bool | SettingReference


class SettingSpec(TypedDict, total=False):
    env: list[str]
    help: str
    type: Literal["text", "url", "integer", "number", "boolean", "list", "pem"]
    secret: bool
    default: SettingValue
    may_be_empty: bool
    fallback: str
    normalise: str
    choices: list[str]
    pattern: str
    minimum: float
    maximum: float
    ask: bool
    trust: Literal["operator", "paired"]


class RouteRule(TypedDict, total=False):
    """A rule inside one API, matched by method and path."""

    method: Method | list[Method]
    path: Strings
    raw_only: bool


class ApiRouteRule(RouteRule, total=False):
    """A rule at the top of the manifest, which can also name the APIs that it covers."""

    api: Strings


# Keys that are Python keywords need TypedDict's call form.
_AuthClass = TypedDict("_AuthClass", {"class": str}, total=False)
_SafetyKeywords = TypedDict("_SafetyKeywords", {"except": Strings}, total=False)
Place = TypedDict("Place", {"in": NotRequired[Literal["query", "body"]], "name": str})
_ConditionKeywords = TypedDict(
    "_ConditionKeywords", {"in": Literal["body", "query"], "not": list[Json]}, total=False
)


class AuthSpec(_AuthClass, total=False):
    type: Required[
        Literal[
            "none",
            "header",
            "query",
            "basic",
            "token_exchange",
            "oauth2_client_credentials",
            "oauth2_refresh_token",
            "private_key_jwt",
            "client_certificate",
            "python",
            "choice",
        ]
    ]
    optional: bool
    name: Value
    scheme: Value
    prefix: Value
    secret: Strings
    username: Value
    password: Value
    client_id: Value
    client_secret: Value
    scope: Value
    audience: Value
    refresh_token: Value
    private_key: Value
    key_id: Value
    algorithm: Literal["RS256", "RS384", "RS512", "PS256", "PS384", "PS512"]
    assertion_audience: Value
    certificate: Value
    certificate_key: Value
    key_password: Value
    client_auth: Literal["header", "body"]
    path: Value
    headers: dict[str, Value]
    method: Literal["GET", "POST"]
    body: dict[str, Value]
    form: dict[str, Value]
    token: str
    token_header: str
    expires_at: str
    expires_in: str
    by: str
    modes: dict[str, "AuthSpec"]


class PagingRule(RouteRule, total=False):
    type: Required[
        Literal["next_url", "link_header", "cursor", "last_id", "offset", "page", "unpaged", "none"]
    ]
    rows: Strings
    next: str
    next_header: str
    id: str
    param: Place
    size: Place
    first: int
    total: str
    total_header: str
    size_header: str
    given: list[str]
    ends_when_empty: bool
    cap: int


class FailureRule(RouteRule, total=False):
    field: str
    status: int
    run: str
    starts_with: str
    unless: str
    retry_on: str


class NoticeRule(RouteRule):
    field: str
    equals: Json
    say: str


class RateSpec(TypedDict, total=False):
    reset_header: str
    reset_field: str
    limit: float
    per: float


class ApiSpec(TypedDict, total=False):
    url: Required[str]
    base_path: str
    optional: bool
    auth: AuthSpec
    headers: dict[str, Value]
    timeout: Value
    timeout_ms: Value
    retries: Value
    rate: RateSpec
    paging: PagingRule | list[PagingRule]
    failures: list[FailureRule]
    notices: list[NoticeRule]
    error_message: Strings
    no_content: Json
    documents: Strings
    json_only: bool
    probe: str


class Condition(_ConditionKeywords, total=False):
    field: Required[str]
    other_keys_than: list[str]
    why: str


class SafetyRule(ApiRouteRule, _SafetyKeywords, total=False):
    tier: Tier
    destructive_if: list[Condition]
    classify: str
    reveals: bool
    why: str


class GuardRule(ApiRouteRule, total=False):
    run: Required[str]
    reads: bool


class LookUp(TypedDict, total=False):
    operation: str
    api: str
    ids: str
    key: str
    row: str
    query: dict[str, str | float | bool]
    without: list[str]


class TargetFacts(TypedDict, total=False):
    id: str
    name: str
    type: str
    os: str
    site: str
    group: str
    tags: str
    domain_controller: str


class TargetStep(TypedDict):
    look_up: LookUp
    gives: str
    name: NotRequired[str]


class UndoRule(TypedDict):
    tool: str
    ids: str
    arguments: NotRequired[dict[str, Json]]
    state: str
    was: list[Json]


class TargetRule(ApiRouteRule, total=False):
    kind: Required[str]
    ids: Strings
    filter: str
    optional: bool
    scopes: list[str]
    negations: list[str]
    limit: str
    unbounded_if: list[Condition]
    run: str
    through: TargetStep
    look_up: LookUp
    facts: TargetFacts
    undo: UndoRule
    current: LookUp


class DirectorySpec(TypedDict):
    run: str
    uses: list[str]


class SecretPairs(TypedDict):
    name: str
    value: Strings


class SecretRule(ApiRouteRule, total=False):
    fields: list[str]
    by_form: bool
    pairs: SecretPairs
    in_path: bool
    parsed_only: bool
    holders: list[str]


class CountRule(ApiRouteRule, total=False):
    count: Required[str]
    ids: Strings
    required: bool


class ReplyRule(ApiRouteRule):
    run: str


class HintRule(ApiRouteRule):
    say: str


class CacheRule(ApiRouteRule):
    drop: str


class OperationSpec(TypedDict, total=False):
    name: str
    description: str
    keywords: list[str]
    api: str
    flatten: bool


class TableSpec(TypedDict):
    tools: Strings
    rows: NotRequired[str]
    largest: NotRequired[dict[str, int]]
    row: NotRequired[str]


class AnalysisSpec(TypedDict, total=False):
    tables: list[TableSpec]
    identify: str
    describe: str
    alerts: str
    events: str


class TimeRule(TypedDict):
    names: list[str]
    form: NotRequired[Literal["date-time", "date", "seconds", "milliseconds"]]


class StartupJob(TypedDict):
    run: str
    when: NotRequired[str]
    uses: list[str]


class ResourceSpec(TypedDict):
    uri: str
    name: str
    description: NotRequired[str]
    mime_type: NotRequired[str]
    run: str


class PromptSpec(TypedDict):
    name: str
    description: NotRequired[str]
    run: str


class CommandHttp(TypedDict, total=False):
    host: str
    port: int
    path: str
    token_variable: str


class ProjectSetup(TypedDict, total=False):
    server_name: str
    command: str


class CommandSpec(TypedDict, total=False):
    runs: Literal["serve", "setup"]
    transport: Literal["stdio", "http"]
    tool_mode: Literal["all", "search", "auto"]
    max_result_bytes: int
    allowed_safety: list[Tier]
    unlock: str
    cap_whole_message: bool
    bare_text: bool
    error_marker: str
    write_marker: str
    settings: dict[str, SettingValue]
    variables: dict[str, str]
    http: CommandHttp
    project_setup: ProjectSetup


class Manifest(TypedDict, total=False):
    version: Required[Literal[1]]
    name: Required[str]
    title: str
    prefix: str
    tool_prefix: str
    drop_from_names: list[str]
    instructions: str
    spec: str
    overlay: str
    settings: dict[str, SettingSpec]
    credentials: str
    explain_empty: str
    apis: Required[dict[str, ApiSpec]]
    include: list[str]
    exclude: list[str]
    operations: dict[str, OperationSpec]
    flatten: bool
    tag_setting: str
    safety: list[SafetyRule]
    default_tier: Literal["write", "destructive"]
    guards: list[GuardRule]
    targets: list[TargetRule]
    directory: DirectorySpec
    secrets: list[SecretRule]
    affected: list[CountRule]
    replies: list[ReplyRule]
    hints: list[HintRule]
    caches: list[CacheRule]
    tools: list[str]
    featured: list[str]
    analysis: AnalysisSpec
    times: list[TimeRule]
    startup: list[StartupJob]
    resources: list[ResourceSpec]
    prompts: list[PromptSpec]
    commands: dict[str, CommandSpec]
