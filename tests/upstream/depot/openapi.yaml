openapi: 3.0.3
info: {title: Depot, version: "1"}
components:
  responses:
    list: {description: ok, content: {application/json: {schema: {type: array, items: {}}}}}
    csv: {description: ok, content: {text/csv: {schema: {type: string}}}}
  requestBodies:
    any: {content: {application/json: {schema: {type: object}}}}
paths:
  /crates:
    get:
      operationId: list_crates
      parameters: [{name: name, in: query, schema: {type: string}}, {name: limit, in: query, schema: {type: integer}}]
      responses: &list {"200": {$ref: "#/components/responses/list"}}
    head: {operationId: count_crates, responses: &ok {"200": {description: ok}}}
    post:
      operationId: add_crate
      requestBody: &body {$ref: "#/components/requestBodies/any"}
      responses:
        "201":
          description: Made
          headers: {Entity-Id: &text {schema: {type: string}}, Set-Cookie: *text, X-Auth-Token: *text}
  /login:
    post:
      operationId: log_in
      requestBody: {content: {application/x-www-form-urlencoded: {schema: {type: object}}}}
      responses: *ok
  /ping:
    get:
      operationId: ping
      parameters: [{name: If-None-Match, in: header, schema: {type: string}}]
      responses: *ok
  /versioned:
    get:
      operationId: list_versioned
      responses: {"200": {description: ok, content: {application/vnd.depot.v2+json: {}}}}
  /report:
    get: {operationId: get_report, responses: &csv {"200": {$ref: "#/components/responses/csv"}}}
  /invoice:
    get:
      operationId: get_invoice
      parameters: [{name: format, in: query, schema: {type: string}}, {name: name, in: query, schema: {type: string}}]
      responses: {"200": {description: ok, content: {application/pdf: {}, text/html: {}, text/plain: {}}}}
  /download:
    get: {operationId: download, responses: {"302": {description: There, headers: {Location: *text}}}}
  /by-header: {get: {operationId: by_header, responses: *list}}
  /by-header-cursor: {get: {operationId: by_header_cursor, responses: *list}}
  /by-id: {get: {operationId: by_id, responses: *list}}
  /query: {post: {operationId: query, requestBody: *body, responses: *list}}
  /agents: {get: {operationId: list_agents, responses: *list}}
  /attributes: {get: {operationId: export_attributes, responses: *csv}}
  /sites: {get: {operationId: export_sites, responses: *csv}}
  /samples: {get: {operationId: get_sample, responses: *list}}
  /keys: {post: {operationId: make_key, requestBody: *body, responses: *list}}
