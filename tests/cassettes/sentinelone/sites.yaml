version: 1
vendor: sentinelone
recorded_from: a simulated tenant, not a real one
variables:
  S1_CONSOLE_URL: https://sentinelone.example
  S1_CONSOLE_API_TOKEN: scrubbed-token
  S1_HEC_INGEST_URL: https://sentinelone.example
calls: []
interactions:
- request:
    method: GET
    uri: https://sentinelone.example/web/api/v2.1/sites?limit=1
    body: null
    headers: {}
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"data": {"allSites": {"activeLicenses": 56, "totalLicenses": 100}, "sites": [{"id": "2100000000000000101",
        "createdAt": "2026-12-29T17:51:35.362708Z", "updatedAt": "2026-12-29T17:51:35.362711Z", "name": "Head office",
        "accountId": "2100000000000000001", "registrationToken": "scrubbed", "siteId": "2100000000000000101"}]},
        "pagination": {"totalItems": 2, "nextCursor": "b2Zmc2V0OjE="}}'
- request:
    method: GET
    uri: https://sentinelone.example/web/api/v2.1/sites?limit=1&cursor=b2Zmc2V0OjE%3D
    body: null
    headers: {}
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"data": {"allSites": {"activeLicenses": 56, "totalLicenses": 100}, "sites": [{"id": "2100000000000000102",
        "createdAt": "2026-12-29T17:51:35.362719Z", "updatedAt": "2026-12-29T17:51:35.362723Z", "name": "Depots",
        "accountId": "2100000000000000001", "registrationToken": "scrubbed", "siteId": "2100000000000000102"}]},
        "pagination": {"totalItems": 2, "nextCursor": null}}'
