version: 1
name: forticnapp
title: FortiCNAPP (Lacework)
instructions: >-
  FortiCNAPP (Lacework) watches cloud accounts, hosts and containers. Searches cover the last 24 hours
  by default, and at most 7 days a call (UTC). A result and its `has_more` speak only of its `period`:
  for earlier rows, repeat the call with the arguments in `period.previous`. Rows are in `data`,
  so a `select` reads data[].alertId. Filter values are case-sensitive. Host telemetry
  is keyed by `mid`: get it from forticnapp_entities_machines_search. The API allows 480 calls an hour.
spec: openapi.yaml
overlay: overlay.yaml
flatten: true

settings:
  base_url:
    env: [FORTICNAPP_API_BASE_URL]
    help: Your account's URL, such as https://acme.lacework.net, or just its name.
    normalise: credentials:account_url
    ask: true
  key_id:
    env: [FORTICNAPP_KEY_ID, LW_API_KEY]
    help: The API key's id, from Settings > API Keys in the console.
    ask: true
  secret:
    env: [FORTICNAPP_API_SECRET, LW_API_SECRET]
    help: The API key's secret.
    secret: true
    ask: true
  subaccount:
    env: [FORTICNAPP_SUBACCOUNT, LW_SUBACCOUNT]
    help: The sub-account to work in. Default is the key's own account.
    pattern: "[A-Za-z0-9_.-]+"
  org_access:
    env: [FORTICNAPP_ORG_ACCESS]
    help: Work on the whole organization. It needs an organization admin's key, and overrides the sub-account.
    type: boolean
  key_file:
    env: [FORTICNAPP_KEY_FILE]
    help: The JSON key file that the console downloads, in place of the URL, key id and secret.
  profile:
    env: [LW_PROFILE]
    help: The profile of ~/.lacework.toml to read. Default is `default`, or a named tenant's name.
  account:
    env: [LW_ACCOUNT]
    help: In place of the URL, the account as `acme`, `acme.fra`, a host or a URL.
  base_domain:
    env: [LW_BASE_DOMAIN]
    help: The domain that follows a bare account name in LW_ACCOUNT, a key file or a profile. Default is lacework.net.
  api_token:
    env: [LW_API_TOKEN]
    help: A ready bearer token, used when no variable holds a secret.
    secret: true
  auth_mode:
    env: [FORTICNAPP_AUTH_MODE]
    help: Trade the key for tokens, send the secret as a bearer token, or send it in a key header.
    choices: [api_key_to_token, bearer_static, api_key]
    default: api_key_to_token
  token_url:
    env: [FORTICNAPP_TOKEN_URL]
    help: Where the key is traded for a token; a path or a whole URL.
    default: /api/v2/access/tokens
  token_expiry:
    env: [FORTICNAPP_TOKEN_EXPIRY_SECONDS]
    help: How long each token lives.
    type: integer
    minimum: 1
    maximum: 86400
    default: 3600
  token_header:
    env: [FORTICNAPP_TOKEN_HEADER_NAME]
    help: The header that carries a bearer token.
    pattern: "[A-Za-z0-9_-]+"
    default: Authorization
  bearer_prefix:
    env: [FORTICNAPP_BEARER_PREFIX]
    help: The word before a bearer token. Empty sends the bare token.
    default: Bearer
    may_be_empty: true
  key_header:
    env: [FORTICNAPP_API_KEY_HEADER_NAME]
    help: The header that carries the secret in `api_key` mode.
    pattern: "[A-Za-z0-9_-]+"
    default: X-LW-UAKS
  key_prefix:
    env: [FORTICNAPP_API_KEY_PREFIX]
    help: Text put before the secret in `api_key` mode, with no space.
  enabled_tags:
    env: [FORTICNAPP_ENABLED_TAGS]
    help: The tags whose tools are served, such as Alerts,Inventory. Empty serves all.
    type: list
  mutation_tools:
    env: [ENABLE_MUTATION_TOOLS]
    help: Allows write and destructive tools, in the forticnapp-mcp commands only.
    type: boolean
  timeout:
    env: [FORTICNAPP_REQUEST_TIMEOUT_SECONDS, REQUEST_TIMEOUT_SECONDS]
    help: Seconds to wait for one request.
    type: number
    minimum: 0.01
    default: 30
  retries:
    env: [FORTICNAPP_HTTP_MAX_RETRIES, HTTP_MAX_RETRIES]
    help: How often a failed read is repeated.
    type: integer
    minimum: 0
    maximum: 20
    default: 3
