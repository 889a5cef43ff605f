version: 1
name: sentinelone
title: SentinelOne
prefix: S1
tool_prefix: s1_
spec: openapi.yaml
instructions: >-
  SentinelOne: triage with uam_list_alerts; an alert's assets[].agentUuid finds its host in s1_list_agents.
  Hunt with powerquery_run, after powerquery_schema_discover. Name an action's targets by ids, and try it
  with dry_run first. The resource sentinelone://soc-context is a short playbook.

settings:
  console_url:
    env: [S1_CONSOLE_URL, S1_BASE_URL]
    help: The console's address, such as https://usea1-acme.sentinelone.net.
    ask: true
  token:
    env: [S1_CONSOLE_API_TOKEN, S1_API_TOKEN, SDL_CONSOLE_API_TOKEN]
    help: A service user's API token, from Settings, Users, Service Users.
    secret: true
    ask: true
  single_scope_token:
    env: [S1_CONSOLE_API_TOKEN_SINGLE_SCOPE]
    help: A token with one scope for the IOC calls, which refuse a token that has several.
    secret: true
  ingest_url:
    env: [S1_HEC_INGEST_URL, S1_UAM_ALERT_INTERFACE_URL]
    help: The ingest host for logs and alerts, such as https://ingest.us1.sentinelone.net.
  hec_token:
    env: [S1_HEC_TOKEN]
    help: A data lake Log Write Key, for hec_ingest. Some consoles refuse their own token there.
    secret: true
  xdr_url:
    env: [SDL_XDR_URL, SDL_BASE_URL]
    help: The data lake's own host, such as https://xdr.us1.sentinelone.net. Without it the console's is used.
    fallback: console_url
  log_read_key:
    env: [SDL_LOG_READ_KEY]
    help: A data lake key that reads logs when there is no console token. Its route ends on 2027-02-15.
    secret: true
  config_read_key:
    env: [SDL_CONFIG_READ_KEY]
    help: A data lake key that reads configuration files when there is no console token.
    secret: true
  config_write_key:
    env: [SDL_CONFIG_WRITE_KEY]
    help: A data lake key that writes configuration files when there is no console token.
    secret: true
  scope:
    env: [S1_SCOPE]
    help: The data lake's default scope, as ACCOUNT_ID or ACCOUNT_ID:SITE_ID.
    pattern: "[0-9]+(:[0-9]+)?"
  max_targets:
    env: [S1_MAX_TARGETS]
    help: The most endpoints, threats or other objects that one action may hit, if it is destructive or reaches endpoints.
    type: integer
    minimum: 0
    default: 25
    trust: operator
  playbook_path:
    env: [S1_CLAUDE_MD_PATH]
    help: A Markdown file that replaces the bundled analyst playbook.
    trust: operator
  local_playbook:
    help: Serve the working folder's CLAUDE.md as the playbook. Only the sentinelone-mcp command does.
    type: boolean
  credentials_file:
    env: [S1_CREDS_FILE]
    help: A JSON file that holds these variables by name. A variable that is set wins over it.
    trust: operator
credentials: credentials:search

