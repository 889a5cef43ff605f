version: 1
vendor: tie
recorded_from: a simulated tenant, not a real one
variables:
  TIE_BASE_URL: https://tie.example
  TIE_API_KEY: scrubbed-api-key
  TIE_WARM_CACHE: 'False'
calls: []
interactions:
- request:
    method: GET
    uri: https://tie.example/api/profiles/1/alerts?perPage=2
    body: null
    headers: {}
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
      x-pagination-total-count:
      - '7'
      x-pagination-per-page:
      - '2'
    body:
      string: '[{"id": 1, "devianceId": 1, "archived": false, "read": false, "date": "2026-12-18T08:15:00.000Z",
        "directoryId": 1, "infrastructureId": 1}, {"id": 2, "devianceId": 2, "archived": false, "read": false, "date":
        "2026-12-19T08:15:00.000Z", "directoryId": 1, "infrastructureId": 1}]'
- request:
    method: GET
    uri: https://tie.example/api/directories/1/deviances/1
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
      string: '{"id": 1, "directoryId": 1, "checkerId": 1, "profileId": 1, "adObjectId": 188, "reasonId": 1, "createdEventId":
        9188, "resolvedEventId": null, "resolvedAt": null, "eventDate": "2026-12-18T08:15:00.000Z", "ignoreUntil":
        null, "devianceProviderId": "1:188", "attributes": [{"name": "Cn", "value": "\"adm-servers\""}, {"name":
        "DangerousAceList", "value": "\"[{\\\"Item1\\\": \\\"A;;CCDCLCSWRPWPDTLOCRSDRCWDWO;;;S-1-5-21-1846203711-2930475518-3617204859-2003\\\",
        \\\"Item2\\\": \\\"S-1-5-21-1846203711-2930475518-3617204859-2003\\\", \\\"Item3\\\": \\\"larkspur.example\\\\\\\\Server
        Admins\\\", \\\"Item4\\\": [{\\\"Item1\\\": \\\"Full control\\\", \\\"Item2\\\": \\\"\\\"}]}]\""}], "description":
        {"template": "A less privileged group controls <%= Cn %>.", "replacements": [{"name": "Cn", "valueType":
        "string"}]}}'
- request:
    method: GET
    uri: https://tie.example/api/directories/1/deviances/2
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
      string: '{"id": 2, "directoryId": 1, "checkerId": 2, "profileId": 1, "adObjectId": 187, "reasonId": 2, "createdEventId":
        9187, "resolvedEventId": null, "resolvedAt": null, "eventDate": "2026-12-19T08:15:00.000Z", "ignoreUntil":
        null, "devianceProviderId": "2:187", "attributes": [{"name": "Cn", "value": "\"svc-deploy\""}, {"name":
        "DangerousAceList", "value": "\"[{\\\"Item1\\\": \\\"OA;;CR;00299570-246d-11d0-a768-00aa006e0529;;S-1-5-21-1846203711-2930475518-3617204859-2001\\\",
        \\\"Item2\\\": \\\"S-1-5-21-1846203711-2930475518-3617204859-2001\\\", \\\"Item3\\\": \\\"larkspur.example\\\\\\\\Service
        Desk\\\", \\\"Item4\\\": [{\\\"Item1\\\": \\\"Reset password\\\", \\\"Item2\\\": \\\"\\\"}]}]\""}], "description":
        {"template": "A wide group may reset the password of <%= Cn %>.", "replacements": [{"name": "Cn", "valueType":
        "string"}]}}'
- request:
    method: GET
    uri: https://tie.example/api/directories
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
      string: '[{"id": 1, "name": "LARKSPUR", "dns": "larkspur.example", "ip": "192.0.2.201", "infrastructureId":
        1, "type": "ADDS", "ldapPort": 389, "globalCatalogPort": 3268, "smbPort": 445, "infrastructureName": "Larkspur
        Freight", "ldapInitialized": 1, "sysvolInitialized": 1, "ldapCrawlingStatus": "success", "sysvolCrawlingStatus":
        "success", "sensitiveDataCollectionIsEnabled": true, "ioaProcedureInstalled": true, "ioaProcedureFailureReason":
        null, "ioaProcedureFailureDescription": null, "relayId": null}]'