credentials: credentials:sources
tag_setting: enabled_tags

apis:
  main:
    url: base_url
    base_path: /api/v2
    auth:
      type: choice
      by: auth_mode
      modes:
        api_key_to_token:
          type: token_exchange
          path: {setting: token_url}
          headers: {X-LW-UAKS: {setting: secret}}
          body: {keyId: {setting: key_id}, expiryTime: {setting: token_expiry}}
          token: token
          expires_at: expiresAt
          name: {setting: token_header}
          scheme: {setting: bearer_prefix}
        bearer_static: {type: header, secret: secret, name: {setting: token_header}, scheme: {setting: bearer_prefix}}
        api_key: {type: header, secret: secret, name: {setting: key_header}, prefix: {setting: key_prefix}}
    headers: {Account-Name: {setting: subaccount}, Org-Access: {setting: org_access}}
    timeout: {setting: timeout}
    retries: {setting: retries}
    rate: {reset_header: RateLimit-Reset}
    paging:
      type: next_url
      rows: data
      next: paging.urls.nextPage
      total: paging.totalRows
      cap: 500000
      size: {in: body, name: options.limit}  # Only LQL has one.
    failures: [{field: data.ErrorMsg}, {field: message, unless: SUCCESS}]
    error_message: &reasons [data.ErrorMsg, data.message, data.statusMessage, message]
    no_content: {data: []}
    json_only: true
    documents: [/api/v2/Reports, /api/v2/ReportConfigurations/*/generate, /api/v2/TemplateFiles/*]
    probe: GET /api/v2/UserProfile
  # The tool that issues tokens signs with the key's secret, not with a token.
  tokens:
    url: base_url
    base_path: /api/v2/access/tokens
    auth: {type: header, secret: secret, name: X-LW-UAKS}
    timeout: {setting: timeout}
    rate: {reset_header: RateLimit-Reset}
    error_message: *reasons
    json_only: true

operations:
  POST /api/v2/access/tokens: {api: tokens}
  # These bodies vary by type or are documents in their own right, and stay one `body` argument.
  POST /api/v2/AlertChannels: {flatten: false}
  PUT /api/v2/AlertChannels/{intgGuid}: {flatten: false}
  PATCH /api/v2/AlertChannels/{intgGuid}: {flatten: false}
  POST /api/v2/Alerts/{alertId}/comment: {flatten: false}
  POST /api/v2/Alerts/{alertId}/close: {flatten: false}
  POST /api/v2/CloudAccounts: {flatten: false}
  PUT /api/v2/CloudAccounts/{intgGuid}: {flatten: false}
  PATCH /api/v2/CloudAccounts/{intgGuid}: {flatten: false}
  POST /api/v2/ContainerRegistries: {flatten: false}
  POST /api/v2/ContainerRegistries/{intgGuid}/mapPolicies: {flatten: false}
  PATCH /api/v2/ContainerRegistries/{intgGuid}: {flatten: false}
  POST /api/v2/Datasources/search: {flatten: false}
  POST /api/v2/Queries/execute: {flatten: false}
  POST /api/v2/Queries/{queryId}/execute: {flatten: false}
  POST /api/v2/Queries/validate: {flatten: false}
  POST /api/v2/Queries/search: {flatten: false}
  POST /api/v2/Policies/search: {flatten: false}
  POST /api/v2/ResourceGroups: {flatten: false}
  PATCH /api/v2/ResourceGroups/{resourceGuid}: {flatten: false}
  POST /api/v2/TeamUsers: {flatten: false}
  PATCH /api/v2/TeamUsers/{id}: {flatten: false}
  POST /api/v2/Vulnerabilities/Containers/scan: {flatten: false}
  POST /api/v2/Vulnerabilities/SoftwarePackages/scan: {flatten: false}
  POST /api/v2/VulnerabilityExceptions: {flatten: false}
  PATCH /api/v2/VulnerabilityExceptions/{exceptionGuid}: {flatten: false}
  POST /api/v2/VulnerabilityPolicies: {flatten: false}
  PATCH /api/v2/VulnerabilityPolicies/{policyGuid}: {flatten: false}
  POST /api/v2/Webhooks/ServerTokens/{type}: {flatten: false}

# The first match wins. `write` grants nothing, takes no protection away and loses nothing. Each such
# change is listed here, and the last rule makes every other change destructive.
safety:
  # The tokens in these replies are masked.
  - {method: GET, path: [/api/v2/AgentAccessTokens, "/api/v2/AgentAccessTokens/{id}"], tier: read}
  # This comes before the searches: its last segment is the caller's, and could be the word `search`.
  - {method: POST, path: /api/v2/Webhooks/**, tier: write}
  - method: POST
    path:
      - /api/v2/**/search
      - /api/v2/Queries/execute
      - /api/v2/Queries/*/execute
      - /api/v2/Queries/validate
      - /api/v2/Vulnerabilities/SoftwarePackages/scan
    tier: read

  # Comments, conversations, scans, tests and reports.
  - method: POST
    path:
      - /api/v2/Alerts/*/comment
      - /api/v2/AiAssistants/start
      - /api/v2/AlertChannels/*/test
      - /api/v2/Inventory/scan
      - /api/v2/ReportConfigurations/*/generate
      - /api/v2/Vulnerabilities/Containers/scan
    tier: write
  - {method: PUT, path: [/api/v2/AiAssistants/*, /api/v2/AiAssistants/*/rate], tier: write}

  # New definitions. They add to what is there, and send only to channels that already exist.
  - method: POST
    path:
      - /api/v2/AlertProfiles
      - /api/v2/AlertProfiles/*/AlertTemplates
      - /api/v2/AlertRules
      - /api/v2/Policies
      - /api/v2/Queries
      - /api/v2/ReportConfigurations
      - /api/v2/ReportRules
      - /api/v2/ResourceGroups
    tier: write
  - method: POST
    path: /api/v2/VulnerabilityPolicies
    tier: write
    destructive_if: [{field: failOnViolation, not: [0], why: it can stop every build and deployment}]

  # An exception for one finding is a write. A wider one is destructive.
  - {method: POST, path: /api/v2/Exceptions, tier: write, classify: "safety:policy_exception"}
  - {method: POST, path: /api/v2/VulnerabilityExceptions, tier: write, classify: "safety:vulnerability_exception"}

  # An update is a write while it changes only a name or a description, or switches monitoring on.
  # The API wants an object's type repeated in each update, so the type is allowed too.
  - method: PATCH
    path: [/api/v2/CloudAccounts/*, /api/v2/ContainerRegistries/*]
    tier: write
    destructive_if:
      - {field: enabled, not: [1], why: it switches monitoring off}
      - {field: ., other_keys_than: [name, type, enabled], why: it changes what is monitored or its credentials}
  - method: PATCH
    path: /api/v2/Policies/*
    tier: write
    destructive_if:
      - {field: enabled, not: [true], why: it switches a policy off}
      - {field: alertEnabled, not: [true], why: it switches a policy's alerts off}
      - {field: ., other_keys_than: [title, description, enabled, alertEnabled], why: it changes what a policy reports}
  - method: PATCH
    path: [/api/v2/AlertRules/*, /api/v2/DataExportRules/*, /api/v2/ReportRules/*]
    tier: write
    destructive_if:
      - {field: ., other_keys_than: [filters], why: &redirects it changes what is sent or who gets it}
      - {field: filters, other_keys_than: [name, description], why: *redirects}
  - method: PATCH
    path: [/api/v2/AlertChannels/*, /api/v2/ReportConfigurations/*]
    tier: write
    destructive_if: [{field: ., other_keys_than: [name, type], why: *redirects}]
  - method: PATCH
    path: [/api/v2/TeamUsers/*, /api/v2/ResourceGroups/*]
    tier: write
    destructive_if:
      - {field: ., other_keys_than: [name, description, type, resourceType], why: it changes who has access to what}
  - method: PATCH
    path: /api/v2/AgentAccessTokens/*
    tier: write
    destructive_if:
      - {field: ., other_keys_than: [props], why: it lets agents in or shuts them out}
      - {field: props, other_keys_than: [description], why: it changes what the token's agents do}
  - method: PATCH
    path: [/api/v2/Exceptions/*, /api/v2/VulnerabilityExceptions/*, /api/v2/VulnerabilityPolicies/*]
    tier: write
    destructive_if:
      - field: .
        other_keys_than: [description, exceptionName, exceptionReason, exceptionType, policyName, policyType, props]
        why: it changes which findings are reported
      - {field: props, other_keys_than: [description], why: it rewrites who made the change}

  # The last rule would make these destructive too. They are here for the reason that a refusal shows.
  - method: POST
    path: [/api/v2/access/tokens, /api/v2/AgentAccessTokens]
    tier: destructive
    reveals: true
    why: it hands out a credential
  - {method: POST, path: /api/v2/Alerts/*/close, tier: destructive, why: a closed alert cannot be reopened}
  - {method: POST, path: [/api/v2/TeamUsers, /api/v2/UserGroups/*/*], tier: destructive, why: it changes who has access}
  - method: POST
    path: [/api/v2/AlertChannels, /api/v2/DataExportRules]
    tier: destructive
    why: it sends the tenant's data to a new place
  - method: POST
    path: [/api/v2/CloudAccounts, /api/v2/ContainerRegistries]
    tier: destructive
    why: it gives FortiCNAPP and its users access to another system
  - {method: [POST, PUT, PATCH, DELETE], tier: destructive, why: "it can overwrite, remove or grant something"}

# No change reaches a machine. Those that are not records act on a scope or grant something, so are unbounded.
targets:
  - {method: POST, path: "/api/v2/Alerts/{alertId}/comment", kind: record, ids: path.alertId}
  - method: POST
    path: "/api/v2/Alerts/{alertId}/close"
    kind: record
    ids: path.alertId
    current: {operation: "GET /api/v2/Alerts/{alertId}", query: {scope: Details}}
  - {method: [POST, PUT], path: /api/v2/AiAssistants/**, kind: record}
  - method: POST
    path:
      - /api/v2/AlertChannels/*/test
      - /api/v2/Inventory/scan
      - /api/v2/Queries  # A new query does nothing until a policy uses it.
      - /api/v2/ReportConfigurations/*/generate
      - /api/v2/Vulnerabilities/Containers/scan
    kind: record
  - {method: [PATCH, DELETE], path: /api/v2/Exceptions/*, kind: unbounded}
  # A dry run of these shows what would be replaced or deleted.
  - method: [PATCH, DELETE]
    path: "/api/v2/AlertProfiles/{id}/AlertTemplates/*"
    kind: unbounded
    current: {operation: "GET /api/v2/AlertProfiles/{id}"}
  - {method: [PUT, PATCH, DELETE], path: /api/v2/*/*, kind: unbounded, current: {}}

guards:
  - {run: "filters:check_filters", reads: true, method: POST, path: /api/v2/**/search}
  - run: periods:check_period
    reads: true
    path: &have_a_period
      - /api/v2/Activities/*/search
      - /api/v2/AgentInfo/search
      - /api/v2/Alerts
      - /api/v2/Alerts/search
      - /api/v2/AuditLogs
      - /api/v2/AuditLogs/search
      - /api/v2/CloudActivities
      - /api/v2/CloudActivities/search
      - /api/v2/Configs/ComplianceEvaluations/search
      - /api/v2/Entities/*/search
      - /api/v2/Events/search
      - /api/v2/Inventory/search
      - /api/v2/Vulnerabilities/*/search
replies:
  - {run: "periods:state_period", path: *have_a_period}
  - {run: "periods:state_lql_period", method: POST, path: [/api/v2/Queries/execute, /api/v2/Queries/*/execute]}
