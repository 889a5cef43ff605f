
openapi: 3.0.3
info: {title: Acme Devices, version: "1"}
servers: [{url: "https://console.acme.example/v1"}]
security: [{key: []}]
paths:
  /devices:
    get:
      operationId: listDevices
      summary: List devices.
      tags: [Devices]
      parameters:
        - {name: cursor, in: query, schema: {type: string}}
        - {name: since, in: query, schema: {type: string}}
      responses:
        "200":
          description: A page.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Device"}}
                  next_cursor: {type: string}
  /devices/search:
    post: {operationId: searchDevices, tags: [Devices], requestBody: &body {content: {application/json: {}}}}
  /devices/{id}:
    get: {operationId: getDevice, tags: [Devices]}
    patch: {operationId: updateDevice, tags: [Devices], requestBody: *body}
    delete: {operationId: deleteDevice, tags: [Devices]}
  /devices/{id}/wipe:
    post: {operationId: wipeDevice, tags: [Devices]}
  /commands:
    post: {operationId: runCommand, tags: [Commands], requestBody: *body}
  /tokens:
    post: {operationId: createToken, tags: [Access]}
  /debug/restart:
    get: {operationId: restartService, tags: [Internal]}
components:
  securitySchemes:
    key: {type: http, scheme: bearer}
  schemas:
    Device:
      type: object
      properties: {name: {type: string}, recoveryKey: {type: string}, vpnPassword: {type: string}}