- request:
    method: GET
    uri: https://tie.example/api/checkers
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
      string: "[{\"id\": 1, \"codename\": \"C-PRIVILEGED-ACCESS\", \"name\": \"Control over privileged accounts\"\
        , \"categoryId\": 2, \"remediationCost\": 45, \"description\": \"Looks for: control over privileged accounts.\"\
        , \"execSummary\": \"Looks for: control over privileged accounts.\", \"vulnerabilityDetail\": {\"detail\"\
        : \"Looks for: control over privileged accounts.\"}, \"attackerKnownTools\": [], \"resources\": [], \"recommendation\"\
        : {\"name\": \"Take away what the account's work does not need.\", \"description\": \"Take away what the
        account's work does not need.\", \"execSummary\": \"Take away what the account's work does not need.\",
        \"detail\": \"Take away what the account's work does not need.\", \"resources\": []}}, {\"id\": 2, \"codename\"\
        : \"C-DELEGATED-RIGHTS\", \"name\": \"Risky delegated rights\", \"categoryId\": 2, \"remediationCost\":
        30, \"description\": \"Looks for: risky delegated rights.\", \"execSummary\": \"Looks for: risky delegated
        rights.\", \"vulnerabilityDetail\": {\"detail\": \"Looks for: risky delegated rights.\"}, \"attackerKnownTools\"\
        : [], \"resources\": [], \"recommendation\": {\"name\": \"Take away what the account's work does not need.\"\
        , \"description\": \"Take away what the account's work does not need.\", \"execSummary\": \"Take away what
        the account's work does not need.\", \"detail\": \"Take away what the account's work does not need.\", \"\
        resources\": []}}, {\"id\": 3, \"codename\": \"C-SERVICE-ACCOUNT\", \"name\": \"Privileged accounts that
        run services\", \"categoryId\": 1, \"remediationCost\": 70, \"description\": \"Looks for: privileged accounts
        that run services.\", \"execSummary\": \"Looks for: privileged accounts that run services.\", \"vulnerabilityDetail\"\
        : {\"detail\": \"Looks for: privileged accounts that run services.\"}, \"attackerKnownTools\": [], \"resources\"\
        : [], \"recommendation\": {\"name\": \"Take away what the account's work does not need.\", \"description\"\
        : \"Take away what the account's work does not need.\", \"execSummary\": \"Take away what the account's
        work does not need.\", \"detail\": \"Take away what the account's work does not need.\", \"resources\":
        []}}, {\"id\": 4, \"codename\": \"C-PASSWORD-DONT-EXPIRE\", \"name\": \"Passwords that never expire\", \"\
        categoryId\": 1, \"remediationCost\": 20, \"description\": \"Looks for: passwords that never expire.\",
        \"execSummary\": \"Looks for: passwords that never expire.\", \"vulnerabilityDetail\": {\"detail\": \"Looks
        for: passwords that never expire.\"}, \"attackerKnownTools\": [], \"resources\": [], \"recommendation\"\
        : {\"name\": \"Take away what the account's work does not need.\", \"description\": \"Take away what the
        account's work does not need.\", \"execSummary\": \"Take away what the account's work does not need.\",
        \"detail\": \"Take away what the account's work does not need.\", \"resources\": []}}, {\"id\": 5, \"codename\"\
        : \"C-SLEEPING-ACCOUNTS\", \"name\": \"Dormant accounts\", \"categoryId\": 1, \"remediationCost\": 10, \"\
        description\": \"Looks for: dormant accounts.\", \"execSummary\": \"Looks for: dormant accounts.\", \"vulnerabilityDetail\"\
        : {\"detail\": \"Looks for: dormant accounts.\"}, \"attackerKnownTools\": [], \"resources\": [], \"recommendation\"\
        : {\"name\": \"Take away what the account's work does not need.\", \"description\": \"Take away what the
        account's work does not need.\", \"execSummary\": \"Take away what the account's work does not need.\",
        \"detail\": \"Take away what the account's work does not need.\", \"resources\": []}}]"
- request:
    method: GET
    uri: https://tie.example/api/reasons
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
      string: '[{"id": 1, "codename": "R-PRIVILEGED-ACCESS", "name": "Control over privileged accounts", "description":
        "Control over privileged accounts were found."}, {"id": 2, "codename": "R-DELEGATED-RIGHTS", "name": "Risky
        delegated rights", "description": "Risky delegated rights were found."}, {"id": 3, "codename": "R-SERVICE-ACCOUNT",
        "name": "Privileged accounts that run services", "description": "Privileged accounts that run services were
        found."}, {"id": 4, "codename": "R-PASSWORD-DONT-EXPIRE", "name": "Passwords that never expire", "description":
        "Passwords that never expire were found."}, {"id": 5, "codename": "R-SLEEPING-ACCOUNTS", "name": "Dormant
        accounts", "description": "Dormant accounts were found."}]'
- request:
    method: GET
    uri: https://tie.example/api/profiles/1/checkers/1/checker-options?staged=0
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
      string: "[{\"codename\": \"O-CRITICITY\", \"profileId\": 1, \"checkerId\": 1, \"directoryId\": null, \"value\"\
        : \"90\", \"valueType\": \"integer\", \"name\": \"Criticity\", \"description\": \"The checker's criticity
        setting.\", \"translations\": [], \"staged\": false, \"id\": 1}, {\"codename\": \"O-ENABLED\", \"profileId\"\
        : 1, \"checkerId\": 1, \"directoryId\": null, \"value\": \"true\", \"valueType\": \"boolean\", \"name\"\
        : \"Enabled\", \"description\": \"The checker's enabled setting.\", \"translations\": [], \"staged\": false,
        \"id\": 2}]"
- request:
    method: GET
    uri: https://tie.example/api/profiles/1/checkers/2/checker-options?staged=0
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
      string: "[{\"codename\": \"O-CRITICITY\", \"profileId\": 1, \"checkerId\": 2, \"directoryId\": null, \"value\"\
        : \"65\", \"valueType\": \"integer\", \"name\": \"Criticity\", \"description\": \"The checker's criticity
        setting.\", \"translations\": [], \"staged\": false, \"id\": 5}, {\"codename\": \"O-ENABLED\", \"profileId\"\
        : 1, \"checkerId\": 2, \"directoryId\": null, \"value\": \"true\", \"valueType\": \"boolean\", \"name\"\
        : \"Enabled\", \"description\": \"The checker's enabled setting.\", \"translations\": [], \"staged\": false,
        \"id\": 6}]"
- request:
    method: GET
    uri: https://tie.example/api/profiles/1/alerts?perPage=2&page=2
    body: null
    headers: {}
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
      x-pagination-total-count:
      - '7'
      x-pagination-per-page:
      - '2'
    body:
      string: '[{"id": 3, "devianceId": 3, "archived": false, "read": false, "date": "2026-12-17T08:15:00.000Z",
        "directoryId": 1, "infrastructureId": 1}, {"id": 4, "devianceId": 4, "archived": false, "read": false, "date":
        "2026-12-17T08:15:00.000Z", "directoryId": 1, "infrastructureId": 1}]'
