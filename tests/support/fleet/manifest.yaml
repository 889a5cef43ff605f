# A made-up vendor with one of everything, for testing the framework itself.
version: 1
name: fleet
tool_prefix: ""
spec: openapi.yaml
settings:
  url: {env: [FLEET_URL]}
  key: {env: [FLEET_KEY], secret: true}
  spare_key: {env: [FLEET_SPARE_KEY], secret: true}
  user: {env: [FLEET_USER]}
  mode: {env: [FLEET_MODE], default: key, choices: [key, token, basic, oauth, oauth_form, query, signed]}
  account: {env: [FLEET_ACCOUNT]}
  timeout: {env: [FLEET_TIMEOUT], type: number, default: 5, minimum: 0.01}
  max_targets: {env: [FLEET_MAX_TARGETS], type: integer, default: 2, trust: operator}
  tags: {env: [FLEET_TAGS], type: list}
  logs_url: {env: [FLEET_LOGS_URL]}
tag_setting: tags
apis:
  main:
    url: url
    base_path: /v1
    timeout: {setting: timeout}
    headers: {X-Account: {setting: account}}
    auth:
      type: choice
      by: mode
      modes:
        key: {type: header, scheme: ApiToken, secret: [key, spare_key]}
        query: {type: query, name: api_key, secret: key}
        basic: {type: basic, username: {setting: user}, password: {setting: key}}
        signed: {type: python, class: "tools.signing:Signed"}
        oauth: &oauth
          type: oauth2_client_credentials
          path: /token
          client_id: {setting: user}
          client_secret: {setting: key}
          scope: hosts
        oauth_form: {<<: *oauth, client_auth: body}
        token:
          type: token_exchange
          path: /token
          headers: {X-Key: {setting: key}}
          body: {user: {setting: user}}
          token: token
          expires_in: life
    rate: {reset_header: RateLimit-Reset}
    error_message: [message]
    failures: [{field: error}]
    notices: [{field: affected, equals: 0, say: Nothing matched.}]
    paging:
      - {path: /v1/by-cursor, type: cursor, rows: data, next: next, param: {name: cursor}}
      - {path: /v1/by-offset, type: offset, rows: data, total: total, param: {name: offset}}
      - {path: /v1/by-page, type: page, param: {name: page}, total_header: X-Total}
      - {path: /v1/by-link, type: link_header}
      - {path: /v1/by-id, type: last_id, id: id, param: {name: after}}
      - {path: /v1/unpaged, type: unpaged}
      - {path: /v1/hosts/search, type: cursor, rows: data, next: next, param: {in: body, name: page.after}}
      - {type: next_url, rows: data, next: next, total: total, cap: 1000}
  logs:
    url: logs_url
    optional: true
    rate: {limit: 2, per: 0.2}
operations:
  list_logs: {api: logs}
safety:
  - {method: POST, path: "**/search", tier: read}
  - {method: POST, path: "/v1/hosts/*/wipe", tier: destructive, why: erases the disk}
  - {method: POST, path: /v1/keys, tier: destructive, reveals: true}
  - {method: POST, path: /v1/script, classify: "tools.raw:classify", raw_only: true}
  - {method: GET, path: /v1/reset, tier: write, raw_only: true}
  - {method: [POST, PUT, PATCH], tier: write}
guards:
  - {path: "/v1/hosts/*/wipe", run: "tools.raw:count_first"}
secrets:
  - {path: ["/v1/hosts/**", /v1/keys], fields: [password], holders: [login]}
replies:
  - {path: /v1/hosts/count, run: "tools.raw:add_up"}
tools: [tools.raw, tools.reports]
featured: [list_hosts]
commands:
  fleet-mcp: {allowed_safety: [read, write, destructive], bare_text: true, max_result_bytes: 0, tool_mode: all}
