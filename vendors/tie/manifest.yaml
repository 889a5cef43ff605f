version: 1
name: tie
title: Tenable Identity Exposure
tool_prefix: ""
spec: openapi.yaml
overlay: overlay.yaml
instructions: >-
  Tenable Identity Exposure watches Active Directory. An infrastructure is a forest, a directory is a domain,
  a checker is an Indicator of Exposure and a deviance is a finding. get_topology and get_preferred_profile
  give the ids that other tools take. Search AD accounts and groups with query_ad_objects: list_users and
  list_roles are about the console itself.

settings:
  base_url:
    env: [TIE_BASE_URL]
    help: The console's address, such as https://customer.tenable.ad.
    normalise: "address:without_api_path"
    ask: true
  api_key:
    env: [TIE_API_KEY]
    help: Your API key, from My Account > API key in the console.
    secret: true
    ask: true
  timeout_ms: {env: [TIE_TIMEOUT], type: integer, default: 30000, minimum: 1, help: Milliseconds for one request.}
  max_retries: {env: [TIE_MAX_RETRIES], type: integer, default: 3, minimum: 0, help: How often a failed read is repeated.}
  cache_ttl_ms:
    env: [TIE_CACHE_TTL_MS]
    type: integer
    default: 86400000
    minimum: 0
    help: Milliseconds for which the directory snapshot stays fresh. 0 scans on every call.
  warm_cache: {env: [TIE_WARM_CACHE], type: boolean, default: true, help: Scan the directory in the background at start.}
  build_graph: {env: [TIE_BUILD_GRAPH], type: boolean, default: false, help: Also build the control graph after that scan.}
  warm_concurrency:
    env: [TIE_WARM_CONCURRENCY]
    type: integer
    default: 5
    maximum: 64
    help: Pages that a scan requests at once; less than 1 counts as 1. Above 6, TIE's throttling can make it slower.
  warm_chunk:
    env: [TIE_WARM_CHUNK]
    type: integer
    default: 5000
    help: Object ids in each window of a scan; less than 1000 counts as 1000.
  disk_cache:
    env: [TIE_DISK_CACHE]
    type: boolean
    default: false
    trust: operator
    help: Keep a copy of the snapshot in the user's cache folder, so that a restart needs no scan.

