version: 1
name: acme
title: Acme Devices
spec: openapi.yaml
settings:
  base_url: {env: [ACME_BASE_URL], help: The console's address., ask: true}
  api_key: {env: [ACME_API_KEY], help: An API key., ask: true, secret: true}
  account:
    env:
    - ACME_ACCOUNT
    trust: paired
apis:
  main:
    url: base_url
    auth: {type: header, scheme: Bearer, secret: api_key}
    paging: {type: cursor, rows: items, next: next_cursor, param: {name: cursor}}
exclude: [tag:Internal]
operations:
  wipeDevice: {name: acme_wipe, description: Erase a laptop's disk., keywords: [
        stolen, lost]}
safety:
- {method: POST, path: /v1/devices/search, tier: read}
- {method: POST, path: /v1/devices/*/wipe, tier: destructive, why: the data 
    cannot be restored}
- {method: POST, path: /v1/commands, classify: rules:classify_command}
guards:
- {method: POST, path: /v1/devices/*/wipe, run: rules:spare_servers}
secrets:
- {fields: [recoveryKey]}
tools: [tools.owners]
commands:
  acme-mcp:
    allowed_safety:
    - read
    - write
    bare_text: true
