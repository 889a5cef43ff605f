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
    uri: https://forticnapp.example/api/v2/Alerts/search
    body: '{"returns": ["alertId"]}'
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
      string: '{"paging": {"rows": 25, "totalRows": 41, "urls": {"nextPage": "https://forticnapp.example/api/v2/Alerts/MDAwMDAwMDAtMDAwMC0wMDAwLTAwMDAtMDAwMDAwMDAwMDAwLDI1LDUwMDAwMCww"}},
        "data": [{"alertId": 48159}, {"alertId": 48158}, {"alertId": 48157}, {"alertId": 48156}, {"alertId": 48155},
        {"alertId": 48154}, {"alertId": 48153}, {"alertId": 48152}, {"alertId": 48151}, {"alertId": 48150}, {"alertId":
        48149}, {"alertId": 48148}, {"alertId": 48147}, {"alertId": 48146}, {"alertId": 48145}, {"alertId": 48144},
        {"alertId": 48143}, {"alertId": 48142}, {"alertId": 48141}, {"alertId": 48140}, {"alertId": 48139}, {"alertId":
        48138}, {"alertId": 48137}, {"alertId": 48136}, {"alertId": 48135}]}'
- request:
    method: GET
    uri: 
      https://forticnapp.example/api/v2/Alerts/MDAwMDAwMDAtMDAwMC0wMDAwLTAwMDAtMDAwMDAwMDAwMDAwLDI1LDUwMDAwMCww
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
      string: '{"paging": {"rows": 16, "totalRows": 41, "urls": {"nextPage": null}}, "data": [{"alertId": 48134},
        {"alertId": 48133}, {"alertId": 48132}, {"alertId": 48131}, {"alertId": 48130}, {"alertId": 48129}, {"alertId":
        48128}, {"alertId": 48127}, {"alertId": 48126}, {"alertId": 48125}, {"alertId": 48124}, {"alertId": 48123},
        {"alertId": 48122}, {"alertId": 48121}, {"alertId": 48120}, {"alertId": 48119}]}'
- request:
    method: POST
    uri: https://forticnapp.example/api/v2/Alerts/search
    body: '{"filters": [{"field": "severity", "expression": "eq", "value": "Critical"}]}'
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
      - '478'
      ratelimit-reset:
      - '3600'
    body:
      string: '{"paging": {"rows": 1, "totalRows": 1, "urls": {"nextPage": null}}, "data": [{"alertId": 48158, "alertName":
        "Cloud keys may be compromised", "alertType": "PotentiallyCompromisedAwsKeys", "severity": "Critical", "status":
        "Open", "startTime": "2026-12-29T10:50:29.000Z", "endTime": "2026-12-29T11:20:29.000Z", "lastUserUpdatedTime":
        "", "derivedFields": {"category": "Composite", "sub_category": "Cloud Activity", "source": "AWS"}, "alertInfo":
        {"subject": "Cloud keys may be compromised", "description": "One access key created another key and read
        212 objects, from an address never seen before"}}]}'
- request:
    method: GET
    uri: https://forticnapp.example/api/v2/Alerts/Entities/48158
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
      - '477'
      ratelimit-reset:
      - '3600'
    body:
      string: '{"data": [{"entities": [{"contextEntityType": "IpAddress", "entityValue": "203.0.113.66"}], "countOfEntities":
        1}]}'
