# A made-up vendor with every way of naming targets.
version: 1
name: yard
settings:
  url: {env: [YARD_URL]}
  most: {env: [YARD_MOST], type: integer, default: 3}
apis:
  main:
    url: url
    paging: {type: cursor, rows: data, next: next, total: total, param: {name: cursor}}
safety:
  - {method: POST, path: [/tag, /notes], tier: write, raw_only: true}
  - {method: [POST, PUT, DELETE], tier: destructive, raw_only: true}
targets:
  - &hosts
    path: /isolate
    raw_only: true
    kind: host
    filter: body.filter
    ids: body.filter.ids
    scopes: [site]
    negations: ["*Nin"]
    limit: most
    unbounded_if: [{field: alsoBlock}]
    look_up: &host_list {operation: GET /hosts, ids: ids}
    facts: &host_facts {type: kind, site: site, tags: tags, domain_controller: "code:is_controller"}
    undo: {tool: send, ids: body.filter.ids, state: network, was: [connected]}
  - {path: /tag, raw_only: true, kind: host, ids: "body.hosts.*.id", look_up: *host_list, facts: *host_facts}
  - {<<: *hosts, path: /reboot, filter: query, ids: query.ids}
  - path: /kill
    raw_only: true
    kind: host
    filter: body.filter
    ids: body.filter.ids
    through: {look_up: {operation: GET /threats, ids: ids}, gives: host, name: name}
    look_up: *host_list
    facts: *host_facts
  - {path: /script, raw_only: true, kind: host, run: "code:select", look_up: *host_list, facts: *host_facts}
  - {path: /notes, raw_only: true, kind: record, filter: body.filter, ids: body.filter.ids, look_up: {operation: GET /threats, ids: ids}}
  - {path: /rules, raw_only: true, kind: unbounded, filter: body.filter, optional: true, limit: most}
  - path: /repos/{owner}/{repo}
    raw_only: true
    kind: repository
    look_up: {operation: "GET /repos/{owner}/{repo}"}
    facts: {name: full_name}
    current: {}
  - {path: "/users/{name}", raw_only: true, kind: user, ids: path.name}
affected: [{path: /isolate, count: changed, raw_only: true}]
tools: [code]