- request:
    method: GET
    uri: https://tie.example/api/directories/1/deviances/3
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
      string: '{"id": 3, "directoryId": 1, "checkerId": 3, "profileId": 1, "adObjectId": 109, "reasonId": 3, "createdEventId":
        9109, "resolvedEventId": null, "resolvedAt": null, "eventDate": "2026-12-17T08:15:00.000Z", "ignoreUntil":
        null, "devianceProviderId": "3:109", "attributes": [{"name": "Cn", "value": "\"svc-backup\""}], "description":
        {"template": "<%= Cn %> is a domain admin and has a service principal name.", "replacements": [{"name":
        "Cn", "valueType": "string"}]}}'
- request:
    method: GET
    uri: https://tie.example/api/directories/1/deviances/4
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
      string: '{"id": 4, "directoryId": 1, "checkerId": 4, "profileId": 1, "adObjectId": 109, "reasonId": 4, "createdEventId":
        9109, "resolvedEventId": null, "resolvedAt": null, "eventDate": "2026-12-17T08:15:00.000Z", "ignoreUntil":
        null, "devianceProviderId": "4:109", "attributes": [{"name": "Cn", "value": "\"svc-backup\""}], "description":
        {"template": "The password of <%= Cn %> never expires.", "replacements": [{"name": "Cn", "valueType": "string"}]}}'
- request:
    method: GET
    uri: https://tie.example/api/profiles/1/checkers/3/checker-options?staged=0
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
      string: "[{\"codename\": \"O-CRITICITY\", \"profileId\": 1, \"checkerId\": 3, \"directoryId\": null, \"value\"\
        : \"80\", \"valueType\": \"integer\", \"name\": \"Criticity\", \"description\": \"The checker's criticity
        setting.\", \"translations\": [], \"staged\": false, \"id\": 9}, {\"codename\": \"O-ENABLED\", \"profileId\"\
        : 1, \"checkerId\": 3, \"directoryId\": null, \"value\": \"true\", \"valueType\": \"boolean\", \"name\"\
        : \"Enabled\", \"description\": \"The checker's enabled setting.\", \"translations\": [], \"staged\": false,
        \"id\": 10}]"
- request:
    method: GET
    uri: https://tie.example/api/profiles/1/checkers/4/checker-options?staged=0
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
      string: "[{\"codename\": \"O-CRITICITY\", \"profileId\": 1, \"checkerId\": 4, \"directoryId\": null, \"value\"\
        : \"40\", \"valueType\": \"integer\", \"name\": \"Criticity\", \"description\": \"The checker's criticity
        setting.\", \"translations\": [], \"staged\": false, \"id\": 13}, {\"codename\": \"O-ENABLED\", \"profileId\"\
        : 1, \"checkerId\": 4, \"directoryId\": null, \"value\": \"true\", \"valueType\": \"boolean\", \"name\"\
        : \"Enabled\", \"description\": \"The checker's enabled setting.\", \"translations\": [], \"staged\": false,
        \"id\": 14}]"
