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
  - {method: GET, path: /api/*/test-message/*, tier: write, why: it sends a message}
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
  - {method: PUT, path: [/api/users/*/roles, /api/roles/*/permissions], tier: destructive, why: it revokes all that it leaves out}
  - {method: PATCH, path: /api/users/password, tier: destructive, why: it replaces a password}
  - {method: PATCH, path: [/api/ldap-configuration, /api/saml-configuration], tier: destructive, why: it can lock everyone out}
  - {method: GET, path: /api/saml-configuration/generate-certificate, tier: destructive, why: it replaces the certificate that sign-in relies on}
  - {method: PATCH, path: /api/profiles/*/checkers/*/deviances, tier: destructive, why: it hides findings in bulk}
  - {method: POST, path: /api/profiles/*/unstage, tier: destructive, why: it discards staged changes}
  - {method: PATCH, path: /api/profiles/*, tier: write, classify: "safety:classify_profile_update"}
  - {method: PATCH, path: /api/users/*, tier: write, classify: "safety:classify_user_update"}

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

explain_empty: host_names:explain_empty
tools: [tools.discovery, tools.objects, tools.paths, tools.identity]
featured: [query_ad_objects, get_ad_object, get_control_paths]

startup:
  - {run: "snapshot.current:warm", when: warm_cache, uses: [GET /api/ad-objects]}

commands:
  tie-mcp-server:
    tool_mode: all
    max_result_bytes: 0
    allowed_safety: [read, write, destructive]
    bare_text: true
    error_marker: "TIE API Error ({status}): "
