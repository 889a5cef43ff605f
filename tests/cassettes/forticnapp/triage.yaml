version: 1
vendor: forticnapp
recorded_from: a simulated tenant, not a real one
variables:
  FORTICNAPP_API_BASE_URL: https://forticnapp.example
  FORTICNAPP_KEY_ID: scrubbed
  FORTICNAPP_API_SECRET: scrubbed-secret
calls: []
interactions:
- request:
    method: POST
    uri: https://forticnapp.example/api/v2/access/tokens
    body: null
    headers: {}
  response:
    status:
      code: 201
      message: Created
    headers:
      content-type:
      - application/json
    body:
      string: '{"token": "scrubbed", "expiresAt": "2999-01-01T00:00:00.000Z"}'
- request:
    method: POST
    uri: https://forticnapp.example/api/v2/Alerts/48159/comment
    body: '{"comment": "A planned test"}'
    headers:
      content-type:
      - application/json
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
      ratelimit-limit:
      - '480'
      ratelimit-remaining:
      - '479'
      ratelimit-reset:
      - '3601'
    body:
      string: '{"data": {"id": 1, "alertId": 48159, "entryType": "Comment", "createdTime": "2026-12-29T11:41:31.000Z",
        "message": {"value": "A planned test"}}}'
- request:
    method: POST
    uri: https://forticnapp.example/api/v2/Alerts/48159/close
    body: '{"reason": 4}'
    headers:
      content-type:
      - application/json
  response:
    status:
      code: 204
      message: No Content
    headers:
      ratelimit-limit:
      - '480'
      ratelimit-remaining:
      - '478'
      ratelimit-reset:
      - '3600'
    body:
      string: ''
- request:
    method: GET
    uri: https://forticnapp.example/api/v2/Alerts/48159?scope=Timeline
    body: null
    headers: {}
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
      ratelimit-limit:
      - '480'
      ratelimit-remaining:
      - '479'
      ratelimit-reset:
      - '3600'
    body:
      string: '{"data": [{"alertId": 48159, "alertChannel": {"INTG_GUID": "LARKSPUR_00000001", "NAME": "Security
        chat", "TYPE": "SlackChannel", "ENABLED": 1, "IS_ORG": 0, "STATE": {"OK": true}, "DATA": {"SLACK_URL": "scrubbed"}},
        "entryType": "Integration"}, {"alertId": 48159, "alertChannel": {"INTG_GUID": "LARKSPUR_00000002", "NAME":
        "Security mail", "TYPE": "EmailUser", "ENABLED": 1, "IS_ORG": 0, "STATE": {"OK": true}, "DATA": {"CHANNEL_PROPS":
        {"RECIPIENTS": "soc@larkspur.example"}}}, "entryType": "Integration"}, {"id": 1, "alertId": 48159, "entryType":
        "Comment", "createdTime": "2026-12-29T11:41:31.000Z", "message": {"value": "A planned test"}}, {"id": 2,
        "alertId": 48159, "entryType": "StatusChange", "createdTime": "2026-12-29T11:41:31.000Z", "message": {"value":
        ""}}]}'
