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
    method: POST
    uri: https://sentinelone.example/web/api/v2.1/unifiedalerts/graphql
    body: '{"query": "\nquery ListAlerts(\n  $first: Int, $after: String, $viewType: ViewType,\n  $filters: [FilterInput!],
      $orFilter: OrFilterSelectionInput\n) {\n  alerts(first: $first, after: $after, filters: $filters, orFilter:
      $orFilter, viewType: $viewType) {\n    totalCount pageInfo { hasNextPage endCursor } edges { node { \n  id
      name description severity status analystVerdict confidenceLevel primaryIndicatorType\n  createdAt updatedAt
      detectedAt externalId storylineId noteExists assignee { fullName email }\n  detectionSource { product vendor
      } assets { id name category agentUuid osType lastLoggedInUser primary }\n } }\n  }\n}", "variables": {"first":
      20, "viewType": "ALL", "filters": [{"fieldId": "severity", "stringEqual": {"value": "CRITICAL"}}]}}'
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
    body:
      string: '{"data": {"alerts": {"totalCount": 1, "pageInfo": {"hasNextPage": false, "endCursor": "b2Zmc2V0OjIw"},
        "edges": [{"node": {"id": "d1018d3e-0ac5-4680-80f5-3b56b8149af7", "name": "Credentials dumped from LSASS
        memory", "description": "Credentials dumped from LSASS memory on LT-0142.", "severity": "CRITICAL", "status":
        "NEW", "analystVerdict": "UNDEFINED", "confidenceLevel": "MALICIOUS", "primaryIndicatorType": null, "createdAt":
        "2026-12-29T16:16:32.907147Z", "updatedAt": "2026-12-29T16:16:32.907147Z", "detectedAt": "2026-12-29T16:16:32.907147Z",
        "externalId": "2200000000000000057", "storylineId": "7C41E09A5B2D83F6", "noteExists": false, "assignee":
        null, "detectionSource": {"product": "EDR", "vendor": "SentinelOne"}, "assets": [{"id": "26d1f9b7c239809912687ecef4",
        "name": "LT-0142", "category": "Workstation", "agentUuid": "f8404eb9ca4d8c2c714d030232cfdd15", "osType":
        "WINDOWS", "lastLoggedInUser": "LARKSPUR\\dana.reyes", "primary": true}]}}]}}}'
- request:
    method: GET
    uri: https://sentinelone.example/web/api/v2.1/agents?uuid=f8404eb9ca4d8c2c714d030232cfdd15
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
      string: '{"data": [{"id": "2200000000000000001", "createdAt": "2026-12-29T17:51:32.905075Z", "updatedAt":
        "2026-12-29T17:51:32.905084Z", "uuid": "f8404eb9ca4d8c2c714d030232cfdd15", "computerName": "LT-0142", "domain":
        "LARKSPUR", "osType": "windows", "osName": "Windows 11 Enterprise", "machineType": "laptop", "lastLoggedInUserName":
        "dana.reyes", "lastIpToMgmt": "192.0.2.42", "externalIp": "198.51.100.1", "networkInterfaces": [{"name":
        "Ethernet", "inet": ["192.0.2.42"]}], "networkStatus": "connected", "operationalState": "na", "mitigationMode":
        "detect", "scanStatus": "finished", "agentVersion": "24.1.5.277", "infected": true, "activeThreats": 1,
        "isActive": true, "isUpToDate": true, "isDecommissioned": false, "isUninstalled": false, "isPendingUninstall":
        false, "lastActiveDate": "2026-12-29T17:50:32.904977Z", "licenseKey": "scrubbed", "tags": {"sentinelone":
        []}, "activeDirectory": {"computerDistinguishedName": "CN=LT-0142,CN=Computers,DC=larkspur,DC=example",
        "computerMemberOf": []}, "accountId": "2100000000000000001", "siteId": "2100000000000000101", "siteName":
        "Head office", "groupId": "2100000000000000201", "groupName": "Laptops"}], "pagination": {"totalItems":
        1, "nextCursor": null}}'
- request:
    method: POST
    uri: https://sentinelone.example/web/api/v2.1/unifiedalerts/graphql
    body: '{"query": "\nmutation AddAlertNote($alertId: ID!, $text: String!) {\n  addAlertNote(alertId: $alertId,
      text: $text, type: PLAIN_TEXT) { data { id text type createdAt updatedAt author { fullName email } } }\n}",
      "variables": {"alertId": "d1018d3e-0ac5-4680-80f5-3b56b8149af7", "text": "Isolating the host."}}'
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
    body:
      string: '{"data": {"addAlertNote": {"data": [{"id": "ccdc796a-a502-452a-bf13-a89a79d5676a", "text": "Isolating
        the host.", "type": "PLAIN_TEXT", "createdAt": "2026-12-29T17:51:34.590237Z", "updatedAt": "2026-12-29T17:51:34.590237Z",
        "author": {"fullName": "watchword", "email": null}}]}}}'
- request:
    method: GET
    uri: https://sentinelone.example/web/api/v2.1/agents?ids=2200000000000000001&limit=200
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
      string: '{"data": [{"id": "2200000000000000001", "createdAt": "2026-12-29T17:51:32.905075Z", "updatedAt":
        "2026-12-29T17:51:32.905084Z", "uuid": "f8404eb9ca4d8c2c714d030232cfdd15", "computerName": "LT-0142", "domain":
        "LARKSPUR", "osType": "windows", "osName": "Windows 11 Enterprise", "machineType": "laptop", "lastLoggedInUserName":
        "dana.reyes", "lastIpToMgmt": "192.0.2.42", "externalIp": "198.51.100.1", "networkInterfaces": [{"name":
        "Ethernet", "inet": ["192.0.2.42"]}], "networkStatus": "connected", "operationalState": "na", "mitigationMode":
        "detect", "scanStatus": "finished", "agentVersion": "24.1.5.277", "infected": true, "activeThreats": 1,
        "isActive": true, "isUpToDate": true, "isDecommissioned": false, "isUninstalled": false, "isPendingUninstall":
        false, "lastActiveDate": "2026-12-29T17:50:32.904977Z", "licenseKey": "scrubbed", "tags": {"sentinelone":
        []}, "activeDirectory": {"computerDistinguishedName": "CN=LT-0142,CN=Computers,DC=larkspur,DC=example",
        "computerMemberOf": []}, "accountId": "2100000000000000001", "siteId": "2100000000000000101", "siteName":
        "Head office", "groupId": "2100000000000000201", "groupName": "Laptops"}], "pagination": {"totalItems":
        1, "nextCursor": null}}'
- request:
    method: POST
    uri: https://sentinelone.example/web/api/v2.1/agents/actions/disconnect
    body: '{"filter": {"ids": ["2200000000000000001"]}}'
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
    body:
      string: '{"data": {"affected": 1}}'
