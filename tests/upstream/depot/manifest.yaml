# A made-up vendor whose document says what its replies are, with every way to sign in.
version: 1
name: depot
tool_prefix: ""
spec: openapi.yaml
settings:
  url: {env: [DEPOT_URL]}
  mode:
    env: [DEPOT_MODE]
    default: none
    choices:
      [none, oauth, refresh, jwt, basic_for_token, bare_token, header_token, form, certificate, oauth_certificate,
       signed_header, signed_query, signed_body, signed_session]
  token_url: {env: [DEPOT_TOKEN_URL], default: /token}
  client_id: {env: [DEPOT_CLIENT_ID]}
  secret: {env: [DEPOT_SECRET], secret: true}
  refresh_token: {env: [DEPOT_REFRESH_TOKEN], secret: true}
  scope: {env: [DEPOT_SCOPE]}
  audience: {env: [DEPOT_AUDIENCE]}
  private_key: {env: [DEPOT_PRIVATE_KEY], type: pem, secret: true}
  key_password: {env: [DEPOT_KEY_PASSWORD], secret: true}
  certificate: {env: [DEPOT_CERTIFICATE], type: pem}
  timeout: {env: [DEPOT_TIMEOUT], type: number, default: 5}
apis:
  main:
    url: url
    timeout: {setting: timeout}
    auth:
      type: choice
      by: mode
      modes:
        none: {type: none}
        oauth:
          type: oauth2_client_credentials
          path: &token_url {setting: token_url}
          client_id: &client_id {setting: client_id}
          client_secret: &secret {setting: secret}
          scope: {setting: scope}
          audience: {setting: audience}
          body: {resource: "https://depot.example/api"}
        refresh:
          type: oauth2_refresh_token
          path: *token_url
          client_id: *client_id
          client_secret: *secret
          refresh_token: {setting: refresh_token}
        jwt:
          type: private_key_jwt
          path: *token_url
          client_id: *client_id
          private_key: &key {setting: private_key}
          key_password: {setting: key_password}
        basic_for_token:
          {type: token_exchange, path: *token_url, username: *client_id, password: *secret, token: data.token, expires_at: data.until}
        bare_token: {type: token_exchange, method: GET, path: *token_url, username: *client_id, password: *secret, token: .}
        header_token:
          {type: token_exchange, path: *token_url, username: *client_id, password: *secret, token_header: X-Auth-Token}
        form: {type: token_exchange, path: *token_url, form: {user: *client_id, pass: *secret}, token: data.token}
        certificate: {type: client_certificate, certificate: &certificate {setting: certificate}, certificate_key: *key}
        oauth_certificate:
          {type: oauth2_client_credentials, path: *token_url, client_id: *client_id, certificate: *certificate, certificate_key: *key}
        signed_header: {type: python, class: "signing:InHeader"}
        signed_query: {type: python, class: "signing:InQuery"}
        signed_body: {type: python, class: "signing:InBody"}
        signed_session: {type: python, class: "signing:WithSession"}
    failures:
      - {path: /query, status: 500}
      - {method: POST, path: /crates, run: "refusals:none_made"}
    paging:
      - {path: /by-header, type: next_url, rows: data, next_header: Next-Page}
      - {path: /by-header-cursor, type: cursor, rows: data, next_header: X-Cursor, param: {name: cursor}}
      - {path: /by-id, type: last_id, id: id, param: {name: after}, size_header: X-Page-Size}
      - {path: /query, type: next_url, rows: data, next: next, size: {in: body, name: limit}}
safety:
  - {method: POST, path: /query, tier: read}
  - {method: POST, path: /keys, tier: destructive, reveals: true}
  - {method: [GET, HEAD], tier: read}
secrets:
  - fields: ["*password", "*token", client_secret]
  - {path: /agents, fields: ["data.items[].key", .value]}
  - {path: /agents, pairs: {name: is_secret, value: value}, fields: ["true"]}
  - {path: /attributes, pairs: {name: name, value: value}, fields: [ms-mcs-admpwd]}
  - {path: /sites, fields: [enrolmentCode]}
  - {path: /keys, fields: [seed]}
  - {path: /samples, by_form: false}
