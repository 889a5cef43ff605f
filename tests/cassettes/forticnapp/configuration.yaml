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
    method: GET
    uri: https://forticnapp.example/api/v2/CloudAccounts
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
      - '3601'
    body:
      string: '{"data": [{"intgGuid": "LARKSPUR_00000001", "name": "larkspur-prod", "type": "AwsCfg", "enabled":
        1, "isOrg": 0, "state": {"ok": true}, "data": {"awsAccountId": "111122223333", "crossAccountCredentials":
        {"roleArn": "arn:aws:iam::111122223333:role/audit", "externalId": "scrubbed"}}}, {"intgGuid": "LARKSPUR_00000002",
        "name": "office", "type": "AzureCfg", "enabled": 1, "isOrg": 0, "state": {"ok": true}, "data": {"tenantId":
        "larkspur", "credentials": {"clientId": "audit", "clientSecret": "scrubbed"}}}]}'
- request:
    method: POST
    uri: https://forticnapp.example/api/v2/Inventory/search
    body: '{"csp": "GCP", "timeFilter": {"startTime": "2026-12-28T11:41:31.000Z"}}'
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
      - '479'
      ratelimit-reset:
      - '3600'
    body:
      string: ''
- request:
    method: GET
    uri: https://forticnapp.example/api/v2/Policies/absent
    body: null
    headers: {}
  response:
    status:
      code: 404
      message: Not Found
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
      string: '{"message": "Nothing has the policyId absent"}'