explain_empty: empty_results:explain_empty

hints:
  - method: POST
    path: /api/v2/Alerts/search
    say: >-
      Alerts are filtered with `eq` only, on alertId, alertType, severity, status, subCategory, category or source.
      Example: "filters": [{"field": "severity", "expression": "eq", "value": "High"}].
  - method: POST
    path: /api/v2/**/search
    say: >-
      The tool's description names the main fields, and a search without filters shows them all.
      Example of a filter: {"field": "FIELD", "expression": "in", "values": ["a", "b"]}.
  - method: [POST, PATCH]
    path: /api/v2/Queries/**
    say: >-
      forticnapp_datasources_list names the sources, and forticnapp_datasources_get their fields. Example:
      { source { CloudTrailRawEvents } filter { EVENT_NAME = 'ConsoleLogin' } return { EVENT_TIME, EVENT } }
  - method: [POST, PUT, PATCH]
    path: [/api/v2/AlertChannels, /api/v2/AlertChannels/*, /api/v2/CloudAccounts/**, /api/v2/ContainerRegistries, /api/v2/ContainerRegistries/*]
    say: forticnapp_schemas_by_type_subtype_get lists the fields that each type needs.
  - method: POST
    path: /api/v2/Exceptions
    say: forticnapp_policies_get shows the keys that a policy's exceptions take, under exceptionConfiguration.

secrets:
  - {path: /api/v2/AgentAccessTokens/**, fields: [accessToken]}
  - {method: [GET, PATCH], path: /api/v2/AgentAccessTokens/*, fields: [accessToken], in_path: true}
  - path: /api/v2/AlertChannels/**
    fields: &channel_secrets
      [slackUrl, teamsUrl, webhookUrl, webhook, intgUrl, apiKey, apiToken, apiIntgKey, hecToken, insertKey,
       password, privateKey, externalId, headers,
       SLACK_URL, TEAMS_URL, WEBHOOK_URL, INTG_URL, API_KEY, API_TOKEN, API_INTG_KEY, HEC_TOKEN, INSERT_KEY,
       PRIVATE_KEY, EXTERNAL_ID]
    holders: [data, credentials, s3CrossAccountCredentials]
  # An alert's Integrations and Timeline hold the channels that it was sent to, with the keys in capitals.
  - {path: [/api/v2/Alerts/*, /api/v2/Alerts/*/comment, /api/v2/Alerts/*/close], fields: *channel_secrets}
  - path: [/api/v2/CloudAccounts/**, /api/v2/ContainerRegistries/**]
    fields: [secretAccessKey, clientSecret, privateKey, externalId, password, serverToken]
    holders: [data, credentials, accessKeyCredentials, crossAccountCredentials]

tools: [tools.alerts, tools.triage]
featured:
  - forticnapp_alerts_find
  - forticnapp_alerts_get

analysis:
  identify: analysis.entities:identify
  describe: analysis.entities:describe
  alerts: analysis.history:alerts
  events: analysis.history:events
times: [{names: [startTime, endTime, expiryTime]}]

commands:
  forticnapp-mcp: &drop_in
    tool_mode: all
    max_result_bytes: 5000000
    cap_whole_message: true
    unlock: mutation_tools
    write_marker: "[MUTATION] "
    settings:
      enabled_tags: [Alerts, Entities, Vulnerabilities, VulnerabilityExceptions, Inventory, Policies, Reports, CloudAccounts, Events]
    variables:
      WATCHWORD_MAX_RESULT_BYTES: MAX_RESPONSE_BYTES
      MCP_HTTP_HOST: FORTICNAPP_MCP_HTTP_HOST
      MCP_HTTP_PORT: FORTICNAPP_MCP_HTTP_PORT
  forticnapp-mcp-http:
    <<: *drop_in
    transport: http
    http: {host: 0.0.0.0, port: 8000, path: /mcp/, token_variable: FORTICNAPP_MCP_HTTP_TOKEN}
  forticnapp-mcp-setup:
    runs: setup
    project_setup: {server_name: forticnapp, command: forticnapp-mcp}
