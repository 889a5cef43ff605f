openapi: 3.0.3
info:
  title: SentinelOne Management API, the operations that have typed tools
  version: "2.1"
paths:
  /web/api/v2.1/agents:
    get:
      operationId: s1_list_agents
      tags: [Endpoints]
      summary: Find endpoints (hosts, laptops, servers) that run the agent, by name, IP address, user, OS, version, infection or isolation state. Each row's id is what the agent actions take.
      x-keywords: [hosts, machines, devices, computers, workstations, sensors, offline, outdated, infected, hostname, lookup, last seen, checked in, logged on user, isolated, protected, unhealthy, pending reboot, serial number, windows, macos, linux, fleet, details, status, ip address, which machine has, mac, quarantined, contained, who is logged on, online]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - $ref: "#/components/parameters/activeThreats__gt"
        - $ref: "#/components/parameters/agentVersions"
        - $ref: "#/components/parameters/appsVulnerabilityStatuses"
        - $ref: "#/components/parameters/computerName"
        - $ref: "#/components/parameters/computerName__contains"
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/createdAt__gt"
        - $ref: "#/components/parameters/createdAt__gte"
        - $ref: "#/components/parameters/createdAt__lt"
        - $ref: "#/components/parameters/createdAt__lte"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/domains"
        - $ref: "#/components/parameters/externalIp__contains"
        - $ref: "#/components/parameters/filterId"
        - $ref: "#/components/parameters/groupIds"
        - $ref: "#/components/parameters/ids"
        - $ref: "#/components/parameters/infected"
        - $ref: "#/components/parameters/isActive"
        - $ref: "#/components/parameters/isDecommissioned"
        - $ref: "#/components/parameters/isPendingUninstall"
        - $ref: "#/components/parameters/isUninstalled"
        - $ref: "#/components/parameters/isUpToDate"
        - $ref: "#/components/parameters/lastActiveDate__gte"
        - $ref: "#/components/parameters/lastActiveDate__lte"
        - $ref: "#/components/parameters/lastLoggedInUserName__contains"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/machineTypes"
        - $ref: "#/components/parameters/mitigationMode"
        - $ref: "#/components/parameters/networkInterfaceInet__contains"
        - $ref: "#/components/parameters/networkStatuses"
        - $ref: "#/components/parameters/operationalStates"
        - $ref: "#/components/parameters/osTypes"
        - $ref: "#/components/parameters/query"
        - $ref: "#/components/parameters/scanStatuses"
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string}, description: "A field name, such as createdAt or id."}
        - $ref: "#/components/parameters/sortOrder"
        - $ref: "#/components/parameters/updatedAt__gte"
        - $ref: "#/components/parameters/updatedAt__lte"
        - $ref: "#/components/parameters/userActionsNeeded"
        - $ref: "#/components/parameters/uuid"
        - $ref: "#/components/parameters/uuids"
      responses: {"200": {description: OK}}
  /web/api/v2.1/agents/count:
    get:
      operationId: s1_count_agents
      tags: [Endpoints]
      summary: Count the endpoints that match a filter without listing them.
      x-keywords: [how many, number, total, hosts, machines, fleet size, estate, windows, linux, macos, protected]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - $ref: "#/components/parameters/activeThreats__gt"
        - $ref: "#/components/parameters/agentVersions"
        - $ref: "#/components/parameters/appsVulnerabilityStatuses"
        - $ref: "#/components/parameters/computerName"
        - $ref: "#/components/parameters/computerName__contains"
        - $ref: "#/components/parameters/createdAt__gt"
        - $ref: "#/components/parameters/createdAt__gte"
        - $ref: "#/components/parameters/createdAt__lt"
        - $ref: "#/components/parameters/createdAt__lte"
        - $ref: "#/components/parameters/domains"
        - $ref: "#/components/parameters/externalIp__contains"
        - $ref: "#/components/parameters/filterId"
        - $ref: "#/components/parameters/groupIds"
        - $ref: "#/components/parameters/ids"
        - $ref: "#/components/parameters/infected"
        - $ref: "#/components/parameters/isActive"
        - $ref: "#/components/parameters/isDecommissioned"
        - $ref: "#/components/parameters/isPendingUninstall"
        - $ref: "#/components/parameters/isUninstalled"
        - $ref: "#/components/parameters/isUpToDate"
        - $ref: "#/components/parameters/lastActiveDate__gte"
        - $ref: "#/components/parameters/lastActiveDate__lte"
        - $ref: "#/components/parameters/lastLoggedInUserName__contains"
        - $ref: "#/components/parameters/machineTypes"
        - $ref: "#/components/parameters/mitigationMode"
        - $ref: "#/components/parameters/networkInterfaceInet__contains"
        - $ref: "#/components/parameters/networkStatuses"
        - $ref: "#/components/parameters/operationalStates"
        - $ref: "#/components/parameters/osTypes"
        - $ref: "#/components/parameters/query"
        - $ref: "#/components/parameters/scanStatuses"
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/updatedAt__gte"
        - $ref: "#/components/parameters/updatedAt__lte"
        - $ref: "#/components/parameters/userActionsNeeded"
        - $ref: "#/components/parameters/uuid"
        - $ref: "#/components/parameters/uuids"
      responses: {"200": {description: OK}}
  /web/api/v2.1/agents/applications:
    get:
      operationId: s1_list_agent_applications
      tags: [Endpoints]
      summary: List the software installed on given endpoints.
      x-keywords: [programs, apps, packages, installed, host]
      parameters:
        - {name: ids, in: query, required: true, explode: false, schema: {type: array, items: {type: string}}}
      responses: {"200": {description: OK}}
  /web/api/v2.1/agents/tags:
    get:
      operationId: s1_list_agent_tags
      tags: [Endpoints]
      summary: List the key and value tags that endpoints can carry, with their ids.
      x-keywords: [labels]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - $ref: "#/components/parameters/countOnly"
        - {name: createdBy, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/description"
        - $ref: "#/components/parameters/groupIds"
        - $ref: "#/components/parameters/ids"
        - $ref: "#/components/parameters/includeChildren"
        - {name: includeEndpointCounters, in: query, schema: {type: boolean}}
        - {name: includeExclusionCounters, in: query, schema: {type: boolean}}
        - $ref: "#/components/parameters/includeParents"
        - $ref: "#/components/parameters/isDecommissioned"
        - $ref: "#/components/parameters/isUninstalled"
        - {name: key, in: query, schema: {type: string}}
        - {name: key__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/query"
        - {name: scopePath, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string, enum: [key, value, description, updatedAt, createdBy, updatedBy, scopePath]}}
        - $ref: "#/components/parameters/sortOrder"
        - {name: updatedBy, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/value"
        - $ref: "#/components/parameters/value__contains"
      responses: {"200": {description: OK}}
  /web/api/v2.1/agents/passphrases:
    get:
      operationId: s1_get_agent_passphrases
      tags: [Endpoints]
      summary: "Reveal the passphrases that unlock or uninstall agents locally. These are credentials: whoever holds one can remove protection."
      x-keywords: [anti-tamper, password, uninstall key, secret]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - $ref: "#/components/parameters/activeThreats__gt"
        - $ref: "#/components/parameters/agentVersions"
        - $ref: "#/components/parameters/appsVulnerabilityStatuses"
        - $ref: "#/components/parameters/computerName"
        - $ref: "#/components/parameters/computerName__contains"
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/createdAt__gt"
        - $ref: "#/components/parameters/createdAt__gte"
        - $ref: "#/components/parameters/createdAt__lt"
        - $ref: "#/components/parameters/createdAt__lte"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/domains"
        - $ref: "#/components/parameters/externalIp__contains"
        - $ref: "#/components/parameters/filterId"
        - $ref: "#/components/parameters/groupIds"
        - $ref: "#/components/parameters/ids"
        - $ref: "#/components/parameters/infected"
        - $ref: "#/components/parameters/isActive"
        - $ref: "#/components/parameters/isDecommissioned"
        - $ref: "#/components/parameters/isPendingUninstall"
        - $ref: "#/components/parameters/isUninstalled"
        - $ref: "#/components/parameters/isUpToDate"
        - $ref: "#/components/parameters/lastActiveDate__gte"
        - $ref: "#/components/parameters/lastActiveDate__lte"
        - $ref: "#/components/parameters/lastLoggedInUserName__contains"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/machineTypes"
        - $ref: "#/components/parameters/mitigationMode"
        - $ref: "#/components/parameters/networkInterfaceInet__contains"
        - $ref: "#/components/parameters/networkStatuses"
        - $ref: "#/components/parameters/operationalStates"
        - $ref: "#/components/parameters/osTypes"
        - $ref: "#/components/parameters/query"
        - $ref: "#/components/parameters/scanStatuses"
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - $ref: "#/components/parameters/updatedAt__gte"
        - $ref: "#/components/parameters/updatedAt__lte"
        - $ref: "#/components/parameters/userActionsNeeded"
        - $ref: "#/components/parameters/uuid"
        - $ref: "#/components/parameters/uuids"
      responses: {"200": {description: OK}}
  /web/api/v2.1/agents/actions/disconnect:
    post:
      operationId: s1_isolate_agents
      tags: [Response]
      summary: Isolate endpoints from the network, so that they reach only the console. Undo with s1_reconnect_agents.
      x-keywords: [contain, containment, quarantine host, disconnect, cut off, machine, laptop, compromised, infected, take offline, stop the spread, lock down, block traffic, pull the plug]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [filter]
              properties: {filter: {$ref: "#/components/schemas/AgentFilter"}}
      responses: {"200": {description: OK}}
  /web/api/v2.1/agents/actions/connect:
    post:
      operationId: s1_reconnect_agents
      tags: [Response]
      summary: Put isolated endpoints back on the network.
      x-keywords: [unisolate, release, lift containment, unquarantine host, restore connectivity, back online, undo isolation, allow, talk again, cleaned]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [filter]
              properties: {filter: {$ref: "#/components/schemas/AgentFilter"}}
      responses: {"200": {description: OK}}
  /web/api/v2.1/agents/actions/initiate-scan:
    post:
      operationId: s1_start_scan
      tags: [Response]
      summary: Start a full disk malware scan on endpoints.
      x-keywords: [antivirus, av, sweep, run, host, virus check, kick off, on demand]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [filter]
              properties: {filter: {$ref: "#/components/schemas/AgentFilter"}}
      responses: {"200": {description: OK}}
  /web/api/v2.1/agents/actions/abort-scan:
    post:
      operationId: s1_abort_scan
      tags: [Response]
      summary: Stop a full disk scan that is running on endpoints.
      x-keywords: [cancel, antivirus, host, halt, interrupt, slow, cpu]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [filter]
              properties: {filter: {$ref: "#/components/schemas/AgentFilter"}}
      responses: {"200": {description: OK}}
  /web/api/v2.1/agents/actions/fetch-logs:
    post:
      operationId: s1_fetch_agent_logs
      tags: [Response]
      summary: Ask endpoints to upload their agent's diagnostic logs to the console.
      x-keywords: [collect, troubleshooting, support bundle]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [filter]
              properties:
                data:
                  type: object
                  properties:
                    agentLogs: {type: boolean}
                    customerFacingLogs: {type: boolean}
                    platformLogs: {type: boolean}
                filter: {$ref: "#/components/schemas/AgentFilter"}
      responses: {"200": {description: OK}}
  /web/api/v2.1/agents/{agent_id}/actions/fetch-files:
    post:
      operationId: s1_fetch_agent_files
      tags: [Response]
      summary: Ask one endpoint to upload files, named by path, to the console as a password-protected ZIP.
      x-keywords: [collect, retrieve, pull, evidence, forensics, artifact, host, grab, download, copy, acquire, remote, from a laptop]
      parameters:
        - {name: agent_id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data]
              properties:
                data:
                  type: object
                  required: [files, password]
                  properties:
                    files: {type: array, items: {type: string}, description: Absolute paths.}
                    password: {type: string, description: Protects the ZIP; at least 10 characters of mixed kinds.}
      responses: {"200": {description: OK}}
  /web/api/v2.1/agents/actions/restart-machine:
    post:
      operationId: s1_restart_machines
      tags: [Response]
      summary: Reboot endpoints. Their users lose unsaved work.
      x-keywords: [restart, host, computer, bounce, power cycle]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [filter]
              properties: {filter: {$ref: "#/components/schemas/AgentFilter"}}
      responses: {"200": {description: OK}}
  /web/api/v2.1/agents/actions/shutdown:
    post:
      operationId: s1_shut_down_machines
      tags: [Response]
      summary: Power endpoints off. The console cannot turn them on again.
      x-keywords: [shutdown, halt, turn off, host, computer]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [filter]
              properties: {filter: {$ref: "#/components/schemas/AgentFilter"}}
      responses: {"200": {description: OK}}
  /web/api/v2.1/agents/actions/decommission:
    post:
      operationId: s1_decommission_agents
      tags: [Response]
      summary: Remove endpoints from the console's lists. The agent stays installed and returns if it checks in.
      x-keywords: [retire, stale, offboard, host, dead, old, delete, clean up, free licences, disposed]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [filter]
              properties: {filter: {$ref: "#/components/schemas/AgentFilter"}}
      responses: {"200": {description: OK}}
  /web/api/v2.1/agents/actions/uninstall:
    post:
      operationId: s1_uninstall_agents
      tags: [Response]
      summary: Uninstall the agent from endpoints, leaving them unprotected and out of the console's reach.
      x-keywords: [remove sensor, host, strip, take off, edr, software]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [filter]
              properties: {filter: {$ref: "#/components/schemas/AgentFilter"}}
      responses: {"200": {description: OK}}
  /web/api/v2.1/agents/actions/disable-agent:
    post:
      operationId: s1_disable_agents
      tags: [Response]
      summary: Switch protection off on endpoints, for good or until a set time. Undo with s1_enable_agents.
      x-keywords: [pause, suspend, turn off sensor, temporarily, edr, troubleshoot]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data, filter]
              properties:
                data:
                  type: object
                  required: [shouldReboot]
                  properties:
                    expiration: {type: string}
                    expirationTimezone: {type: string}
                    shouldReboot: {type: boolean, description: Also reboot the endpoints; true needs the destructive tier.}
                filter: {$ref: "#/components/schemas/AgentFilter"}
      responses: {"200": {description: OK}}
  /web/api/v2.1/agents/actions/enable-agent:
    post:
      operationId: s1_enable_agents
      tags: [Response]
      summary: Switch protection back on where the agent was disabled.
      x-keywords: [resume, re-enable, turn on sensor]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data, filter]
              properties:
                data:
                  type: object
                  required: [shouldReboot]
                  properties:
                    shouldReboot: {type: boolean, description: Also reboot the endpoints; true needs the destructive tier.}
                filter: {$ref: "#/components/schemas/AgentFilter"}
      responses: {"200": {description: OK}}
  /web/api/v2.1/agents/actions/move-to-site:
    post:
      operationId: s1_move_agents_to_site
      tags: [Response]
      summary: Move endpoints to another site, whose policy they then follow.
      x-keywords: [transfer, reassign, host]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data, filter]
              properties:
                data: {type: object, required: [targetSiteId], properties: {targetSiteId: {type: string}}}
                filter: {$ref: "#/components/schemas/AgentFilter"}
      responses: {"200": {description: OK}}
  /web/api/v2.1/agents/actions/manage-tags:
    post:
      operationId: s1_tag_agents
      tags: [Response]
      summary: Add, remove or replace tags on endpoints. Tag ids come from s1_list_agent_tags.
      description: Removing or replacing needs the destructive tier.
      x-keywords: [label, untag, host]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data, filter]
              properties:
                data:
                  type: array
                  items:
                    type: object
                    required: [operation, tagId]
                    properties: {operation: {type: string, enum: [add, remove, override]}, tagId: {type: string}}
                filter: {$ref: "#/components/schemas/AgentFilter"}
      responses: {"200": {description: OK}}
  /web/api/v2.1/agents/actions/broadcast:
    post:
      operationId: s1_message_agents
      tags: [Response]
      summary: Show a pop-up message to the people at endpoints.
      x-keywords: [broadcast, notify user, send, warn, screen]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data, filter]
              properties:
                data: {type: object, required: [message], properties: {message: {type: string}}}
                filter: {$ref: "#/components/schemas/AgentFilter"}
      responses: {"200": {description: OK}}
  /web/api/v2.1/threats:
    get:
      operationId: s1_list_threats
      tags: [Threats]
      summary: Find threats that agents detected on endpoints, with file, hash, host, verdict and mitigation state.
      x-keywords: [malware, ransomware, virus, detections, incidents, infections, unresolved, edr, active, unmitigated, infected, trojan, found, caught, blocked]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - $ref: "#/components/parameters/agentIds"
        - {name: analystVerdicts, in: query, explode: false, schema: {type: array, items: {type: string, enum: [undefined, true_positive, false_positive, suspicious]}}}
        - {name: classificationSources, in: query, explode: false, schema: {type: array, items: {type: string, enum: [Cloud, Behavioral, Static, Engine]}}}
        - {name: classifications, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/computerName__contains"
        - {name: confidenceLevels, in: query, explode: false, schema: {type: array, items: {type: string, enum: [malicious, suspicious, n/a]}}}
        - {name: contentHash__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: contentHashes, in: query, explode: false, schema: {type: array, items: {type: string}}, description: SHA-1 hashes.}
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/createdAt__gt"
        - $ref: "#/components/parameters/createdAt__gte"
        - $ref: "#/components/parameters/createdAt__lt"
        - $ref: "#/components/parameters/createdAt__lte"
        - $ref: "#/components/parameters/cursor"
        - {name: engines, in: query, explode: false, schema: {type: array, items: {type: string, enum: [reputation, sentinelone_cloud, cloud_detection, user_blacklist, pre_execution, pre_execution_suspicious, executables, data_files, exploits, penetration, pup, lateral_movement, remote_shell, manual, application_control, threat_intelligence, watchtower_cloud_detection, driver_blocking, idr, drift_detection, network_protection]}}}
        - {name: externalTicketIds, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: failedActions, in: query, schema: {type: boolean}}
        - {name: filePath__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/groupIds"
        - $ref: "#/components/parameters/ids"
        - {name: incidentStatuses, in: query, explode: false, schema: {type: array, items: {type: string, enum: [unresolved, in_progress, resolved]}}}
        - {name: initiatedBy, in: query, explode: false, schema: {type: array, items: {type: string, enum: [agent_policy, full_disk_scan, sentinelctl, dv_command, console_api, on_demand_scan, star_active, star_manual, cloud_detection, threat_intelligence, watchtower_cloud_detection]}}}
        - $ref: "#/components/parameters/limit"
        - {name: mitigationStatuses, in: query, explode: false, schema: {type: array, items: {type: string, enum: [not_mitigated, mitigated, marked_as_benign]}}}
        - {name: noteExists, in: query, schema: {type: boolean}}
        - $ref: "#/components/parameters/osTypes"
        - {name: pendingActions, in: query, schema: {type: boolean}}
        - $ref: "#/components/parameters/query"
        - {name: rebootRequired, in: query, schema: {type: boolean}}
        - {name: resolved, in: query, schema: {type: boolean}}
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string, enum: [id, createdAt, updatedAt, mitigationStatus, fileDisplayName, agentVersion, agentMachineType, siteId, siteName, agentComputerName, filePath, contentHash, collectionId, classification, createdDate, cloudAccount, cloudImage, cloudInstanceId, cloudInstanceSize, cloudLocation, cloudNetwork]}}
        - $ref: "#/components/parameters/sortOrder"
        - {name: storylines, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/tenant"
        - {name: threatDetails__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/updatedAt__gte"
        - $ref: "#/components/parameters/updatedAt__lte"
      responses: {"200": {description: OK}}
  /web/api/v2.1/threats/{threat_id}/timeline:
    get:
      operationId: s1_get_threat_timeline
      tags: [Threats]
      summary: "Show what happened to one threat in time order: detection, mitigation and analysts' actions."
      x-keywords: [history, chronology, sequence, step by step, story]
      parameters:
        - $ref: "#/components/parameters/threat_id"
        - $ref: "#/components/parameters/accountIds"
        - $ref: "#/components/parameters/activityTypes"
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/groupIds"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/query"
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string, enum: [hash, activityType, primaryDescription, secondaryDescription, createdAt]}}
        - $ref: "#/components/parameters/sortOrder"
      responses: {"200": {description: OK}}
  /web/api/v2.1/threats/{threat_id}/explore/events:
    get:
      operationId: s1_list_threat_events
      tags: [Threats]
      summary: List the process, file, network and registry events in one threat's storyline.
      x-keywords: [process tree, telemetry, forensics, behaviour, explore, spawned, child processes, connections, dropped, attack chain]
      parameters:
        - $ref: "#/components/parameters/threat_id"
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/cursor"
        - {name: eventId, in: query, schema: {type: string}}
        - {name: eventSubTypes, in: query, explode: false, schema: {type: array, items: {type: string, enum: [PROCESSCREATION, PROCESSTERMINATION, PROCESSMODIFICATION, TCPV4, TCPV6, TCPV4LISTEN, TCPV6LISTEN, FILEMODIFICATION, FILESCAN, FILECREATION, FILEDELETION, FILERENAME, LOGIN, LOGOUT, HTTP, DNS, SCHEDTASKREGISTER, SCHEDTASKSTART, SCHEDTASKUPDATE, SCHEDTASKTRIGGER, SCHEDTASKDELETE, REGKEYCREATE, REGKEYRENAME, REGKEYDELETE, REGKEYEXPORT, REGKEYSECURITYCHANGED, REGKEYIMPORT, REGVALUEMODIFIED, REGVALUECREATE, REGISTRYACTION, BEHAVIORALINDICATORS, MODULE]}}}
        - {name: eventTypes, in: query, explode: false, schema: {type: array, items: {type: string, enum: [events, file, ip, url, dns, process, registry, scheduled_task, logins, indicators, module]}}}
        - $ref: "#/components/parameters/limit"
        - {name: processName__like, in: query, schema: {type: string}}
        - {name: skip, in: query, schema: {type: integer, minimum: 0, maximum: 1000000}, description: Rows to skip; use the cursor beyond 1000.}
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string, enum: [id, createdAt, eventType, fileSize, fileType, registryPath, registryId, registryClassification, pid, processName]}}
        - $ref: "#/components/parameters/sortOrder"
      responses: {"200": {description: OK}}
  /web/api/v2.1/threats/{threat_id}/notes:
    get:
      operationId: s1_list_threat_notes
      tags: [Threats]
      summary: Read analysts' notes on one threat.
      x-keywords: [comments, wrote, written, remarks, colleagues]
      parameters:
        - $ref: "#/components/parameters/threat_id"
        - $ref: "#/components/parameters/countOnly"
        - {name: creatorId, in: query, schema: {type: string}}
        - {name: creator__like, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string, enum: [createdAt, updatedAt]}}
        - $ref: "#/components/parameters/sortOrder"
      responses: {"200": {description: OK}}
  /web/api/v2.1/threats/mitigate/{action}:
    post:
      operationId: s1_mitigate_threats
      tags: [Response]
      summary: Kill a threat's processes, quarantine or release its file, remediate its changes, or roll the endpoint back.
      x-keywords: [stop malware, terminate, clean, rollback ransomware, unquarantine, macros, undo, revert, restore files, encrypted, remove malware, respond]
      parameters:
        - {name: action, in: path, required: true, schema: {type: string, enum: [kill, remediate, rollback-remediation, quarantine, un-quarantine, remove_macros, restore_macros]}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [filter]
              properties: {filter: {$ref: "#/components/schemas/ThreatFilter"}}
      responses: {"200": {description: OK}}
  /web/api/v2.1/threats/incident:
    post:
      operationId: s1_set_threat_status
      tags: [Threats]
      summary: Mark threats unresolved, in progress or resolved, optionally with a verdict.
      x-keywords: [close, reopen, incident, triage]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data, filter]
              properties:
                data:
                  type: object
                  required: [incidentStatus]
                  properties:
                    analystVerdict: {type: string, enum: [undefined, true_positive, false_positive, suspicious]}
                    incidentStatus: {type: string, enum: [unresolved, in_progress, resolved]}
                filter: {$ref: "#/components/schemas/ThreatFilter"}
      responses: {"200": {description: OK}}
  /web/api/v2.1/threats/analyst-verdict:
    post:
      operationId: s1_set_threat_verdict
      tags: [Threats]
      summary: Record whether threats are true positives, false positives or suspicious.
      x-keywords: [classify, benign, triage, disposition, real attack, false alarm, label, confirm]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data, filter]
              properties:
                data:
                  type: object
                  required: [analystVerdict]
                  properties:
                    analystVerdict: {type: string, enum: [undefined, true_positive, false_positive, suspicious]}
                filter: {$ref: "#/components/schemas/ThreatFilter"}
      responses: {"200": {description: OK}}
  /web/api/v2.1/threats/external-ticket-id:
    post:
      operationId: s1_set_threat_ticket
      tags: [Threats]
      summary: Link threats to a ticket number in another system.
      x-keywords: [jira, servicenow, case, reference]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data, filter]
              properties:
                data: {type: object, required: [externalTicketId], properties: {externalTicketId: {type: string}}}
                filter: {$ref: "#/components/schemas/ThreatFilter"}
      responses: {"200": {description: OK}}
  /web/api/v2.1/threats/add-to-blacklist:
    post:
      operationId: s1_block_threats
      tags: [Threats]
      summary: Put the file hashes of detected threats on the blocklist.
      x-keywords: [blacklist, ban, deny]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data, filter]
              properties:
                data:
                  type: object
                  required: [targetScope]
                  properties:
                    description: {type: string}
                    externalTicketId: {type: string}
                    note: {type: string}
                    targetScope: {type: string, enum: [group, site, account, tenant]}
                filter: {$ref: "#/components/schemas/ThreatFilter"}
      responses: {"200": {description: OK}}
  /web/api/v2.1/threats/add-to-exclusions:
    post:
      operationId: s1_exclude_threats
      tags: [Threats]
      summary: Create exclusions from detected threats, so that their hash, path or signer is no longer flagged.
      description: More than the threat's own file, or the whole console, needs the destructive tier.
      x-keywords: [allowlist, whitelist, false positive, suppress]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data, filter]
              properties:
                data:
                  type: object
                  required: [targetScope, type]
                  properties:
                    actions: {type: array, items: {type: string, enum: [upload, detect]}}
                    description: {type: string}
                    externalTicketId: {type: string}
                    macroModules:
                      type: object
                      properties: {description: {type: string}, hashes: {type: array, items: {type: string}}}
                    mode: {type: string, enum: [suppress, suppress_dynamic_only, suppress_dfi_only, disable_in_process_monitor, disable_in_process_monitor_deep, disable_all_monitors, disable_all_monitors_deep, suppress_app_control, suppress_drift_detection]}
                    note: {type: string}
                    pathExclusionType: {type: string}
                    targetScope: {type: string, enum: [group, site, account, tenant]}
                    type: {type: string, enum: [hash, path, certificate, browser, file_type]}
                    value: {type: string}
                filter: {$ref: "#/components/schemas/ThreatFilter"}
      responses: {"200": {description: OK}}
  /web/api/v2.1/threats/fetch-file:
    post:
      operationId: s1_fetch_threat_file
      tags: [Threats]
      summary: Ask the endpoint to upload one threat's file to the console as a password-protected ZIP. The filter must match exactly one threat.
      x-keywords: [malware sample, binary, download, collect, sandbox, reverse engineer, analysis, copy]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data, filter]
              properties:
                data:
                  type: object
                  required: [password]
                  properties:
                    password: {type: string, description: Protects the ZIP; at least 10 characters of mixed kinds.}
                filter: {$ref: "#/components/schemas/ThreatFilter"}
      responses: {"200": {description: OK}}
  /web/api/v2.1/threats/notes:
    post:
      operationId: s1_add_threat_note
      tags: [Threats]
      summary: Add a note to threats.
      x-keywords: [comment, annotate]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data, filter]
              properties:
                data: {type: object, required: [text], properties: {text: {type: string}}}
                filter: {$ref: "#/components/schemas/ThreatFilter"}
      responses: {"200": {description: OK}}
  /web/api/v2.1/threats/{threat_id}/notes/{note_id}:
    put:
      operationId: s1_update_threat_note
      tags: [Threats]
      summary: Change the text of a note on a threat.
      x-keywords: [edit comment]
      parameters:
        - $ref: "#/components/parameters/threat_id"
        - $ref: "#/components/parameters/note_id"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data]
              properties: {data: {type: object, required: [text], properties: {text: {type: string}}}}
      responses: {"200": {description: OK}}
    delete:
      operationId: s1_delete_threat_note
      tags: [Threats]
      summary: Delete a note from a threat.
      x-keywords: [remove comment]
      parameters:
        - $ref: "#/components/parameters/threat_id"
        - $ref: "#/components/parameters/note_id"
      responses: {"200": {description: OK}}
  /web/api/v2.1/activities:
    get:
      operationId: s1_list_activities
      tags: [Activity]
      summary: "Search the console's activity log: who did what and when, and what agents reported."
      x-keywords: [audit trail, history, logins, changes, admin actions, who isolated, who released, who mitigated, who disabled, signed in, done by, who added, who removed, who changed, who uninstalled, exclusion, blocklist, policy]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - $ref: "#/components/parameters/activityTypes"
        - {name: activityUuids, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/agentIds"
        - {name: alertIds, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/createdAt__gt"
        - $ref: "#/components/parameters/createdAt__gte"
        - $ref: "#/components/parameters/createdAt__lt"
        - $ref: "#/components/parameters/createdAt__lte"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/groupIds"
        - $ref: "#/components/parameters/ids"
        - {name: includeHidden, in: query, schema: {type: boolean}}
        - $ref: "#/components/parameters/limit"
        - {name: relatedIds, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: ruleIds, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string, enum: [id, activityType, createdAt]}}
        - $ref: "#/components/parameters/sortOrder"
        - {name: threatIds, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: userEmails, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/userIds"
      responses: {"200": {description: OK}}
  /web/api/v2.1/activities/types:
    get:
      operationId: s1_list_activity_types
      tags: [Activity]
      summary: List the activity type numbers and their meanings, for filtering s1_list_activities.
      x-keywords: [codes, audit event kinds]
      responses: {"200": {description: OK}}
  /web/api/v2.1/cloud-detection/alerts:
    get:
      operationId: s1_list_rule_alerts
      tags: [Detection rules]
      summary: Find alerts raised by custom detection (STAR) rules. Alerts of scheduled rules appear only in uam_list_alerts.
      x-keywords: [hits, matches, fired, triggered, own, homegrown]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - {name: analystVerdict, in: query, explode: false, schema: {type: array, items: {type: string, enum: [UNDEFINED, TRUE_POSITIVE, FALSE_POSITIVE, SUSPICIOUS]}}}
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/createdAt__gt"
        - $ref: "#/components/parameters/createdAt__gte"
        - $ref: "#/components/parameters/createdAt__lt"
        - $ref: "#/components/parameters/createdAt__lte"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/disablePagination"
        - $ref: "#/components/parameters/groupIds"
        - $ref: "#/components/parameters/ids"
        - {name: incidentStatus, in: query, explode: false, schema: {type: array, items: {type: string, enum: [UNRESOLVED, IN_PROGRESS, RESOLVED]}}}
        - $ref: "#/components/parameters/limit"
        - {name: machineType, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: origAgentName__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: origAgentOsRevision__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: origAgentUuid__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: origAgentVersion__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: osType, in: query, explode: false, schema: {type: array, items: {type: string, enum: [windows, linux, windows_legacy, macos]}}}
        - $ref: "#/components/parameters/query"
        - {name: reportedAt__gt, in: query, schema: {type: string}}
        - {name: reportedAt__gte, in: query, schema: {type: string}}
        - {name: reportedAt__lt, in: query, schema: {type: string}}
        - {name: reportedAt__lte, in: query, schema: {type: string}}
        - {name: ruleName__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/scopes"
        - {name: severity, in: query, explode: false, schema: {type: array, items: {type: string, enum: [Low, Medium, High, Critical, Info]}}}
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string}, description: "A field name, such as id."}
        - $ref: "#/components/parameters/sortOrder"
        - {name: sourceProcessCommandline__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: sourceProcessFileHashMd5__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: sourceProcessFileHashSha1__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: sourceProcessFileHashSha256__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: sourceProcessFilePath__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: sourceProcessName__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: sourceProcessStoryline__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/tenant"
      responses: {"200": {description: OK}}
  /web/api/v2.1/cloud-detection/rules:
    get:
      operationId: s1_list_rules
      tags: [Detection rules]
      summary: List custom detection (STAR) rules, scheduled ones included, with query, severity and status.
      x-keywords: [detections, analytics, watchlist]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - {name: activeResponse, in: query, schema: {type: boolean}}
        - {name: attackSurfaces, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/creator__contains"
        - $ref: "#/components/parameters/cursor"
        - {name: descriptionSubstring, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/description__contains"
        - $ref: "#/components/parameters/disablePagination"
        - {name: excludeIds, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: expirationMode, in: query, schema: {type: string, enum: [Permanent, Temporary]}}
        - {name: expired, in: query, schema: {type: boolean}}
        - {name: filterBy, in: query, schema: {type: string, enum: [Template, Platform]}}
        - $ref: "#/components/parameters/groupIds"
        - $ref: "#/components/parameters/ids"
        - {name: isLegacy, in: query, schema: {type: boolean}, description: Sent as false unless given; true hides scheduled rules.}
        - $ref: "#/components/parameters/limit"
        - {name: mitreTactics, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: nameSubstring, in: query, schema: {type: string}, description: Fails beside queryType; prefer name__contains.}
        - $ref: "#/components/parameters/name__contains"
        - {name: platformRuleIds, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: query, in: query, explode: false, schema: {type: array, items: {type: string}}, description: Free-text search.}
        - {name: queryType, in: query, explode: false, schema: {type: array, items: {type: string, enum: [events, correlation, uebafirstseen, scheduled]}}}
        - {name: reachedLimit, in: query, schema: {type: boolean}}
        - {name: s1qlSubstring, in: query, schema: {type: string}}
        - {name: s1ql__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: scopeId, in: query, schema: {type: string}}
        - {name: scopeLevel, in: query, schema: {type: string, enum: [global, group, account, site]}}
        - $ref: "#/components/parameters/scopes"
        - {name: severities, in: query, explode: false, schema: {type: array, items: {type: string, enum: [Low, Medium, High, Critical, Info]}}}
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string, enum: [id, name, status, expirationMode, expired, queryType, reachedLimit, statusReason, severity, expiration, createdAt, updatedAt, generatedAlerts, description, scopeHierarchy, scope, activeResponse, lastAlertTime, queryLang]}}
        - $ref: "#/components/parameters/sortOrder"
        - {name: sources, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: status, in: query, explode: false, schema: {type: array, items: {type: string, enum: [Draft, Activating, Active, Disabling, Disabled, Deleted, Deleting]}}}
        - {name: statuses, in: query, explode: false, schema: {type: array, items: {type: string, enum: [Activating, Active, Disabling, Disabled]}}}
      responses: {"200": {description: OK}}
    post:
      operationId: s1_create_rule
      tags: [Detection rules]
      summary: Create a custom detection (STAR) rule from a query. A rule that isolates or mitigates by itself needs the destructive tier.
      x-keywords: [new, write, add detection, alert on, alert me whenever, detect, catch, trigger, watch for, behaviour, analytic]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Rule"}
      responses: {"200": {description: OK}}
    delete:
      operationId: s1_delete_rules
      tags: [Detection rules]
      summary: Delete custom detection (STAR) rules for good.
      x-keywords: [remove]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [filter]
              properties: {filter: {$ref: "#/components/schemas/RuleFilter"}}
      responses: {"200": {description: OK}}
  /web/api/v2.1/cloud-detection/alerts/incident:
    post:
      operationId: s1_set_rule_alert_status
      tags: [Detection rules]
      summary: Mark alerts of custom detection (STAR) rules unresolved, in progress or resolved.
      x-keywords: [close, reopen, incident, triage]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data, filter]
              properties:
                data:
                  type: object
                  required: [incidentStatus]
                  properties:
                    incidentStatus: {type: string, enum: [unresolved, UNRESOLVED, in_progress, IN_PROGRESS, resolved, RESOLVED]}
                filter: {$ref: "#/components/schemas/RuleAlertFilter"}
      responses: {"200": {description: OK}}
  /web/api/v2.1/cloud-detection/alerts/analyst-verdict:
    post:
      operationId: s1_set_rule_alert_verdict
      tags: [Detection rules]
      summary: Record whether alerts of custom detection (STAR) rules are true positives, false positives or suspicious.
      x-keywords: [classify, triage, disposition]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data, filter]
              properties:
                data:
                  type: object
                  required: [analystVerdict]
                  properties:
                    analystVerdict: {type: string, enum: [undefined, UNDEFINED, true_positive, TRUE_POSITIVE, false_positive, FALSE_POSITIVE, suspicious, SUSPICIOUS]}
                filter: {$ref: "#/components/schemas/RuleAlertFilter"}
      responses: {"200": {description: OK}}
  /web/api/v2.1/cloud-detection/rules/{rule_id}:
    put:
      operationId: s1_update_rule
      tags: [Detection rules]
      summary: Replace the definition of a custom detection (STAR) rule.
      x-keywords: [edit, tune, change detection]
      parameters:
        - {name: rule_id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Rule"}
      responses: {"200": {description: OK}}
  /web/api/v2.1/cloud-detection/rules/enable:
    put:
      operationId: s1_enable_rules
      tags: [Detection rules]
      summary: Activate custom detection (STAR) rules.
      x-keywords: [turn on, switch on]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [filter]
              properties: {filter: {$ref: "#/components/schemas/RuleFilter"}}
      responses: {"200": {description: OK}}
  /web/api/v2.1/cloud-detection/rules/disable:
    put:
      operationId: s1_disable_rules
      tags: [Detection rules]
      summary: Deactivate custom detection (STAR) rules without deleting them.
      x-keywords: [turn off, pause, silence, noisy, mute]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [filter]
              properties: {filter: {$ref: "#/components/schemas/RuleFilter"}}
      responses: {"200": {description: OK}}
  /web/api/v2.1/exclusions:
    get:
      operationId: s1_list_exclusions
      tags: [Exclusions and blocklist]
      summary: "List exclusions: the paths, hashes, certificates and file types that agents leave alone."
      x-keywords: [allowlist, whitelist, exceptions, ignored, not scanned, skipped, folders, blind spots, do not scan]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - {name: applicationName__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: childProcess, in: query, schema: {type: boolean}}
        - {name: conditions, in: query, explode: false, schema: {type: array, items: {type: string, enum: [white_hash, path, certificate, file_type, browser, commandline, container_native, user, host, process]}}}
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/createdAt__gt"
        - $ref: "#/components/parameters/createdAt__gte"
        - $ref: "#/components/parameters/createdAt__lt"
        - $ref: "#/components/parameters/createdAt__lte"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/description__contains"
        - {name: engines, in: query, explode: false, schema: {type: array, items: {type: string, enum: [suppress, suppress_dfi_only, suppress_dynamic_only, suppress_app_control, suppress_drift_detection, ad_secure_ep]}}}
        - {name: exclusionName__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/groupIds"
        - $ref: "#/components/parameters/ids"
        - $ref: "#/components/parameters/imported"
        - {name: inAppInventory, in: query, schema: {type: boolean}}
        - $ref: "#/components/parameters/includeChildren"
        - $ref: "#/components/parameters/includeParents"
        - {name: interactionLevel, in: query, explode: false, schema: {type: array, items: {type: string, enum: [disable_all_monitors, disable_in_process_monitor, identity_only]}}}
        - $ref: "#/components/parameters/limit"
        - {name: modeType, in: query, schema: {type: string, enum: [all, suppression, agent_interoperability, binary_vault]}}
        - $ref: "#/components/parameters/modes"
        - {name: notRecommended, in: query, explode: false, schema: {type: array, items: {type: string, enum: [Not recommended, Not allowed, NONE, duplicated_value_sha1, duplicated_value_sha256, duplicated_value_sha1_sha256, Duplication]}}}
        - $ref: "#/components/parameters/osTypes"
        - {name: pathExclusionTypes, in: query, explode: false, schema: {type: array, items: {type: string, enum: [file, folder, subfolders]}}}
        - $ref: "#/components/parameters/query"
        - $ref: "#/components/parameters/recommendations"
        - {name: scopePath__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string, enum: [id, createdAt, updatedAt, mode, source, description, pathExclusionType, osType, scope, subfolders, type, userName, scopePath, value, actions, imported, applicationName, inAppInventory]}}
        - $ref: "#/components/parameters/sortOrder"
        - $ref: "#/components/parameters/source"
        - $ref: "#/components/parameters/tenant"
        - {name: threatType, in: query, explode: false, schema: {type: array, items: {type: string, enum: [EDR, IDR]}}}
        - {name: type, in: query, schema: {type: string, enum: [path, certificate, browser, file_type, white_hash, dv_exclusions]}}
        - {name: types, in: query, explode: false, schema: {type: array, items: {type: string, enum: [path, certificate, browser, file_type, white_hash, dv_exclusions]}}}
        - $ref: "#/components/parameters/unified"
        - $ref: "#/components/parameters/updatedAt__gt"
        - $ref: "#/components/parameters/updatedAt__gte"
        - $ref: "#/components/parameters/updatedAt__lt"
        - $ref: "#/components/parameters/updatedAt__lte"
        - $ref: "#/components/parameters/userIds"
        - $ref: "#/components/parameters/user__contains"
        - $ref: "#/components/parameters/value"
        - $ref: "#/components/parameters/value__contains"
      responses: {"200": {description: OK}}
    post:
      operationId: s1_create_exclusion
      tags: [Exclusions and blocklist]
      summary: Exclude a path, hash, certificate or file type from detection in a scope. Check it first with s1_validate_exclusion.
      description: More than one file, or the whole console, needs the destructive tier.
      x-keywords: [allowlist, whitelist, exception, ignore, add, folder, directory, false positive, stop flagging, skip scanning, legitimate software, trusted, keeps getting killed, wrongly blocked]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data, filter]
              properties:
                data:
                  type: object
                  required: [osType, type, value]
                  properties:
                    actions: {type: array, items: {type: string, enum: [upload, detect]}}
                    description: {type: string}
                    inject: {type: boolean}
                    mode: {type: string, enum: [suppress, suppress_dynamic_only, suppress_dfi_only, disable_in_process_monitor, disable_in_process_monitor_deep, disable_all_monitors, disable_all_monitors_deep, suppress_app_control, suppress_drift_detection]}
                    osType: {type: string, enum: [macos, windows, windows_legacy, linux]}
                    pathExclusionType: {type: string, description: "file, folder or subfolders."}
                    source: {type: string}
                    type: {type: string, enum: [path, certificate, browser, file_type, white_hash]}
                    value: {type: string}
                filter: {$ref: "#/components/schemas/Scope"}
      responses: {"200": {description: OK}}
    delete:
      operationId: s1_delete_exclusions
      tags: [Exclusions and blocklist]
      summary: Delete exclusions by id, so that agents inspect those items again.
      x-keywords: [remove allowlist, whitelist, exception]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data]
              properties:
                data:
                  type: object
                  required: [ids]
                  properties:
                    ids: {type: array, items: {type: string}}
                    type: {type: string, enum: [path, certificate, browser, file_type, white_hash]}
      responses: {"200": {description: OK}}
  /web/api/v2.1/restrictions:
    get:
      operationId: s1_list_blocklist
      tags: [Exclusions and blocklist]
      summary: List the file hashes that are blocked from running.
      x-keywords: [blacklist, denylist, banned, restrictions]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/createdAt__gt"
        - $ref: "#/components/parameters/createdAt__gte"
        - $ref: "#/components/parameters/createdAt__lt"
        - $ref: "#/components/parameters/createdAt__lte"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/description__contains"
        - $ref: "#/components/parameters/groupIds"
        - $ref: "#/components/parameters/ids"
        - $ref: "#/components/parameters/imported"
        - $ref: "#/components/parameters/includeChildren"
        - $ref: "#/components/parameters/includeParents"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/modes"
        - $ref: "#/components/parameters/osTypes"
        - $ref: "#/components/parameters/query"
        - $ref: "#/components/parameters/recommendations"
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string, enum: [id, createdAt, updatedAt, osType, description, scope, value, userName, source, scopePath, imported]}}
        - $ref: "#/components/parameters/sortOrder"
        - $ref: "#/components/parameters/source"
        - $ref: "#/components/parameters/tenant"
        - {name: type, in: query, schema: {type: string, enum: [black_hash]}}
        - {name: types, in: query, explode: false, schema: {type: array, items: {type: string, enum: [black_hash]}}}
        - $ref: "#/components/parameters/unified"
        - $ref: "#/components/parameters/updatedAt__gt"
        - $ref: "#/components/parameters/updatedAt__gte"
        - $ref: "#/components/parameters/updatedAt__lt"
        - $ref: "#/components/parameters/updatedAt__lte"
        - $ref: "#/components/parameters/userIds"
        - $ref: "#/components/parameters/user__contains"
        - $ref: "#/components/parameters/value"
        - $ref: "#/components/parameters/value__contains"
      responses: {"200": {description: OK}}
    post:
      operationId: s1_block_hash
      tags: [Exclusions and blocklist]
      summary: Block a file from running in a scope, by its SHA-1 or SHA-256 hash.
      description: 'Example body: {"data": {"type": "black_hash", "osType": "windows", "value": "<SHA-1>"}, "filter": {"siteIds": ["<id>"]}}. To block the file of a known threat, s1_block_threats is shorter.'
      x-keywords: [blacklist, blocklist, denylist, ban, add, prevent, never run, executable, malicious, malware, everywhere, stop from running, binary]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data, filter]
              properties:
                data:
                  type: object
                  description: The file to block. Give its SHA-1 as value, its SHA-256 as sha256Value, or both.
                  required: [osType, type]
                  properties:
                    description: {type: string, description: "Why it is blocked, as the console will show."}
                    osType: {type: string, description: An entry covers one system., enum: [macos, windows, windows_legacy, linux]}
                    sha256Value: {type: string, pattern: "^[0-9A-Fa-f]{64}$", description: "The file's SHA-256: 64 hex digits."}
                    source: {type: string, description: "Where the hash came from, such as a ticket or a feed."}
                    type: {type: string, description: Always black_hash., enum: [black_hash]}
                    value: {type: string, pattern: "^[0-9A-Fa-f]{40}$", description: "The file's SHA-1: 40 hex digits. A SHA-256 goes in sha256Value, and an MD5 cannot be blocked."}
                filter: {$ref: "#/components/schemas/Scope"}
      responses: {"200": {description: OK}}
    delete:
      operationId: s1_unblock_hashes
      tags: [Exclusions and blocklist]
      summary: Remove entries from the hash blocklist by id, so that those files may run again.
      x-keywords: [delete blacklist, unban, take off, allow again, mistake, denylist]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data]
              properties:
                data:
                  type: object
                  required: [ids]
                  properties: {ids: {type: array, items: {type: string}}, type: {type: string, enum: [black_hash]}}
      responses: {"200": {description: OK}}
  /web/api/v2.1/hashes/{hash}/verdict:
    get:
      operationId: s1_get_hash_verdict
      tags: [Threat intelligence]
      summary: Look up whether SentinelOne knows a file's SHA-1 hash as malicious.
      x-keywords: [reputation, check, known bad, safe, clean, malware]
      parameters:
        - {name: hash, in: path, required: true, schema: {type: string}, description: "SHA-1, in hex."}
      responses: {"200": {description: OK}}
  /web/api/v2.1/exclusions/validate:
    post:
      operationId: s1_validate_exclusion
      tags: [Exclusions and blocklist]
      summary: Check whether a planned exclusion is unsafe or forbidden. Nothing is created.
      x-keywords: [test, allowlist, risky, recommended, safe, dangerous, before excluding]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data]
              properties:
                data:
                  type: object
                  properties:
                    exclusionType: {type: string, enum: [path, certificate, browser, file_type, hash]}
                    osType: {type: string, enum: [macos, windows, windows_legacy, linux]}
                    value: {type: string}
      responses: {"200": {description: OK}}
  /web/api/v2.1/sites:
    get:
      operationId: s1_list_sites
      tags: [Organisation]
      summary: List sites with their licence use and expiry. The rows are in data.sites.
      x-keywords: [seats, license, scope, offices]
      parameters:
        - {name: accountId, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/accountIds"
        - {name: accountName__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/activeLicenses"
        - {name: adminOnly, in: query, schema: {type: boolean}}
        - {name: availableMoveSites, in: query, schema: {type: boolean}}
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/createdAt"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/description"
        - $ref: "#/components/parameters/description__contains"
        - $ref: "#/components/parameters/expiration"
        - $ref: "#/components/parameters/externalId"
        - $ref: "#/components/parameters/features"
        - {name: healthStatus, in: query, schema: {type: boolean}}
        - $ref: "#/components/parameters/isDefault"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/module"
        - $ref: "#/components/parameters/name"
        - $ref: "#/components/parameters/name__contains"
        - $ref: "#/components/parameters/query"
        - $ref: "#/components/parameters/siteIds"
        - {name: siteType, in: query, schema: {type: string, enum: [Trial, Paid]}}
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - $ref: "#/components/parameters/sku"
        - {name: sortBy, in: query, schema: {type: string, enum: [id, name, totalLicenses, expiration, siteType, state, suite, createdAt, updatedAt, activeLicenses, accountName, sku, description, usageType]}}
        - $ref: "#/components/parameters/sortOrder"
        - $ref: "#/components/parameters/state"
        - $ref: "#/components/parameters/states"
        - {name: suite, in: query, schema: {type: string, enum: [Core, Control, Complete]}}
        - $ref: "#/components/parameters/totalLicenses"
        - $ref: "#/components/parameters/updatedAt"
      responses: {"200": {description: OK}}
  /web/api/v2.1/sites/{site_id}:
    get:
      operationId: s1_get_site
      tags: [Organisation]
      summary: Show one site by id.
      x-keywords: [details, license]
      parameters:
        - {name: site_id, in: path, required: true, schema: {type: string}}
      responses: {"200": {description: OK}}
  /web/api/v2.1/groups:
    get:
      operationId: s1_list_groups
      tags: [Organisation]
      summary: List endpoint groups with their site and number of agents.
      x-keywords: [scope, host groups]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/description"
        - $ref: "#/components/parameters/groupIds"
        - {name: id, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/isDefault"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/name"
        - $ref: "#/components/parameters/query"
        - {name: rank, in: query, schema: {type: integer}}
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string, enum: [id, name, type, rank, siteId, createdAt, updatedAt, description]}}
        - $ref: "#/components/parameters/sortOrder"
        - {name: type, in: query, schema: {type: string, enum: [static, dynamic, pinned]}}
        - {name: types, in: query, explode: false, schema: {type: array, items: {type: string, enum: [static, dynamic, pinned]}}}
        - $ref: "#/components/parameters/updatedAt__gt"
        - $ref: "#/components/parameters/updatedAt__gte"
        - $ref: "#/components/parameters/updatedAt__lt"
        - $ref: "#/components/parameters/updatedAt__lte"
      responses: {"200": {description: OK}}
  /web/api/v2.1/groups/{group_id}:
    get:
      operationId: s1_get_group
      tags: [Organisation]
      summary: Show one endpoint group by id.
      x-keywords: [details]
      parameters:
        - $ref: "#/components/parameters/group_id"
      responses: {"200": {description: OK}}
  /web/api/v2.1/accounts:
    get:
      operationId: s1_list_accounts
      tags: [Organisation]
      summary: List the console's accounts, the scope above sites, with licence use and expiry.
      x-keywords: [customers, tenants, license, subscription]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - {name: accountType, in: query, schema: {type: string, enum: [Trial, Paid]}}
        - $ref: "#/components/parameters/activeLicenses"
        - {name: billingMode, in: query, schema: {type: string, enum: [subscription, consumption]}}
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/createdAt"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/expiration"
        - $ref: "#/components/parameters/features"
        - $ref: "#/components/parameters/ids"
        - $ref: "#/components/parameters/isDefault"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/module"
        - $ref: "#/components/parameters/name"
        - $ref: "#/components/parameters/name__contains"
        - $ref: "#/components/parameters/query"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - $ref: "#/components/parameters/sku"
        - {name: sortBy, in: query, schema: {type: string, enum: [id, name, totalLicenses, expiration, accountType, state, createdAt, updatedAt, activeLicenses, activeAgents, numberOfSites, usageType, billingMode]}}
        - $ref: "#/components/parameters/sortOrder"
        - $ref: "#/components/parameters/state"
        - $ref: "#/components/parameters/states"
        - $ref: "#/components/parameters/totalLicenses"
        - $ref: "#/components/parameters/updatedAt"
        - {name: usageType, in: query, schema: {type: string, enum: [customer, mssp, ir]}}
      responses: {"200": {description: OK}}
  /web/api/v2.1/accounts/{account_id}:
    get:
      operationId: s1_get_account
      tags: [Organisation]
      summary: Show one console account by id.
      x-keywords: [details, license, subscription]
      parameters:
        - {name: account_id, in: path, required: true, schema: {type: string}}
      responses: {"200": {description: OK}}
  /web/api/v2.1/groups/{group_id}/move-agents:
    put:
      operationId: s1_move_agents_to_group
      tags: [Organisation]
      summary: Move endpoints into a static group of their site, whose policy they then follow.
      x-keywords: [assign, transfer, host, put, place, reassign]
      parameters:
        - $ref: "#/components/parameters/group_id"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [filter]
              properties: {filter: {$ref: "#/components/schemas/AgentFilter"}}
      responses: {"204": {description: OK}}
  /web/api/v2.1/threat-intelligence/iocs:
    get:
      operationId: s1_list_iocs
      tags: [Threat intelligence]
      summary: "Search uploaded indicators of compromise: IP addresses, domains, URLs and hashes."
      x-keywords: [ioc, intel, feed]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - {name: batchId, in: query, schema: {type: string}}
        - {name: campaignNames__in, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: category__in, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/countOnly"
        - {name: creationTime__gt, in: query, schema: {type: string}}
        - {name: creationTime__gte, in: query, schema: {type: string}}
        - {name: creationTime__lt, in: query, schema: {type: string}}
        - {name: creationTime__lte, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/creator__contains"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/description__contains"
        - $ref: "#/components/parameters/externalId"
        - {name: labels__in, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/limit"
        - {name: malwareNames__in, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/name__contains"
        - {name: severity, in: query, explode: false, schema: {type: array, items: {type: integer, minimum: 0, maximum: 7}}}
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string, enum: [id, creationTime, uploadTime, updatedAt, source, type]}}
        - $ref: "#/components/parameters/sortOrder"
        - {name: source, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/tenant"
        - {name: threatActorTypes__in, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: threatActors__in, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: type, in: query, schema: {type: string, enum: [DNS, IPV4, IPV6, MD5, SHA1, SHA256, URL]}}
        - $ref: "#/components/parameters/updatedAt__gt"
        - $ref: "#/components/parameters/updatedAt__gte"
        - $ref: "#/components/parameters/updatedAt__lt"
        - $ref: "#/components/parameters/updatedAt__lte"
        - {name: uploadTime__gt, in: query, schema: {type: string}}
        - {name: uploadTime__gte, in: query, schema: {type: string}}
        - {name: uploadTime__lt, in: query, schema: {type: string}}
        - {name: uploadTime__lte, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/uuids"
        - $ref: "#/components/parameters/value"
      responses: {"200": {description: OK}}
    post:
      operationId: s1_add_iocs
      tags: [Threat intelligence]
      summary: Upload indicators of compromise (IP addresses, domains, URLs, hashes) to be matched against telemetry.
      x-keywords: [ioc, intel, feed, import, create, watch, threat intelligence, bad domains, watchlist, load]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [data]
              properties:
                data:
                  type: array
                  items:
                    type: object
                    required: [source, type, value]
                    properties:
                      campaignNames: {type: array, items: {type: string}}
                      category: {type: array, items: {type: string}}
                      creationTime: {type: string}
                      creator: {type: string}
                      description: {type: string}
                      externalId: {type: string}
                      intrusionSets: {type: array, items: {type: string}}
                      labels: {type: array, items: {type: string}}
                      malwareNames: {type: array, items: {type: string}}
                      metadata: {type: string}
                      method: {type: string, enum: [EQUALS]}
                      mitreTactic: {type: array, items: {type: string}}
                      name: {type: string}
                      originalRiskScore: {type: integer, minimum: 0, maximum: 100}
                      pattern: {type: string}
                      patternType: {type: string}
                      reference: {type: array, items: {type: string}}
                      severity: {type: integer}
                      source: {type: string}
                      threatActorTypes: {type: array, items: {type: string, enum: [Nation-state, Criminal, Hacktivist, Insider, APT, Script kiddies]}}
                      threatActors: {type: array, items: {type: string}}
                      type: {type: string, enum: [DNS, IPV4, IPV6, MD5, SHA1, SHA256, URL]}
                      validUntil: {type: string}
                      value: {type: string}
                filter: {$ref: "#/components/schemas/Scope"}
      responses: {"200": {description: OK}}
    delete:
      operationId: s1_delete_iocs
      tags: [Threat intelligence]
      summary: Delete uploaded indicators of compromise, by uuids or another filter.
      x-keywords: [ioc, intel, remove, expire]
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [filter], properties: {filter: {$ref: "#/components/schemas/IocFilter"}}}
      responses: {"200": {description: OK}}
  /web/api/v2.1/application-management/risks:
    get:
      operationId: s1_list_application_risks
      tags: [Application risk]
      summary: List CVEs found in installed software, a row per CVE, application and endpoint.
      x-keywords: [vulnerabilities, unpatched, exposure, affected hosts]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - {name: analystVerdict, in: query, explode: false, schema: {type: array, items: {type: string, enum: [Default, False Positive, Added CVE]}}}
        - {name: applicationNames, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: applicationVendor__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/application__contains"
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/cveId__contains"
        - {name: daysFromCveDetection, in: query, schema: {type: integer, minimum: 0, maximum: 28}}
        - $ref: "#/components/parameters/detectionDate__gt"
        - $ref: "#/components/parameters/detectionDate__gte"
        - $ref: "#/components/parameters/detectionDate__lt"
        - $ref: "#/components/parameters/detectionDate__lte"
        - $ref: "#/components/parameters/domain__contains"
        - $ref: "#/components/parameters/domains"
        - $ref: "#/components/parameters/endpointName__contains"
        - $ref: "#/components/parameters/endpointTypes"
        - {name: exploitCodeMaturity, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: exploitedInTheWild, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/groupIds"
        - {name: includeRemovals, in: query, schema: {type: boolean}}
        - $ref: "#/components/parameters/lastScanResults"
        - $ref: "#/components/parameters/limit"
        - {name: mitigationStatus, in: query, explode: false, schema: {type: array, items: {type: string, enum: [NOT_MITIGATED, TO_BE_PATCHED, ON_HOLD]}}}
        - {name: osTypes, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/osVersions"
        - $ref: "#/components/parameters/publishedDate__gt"
        - $ref: "#/components/parameters/publishedDate__gte"
        - $ref: "#/components/parameters/publishedDate__lt"
        - $ref: "#/components/parameters/publishedDate__lte"
        - {name: remediationLevels, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: reportConfidence, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: riskUpdatedDate__gt, in: query, schema: {type: string}}
        - {name: riskUpdatedDate__gte, in: query, schema: {type: string}}
        - {name: riskUpdatedDate__lt, in: query, schema: {type: string}}
        - {name: riskUpdatedDate__lte, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/severities"
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string, enum: [id, accountId, siteId, cveId, endpointName, application, applicationVendor, baseScore, severity, daysDetected, detectionDate, publishedDate, lastScanDate, lastScanResult, nvdBaseScore, riskScore, exploitCodeMaturity, remediationLevel, reportConfidence, mitigationStatus]}}
        - $ref: "#/components/parameters/sortOrder"
        - $ref: "#/components/parameters/vendors"
      responses: {"200": {description: OK}}
  /web/api/v2.1/application-management/risks/applications:
    get:
      operationId: s1_list_risky_applications
      tags: [Application risk]
      summary: List vulnerable application versions with their worst severity and counts of CVEs and endpoints.
      x-keywords: [software, patch priority, outdated, riskiest]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - {name: applicationTypes, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/application__contains"
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/cveId__contains"
        - $ref: "#/components/parameters/daysFromDetection"
        - $ref: "#/components/parameters/detectionDate__gt"
        - $ref: "#/components/parameters/detectionDate__gte"
        - $ref: "#/components/parameters/detectionDate__lt"
        - $ref: "#/components/parameters/detectionDate__lte"
        - $ref: "#/components/parameters/domains"
        - $ref: "#/components/parameters/endpointName__contains"
        - $ref: "#/components/parameters/endpointTypes"
        - $ref: "#/components/parameters/endpointUuid__contains"
        - $ref: "#/components/parameters/exploitCodeMaturity"
        - $ref: "#/components/parameters/exploitedInTheWild"
        - $ref: "#/components/parameters/groupIds"
        - {name: highestSeverities, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/limit"
        - {name: mostCommonStatuses, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: osTypes, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/remediationLevels"
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string, enum: [name, vendor, highestNvdBaseScore, highestSeverity, cveCount, endpointCount, detectionDate, daysDetected, highestRiskScore, exploitedInTheWild, exploitCodeMaturity, remediationLevel, mostCommonStatus, applicationType, endpointsWithoutTicket]}}
        - $ref: "#/components/parameters/sortOrder"
        - $ref: "#/components/parameters/vendor__contains"
        - $ref: "#/components/parameters/vendors"
      responses: {"200": {description: OK}}
  /web/api/v2.1/application-management/risks/cves:
    get:
      operationId: s1_list_application_cves
      tags: [Application risk]
      summary: List the CVEs of one application, given applicationIds or both applicationName and applicationVendor.
      x-keywords: [vulnerabilities, software, exploited, cvss]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - {name: analystVerdict, in: query, explode: false, schema: {type: array, items: {type: string, enum: [Added CVE, False Positive, Default]}}}
        - $ref: "#/components/parameters/applicationIds"
        - $ref: "#/components/parameters/applicationName"
        - $ref: "#/components/parameters/applicationVendor"
        - $ref: "#/components/parameters/applicationVersions"
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/cveId__contains"
        - $ref: "#/components/parameters/exploitCodeMaturity"
        - $ref: "#/components/parameters/exploitedInTheWild"
        - $ref: "#/components/parameters/groupIds"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/publishedDate__gt"
        - $ref: "#/components/parameters/publishedDate__gte"
        - $ref: "#/components/parameters/publishedDate__lt"
        - $ref: "#/components/parameters/publishedDate__lte"
        - $ref: "#/components/parameters/remediationLevels"
        - {name: reportConfidence, in: query, explode: false, schema: {type: array, items: {type: string, enum: [Not Defined, Reasonable, Unknown, Confirmed]}}}
        - $ref: "#/components/parameters/severities"
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string, enum: [cveId, severity, nvdBaseScore, publishedDate, riskScore, exploitedInTheWild, exploitCodeMaturity, remediationLevel, reportConfidence]}}
        - $ref: "#/components/parameters/sortOrder"
      responses: {"200": {description: OK}}
  /web/api/v2.1/application-management/risks/endpoints:
    get:
      operationId: s1_list_vulnerable_endpoints
      tags: [Application risk]
      summary: List the endpoints that run one vulnerable application, given applicationIds or both applicationName and applicationVendor.
      x-keywords: [hosts, unpatched, affected, software]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - $ref: "#/components/parameters/applicationIds"
        - $ref: "#/components/parameters/applicationName"
        - $ref: "#/components/parameters/applicationVendor"
        - $ref: "#/components/parameters/applicationVersions"
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/daysFromDetection"
        - $ref: "#/components/parameters/detectionDate__gt"
        - $ref: "#/components/parameters/detectionDate__gte"
        - $ref: "#/components/parameters/detectionDate__lt"
        - $ref: "#/components/parameters/detectionDate__lte"
        - $ref: "#/components/parameters/domain__contains"
        - $ref: "#/components/parameters/domains"
        - {name: endpointId__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/endpointName__contains"
        - $ref: "#/components/parameters/endpointTypes"
        - $ref: "#/components/parameters/endpointUuid__contains"
        - $ref: "#/components/parameters/groupIds"
        - {name: lastScanDate__gt, in: query, schema: {type: string}}
        - {name: lastScanDate__gte, in: query, schema: {type: string}}
        - {name: lastScanDate__lt, in: query, schema: {type: string}}
        - {name: lastScanDate__lte, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/lastScanResults"
        - $ref: "#/components/parameters/limit"
        - {name: osTypes, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/osVersions"
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string, enum: [name, osType, osVersion, endpointType, account, site, group, domain, detectionDate, daysDetected, applicationVersion, lastScanDate, lastScanResult, status, daysToMitigation]}}
        - $ref: "#/components/parameters/sortOrder"
        - {name: statusMessage__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: statuses, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: ticketId__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
      responses: {"200": {description: OK}}
  /web/api/v2.1/application-management/inventory:
    get:
      operationId: s1_list_software_inventory
      tags: [Application risk]
      summary: List the software installed across the fleet, with the number of endpoints that have each.
      x-keywords: [applications, programs, apps, catalog, who has, unapproved, remote access tools, browser, versions]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/endpointName__contains"
        - $ref: "#/components/parameters/endpointUuid__contains"
        - $ref: "#/components/parameters/groupIds"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/name__contains"
        - {name: osArchitectures, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: osTypes, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: osVersion__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/osVersions"
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string, enum: [applicationName, applicationVendor, applicationVersionsCount, endpointsCount]}}
        - $ref: "#/components/parameters/sortOrder"
        - $ref: "#/components/parameters/vendor__contains"
        - $ref: "#/components/parameters/vendors"
      responses: {"200": {description: OK}}
  /web/api/v2.1/remote-scripts:
    get:
      operationId: s1_list_scripts
      tags: [Remote scripts]
      summary: List the RemoteOps scripts that can be run on endpoints.
      x-keywords: [library, powershell, bash, live response]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/groupIds"
        - $ref: "#/components/parameters/ids"
        - {name: isAvailableForArs, in: query, schema: {type: boolean}}
        - $ref: "#/components/parameters/limit"
        - {name: osTypes, in: query, explode: false, schema: {type: array, items: {type: string, enum: [linux, macos, windows]}}}
        - $ref: "#/components/parameters/query"
        - {name: scriptType, in: query, explode: false, schema: {type: array, items: {type: string, enum: [artifactCollection, dataCollection, action]}}}
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string, enum: [id, createdAt, mgmtId, scopeId, scriptName, name, osTypes, createdByUserId, inputInstructions, inputExample, type, scriptType, version, scopeLevel, scopePath, subscription, isAvailableForArs]}}
        - $ref: "#/components/parameters/sortOrder"
      responses: {"200": {description: OK}}
  /web/api/v2.1/remote-scripts/status:
    get:
      operationId: s1_get_script_status
      tags: [Remote scripts]
      summary: Show how a remote script run is going on each endpoint, by its parentTaskId.
      x-keywords: [remoteops, task, progress, result, finished]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - $ref: "#/components/parameters/computerName__contains"
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/createdAt__gt"
        - $ref: "#/components/parameters/createdAt__gte"
        - $ref: "#/components/parameters/createdAt__lt"
        - $ref: "#/components/parameters/createdAt__lte"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/description__contains"
        - {name: detailedStatus__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/groupIds"
        - $ref: "#/components/parameters/ids"
        - {name: initiatedBy__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/limit"
        - {name: parentTaskId, in: query, schema: {type: string}, description: From s1_run_script.}
        - {name: parentTaskId__in, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/query"
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string, enum: [id, initiatedBy, createdAt, updatedAt, status, detailedStatus, agentComputerName, parentTaskId, accountName, siteName, groupName, description]}}
        - $ref: "#/components/parameters/sortOrder"
        - {name: status, in: query, explode: false, schema: {type: array, items: {type: string, enum: [created, scheduled, pending, pending_user_action, in_progress, failed, completed, canceled, expired, partially_completed]}}}
        - $ref: "#/components/parameters/tenant"
        - {name: type, in: query, schema: {type: string}}
        - {name: types, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - $ref: "#/components/parameters/updatedAt__gt"
        - $ref: "#/components/parameters/updatedAt__gte"
        - $ref: "#/components/parameters/updatedAt__lt"
        - $ref: "#/components/parameters/updatedAt__lte"
        - {name: uuid__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
      responses: {"200": {description: OK}}
  /web/api/v2.1/remote-scripts/execute:
    post:
      operationId: s1_run_script
      tags: [Remote scripts]
      summary: Run a RemoteOps library script on endpoints with full privileges. Follow it with s1_get_script_status.
      x-keywords: [execute, command, powershell, bash, live response, host, remote, forensic collection, triage, push]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [filter]
              properties:
                data:
                  type: object
                  required: [outputDestination, scriptId, taskDescription]
                  properties:
                    apiKey: {type: string}
                    destinationProfileId: {type: string}
                    destinationProfileKeyword: {type: string}
                    inputParams: {type: string, description: The script's command-line arguments.}
                    outputDestination: {type: string, enum: [SentinelCloud, Local, None, SingularityXDR]}
                    outputDirectory: {type: string}
                    outputFilePaths: {type: array, items: {type: string}}
                    password: {type: string, description: Protects the ZIP; at least 10 characters of mixed kinds.}
                    passwordFromScope:
                      type: object
                      required: [scopeLevel]
                      properties: {scopeId: {type: string}, scopeLevel: {type: string, enum: [tenant, account, site]}}
                    requiresApproval: {type: boolean}
                    scriptId: {type: string, description: From s1_list_scripts.}
                    scriptRuntimeTimeoutSeconds: {type: integer, minimum: 60, maximum: 172800}
                    singularityxdrKeyword: {type: string}
                    singularityxdrUrl: {type: string}
                    taskDescription: {type: string}
                filter: {$ref: "#/components/schemas/AgentFilter"}
      responses: {"200": {description: OK}}
  /web/api/v2.1/users:
    get:
      operationId: s1_list_users
      tags: [Users]
      summary: List the people who can sign in to the console, with role, two-factor state and last login.
      x-keywords: [admins, analysts, mfa, 2fa, access review]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - {name: apiTokenExpiresAt__gt, in: query, schema: {type: string}}
        - {name: apiTokenExpiresAt__gte, in: query, schema: {type: string}}
        - {name: apiTokenExpiresAt__lt, in: query, schema: {type: string}}
        - {name: apiTokenExpiresAt__lte, in: query, schema: {type: string}}
        - {name: canGenerateApiToken, in: query, schema: {type: boolean}}
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/createdAt__gt"
        - $ref: "#/components/parameters/createdAt__gte"
        - $ref: "#/components/parameters/createdAt__lt"
        - $ref: "#/components/parameters/createdAt__lte"
        - $ref: "#/components/parameters/cursor"
        - {name: dateJoined, in: query, schema: {type: string}}
        - {name: email, in: query, schema: {type: string}}
        - {name: emailReadOnly, in: query, schema: {type: boolean}}
        - {name: emailVerified, in: query, schema: {type: boolean}}
        - {name: email__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: firstLogin, in: query, schema: {type: string}}
        - {name: fullName, in: query, schema: {type: string}}
        - {name: fullNameReadOnly, in: query, schema: {type: boolean}}
        - {name: fullName__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: groupsReadOnly, in: query, schema: {type: boolean}}
        - {name: hasValidApiToken, in: query, schema: {type: boolean}}
        - $ref: "#/components/parameters/ids"
        - {name: lastActivation__gt, in: query, schema: {type: string}}
        - {name: lastActivation__gte, in: query, schema: {type: string}}
        - {name: lastActivation__lt, in: query, schema: {type: string}}
        - {name: lastActivation__lte, in: query, schema: {type: string}}
        - {name: lastLogin, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/limit"
        - {name: primaryTwoFaMethod, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/query"
        - $ref: "#/components/parameters/roleIds"
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string, enum: [id, createdAt, fullName, firstLogin, lastLogin, source, email, emailVerified, dateJoined, twoFaEnabled, twoFaStatus, apiTokenCreatedAt, apiTokenExpiresAt, canGenerateApiToken]}}
        - $ref: "#/components/parameters/sortOrder"
        - {name: source, in: query, schema: {type: string, enum: [mgmt, sso_saml, active_directory, global]}}
        - {name: sources, in: query, explode: false, schema: {type: array, items: {type: string, enum: [mgmt, sso_saml, active_directory, global]}}}
        - {name: twoFaEnabled, in: query, schema: {type: boolean}}
        - {name: twoFaStatus, in: query, schema: {type: string}}
        - {name: twoFaStatuses, in: query, explode: false, schema: {type: array, items: {type: string}}}
      responses: {"200": {description: OK}}
  /web/api/v2.1/user:
    get:
      operationId: s1_get_current_user
      tags: [Users]
      summary: Show the user that the API token belongs to, with its scope and roles.
      x-keywords: [whoami, me, permissions, token expiry]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - $ref: "#/components/parameters/groupIds"
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/tenant"
      responses: {"200": {description: OK}}
  /web/api/v2.1/service-users:
    get:
      operationId: s1_list_service_users
      tags: [Users]
      summary: List the console's service users and when their API tokens expire.
      x-keywords: [integrations, api keys, automation accounts]
      parameters:
        - $ref: "#/components/parameters/accountIds"
        - $ref: "#/components/parameters/countOnly"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/ids"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/query"
        - $ref: "#/components/parameters/roleIds"
        - $ref: "#/components/parameters/siteIds"
        - $ref: "#/components/parameters/skip"
        - $ref: "#/components/parameters/skipCount"
        - {name: sortBy, in: query, schema: {type: string, enum: [id, createdAt, updatedAt, name, fullName, description, firstLogin, lastLogin, dateJoined, roleId, apiTokenCreatedAt, apiTokenExpiresAt, lastActivation, createdByName, updatedByName]}}
        - $ref: "#/components/parameters/sortOrder"
      responses: {"200": {description: OK}}
  /web/api/v2.1/system/info:
    get:
      operationId: s1_get_system_info
      tags: [System]
      summary: Show the console's release and build.
      x-keywords: [version]
      responses: {"200": {description: OK}}
  /web/api/v2.1/system/status:
    get:
      operationId: s1_get_system_status
      tags: [System]
      summary: Check that the console is up.
      x-keywords: [health, ping, connectivity, reachable, down, outage, working, available, edr console up]
      responses: {"200": {description: OK}}
components:
  parameters:
    accountIds: {name: accountIds, in: query, explode: false, schema: {type: array, items: {type: string}}}
    activeLicenses: {name: activeLicenses, in: query, schema: {type: integer}}
    activeThreats__gt: {name: activeThreats__gt, in: query, schema: {type: integer}}
    activityTypes: {name: activityTypes, in: query, explode: false, schema: {type: array, items: {type: string}}, description: Numbers from s1_list_activity_types.}
    agentIds: {name: agentIds, in: query, explode: false, schema: {type: array, items: {type: string}}}
    agentVersions: {name: agentVersions, in: query, explode: false, schema: {type: array, items: {type: string}}}
    applicationIds: {name: applicationIds, in: query, explode: false, schema: {type: array, items: {type: string}}}
    applicationName: {name: applicationName, in: query, schema: {type: string}}
    applicationVendor: {name: applicationVendor, in: query, schema: {type: string}}
    applicationVersions: {name: applicationVersions, in: query, explode: false, schema: {type: array, items: {type: string}}}
    application__contains: {name: application__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
    appsVulnerabilityStatuses: {name: appsVulnerabilityStatuses, in: query, explode: false, schema: {type: array, items: {type: string, enum: [patch_required, up_to_date, not_applicable]}}}
    computerName: {name: computerName, in: query, schema: {type: string}, description: The exact host name.}
    computerName__contains: {name: computerName__contains, in: query, explode: false, schema: {type: array, items: {type: string}}, description: Parts of host names; any may match.}
    countOnly: {name: countOnly, in: query, schema: {type: boolean}, description: Return only pagination.totalItems.}
    createdAt: {name: createdAt, in: query, schema: {type: string}}
    createdAt__gt: {name: createdAt__gt, in: query, schema: {type: string}, description: "ISO 8601, such as 2026-01-31T00:00:00Z."}
    createdAt__gte: {name: createdAt__gte, in: query, schema: {type: string}, description: "ISO 8601, such as 2026-01-31T00:00:00Z."}
    createdAt__lt: {name: createdAt__lt, in: query, schema: {type: string}, description: "ISO 8601, such as 2026-01-31T00:00:00Z."}
    createdAt__lte: {name: createdAt__lte, in: query, schema: {type: string}, description: "ISO 8601, such as 2026-01-31T00:00:00Z."}
    creator__contains: {name: creator__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
    cursor: {name: cursor, in: query, schema: {type: string}, description: pagination.nextCursor of the previous page.}
    cveId__contains: {name: cveId__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
    daysFromDetection: {name: daysFromDetection, in: query, schema: {type: integer, minimum: 0, maximum: 28}}
    description: {name: description, in: query, schema: {type: string}}
    description__contains: {name: description__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
    detectionDate__gt: {name: detectionDate__gt, in: query, schema: {type: string}, description: "ISO 8601, such as 2026-01-31T00:00:00Z."}
    detectionDate__gte: {name: detectionDate__gte, in: query, schema: {type: string}, description: "ISO 8601, such as 2026-01-31T00:00:00Z."}
    detectionDate__lt: {name: detectionDate__lt, in: query, schema: {type: string}, description: "ISO 8601, such as 2026-01-31T00:00:00Z."}
    detectionDate__lte: {name: detectionDate__lte, in: query, schema: {type: string}, description: "ISO 8601, such as 2026-01-31T00:00:00Z."}
    disablePagination: {name: disablePagination, in: query, schema: {type: boolean}}
    domain__contains: {name: domain__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
    domains: {name: domains, in: query, explode: false, schema: {type: array, items: {type: string}}}
    endpointName__contains: {name: endpointName__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
    endpointTypes: {name: endpointTypes, in: query, explode: false, schema: {type: array, items: {type: string}}}
    endpointUuid__contains: {name: endpointUuid__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
    expiration: {name: expiration, in: query, schema: {type: string}}
    exploitCodeMaturity: {name: exploitCodeMaturity, in: query, explode: false, schema: {type: array, items: {type: string, enum: [Unproven, High, Not Defined, Proof of Concept, Functional]}}}
    exploitedInTheWild: {name: exploitedInTheWild, in: query, explode: false, schema: {type: array, items: {type: string, enum: [Not Defined, Unknown, "Yes"]}}}
    externalId: {name: externalId, in: query, schema: {type: string}}
    externalIp__contains: {name: externalIp__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
    features: {name: features, in: query, explode: false, schema: {type: array, items: {type: string, enum: [firewall-control, device-control, ioc]}}}
    filterId: {name: filterId, in: query, schema: {type: string}, description: A filter saved in the console.}
    groupIds: {name: groupIds, in: query, explode: false, schema: {type: array, items: {type: string}}}
    group_id: {name: group_id, in: path, required: true, schema: {type: string}}
    ids: {name: ids, in: query, explode: false, schema: {type: array, items: {type: string}}}
    imported: {name: imported, in: query, explode: false, schema: {type: array, items: {type: boolean}}}
    includeChildren: {name: includeChildren, in: query, schema: {type: boolean}, description: Also those of narrower scopes.}
    includeParents: {name: includeParents, in: query, schema: {type: boolean}, description: Also those inherited from wider scopes.}
    infected: {name: infected, in: query, schema: {type: boolean}, description: Has an unmitigated threat.}
    isActive: {name: isActive, in: query, explode: false, schema: {type: array, items: {type: boolean}}, description: "[true] for online, [false] for offline."}
    isDecommissioned: {name: isDecommissioned, in: query, explode: false, schema: {type: array, items: {type: boolean}}}
    isDefault: {name: isDefault, in: query, schema: {type: boolean}}
    isPendingUninstall: {name: isPendingUninstall, in: query, explode: false, schema: {type: array, items: {type: boolean}}}
    isUninstalled: {name: isUninstalled, in: query, explode: false, schema: {type: array, items: {type: boolean}}}
    isUpToDate: {name: isUpToDate, in: query, explode: false, schema: {type: array, items: {type: boolean}}}
    lastActiveDate__gte: {name: lastActiveDate__gte, in: query, schema: {type: string}, description: "ISO 8601, such as 2026-01-31T00:00:00Z."}
    lastActiveDate__lte: {name: lastActiveDate__lte, in: query, schema: {type: string}, description: "ISO 8601, such as 2026-01-31T00:00:00Z."}
    lastLoggedInUserName__contains: {name: lastLoggedInUserName__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
    lastScanResults: {name: lastScanResults, in: query, explode: false, schema: {type: array, items: {type: string, enum: [Succeeded, Failed]}}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 10}, description: Rows per page.}
    machineTypes: {name: machineTypes, in: query, explode: false, schema: {type: array, items: {type: string, enum: [unknown, desktop, laptop, server, kubernetes node, storage, kubernetes pod, ecs task, kubernetes helper]}}}
    mitigationMode: {name: mitigationMode, in: query, schema: {type: string, enum: [detect, protect]}}
    modes: {name: modes, in: query, explode: false, schema: {type: array, items: {type: string, enum: [suppress, suppress_dynamic_only, suppress_dfi_only, disable_in_process_monitor, disable_in_process_monitor_deep, disable_all_monitors, disable_all_monitors_deep, suppress_app_control, suppress_drift_detection]}}}
    module: {name: module, in: query, schema: {type: string}}
    name: {name: name, in: query, schema: {type: string}}
    name__contains: {name: name__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
    networkInterfaceInet__contains: {name: networkInterfaceInet__contains, in: query, explode: false, schema: {type: array, items: {type: string}}, description: Parts of local IP addresses.}
    networkStatuses: {name: networkStatuses, in: query, explode: false, schema: {type: array, items: {type: string, enum: [connected, disconnected, connecting, disconnecting]}}, description: disconnected means isolated.}
    note_id: {name: note_id, in: path, required: true, schema: {type: string}}
    operationalStates: {name: operationalStates, in: query, explode: false, schema: {type: array, items: {type: string}}}
    osTypes: {name: osTypes, in: query, explode: false, schema: {type: array, items: {type: string, enum: [macos, windows, windows_legacy, linux]}}}
    osVersions: {name: osVersions, in: query, explode: false, schema: {type: array, items: {type: string}}}
    publishedDate__gt: {name: publishedDate__gt, in: query, schema: {type: string}, description: "ISO 8601, such as 2026-01-31T00:00:00Z."}
    publishedDate__gte: {name: publishedDate__gte, in: query, schema: {type: string}, description: "ISO 8601, such as 2026-01-31T00:00:00Z."}
    publishedDate__lt: {name: publishedDate__lt, in: query, schema: {type: string}, description: "ISO 8601, such as 2026-01-31T00:00:00Z."}
    publishedDate__lte: {name: publishedDate__lte, in: query, schema: {type: string}, description: "ISO 8601, such as 2026-01-31T00:00:00Z."}
    query: {name: query, in: query, schema: {type: string}, description: Free-text search.}
    recommendations: {name: recommendations, in: query, explode: false, schema: {type: array, items: {type: string, enum: [Not recommended, Not allowed, NONE, duplicated_value_sha1, duplicated_value_sha256, duplicated_value_sha1_sha256, Duplication]}}}
    remediationLevels: {name: remediationLevels, in: query, explode: false, schema: {type: array, items: {type: string, enum: [Temporary Fix, Not Defined, Official Fix, Workaround, Unavailable]}}}
    roleIds: {name: roleIds, in: query, explode: false, schema: {type: array, items: {type: string}}}
    scanStatuses: {name: scanStatuses, in: query, explode: false, schema: {type: array, items: {type: string, enum: [none, started, aborted, finished]}}}
    scopes: {name: scopes, in: query, explode: false, schema: {type: array, items: {type: string, enum: [global, group, account, site]}}}
    severities: {name: severities, in: query, explode: false, schema: {type: array, items: {type: string}}}
    siteIds: {name: siteIds, in: query, explode: false, schema: {type: array, items: {type: string}}}
    skip: {name: skip, in: query, schema: {type: integer, minimum: 0, maximum: 1000}, description: Rows to skip; use the cursor beyond 1000.}
    skipCount: {name: skipCount, in: query, schema: {type: boolean}, description: "Leave the total out, which is faster."}
    sku: {name: sku, in: query, schema: {type: string}}
    sortOrder: {name: sortOrder, in: query, schema: {type: string, enum: [asc, desc]}}
    source: {name: source, in: query, explode: false, schema: {type: array, items: {type: string, enum: [user, cloud, action_from_threat, catalog]}}}
    state: {name: state, in: query, schema: {type: string, enum: [active, expired, deleted]}}
    states: {name: states, in: query, explode: false, schema: {type: array, items: {type: string}}}
    tenant: {name: tenant, in: query, schema: {type: boolean}, description: Use the whole console as the scope.}
    threat_id: {name: threat_id, in: path, required: true, schema: {type: string}}
    totalLicenses: {name: totalLicenses, in: query, schema: {type: integer}}
    unified: {name: unified, in: query, schema: {type: boolean}}
    updatedAt: {name: updatedAt, in: query, schema: {type: string}}
    updatedAt__gt: {name: updatedAt__gt, in: query, schema: {type: string}, description: "ISO 8601, such as 2026-01-31T00:00:00Z."}
    updatedAt__gte: {name: updatedAt__gte, in: query, schema: {type: string}, description: "ISO 8601, such as 2026-01-31T00:00:00Z."}
    updatedAt__lt: {name: updatedAt__lt, in: query, schema: {type: string}, description: "ISO 8601, such as 2026-01-31T00:00:00Z."}
    updatedAt__lte: {name: updatedAt__lte, in: query, schema: {type: string}, description: "ISO 8601, such as 2026-01-31T00:00:00Z."}
    userActionsNeeded: {name: userActionsNeeded, in: query, explode: false, schema: {type: array, items: {type: string, enum: [none, user_action_needed, reboot_needed, upgrade_needed, incompatible_os, unprotected, rebootless_without_dynamic_detection, extended_exclusions_partially_accepted, reboot_required, pending_deprecation, ne_not_running, ne_cf_not_active, pending_performance_insights, reboot_category, missing_permissions_category, agent_suppressed_category, incompatible_os_category, unprotected_category, partial_functionality, performance_insights]}}}
    userIds: {name: userIds, in: query, explode: false, schema: {type: array, items: {type: string}}}
    user__contains: {name: user__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
    uuid: {name: uuid, in: query, schema: {type: string}}
    uuids: {name: uuids, in: query, explode: false, schema: {type: array, items: {type: string}}}
    value: {name: value, in: query, schema: {type: string}}
    value__contains: {name: value__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
    vendor__contains: {name: vendor__contains, in: query, explode: false, schema: {type: array, items: {type: string}}}
    vendors: {name: vendors, in: query, explode: false, schema: {type: array, items: {type: string}}}
  schemas:
    Scope:
      type: object
      description: "Where it applies: accounts, sites, groups or the whole console."
      properties:
        accountIds: {type: array, items: {type: string}, description: From s1_list_accounts.}
        groupIds: {type: array, items: {type: string}, description: From s1_list_groups.}
        siteIds: {type: array, items: {type: string}, description: From s1_list_sites.}
        tenant: {type: boolean, description: true for the whole console.}
    Rule:
      type: object
      required: [data]
      properties:
        data:
          type: object
          required: [expirationMode, name, queryType, severity, status]
          properties:
            coolOffSettings:
              type: object
              required: [renotifyMinutes]
              properties: {renotifyMinutes: {type: integer, minimum: 1, maximum: 1440}}
            correlationParams:
              type: object
              required: [entity, matchInOrder]
              properties:
                entity: {type: string, enum: [user, process, ip, endpoint, storyline, custom, none]}
                matchInOrder: {type: boolean}
                subQueries:
                  type: array
                  items:
                    type: object
                    required: [matchesRequired, subQuery]
                    properties: {matchesRequired: {type: integer, minimum: 1, maximum: 1000}, subQuery: {type: string}}
                timeWindow:
                  type: object
                  properties: {windowMinutes: {type: integer, enum: [1, 5, 10, 30, 60, 240, 480, 720]}}
            description: {type: string}
            expiration: {type: string}
            expirationMode: {type: string, enum: [Permanent, Temporary]}
            id: {type: string}
            name: {type: string}
            networkQuarantine: {type: boolean, description: Isolate each endpoint that matches.}
            queryLang: {type: string, enum: ["1.0", "2.0"]}
            queryType: {type: string, enum: [events, correlation, uebafirstseen, scheduled]}
            s1ql: {type: string, description: The query of an events rule.}
            scheduledParams:
              type: object
              required: [lookbackWindowMinutes, query, runIntervalMinutes]
              properties:
                lookbackWindowMinutes: {type: integer, minimum: 1, maximum: 43200}
                query: {type: string}
                runIntervalMinutes: {type: integer, minimum: 1, maximum: 43200}
                threshold:
                  type: object
                  properties: {operator: {type: string, enum: [Greater, Less, Equal]}, value: {type: integer, minimum: 0}}
            severity: {type: string, enum: [Low, Medium, High, Critical, Info]}
            status: {type: string, enum: [Draft, Activating, Active, Disabling, Disabled, Deleted, Deleting]}
            templateRuleId: {type: string}
            treatAsThreat: {type: string, enum: [UNDEFINED, Suspicious, Malicious], description: "Raise matches as threats, which the policy may mitigate."}
        filter: {$ref: "#/components/schemas/Scope"}
    AgentFilter:
      type: object
      description: "The endpoints to act on, best by ids. Any filter of s1_list_agents works; a scope alone is refused."
      properties:
        ids: {type: array, items: {type: string}}
        groupIds: {type: array, items: {type: string}}
        filterId: {type: string, description: A filter saved in the console.}
        siteIds: {type: array, items: {type: string}}
        accountIds: {type: array, items: {type: string}}
        uuids: {type: array, items: {type: string}}
        computerName: {type: string, description: The exact host name.}
        computerName__contains: {type: array, items: {type: string}, description: Parts of host names; any may match.}
        osTypes: {type: array, items: {type: string, enum: [macos, windows, windows_legacy, linux]}}
        infected: {type: boolean, description: Has an unmitigated threat.}
        isActive: {type: array, items: {type: boolean}, description: "[true] for online, [false] for offline."}
        query: {type: string}
    ThreatFilter:
      type: object
      description: "The threats to act on, best by ids. Any filter of s1_list_threats works; a scope alone is refused."
      properties:
        ids: {type: array, items: {type: string}}
        agentIds: {type: array, items: {type: string}}
        siteIds: {type: array, items: {type: string}}
        accountIds: {type: array, items: {type: string}}
        groupIds: {type: array, items: {type: string}}
        contentHashes: {type: array, items: {type: string}, description: SHA-1 hashes.}
        storylines: {type: array, items: {type: string}}
        incidentStatuses: {type: array, items: {type: string, enum: [unresolved, in_progress, resolved]}}
        mitigationStatuses: {type: array, items: {type: string, enum: [not_mitigated, mitigated, marked_as_benign]}}
        computerName__contains: {type: array, items: {type: string}, description: Parts of host names; any may match.}
        createdAt__gte: {type: string, description: "ISO 8601, such as 2026-01-31T00:00:00Z."}
        createdAt__lte: {type: string}
        query: {type: string}
    RuleFilter:
      type: object
      description: "The rules to act on, best by ids. Most filters of s1_list_rules work; a scope alone is refused."
      properties:
        ids: {type: array, items: {type: string}}
        siteIds: {type: array, items: {type: string}}
        accountIds: {type: array, items: {type: string}}
        groupIds: {type: array, items: {type: string}}
        name__contains: {type: array, items: {type: string}}
        queryType: {type: array, items: {type: string, enum: [events, correlation, uebafirstseen, scheduled]}}
        severities: {type: array, items: {type: string, enum: [Low, Medium, High, Critical, Info]}}
        status: {type: array, items: {type: string, enum: [Draft, Activating, Active, Disabling, Disabled, Deleted, Deleting]}}
    RuleAlertFilter:
      type: object
      description: "The alerts to change, best by ids. Any filter of s1_list_rule_alerts works; a scope alone is refused."
      properties:
        ids: {type: array, items: {type: string}}
        siteIds: {type: array, items: {type: string}}
        accountIds: {type: array, items: {type: string}}
        groupIds: {type: array, items: {type: string}}
        ruleName__contains: {type: array, items: {type: string}}
        origAgentName__contains: {type: array, items: {type: string}}
        severity: {type: array, items: {type: string, enum: [Low, Medium, High, Critical, Info]}}
        incidentStatus: {type: array, items: {type: string, enum: [UNRESOLVED, IN_PROGRESS, RESOLVED]}}
        createdAt__gte: {type: string, description: "ISO 8601, such as 2026-01-31T00:00:00Z."}
        createdAt__lte: {type: string}
        query: {type: string}
    IocFilter:
      type: object
      description: "The indicators to delete, best by uuids. Any filter of s1_list_iocs works; a scope alone is refused."
      properties:
        uuids: {type: array, items: {type: string}}
        accountIds: {type: array, items: {type: string}}
        siteIds: {type: array, items: {type: string}}
        tenant: {type: boolean, description: Use the whole console as the scope.}
        type: {type: string, enum: [DNS, IPV4, IPV6, MD5, SHA1, SHA256, URL]}
        value: {type: string}
        source: {type: array, items: {type: string}}
        batchId: {type: string}
        externalId: {type: string}
