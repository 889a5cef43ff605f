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
    uri: https://sentinelone.example/sdl/v2/api/queries
    body: "{\"queryType\": \"PQ\", \"startTime\": \"2026-12-28T17:51:36Z\", \"endTime\": \"2026-12-29T17:51:36Z\"\
      , \"pq\": {\"query\": \"tag != 'logVolume' and (dst.ip.address='203.0.113.66'\\n) | group n=count() by dataSource.name\"\
      , \"resultType\": \"TABLE\"}, \"tenant\": true, \"queryPriority\": \"HIGH\"}"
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
      x-dataset-query-forward-tag:
      - tag-query-1
    body:
      string: '{"id": "query-1", "stepsCompleted": 0, "stepsTotal": 0, "data": null}'
- request:
    method: GET
    uri: https://sentinelone.example/sdl/v2/api/queries/query-1?lastStepSeen=0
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
      string: '{"id": "query-1", "stepsCompleted": 1, "stepsTotal": 1, "totalSteps": 1, "error": null, "data": {"columns":
        [{"name": "dataSource.name"}, {"name": "n"}], "values": [["SentinelOne", 1], ["Edge firewall", 1]], "matchCount":
        2, "omittedEvents": 0, "partialResultsDueToTimeLimit": false, "warnings": []}}'
- request:
    method: DELETE
    uri: https://sentinelone.example/sdl/v2/api/queries/query-1
    body: null
    headers: {}
  response:
    status:
      code: 204
      message: No Content
    headers: {}
    body:
      string: ''