apis:
  main:
    url: base_url
    auth: {type: header, name: x-api-key, secret: api_key}
    timeout_ms: {setting: timeout_ms}
    retries: {setting: max_retries}
    error_message: [message, error]
    failures: [{field: statusCode, raw_only: true}]  # only an error body has it
    probe: GET /api/preferences
    paging:
      - type: next_url
        path: [/api/ad-objects, /api/deviances/changed]
        rows: [_embedded.ad-objects, _embedded.ad-object, _embedded.deviance]
        next: _links.next
        ends_when_empty: true
        param: {name: lastIdentifierSeen}
      - type: last_id
        path:
          - /api/infrastructures/*/directories/*/deviances
          - /api/profiles/*/checkers/*/deviances
        method: [GET, POST]
        given: [lastIdentifierSeen, batchSize]
        id: id
        size_header: x-pagination-per-page
        param: {name: lastIdentifierSeen}
      - type: page
        path: [/api/profiles/*/alerts, /api/**/deviances, /api/**/ad-objects/search]
        method: [GET, POST]
        param: {name: page}
        size: {name: perPage}
        total_header: x-pagination-total-count
        size_header: x-pagination-per-page
      - {type: unpaged, path: /api/profiles/*/attacks, size: {name: limit}}
      - {type: unpaged, path: /api/events/search}

safety:
  - {method: POST, path: [/api/**/search, /api/**/deviances], tier: read}

  # Credentials
  - method: GET
    path: [/api/api-key, /api/report-access-token, /api/relays/linking-key]
    tier: destructive
    reveals: true
    why: it hands out a credential
  - {method: POST, path: /api/login, tier: destructive, reveals: true, why: it hands out a session token}
  - method: POST
    path: [/api/api-key, /api/report-access-token/refresh]
    tier: destructive
    reveals: true
    why: it revokes the credential in use and hands out a new one
  - {method: GET, path: /api/saml-configuration/generate-certificate, tier: destructive, why: it replaces the certificate that sign-in relies on}
  - {method: PATCH, path: /api/users/password, tier: destructive, why: it replaces a password}

  # The whole of `write`: changes that grant nothing, take no protection away and lose nothing
  - {method: [POST, PUT, PATCH], path: /api/dashboards/**, tier: write}
  - {method: PATCH, path: [/api/preferences, /api/alerts/*], tier: write}
  - {method: PATCH, path: [/api/infrastructures/*/directories/*/deviances/*, /api/profiles/*/checkers/*/ad-objects/*/deviances], tier: write}
  - {method: POST, path: [/api/profiles, /api/profiles/from/*, /api/roles, /api/logout], tier: write}
  - {method: [GET, POST], path: /api/*/test-message/**, tier: write, why: it sends a message}
  - method: PATCH
    path: /api/profiles/*/alerts
    tier: write
    destructive_if: [{field: archived, not: [false], why: it archives every alert of the profile}]
  - method: PATCH
    path: /api/profiles/*
    tier: write
    destructive_if:
      - {field: deleted, not: [false], why: it deletes the profile}
      - {field: ., other_keys_than: [name, deleted], why: it can take domains out of the profile}
  - method: PATCH
    path: /api/users/*
    tier: write
    destructive_if: [{field: ., other_keys_than: [name, surname, department, biography], why: it changes who can sign in}]
  - method: PATCH
    path: [/api/infrastructures/*, /api/infrastructures/*/directories/*]
    tier: write
    destructive_if: [{field: ., other_keys_than: [name], why: it changes where or how TIE collects}]
  - method: PATCH
    path: [/api/roles/*, /api/email-notifiers/*, /api/syslogs/*]
    tier: write
    destructive_if: [{field: ., other_keys_than: [name, description], why: it can redirect or silence alerts}]

  # Every other change. The rows before the last only give a refusal its reason.
  - {method: PUT, path: [/api/users/*/roles, /api/roles/*/permissions], tier: destructive, why: it grants and revokes access}
  - {method: POST, path: [/api/users, /api/roles/from/*], tier: destructive, why: it creates a login or copies permissions}
  - {method: PATCH, path: [/api/ldap-configuration, /api/saml-configuration, /api/lockout-policy], tier: destructive, why: it changes how everyone signs in}
  - {method: PATCH, path: /api/application-settings, tier: destructive, why: "it can stop the activity log, move mail and grant roles to new users"}
  - {method: PATCH, path: /api/profiles/*/checkers/*/deviances, tier: destructive, why: it hides findings in bulk}
  - method: [POST, PATCH]
    path: [/api/attack-type-configuration, /api/profiles/*/*/*/*-options, /api/profiles/*/commit]
    tier: destructive
    why: it can switch detection off
  - {method: POST, path: /api/profiles/*/unstage, tier: destructive, why: it discards staged changes}
  - {method: POST, path: [/api/email-notifiers, /api/syslogs], tier: destructive, why: it sends findings to a new address}
  - {method: POST, path: [/api/infrastructures, /api/directories], tier: destructive, why: it makes TIE sign in to a host with a forest's account}
  - {method: [POST, PUT, PATCH, DELETE], tier: destructive}

# No change reaches a host. Any that is not listed acts on a scope or grants something, and so is unbounded.
targets:
  - {method: PATCH, path: "/api/alerts/{id}", kind: record, ids: path.id}
  - {method: PATCH, path: "/api/infrastructures/*/directories/*/deviances/{id}", kind: record, ids: path.id}
  - {method: PATCH, path: /api/profiles/*/checkers/*/ad-objects/*/deviances, kind: record}
  - {method: PATCH, path: /api/profiles/*/alerts, kind: record, unbounded_if: [{field: archived, not: [false]}]}
  - {method: [PATCH, DELETE], path: [/api/dashboards/*, /api/dashboards/*/widgets/*], kind: record, current: {}}
  - {method: PUT, path: /api/dashboards/*/widgets/*/options, kind: record, current: {}}
  - {method: POST, path: [/api/dashboards, /api/dashboards/*/widgets], kind: record}
  - {method: PATCH, path: /api/preferences, kind: record, current: {}}
  # Only to a destination that is saved already. The POST routes take any address.
  - {method: GET, path: /api/*/test-message/*, kind: record}
  # A dry run of these shows what would be replaced or deleted.
  - method: [PATCH, DELETE]
    path:
      - /api/application-settings
      - /api/attack-type-configuration
      - /api/email-notifiers/*
      - /api/infrastructures/*
      - /api/infrastructures/*/directories/*
      - /api/ldap-configuration
      - /api/lockout-policy
      - /api/profiles/*
      - /api/roles/*
      - /api/saml-configuration
      - /api/syslogs/*
    kind: unbounded
    current: {}
  - {method: PATCH, path: /api/users/password, kind: unbounded}
  - {method: [PATCH, DELETE], path: /api/users/*, kind: unbounded, current: {}}
  - {method: PUT, path: "/api/users/{id}/roles", kind: unbounded, current: {operation: "GET /api/users/{id}"}}
  - {method: PUT, path: "/api/roles/{id}/permissions", kind: unbounded, current: {operation: "GET /api/roles/{id}"}}

directory: {run: "hosts.facts:host_facts", uses: [GET /api/ad-objects]}

secrets:
  - {path: /api/application-settings, fields: [smtpAccountPassword]}
  - {path: /api/ldap-configuration, fields: [searchUserPassword]}
  - {path: /api/license, fields: [activationCode, license]}
  - {path: [/api/infrastructures, /api/infrastructures/*, /api/users/**, /api/login], fields: [password, oldPassword, newPassword]}
  - path: [/api/**/ad-objects/**, /api/**/deviances/**, /api/events/search]
    pairs: {name: name, value: value}
    parsed_only: true  # the scan masks these itself: directory/passwords.py
    fields: &password_attributes
      - cpassword
      - currentvalue
      - dbcspwd
      - initialauthincoming
      - initialauthoutgoing
      - lmpwdhistory
      - ms-mcs-admpwd
      - ms-mcs-admpwdhistory
      - msds-executescriptpassword
      - msds-managedpassword
      - msfve-keypackage
      - msfve-recoverypassword
      - mskds-rootkeydata
      - mslaps-encrypteddsrmpassword
      - mslaps-encrypteddsrmpasswordhistory
      - mslaps-encryptedpassword
      - mslaps-encryptedpasswordhistory
      - mslaps-password
      - mspkiaccountcredentials
      - mspkidpapimasterkeys
      - mssfu30password
      - mstpm-ownerinformation
      - ntpwdhistory
      - os400password
      - priorvalue
      - supplementalcredentials
      - trustauthincoming
      - trustauthoutgoing
      - unicodepwd
      - unixuserpassword
      - userpassword
  - path: /api/**/ad-objects/*/changes
    pairs: {name: attributeName, value: values}
    fields: *password_attributes
  - path: [/api/profiles/*/attacks, /api/profiles/*/attacks/export, /api/export/**]
    pairs: {name: name, value: value}
    fields: *password_attributes

hints:
  - method: POST
    path: [/api/**/search, /api/**/deviances]
    say: >-
      Where the body has an `expression`, it is an object: {} matches everything, and {"OR": [{"cn": "alice"}]}
      matches by attribute. query_ad_objects has a fuller query language.