apis:
  management:
    url: console_url
    base_path: /web/api/v2.1
    optional: true
    auth: {type: header, scheme: ApiToken, secret: token}
    timeout: 60
    paging:
      - {type: offset, path: /web/api/v2.1/hyper-automate/**, rows: data, total: pagination.totalItems, param: {name: skip}, raw_only: true}
      # A cursor sent beside skip could skip rows again on every page.
      - {type: offset, given: [skip], rows: [data, data.sites], total: pagination.totalItems, param: {name: skip}}
      - {type: cursor, method: POST, path: /web/api/v2.1/xdr/assets/**, rows: data, next: pagination.nextCursor, total: pagination.totalItems, param: {in: body, name: filter.cursor}, raw_only: true}
      - &cursor
        type: cursor
        rows: [data, data.sites]
        next: pagination.nextCursor
        total: pagination.totalItems
        param: {name: cursor}
    failures: &errors
      - {field: errors}
      - &refusals {run: "safety.outcomes:raise_refusal"}
    documents:
      - "**/export/**"
      - "**/download/**"
      - "**/*-csv"
      - "**/*report/*"
      - /web/api/v2.1/reports/*/*
      - /web/api/v2.1/agents/*/uploads/*
    probe: GET /web/api/v2.1/system/info
  threat_intelligence:
    url: console_url
    base_path: /web/api/v2.1/threat-intelligence
    optional: true
    auth: {type: header, scheme: ApiToken, secret: [single_scope_token, token]}
    paging: *cursor
    failures: *errors
  queries:
    url: console_url
    base_path: /sdl/v2/api/queries
    optional: true
    auth: &bearer {type: header, scheme: Bearer, secret: token}
    rate: {limit: 3, per: 1}
    json_only: true
    failures:
      - {field: error}
      # A malformed query is a 500 at its launch.
      - {method: POST, status: 500, raw_only: true}
    error_message: [error.message, message]
  lake:
    url: console_url
    base_path: /sdl/v2/graphql
    optional: true
    auth: *bearer
    timeout: 60
    json_only: true
    failures: [{field: errors}, *refusals]
    error_message: [errors.0.message, errors.message]
  # The data lake's V1 calls. Each kind takes the keys that may open it, narrowest first.
  lake_logs:
    url: xdr_url
    optional: true
    auth: {type: header, scheme: Bearer, secret: [log_read_key, config_read_key, config_write_key, token]}
    rate: &lake_rate {limit: 8, per: 1, reset_field: rateLimit.cpuUsageSecondsToWait}
    json_only: true
    failures: &lake_status
      - {field: status, starts_with: error, retry_on: error/server/backoff, raw_only: true}
    error_message: message
  lake_read:
    url: xdr_url
    optional: true
    auth: {type: header, scheme: Bearer, secret: [config_read_key, config_write_key, token]}
    rate: *lake_rate
    json_only: true
    failures: *lake_status
    error_message: message
  lake_write:
    url: xdr_url
    optional: true
    auth: {type: header, scheme: Bearer, secret: [config_write_key, token]}
    rate: *lake_rate
    json_only: true
    failures: *lake_status
    error_message: message
  ingest:
    url: ingest_url
    optional: true
    auth: *bearer
    timeout: 60
    json_only: true
    failures: &collector_code [{path: /services/collector/*, field: code, raw_only: true}]
    error_message: [text, details]
  # An API of its own, so that a refused key is not followed by the token, which writes to another scope.
  log_ingest:
    url: ingest_url
    base_path: /services/collector
    optional: true
    auth: {type: header, scheme: Bearer, secret: hec_token}
    timeout: 60
    json_only: true
    failures: *collector_code
    error_message: text

operations:
  GET /web/api/v2.1/threat-intelligence/iocs: {api: threat_intelligence}
  POST /web/api/v2.1/threat-intelligence/iocs: {api: threat_intelligence}
  DELETE /web/api/v2.1/threat-intelligence/iocs: {api: threat_intelligence}

safety:
  # The data lake
  - {api: queries, method: POST, classify: "safety.powerquery:classify", raw_only: true}
  - {api: queries, method: [GET, DELETE], tier: read, raw_only: true}
  - {api: lake, classify: "safety.graphql:classify", raw_only: true}
  - {api: [lake_logs, lake_read], method: POST, path: ["**/api/query", "**/api/listFiles", "**/api/getFile"], tier: read, raw_only: true}
  - api: lake_write
    method: POST
    path: "**/api/putFile"
    tier: write
    destructive_if: [{field: deleteFile, not: [null, false], why: it deletes a file}]
    raw_only: true
  - {api: [ingest, log_ingest], method: POST, path: [/services/collector/*, /v1/alerts, /v1/indicators], tier: write, raw_only: true}

  - tier: destructive
    reveals: true
    why: it hands out a credential
    raw_only: true
    path:
      - /web/api/v2.1/agents/passphrases
      - /web/api/v2.1/export/agents-passphrases
      - /web/api/v2.1/accounts/*/uninstall-password/view
      - /web/api/v2.1/sites/*/token
      - /web/api/v2.1/groups/*/token
      - /web/api/v2.1/agent-artifacts/token
      - /web/api/v2.1/users/login/by-token
      - /web/api/v2.1/users/login/by-api-token
      - /web/api/v2.1/users/generate-iframe-token
      - /web/api/v2.1/users/request-app
      - "**/generate-api-token"
      - "**/regenerate-key"
  - {method: DELETE, tier: destructive, why: it deletes}
  - {path: /web/api/v2.1/cnapp/vcs/integration/*/offboarding, tier: destructive, why: this GET deletes the integration, raw_only: true}

  # Queries, whose text decides
  - method: POST
    classify: safety.graphql:classify
    raw_only: true
    path:
      - /web/api/v2.1/graphql
      - /web/api/v2.1/unifiedalerts/graphql
      - /web/api/v2.1/unifiedalerts/graphql/schema
      - /web/api/v2.1/xspm/findings/*/graphql
  - {path: "**/graphql/**", tier: write, classify: "safety.graphql:classify", raw_only: true}
  - {method: POST, path: /web/api/v2.1/dv/events/pq, classify: "safety.powerquery:classify", raw_only: true}

  # Writes. A write grants nothing, takes no protection away and loses nothing.
  - method: POST
    tier: write
    path:
      - /web/api/v2.1/agents/actions/abort-scan
      - /web/api/v2.1/agents/actions/broadcast
      - /web/api/v2.1/agents/actions/connect
      - /web/api/v2.1/agents/actions/fetch-logs
      - /web/api/v2.1/agents/actions/initiate-scan
      - /web/api/v2.1/cloud-detection/alerts/analyst-verdict
      - /web/api/v2.1/cloud-detection/alerts/incident
      - /web/api/v2.1/threat-intelligence/iocs
      - /web/api/v2.1/threats/add-to-blacklist
      - /web/api/v2.1/threats/analyst-verdict
      - /web/api/v2.1/threats/external-ticket-id
      - /web/api/v2.1/threats/fetch-file
      - /web/api/v2.1/threats/incident
      - /web/api/v2.1/threats/notes
  - {method: PUT, path: /web/api/v2.1/threats/*/notes/*, tier: write}
  - method: POST
    tier: write
    raw_only: true
    path:
      - /web/api/v2.1/agents/actions/clear-remote-shell-session
      - /web/api/v2.1/agents/actions/fetch-firewall-rules
      - /web/api/v2.1/agents/actions/fetch-installed-apps
      - /web/api/v2.1/agents/actions/reject-uninstall
      - /web/api/v2.1/agents/actions/start-profiling
      - /web/api/v2.1/agents/actions/stop-profiling
      - /web/api/v2.1/agents/actions/terminate-remote-shell
      - /web/api/v2.1/cloud-funnel/estimator
      - /web/api/v2.1/filters
      - /web/api/v2.1/hyper-automate/api/public/workflow-import-export/import
      - /web/api/v2.1/hyper-automate/api/v1/workflows/*/publish
      - /web/api/v2.1/ranger-ad/set-ack-status
      - /web/api/v2.1/ranger-ad/trigger-assessment
      - /web/api/v2.1/ranger/device-review
      - /web/api/v2.1/remote-ops/forensics/collection-profiles
      - /web/api/v2.1/tag-manager
      - /web/api/v2.1/tags
      - /web/api/v2.1/threat-intelligence/iocs/stix
      - /web/api/v2.1/threats/actions/container-network-connect
      - /web/api/v2.1/threats/dv-add-to-blacklist
      - /web/api/v2.1/xdr/assets/notes
      - /web/api/v2.1/xdr/filters
      - /web/api/v2.1/xdr/graph-explorer/query/management/query
  - method: PUT
    tier: write
    raw_only: true
    path:
      - /web/api/v2.1/cnapp/vcs/integration/*/repos/enable-scan
      - /web/api/v2.1/cnapp/vcs/integration/*/repos/resync
      - /web/api/v2.1/ranger/device-review/*

  # Writes that some bodies make destructive
  - method: POST
    path: /web/api/v2.1/agents/actions/enable-agent
    tier: write
    destructive_if: [{field: data.shouldReboot, not: [null, false], why: shouldReboot restarts the endpoints}]
  - method: POST
    path: /web/api/v2.1/agents/actions/manage-tags
    tier: write
    destructive_if: [{field: data.operation, not: [add], why: "it removes tags, by which groups and rules protect an endpoint"}]
  - method: POST
    path: /web/api/v2.1/cloud-detection/rules
    tier: write
    destructive_if:
      - {field: data.networkQuarantine, not: [null, false], why: with networkQuarantine the rule isolates every endpoint that it matches}
      - {field: data.treatAsThreat, not: [null, UNDEFINED, undefined], why: with treatAsThreat the policy kills what the rule matches}
  - method: POST
    path: /web/api/v2.1/restrictions
    tier: write
    destructive_if: [{field: data.type, not: [black_hash], why: any type but black_hash creates an exclusion}]
  - {method: POST, path: /web/api/v2.1/exclusions, tier: write, classify: "safety.exclusions:classify"}
  - {method: POST, path: /web/api/v2.1/threats/add-to-exclusions, tier: write, classify: "safety.exclusions:classify_from_threats"}
  - method: PUT
    path: [/web/api/v2.1/accounts/*, /web/api/v2.1/sites/*, /web/api/v2.1/groups/*]
    tier: write
    destructive_if:
      - {field: data, other_keys_than: [id, name, description], why: it changes more than the name and the description}
    raw_only: true
  - method: POST
    path: /web/api/v2.1/groups
    tier: write
    destructive_if:
      - {field: data.inherits, not: [true], why: the group would have a policy of its own}
      - {field: data, other_keys_than: [name, description, siteId, type, inherits], why: a filter or a policy changes how endpoints are protected}
    raw_only: true
  - method: POST
    path: /web/api/v2.1/report-tasks
    tier: write
    destructive_if: [{field: data.recipients, not: [null, []], why: it mails the console's data to the recipients}]
    raw_only: true
  - method: POST
    path: /web/api/v2.1/xdr/assets/**/action
    tier: write
    destructive_if:
      - field: actionName
        not: [add_note, add_tags, apply_review, export_resource_details, start_full_scan, stop_full_scan, start_vm_scan]
        why: this action can remove or replace what is set on the assets
    raw_only: true

  # Reads that are sent as POST
  - method: POST
    tier: read
    raw_only: true
    path:
      - /web/api/v2.1/agents/actions/can-start-remote-shell
      - /web/api/v2.1/agents/actions/reset-passphrase/capability
      - /web/api/v2.1/xdr/assets
      - /web/api/v2.1/xdr/assets/*
      - /web/api/v2.1/xdr/assets/surface/endpoint
      - /web/api/v2.1/xdr/assets/tags/count
      - /web/api/v2.1/xdr/assets/tags/rules/test
      - /web/api/v2.1/xdr/**/available-actions/with-status
      - /web/api/v2.1/xdr/**/fetch-unified-actions
      - /web/api/v2.1/xdr/**/fetch-agent-ids
      - /web/api/v2.1/xdr/**/fetch-surface-ids
      - /web/api/v2.1/xdr/graph-explorer/query/explorer
      - /web/api/v2.1/xdr/graph-explorer/query/explorer/v2
      - /web/api/v2.1/xdr/graph-explorer/query/subgraph
      - /web/api/v2.1/xdr/graph-explorer/query/builder/tag/autocomplete
      - /web/api/v2.1/ranger-ad/get-*
      - /web/api/v2.1/dv/init-query
      - /web/api/v2.1/dv/cancel-query
      - /web/api/v2.1/exclusions/validate
      - /web/api/v2.1/restrictions/validate
      - /web/api/v2.1/cloud-funnel/validate-query
      - /web/api/v2.1/upgrade-policy/has-policy
      - /web/api/v2.1/remote-scripts/guardrails/check
      - /web/api/v2.1/remote-scripts/fetch-files
      - /web/api/v2.1/users/api-token-details
      - /web/api/v2.1/cnapp/vcs/integration/*/repos/get-tags
      - /web/api/v2.1/hyper-automate/api/public/workflow-action-expressions/*/evaluate-expression
      - /web/api/v2.1/hyper-automate/api/public/workflow-action-expressions/*/expression-breakdown

  # Every other change is destructive. All rules but the last only give the reason.
  - {method: PUT, path: /web/api/v2.1/cloud-detection/rules/enable, tier: destructive, why: a rule can isolate or kill by itself once it is on}
  - {method: PUT, path: /web/api/v2.1/cloud-detection/rules/*, tier: destructive, why: it switches off or replaces a detection rule}
  - {method: PUT, path: /web/api/v2.1/groups/*/move-agents, tier: destructive, why: the endpoints come under another policy}
  - {method: POST, path: /web/api/v2.1/agents/*/actions/fetch-files, tier: destructive, why: "it can copy any file off an endpoint, keys and passwords too"}
  - method: POST
    path: [/web/api/v2.1/agents/actions/*, /web/api/v2.1/threats/mitigate/*, /web/api/v2.1/remote-scripts/execute]
    tier: destructive
    why: it can disrupt endpoints or take their protection away
  - method: [POST, PUT, PATCH]
    tier: destructive
    why: a change that is not known to be harmless can grant access, take protection away or lose data
    raw_only: true

# What each change acts on. The first match wins, and a change that is not here is unbounded.
targets:
  # Records: notes, statuses and verdicts
  - method: POST
    path: [/web/api/v2.1/threats/analyst-verdict, /web/api/v2.1/threats/external-ticket-id, /web/api/v2.1/threats/incident, /web/api/v2.1/threats/notes]
    kind: record
    <<: &filtered
      filter: body.filter
      ids: body.filter.ids
      negations: ["*Nin", "*__nin", "*__nexists", "*Excluded", "exclude*"]
      # From `limit` on, these only shape a reply. In a look-up they could hide objects, so it goes `without` them.
      scopes: [accountIds, siteIds, groupIds, tenant, accountId, siteId, filteredSiteIds, filteredGroupIds,
               scope, scopes, scopeId, scopeLevel, includeChildren, includeParents, onlyParents,
               limit, skip, cursor, sortBy, sortOrder, countOnly, skipCount, countsFor, disablePagination, isLegacy]
    look_up: &threats
      operation: GET /web/api/v2.1/threats
      ids: ids
      query: {limit: 200}
      without: &shaping [limit, skip, cursor, sortBy, sortOrder, countOnly, skipCount, countsFor, disablePagination, isLegacy]
  - {<<: *filtered, method: POST, path: /web/api/v2.1/cloud-detection/alerts/*, kind: record, look_up: {<<: *threats, operation: GET /web/api/v2.1/cloud-detection/alerts, key: alertInfo.alertId}}
  - {method: [PUT, DELETE], path: "/web/api/v2.1/threats/*/notes/{note}", kind: record, ids: path.note}
  - {method: [POST, DELETE], path: /web/api/v2.1/xdr/assets/notes, kind: record, raw_only: true}
  # Not an ingested alert: it can name any host, and so set off a workflow that acts on it.

  # Actions on endpoints. These rules hold for any method, in case the vendor takes another too.
  - path: /web/api/v2.1/agents/{id}/actions/fetch-files
    ids: path.id
    <<: &hosts
      kind: host
      limit: max_targets
      look_up: &agents
        operation: GET /web/api/v2.1/agents
        ids: ids
        query: {limit: 200}
        without: [tenant, limit, skip, cursor, sortBy, sortOrder, countOnly, skipCount]
      facts:
        name: computerName
        type: machineType
        os: osType
        site: siteName
        group: groupName
        tags: tags.sentinelone
        domain_controller: safety.controllers:is_domain_controller
  # On these the vendor offers `groupIds` as a way to name endpoints. Elsewhere it is a scope.
  - &hosts_or_groups
    <<: [*filtered, *hosts]
    raw_only: true
    path:
      - /web/api/v2.1/agents/actions/decommission
      - /web/api/v2.1/agents/actions/fetch-installed-apps
      - /web/api/v2.1/agents/actions/move-to-console
      - /web/api/v2.1/agents/actions/randomize-uuid
      - /web/api/v2.1/agents/actions/restart-machine
      - /web/api/v2.1/agents/actions/shutdown
      - /web/api/v2.1/agents/actions/uninstall
    scopes: [accountIds, siteIds, tenant, filteredSiteIds, filteredGroupIds, limit, skip, cursor, sortBy, sortOrder, countOnly, skipCount]
  - <<: *hosts_or_groups
    path: /web/api/v2.1/agents/actions/disconnect
    undo: {tool: s1_reconnect_agents, ids: body.filter.ids, state: networkStatus, was: [connected, connecting]}
  - <<: *hosts_or_groups
    path: /web/api/v2.1/agents/actions/connect
    undo: {tool: s1_isolate_agents, ids: body.filter.ids, state: networkStatus, was: [disconnected, disconnecting]}
  - <<: [*filtered, *hosts]
    path: /web/api/v2.1/agents/actions/disable-agent
    undo: {tool: s1_enable_agents, ids: body.filter.ids, arguments: {body: {data: {shouldReboot: false}}}, state: operationalState, was: [na]}
  - <<: [*filtered, *hosts]
    path: /web/api/v2.1/agents/actions/initiate-scan
    undo: {tool: s1_abort_scan, ids: body.filter.ids, state: scanStatus, was: [none, aborted, finished]}
  - <<: [*filtered, *hosts]
    raw_only: true
    path:
      - /web/api/v2.1/agents/actions/*
      - /web/api/v2.1/agents/*-hyper-automation-pna
      - /web/api/v2.1/remote-ops/forensics/start-collection
      - /web/api/v2.1/remote-ops/schedule/*
      - /web/api/v2.1/remote-scripts/execute
  - {<<: [*filtered, *hosts], path: /web/api/v2.1/groups/*/move-agents, ids: [body.filter.ids, body.filter.agentIds]}

  # Actions on threats and alerts that reach their endpoints
  - <<: [*filtered, *hosts]
    path: [/web/api/v2.1/threats/mitigate/*, /web/api/v2.1/threats/fetch-file, /web/api/v2.1/threats/actions/*]
    raw_only: true
    through: {look_up: *threats, gives: agentRealtimeInfo.agentId, name: threatInfo.threatName}
  - {<<: *hosts, path: /web/api/v2.1/threats/mitigate-alerts, ids: body.data.alerts.*.agentId, raw_only: true}
  - {<<: *hosts, api: management, path: "**/graphql/**", run: "safety.alert_targets:select", look_up: {<<: *agents, ids: uuids, key: uuid}, raw_only: true}
  - {api: lake, kind: record, run: "safety.dashboard_targets:select", raw_only: true}

  # The rest is unbounded: it acts on a scope, or grants something. These rules only refuse an empty filter,
  # and keep to the limit. A filter is counted by a GET of the same path, or of the one that the rule gives.
  - &counted
    <<: *filtered
    kind: unbounded
    limit: max_targets
    look_up: &count {query: {countOnly: "true"}, without: *shaping}
    raw_only: true
    method: DELETE
    path:
      - /web/api/v2.1/cloud-detection/rules
      - /web/api/v2.1/config-override
      - /web/api/v2.1/device-control
      - /web/api/v2.1/firewall-control/**
      - /web/api/v2.1/log-collection/rules
      - /web/api/v2.1/remote-ops/data-exporter/destination-profiles
      - /web/api/v2.1/remote-ops/forensics/collection-profiles
      - /web/api/v2.1/remote-ops/scheduled-tasks
      - /web/api/v2.1/remote-scripts
      - /web/api/v2.1/tags
  - <<: *counted
    method: [POST, PUT]
    path:
      - /web/api/v2.1/*-control/**/*-rules
      - /web/api/v2.1/*-control/**/*-tags
      - /web/api/v2.1/*-control/**/enable
      - /web/api/v2.1/*-control/**/set-location
      - /web/api/v2.1/log-collection/rules/activation
      - /web/api/v2.1/ranger/enablement/**
      - /web/api/v2.1/ranger/gateways/update
      - /web/api/v2.1/ranger/tags
      - /web/api/v2.1/ranger-ad/set-skipped-exposures
  - {<<: *counted, path: /web/api/v2.1/threat-intelligence/iocs, ids: body.filter.uuids}
  - {<<: *counted, path: /web/api/v2.1/tag-manager, ids: body.filter.tagIds, look_up: {<<: *count, operation: GET /web/api/v2.1/agents/tags}}
  - {<<: *counted, path: /web/api/v2.1/singularity-marketplace/applications, ids: body.filter.id}
  - {<<: *counted, path: /web/api/v2.1/xdr/assets/tags/rules, filter: query, ids: query.ids}
  - {<<: *counted, method: PUT, path: /web/api/v2.1/singularity-marketplace/applications}
  - {<<: *counted, method: POST, path: /web/api/v2.1/singularity-marketplace/applications/*, look_up: {<<: *count, operation: GET /web/api/v2.1/singularity-marketplace/applications}}
  - {<<: *counted, method: POST, path: /web/api/v2.1/threats/add-to-*, look_up: {<<: *count, operation: GET /web/api/v2.1/threats}}
  - {<<: *counted, method: POST, path: /web/api/v2.1/export/agents-passphrases, look_up: {<<: *count, operation: GET /web/api/v2.1/agents}}
  - {<<: *counted, method: POST, path: /web/api/v2.1/service-users/delete-service-users, look_up: {<<: *count, operation: GET /web/api/v2.1/service-users}}
  - {<<: *counted, method: POST, path: /web/api/v2.1/reports/delete-reports, look_up: {<<: *count, operation: GET /web/api/v2.1/reports}}
  - {<<: *counted, method: POST, path: /web/api/v2.1/reports/delete-tasks, look_up: {<<: *count, operation: GET /web/api/v2.1/report-tasks}}
  - <<: *counted
    method: POST
    path:
      - /web/api/v2.1/users/delete-users
      - /web/api/v2.1/users/login/force-reset-password-on-login
      - /web/api/v2.1/users/login/send-reset-password-email
      - /web/api/v2.1/users/onboarding/send-verification-email
    look_up: {<<: *count, operation: GET /web/api/v2.1/users}
  - <<: *counted
    method: PUT
    path: [/web/api/v2.1/cloud-detection/rules/enable, /web/api/v2.1/cloud-detection/rules/disable]
    look_up: {<<: *count, operation: GET /web/api/v2.1/cloud-detection/rules}
  - <<: *counted
    method: PUT
    path: /web/api/v2.1/detection-library/platform-rules/*able
    filter: body
    ids: body.platformRuleIds
    look_up: {<<: *count, operation: GET /web/api/v2.1/detection-library/platform-rules}
  - <<: *counted
    method: PUT
    path: [/web/api/v2.1/sites/update-bulk, /web/api/v2.1/licenses/update-sites-modules]
    ids: body.filter.siteIds
    look_up: {<<: *count, operation: GET /web/api/v2.1/sites}
  - <<: *counted
    method: POST
    path: /web/api/v2.1/xdr/assets/**/action
    filter: query
    ids: [query.id__in, body.id__in]
    look_up: {<<: *count, operation: GET /web/api/v2.1/xdr/assets}
  - {<<: *filtered, method: POST, path: [/web/api/v2.1/ranger/device-review, /web/api/v2.1/ranger-ad/set-ack-status], kind: unbounded, raw_only: true}
  - &listed
    method: DELETE
    path: [/web/api/v2.1/exclusions, /web/api/v2.1/restrictions, /web/api/v2.1/locations, /web/api/v2.1/update/agent/packages]
    kind: unbounded
    ids: body.data.ids
    limit: max_targets
    raw_only: true
  - {<<: *listed, path: /web/api/v2.1/unified-exclusions, ids: body.data.exclusions.*.id}
  - {<<: *listed, method: POST, path: /web/api/v2.1/users/*-2fa}
  - {<<: *listed, method: POST, path: /web/api/v2.1/threats/dv-mark-as-threat, ids: body.data.events.*.storyline}
  - {<<: *listed, method: POST, path: /web/api/v2.1/threats/dv-add-to-blacklist, ids: body.data.hashes.*.agentId}
  - {<<: *listed, method: POST, path: /web/api/v2.1/xdr/**/perform-unified-action, ids: body.id__in.*}

  # A dry run shows what these would replace.
  - method: PUT
    path: /web/api/v2.1/cloud-detection/rules/{id}
    kind: unbounded
    current: {operation: GET /web/api/v2.1/cloud-detection/rules, ids: ids, row: data.0}
  - method: PUT
    path: [/web/api/v2.1/*/*/policy, /web/api/v2.1/tenant/policy]
    kind: unbounded
    current: {row: data}
    raw_only: true

  # On these, `filter` picks no objects. It is the scope that a setting or a new object goes into.
  - kind: unbounded
    raw_only: true
    path:
      - /web/api/v2.1/application-management/*
      - /web/api/v2.1/cloud-detection/rules
      - /web/api/v2.1/config-override/**
      - /web/api/v2.1/*-control/**
      - /web/api/v2.1/**/filters/**
      - /web/api/v2.1/exclusions
      - /web/api/v2.1/groups/ranks
      - /web/api/v2.1/hyper-automate/**
      - /web/api/v2.1/locations
      - /web/api/v2.1/mobile-integration/**
      - /web/api/v2.1/ranger/enable-self-management
      - /web/api/v2.1/*/settings
      - /web/api/v2.1/rbac/role/**
      - /web/api/v2.1/report-tasks
      - /web/api/v2.1/restrictions
      - /web/api/v2.1/settings/**
      - /web/api/v2.1/singularity-marketplace/applications
      - /web/api/v2.1/system/configuration
      - /web/api/v2.1/tag-manager
      - /web/api/v2.1/tags
      - /web/api/v2.1/tasks-configuration/**
      - /web/api/v2.1/threat-intelligence/**
      - /web/api/v2.1/unified-exclusions/**
  # Any other change that has a filter is taken for a bulk action.
  - {<<: *counted, method: [POST, PUT, PATCH, DELETE], path: /web/api/v2.1/**, optional: true}

guards:
  - {api: [management, threat_intelligence], run: "safety.scopes:refuse_widening"}
  - {method: GET, path: /web/api/v2.1/cloud-detection/rules, run: "safety.lookups:include_scheduled_rules", reads: true}
  - {method: GET, path: [/web/api/v2.1/hashes/*/*, /web/api/v2.1/threats], run: "safety.lookups:require_sha1", reads: true}
replies:
  - {method: POST, path: /web/api/v2.1/unifiedalerts/graphql, run: "safety.outcomes:report_changes", raw_only: true}
explain_empty: host_names:explain_empty

affected:
  - count: data.affected
    ids: &ids [filter.ids, filter.uuids, filter.tagIds, data.ids, platformRuleIds]
    required: true
    path:
      - /web/api/v2.1/agents/actions/abort-scan
      - /web/api/v2.1/agents/actions/broadcast
      - /web/api/v2.1/agents/actions/connect
      - /web/api/v2.1/agents/actions/decommission
      - /web/api/v2.1/agents/actions/disable-agent
      - /web/api/v2.1/agents/actions/disconnect
      - /web/api/v2.1/agents/actions/enable-agent
      - /web/api/v2.1/agents/actions/fetch-logs
      - /web/api/v2.1/agents/actions/initiate-scan
      - /web/api/v2.1/agents/actions/manage-tags
      - /web/api/v2.1/agents/actions/move-to-site
      - /web/api/v2.1/agents/actions/restart-machine
      - /web/api/v2.1/agents/actions/shutdown
      - /web/api/v2.1/agents/actions/uninstall
      - /web/api/v2.1/cloud-detection/alerts/*
      - /web/api/v2.1/cloud-detection/rules/disable
      - /web/api/v2.1/cloud-detection/rules/enable
      - /web/api/v2.1/threats/add-to-*
      - /web/api/v2.1/threats/analyst-verdict
      - /web/api/v2.1/threats/external-ticket-id
      - /web/api/v2.1/threats/fetch-file
      - /web/api/v2.1/threats/incident
      - /web/api/v2.1/threats/mitigate/*
      - /web/api/v2.1/threats/notes
  - method: DELETE
    count: data.affected
    ids: *ids
    required: true
    path:
      - /web/api/v2.1/cloud-detection/rules
      - /web/api/v2.1/exclusions
      - /web/api/v2.1/restrictions
      - /web/api/v2.1/threat-intelligence/iocs
  - {path: /web/api/v2.1/groups/*/move-agents, count: data.agentsMoved, ids: *ids}
  - {api: [management, threat_intelligence], count: data.affected, ids: *ids}

hints:
  - api: queries
    raw_only: true
    say: >-
      A query that works: event.type='Process Creation' | group n=count() by endpoint.name | limit 10.
      powerquery_schema_discover lists the fields.
  - path: /web/api/v2.1/xdr/assets/**
    raw_only: true
    say: >-
      Filters that work, for example: {"assetCriticality": ["critical"], "name__contains": "web"}.
      Most fields of a row from inventory_list_assets are filters too.
  - path: /web/api/v2.1/xspm/findings/*/graphql
    raw_only: true
    say: 'A filter that works, for example: {"fieldId": "severity", "stringIn": {"values": ["HIGH"]}}.'
  - path: /web/api/v2.1/agents/actions/*
    say: 'A filter that works, for example: {"ids": ["<id>"]}, with ids from s1_list_agents.'
  - method: GET
    path: [/web/api/v2.1/agents, /web/api/v2.1/threats, /web/api/v2.1/activities]
    say: >-
      The arguments of s1_list_agents, s1_list_threats and s1_list_activities are the valid filters.
      For example: createdAt__gte=2026-01-31T00:00:00Z.

secrets:
  - {path: [/web/api/v2.1/agents, /web/api/v2.1/agents/*], fields: [licenseKey]}
  # The console's private routes are not documented, and serve the same objects.
  - path: /web/api/v2.1/private/**
    fields: [licenseKey, registrationToken, downloadUrl, passphrase, password, token, apiKey]
    raw_only: true
  - method: GET
    # `curl` repeats a step's headers, and `url_identifier` is the secret part of a webhook's URL.
    fields: &workflow_secrets ["*password", "*secret", "*token", "*authorization", "*cookie", "*apikey", curl, url_identifier]
    raw_only: true
    path: &workflow_definitions
      - /web/api/v2.1/hyper-automate/api/v1/workflows/single/**
      - /web/api/v2.1/hyper-automate/api/public/workflow-import-export/export/*/*
  - {path: *workflow_definitions, fields: ["true"], pairs: {name: is_secret, value: value}, raw_only: true}
  # ha_export_workflow masks the files in the ZIP. Any other tool that asks for it has it withheld.
  - {path: /web/api/v2.1/hyper-automate/api/public/workflow-import-export/export, fields: *workflow_secrets, parsed_only: true, raw_only: true}
  - {path: /web/api/v2.1/hyper-automate/api/public/workflow-import-export/import, fields: *workflow_secrets, raw_only: true}
  - fields: [registrationToken]
    raw_only: true
    path:
      - /web/api/v2.1/sites
      - /web/api/v2.1/sites/*
      - /web/api/v2.1/sites/*/expire-now
      - /web/api/v2.1/sites/*/reactivate
      - /web/api/v2.1/site-with-admin
      - /web/api/v2.1/groups
      - /web/api/v2.1/groups/*
      - /web/api/v2.1/accounts/**
      - /web/api/v2.1/activities
      - /web/api/v2.1/export/sites
      - /web/api/v2.1/licenses/update-sites-modules
      - /web/api/v2.1/update/agent/latest-packages
      - /web/api/v2.1/update/agent/packages/**
  - fields: [downloadUrl]
    raw_only: true
    path:
      - /web/api/v2.1/activities
      - /web/api/v2.1/dv/fetch-file
      - /web/api/v2.1/remote-ops/forensics/collection-file-url
      - /web/api/v2.1/remote-scripts/fetch-files
      - /web/api/v2.1/remote-scripts/status
      - /web/api/v2.1/threats/*/download-from-cloud
      - /web/api/v2.1/threats/*/timeline
  - fields: [password, token, apiKey, clientKeyContent, secretAccessKey, groupPassphrase]
    raw_only: true
    path:
      - /web/api/v2.1/cloud-funnel/onboarding
      - /web/api/v2.1/cnapp/vcs/tunnel/user
      - /web/api/v2.1/ranger/cred-groups/**
      - /web/api/v2.1/remote-ops/data-exporter/destination-profiles/**
      - /web/api/v2.1/remote-ops/scheduled-tasks/**
      - /web/api/v2.1/remote-scripts/pending-executions/**
      - /web/api/v2.1/settings/active-directory/**
      - /web/api/v2.1/settings/smtp/**
      - /web/api/v2.1/settings/syslog/**
      - /web/api/v2.1/users/**
  - {method: POST, path: /web/api/v2.1/service-users, fields: [apiToken], raw_only: true}
  # /dv/fetch-file trades this token for the process's file.
  - {path: /web/api/v2.1/dv/events/**, method: GET, fields: [srcProcDownloadToken], raw_only: true}
  # Secrets that a request carries, which the vendor may quote in a refusal.
  - method: [POST, PUT]
    fields: [password, currentPassword, newPassword, confirmNewPassword, twoFaCode, csrf]
    raw_only: true
    path: [/web/api/v2.1/users/**, /web/api/v2.1/site-with-admin]
  - {method: POST, path: [/web/api/v2.1/users/auth/*, /web/api/v2.1/users/enable-app], fields: [code], raw_only: true}
  - {method: POST, path: [/web/api/v2.1/agents/*/actions/fetch-files, /web/api/v2.1/threats/fetch-file, /web/api/v2.1/remote-scripts/execute], fields: [password, apiKey]}
  - method: [POST, PUT]
    raw_only: true
    fields:
      - apiKey
      - azurePersonalAccessToken
      - encryptedCred
      - encryptedKey
      - githubAppPrivateKey
      - gitlabPersonalAccessToken
      - historyPassword
      - password
      - secret
      - secretAccessKey
      - token
      - twoFaCode
    path:
      - /web/api/v2.1/agents/actions/move-to-console
      - /web/api/v2.1/agents/actions/start-remote-shell
      - /web/api/v2.1/cloud-funnel/validate-bucket-permissions
      - /web/api/v2.1/cnapp/vcs/onboarding
      - /web/api/v2.1/cnapp/vcs/tunnel/user
      - /web/api/v2.1/mobile-integration/provisioning/partner-key
      - /web/api/v2.1/ranger/cred-groups/details/**
      - /web/api/v2.1/remote-ops/forensics/start-collection
      - /web/api/v2.1/remote-ops/schedule/*

tools:
  - tools.alerts
  - tools.lake.dashboards
  - tools.exposure
  - tools.lake.files
  - tools.ingest
  - tools.lake.powerquery
  - tools.raw
  - tools.workflows
featured: [uam_list_alerts, uam_get_alert, powerquery_run]

analysis:
  identify: analysis.entities:identify
  describe: analysis.entities:describe
  alerts: analysis.history:alerts
  events: analysis.history:events
  tables:
    - {tools: uam_list_alerts, largest: {first: 500}}  # The most that is known to work.
    - {tools: powerquery_run, rows: rows, largest: {maxRows: 1000000}}
    - {tools: ha_list_workflows, largest: {limit: 200}}
times:
  - names: ["*At__[gl]t*", "*Date__[gl]t*", "*Time__[gl]t*", createdAt, updatedAt, creationTime, dateJoined, expiration, validUntil]

resources:
  - uri: sentinelone://soc-context
    name: SOC analyst playbook
    description: How to triage, hunt and respond with these tools.
    mime_type: text/markdown
    run: briefing:playbook
  - uri: sentinelone://credentials-status
    name: Credentials status
    description: Which of SentinelOne's APIs are configured. It holds no secret.
    mime_type: application/json
    run: briefing:credentials_status
prompts:
  - {name: soc_analyst, description: Work as a SOC analyst by the playbook., run: "briefing:soc_analyst"}
  - {name: session_init, description: Survey the data sources and the new alerts., run: "briefing:session_init"}

commands:
  sentinelone-mcp:
    tool_mode: all
    max_result_bytes: 0
    settings: {local_playbook: true}
    bare_text: true
    http: {host: 127.0.0.1, port: 8765, path: /mcp}