caches:
  - {path: [/api/**/deviances/**, /api/profiles/**], drop: "lifecycle:drop_findings"}
  # These change which domains the key can see.
  - path: [/api/directories, /api/infrastructures/*, /api/infrastructures/*/directories/*, /api/users/*/roles, /api/roles/*/permissions]
    drop: "lifecycle:drop_all"

replies:
  - {path: /api/events/search, run: "replies.whole_lists:confirm_whole"}
  - {path: /api/profiles/*/attacks, run: "replies.whole_lists:attacks_of_every_spelling"}
  - {path: /api/profiles/*/attacks, run: "replies.readable:describe_attacks"}
  - {method: [GET, POST], path: [/api/**/deviances, /api/**/deviances/*], run: "replies.readable:describe_deviances"}
  - {method: GET, path: [/api/alerts/*, /api/profiles/*/alerts], run: "replies.readable:describe_alerts"}
  - path: [/api/events/search, /api/**/directories/*/events/*, /api/profiles/*/checkers/*/ad-objects/*, /api/profiles/*/scores]
    run: "replies.readable:add_names"

tools: [tools.discovery, tools.objects, tools.paths, tools.identity, tools.changes, tools.triage]
featured: [query_ad_objects, get_ad_object, get_control_paths]

analysis:
  identify: analysis.entities:identify
  describe: analysis.entities:describe
  alerts: analysis.history:alerts
  events: analysis.history:events
  tables:
    - {tools: query_ad_objects, rows: objects, largest: {limit: 5000}, row: "analysis.tables:with_columns"}
    - {tools: list_ad_objects, largest: {batchSize: 1000}, row: "analysis.tables:with_columns"}
    - {tools: search_ad_objects, largest: {perPage: 500}, row: "analysis.tables:with_columns"}
    - {tools: list_changed_deviances, largest: {batchSize: 1000}}
    - {tools: list_attacks, largest: {limit: 1000}}
    - tools:
        - list_deviances_by_checker
        - list_deviances_by_directory
        - list_deviances_by_directory_and_checker
        - list_deviances_by_event
        - list_profile_alerts
        - search_deviances_by_ad_object
      largest: {perPage: 500}
times: [{names: [timestamp]}]

startup:
  - {run: "lifecycle:warm", when: warm_cache, uses: [GET /api/ad-objects]}

commands:
  tie-mcp-server:
    tool_mode: all
    max_result_bytes: 0
    bare_text: true
    error_marker: "TIE API Error ({status}): "
