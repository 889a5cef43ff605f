# Watchword's own description of the API, worded for a model that is choosing a tool.
openapi: 3.0.3
info:
  title: FortiCNAPP API
  version: '2.0'
paths:
  /api/v2/access/tokens:
    post:
      operationId: forticnapp_access_tokens_create
      tags: [ACCESS_TOKENS]
      summary: Issue a temporary API bearer token for an API key. Hands out a credential; other tools sign in on their own and never need this.
      x-keywords: [login, authenticate, session, bearer, credential]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/AccessTokensCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/schemas/{type}:
    get:
      operationId: forticnapp_schemas_by_type_get
      tags: [SCHEMAS]
      summary: Show the JSON schema of a FortiCNAPP resource type, such as AlertChannels or CloudAccounts, to learn its fields.
      x-keywords: [fields, structure, definition, format]
      parameters:
        - name: type
          in: path
          required: true
          description: A resource type, such as AlertChannels, CloudAccounts or AuditLogs.
          schema: {type: string}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/schemas/{type}/{subtype}:
    get:
      operationId: forticnapp_schemas_by_type_subtype_get
      tags: [SCHEMAS]
      summary: 'Show the JSON schema of one variant of a resource type, such as AlertChannels / SlackChannel: the fields needed to create it.'
      x-keywords: [fields, structure, definition, variant]
      parameters:
        - name: type
          in: path
          required: true
          description: A resource type, such as AlertChannels, CloudAccounts or AuditLogs.
          schema: {type: string}
        - name: subtype
          in: path
          required: true
          description: A variant of that type, such as SlackChannel or AwsCfg.
          schema: {type: string}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Activities/ChangedFiles/search:
    post:
      operationId: forticnapp_activities_changed_files_search
      tags: [Activities]
      summary: Find files that changed on monitored cloud hosts (file integrity monitoring).
      description: 'Fields: mid, filePath, filedataHash, mtime, size, threatInfo. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [fim, modified, tampered, edited, altered, integrity, config, written, server]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Activities/Connections/search:
    post:
      operationId: forticnapp_activities_connections_search
      tags: [Activities]
      summary: Find network connections between hosts, processes and IP addresses, with ports and bytes sent and received.
      description: 'Fields: srcEntityType, srcEntityId, dstEntityType, dstEntityId, endpointDetails (src_ip_addr, dst_ip_addr, dst_port, protocol), numConns. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [traffic, flows, outbound, inbound, egress, talked, communicated, lateral, exfiltration, data transfer, left, volume, destination, contacted, external, c2, server]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Activities/DNSs/search:
    post:
      operationId: forticnapp_activities_dn_ss_search
      tags: [Activities]
      summary: 'Find DNS lookups made by cloud hosts: which machine resolved which domain, and to what address.'
      description: 'Fields: mid, fqdn, hostIpAddr, dnsServerIp, ttl. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [dns, domain, resolution, resolved, queried, fqdn, beacon, c2, looked up, requests, malicious domain, hostname]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Activities/UserLogins/search:
    post:
      operationId: forticnapp_activities_user_logins_search
      tags: [Activities]
      summary: 'Find logins and logoffs on cloud hosts: who signed in to which machine, when, and from which IP address.'
      description: 'Fields: mid, username, uid, activityType, activityTime, sourceIpAddr. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [ssh, logon, sign-in, session, logged, access]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/AgentAccessTokens:
    get:
      operationId: forticnapp_agent_access_tokens_list
      tags: [AgentAccessTokens]
      summary: List the enabled tokens that agents install with. The token values are masked.
      x-keywords: [enrollment, installation, registration, deploy, key]
      responses: {default: {$ref: '#/components/responses/Open'}}
    post:
      operationId: forticnapp_agent_access_tokens_create
      tags: [AgentAccessTokens]
      summary: Create a token for installing agents, and return its value.
      x-keywords: [enrollment, installation, registration, deploy, new]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/AgentAccessTokensCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/AgentAccessTokens/search:
    post:
      operationId: forticnapp_agent_access_tokens_search
      tags: [AgentAccessTokens]
      summary: Find enabled agent installation tokens by alias or another field.
      description: 'Fields: tokenAlias, tokenEnabled, createdTime, props.description.'
      x-keywords: [enrollment, installation, filter]
      requestBody: {$ref: '#/components/requestBodies/Search'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/AgentAccessTokens/{id}:
    parameters:
      - name: id
        in: path
        required: true
        description: The token's own value, as the console shows it.
        schema: {type: string}
    get:
      operationId: forticnapp_agent_access_tokens_get
      tags: [AgentAccessTokens]
      summary: Show one agent installation token. Its id is the token's own value; to look one up by alias, use forticnapp_agent_access_tokens_search.
      x-keywords: [enrollment, installation, details]
      responses: {default: {$ref: '#/components/responses/Open'}}
    patch:
      operationId: forticnapp_agent_access_tokens_update
      tags: [AgentAccessTokens]
      summary: Enable, disable or describe an agent installation token.
      x-keywords: [enrollment, revoke, deactivate, edit]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/AgentAccessTokensUpdate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/AgentInfo/search:
    post:
      operationId: forticnapp_agent_info_search
      tags: [AgentInfo]
      summary: Find the FortiCNAPP agents on cloud hosts, with their version, status and last check-in.
      description: 'Fields: mid, hostname, ipAddr, agentVersion, status, mode, os, lastUpdate, tags. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [sensor, coverage, installed, outdated, inactive, offline, heartbeat, health]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/AlertChannels:
    get:
      operationId: forticnapp_alert_channels_list
      tags: [AlertChannels]
      summary: 'List the channels that alert notifications go to: Slack, email, PagerDuty, Jira, Splunk, webhooks and others. Secrets are masked.'
      x-keywords: [notification, destination, integration, siem, teams, delivered, sent, where alerts go]
      responses: {default: {$ref: '#/components/responses/Open'}}
    post:
      operationId: forticnapp_alert_channels_create
      tags: [AlertChannels]
      summary: Add a channel for alert notifications, such as Slack, email, PagerDuty, Jira, Splunk or a webhook.
      x-keywords: [notification, destination, integration, connect, forward, siem, send alerts, tickets, servicenow, teams, room]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/AlertChannelsCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/AlertChannels/{type}:
    get:
      operationId: forticnapp_alert_channels_by_type_get
      tags: [AlertChannels]
      summary: List the notification channels of one type, such as all Slack or all Jira channels.
      x-keywords: [notification, destination, integration, kind]
      parameters:
        - name: type
          in: path
          required: true
          description: The kind of channel.
          schema:
            type: string
            enum: [AwsS3, CiscoSparkWebhook, CloudwatchEb, Datadog, EmailUser, GcpPubsub, IbmQradar, Jira, MicrosoftTeams, NewRelicInsights, PagerDutyApi, ServiceNowRest, SlackChannel, SplunkHec, VictorOps, Webhook]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/AiAssistants/start:
    post:
      operationId: forticnapp_ai_assistants_start_create
      tags: [AlertAiAssistant]
      summary: Start a conversation with FortiCNAPP's AI assistant about one alert.
      x-keywords: [chat, explain, summarize, genai, thread]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/AiAssistantsStartCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/AiAssistants/{threadId}:
    put:
      operationId: forticnapp_ai_assistants_replace
      tags: [AlertAiAssistant]
      summary: Ask FortiCNAPP's AI assistant a follow-up question in an existing conversation.
      x-keywords: [chat, continue, reply, genai, thread]
      parameters:
        - name: threadId
          in: path
          required: true
          description: The conversation's id, from forticnapp_ai_assistants_start_create.
          schema: {type: string}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/AiAssistantsReplace'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/AiAssistants/{threadId}/rate:
    put:
      operationId: forticnapp_ai_assistants_rate_replace
      tags: [AlertAiAssistant]
      summary: Rate an answer of FortiCNAPP's AI assistant as positive or negative.
      x-keywords: [feedback, thumbs, genai]
      parameters:
        - name: threadId
          in: path
          required: true
          description: The conversation's id, from forticnapp_ai_assistants_start_create.
          schema: {type: string}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/AiAssistantsRateReplace'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/AlertChannels/search:
    post:
      operationId: forticnapp_alert_channels_search
      tags: [AlertChannels]
      summary: Find notification channels by name, type or state.
      description: 'Fields: intgGuid, name, type, enabled, state.'
      x-keywords: [notification, destination, integration, filter, disabled]
      requestBody: {$ref: '#/components/requestBodies/Search'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/AlertChannels/{intgGuid}/test:
    post:
      operationId: forticnapp_alert_channels_test
      tags: [AlertChannels]
      summary: Send a test notification through an alert channel. People will receive it.
      x-keywords: [verify, check, works, ping, try]
      parameters:
        - name: intgGuid
          in: path
          required: true
          description: The channel's `intgGuid`.
          schema: {type: string}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/AlertChannels/{intgGuid}:
    parameters:
      - name: intgGuid
        in: path
        required: true
        description: The channel's `intgGuid`.
        schema: {type: string}
    get:
      operationId: forticnapp_alert_channels_by_intg_guid_get
      tags: [AlertChannels]
      summary: Show one notification channel's settings and health, by its id.
      x-keywords: [notification, destination, details]
      responses: {default: {$ref: '#/components/responses/Open'}}
    put:
      operationId: forticnapp_alert_channels_replace
      tags: [AlertChannels]
      summary: Overwrite a notification channel with a whole new definition. To change a few fields, use forticnapp_alert_channels_update.
      x-keywords: [notification, destination, put]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/AlertChannelsCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
    patch:
      operationId: forticnapp_alert_channels_update
      tags: [AlertChannels]
      summary: 'Change a notification channel: rename, enable or disable it, or edit its settings.'
      x-keywords: [notification, destination, edit, mute, pause, rotate]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/AlertChannelsUpdate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
    delete:
      operationId: forticnapp_alert_channels_delete
      tags: [AlertChannels]
      summary: Delete a notification channel. Alerts stop going to it.
      x-keywords: [notification, destination, remove]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/AlertProfiles:
    get:
      operationId: forticnapp_alert_profiles_list
      tags: [AlertProfiles]
      summary: List alert profiles, which shape the subject and text of alerts raised by custom LQL policies.
      x-keywords: [template, wording, format]
      responses: {default: {$ref: '#/components/responses/Open'}}
    post:
      operationId: forticnapp_alert_profiles_create
      tags: [AlertProfiles]
      summary: Create an alert profile by extending a built-in one.
      x-keywords: [template, wording, custom, new]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/AlertProfilesCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/AlertProfiles/{id}:
    parameters:
      - name: id
        in: path
        required: true
        description: The profile's `alertProfileId`.
        schema: {type: string}
    get:
      operationId: forticnapp_alert_profiles_get
      tags: [AlertProfiles]
      summary: Show one alert profile with its fields and alert templates.
      x-keywords: [template, wording, details]
      responses: {default: {$ref: '#/components/responses/Open'}}
    patch:
      operationId: forticnapp_alert_profiles_update
      tags: [AlertProfiles]
      summary: Change the alert templates of a custom alert profile.
      x-keywords: [wording, edit]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/AlertProfilesUpdate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
    delete:
      operationId: forticnapp_alert_profiles_delete
      tags: [AlertProfiles]
      summary: Delete a custom alert profile.
      x-keywords: [remove]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/AlertProfiles/{id}/AlertTemplates:
    post:
      operationId: forticnapp_alert_profiles_alert_templates_create
      tags: [AlertProfiles]
      summary: Add an alert template (name, subject and text) to a custom alert profile.
      x-keywords: [wording, message, new]
      parameters:
        - name: id
          in: path
          required: true
          description: The profile's `alertProfileId`.
          schema: {type: string}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/AlertProfilesAlertTemplatesCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/AlertProfiles/{id}/AlertTemplates/{alertTemplateName}:
    parameters:
      - name: id
        in: path
        required: true
        description: The profile's `alertProfileId`.
        schema: {type: string}
      - name: alertTemplateName
        in: path
        required: true
        description: The template's `name`.
        schema: {type: string}
    patch:
      operationId: forticnapp_alert_profiles_alert_templates_update
      tags: [AlertProfiles]
      summary: Change the subject or text of one alert template in a profile.
      x-keywords: [wording, message, edit]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/AlertProfilesAlertTemplatesUpdate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
    delete:
      operationId: forticnapp_alert_profiles_alert_templates_delete
      tags: [AlertProfiles]
      summary: Remove one alert template from a profile.
      x-keywords: [wording, message]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/AlertRules:
    get:
      operationId: forticnapp_alert_rules_list
      tags: [AlertRules]
      summary: 'List alert rules: which alerts are routed to which notification channels.'
      x-keywords: [routing, notify, recipients]
      responses: {default: {$ref: '#/components/responses/Open'}}
    post:
      operationId: forticnapp_alert_rules_create
      tags: [AlertRules]
      summary: Route alerts of chosen severities, sources or categories to notification channels.
      x-keywords: [routing, notify, page, send, new, rule, on-call, wake]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/AlertRulesCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/AlertRules/search:
    post:
      operationId: forticnapp_alert_rules_search
      tags: [AlertRules]
      summary: Find alert routing rules by name, severity or channel.
      description: 'Fields: mcGuid, filters.name, filters.enabled, filters.severity, intgGuidList.'
      x-keywords: [routing, notify, filter]
      requestBody: {$ref: '#/components/requestBodies/Search'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/AlertRules/{mcGuid}:
    parameters:
      - name: mcGuid
        in: path
        required: true
        description: The rule's `mcGuid`.
        schema: {type: string}
    get:
      operationId: forticnapp_alert_rules_get
      tags: [AlertRules]
      summary: Show one alert routing rule.
      x-keywords: [routing, notify, details]
      responses: {default: {$ref: '#/components/responses/Open'}}
    patch:
      operationId: forticnapp_alert_rules_update
      tags: [AlertRules]
      summary: 'Change an alert routing rule: its severities, scope or channels, or switch it on or off.'
      x-keywords: [routing, notify, edit, disable, enable]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/AlertRulesUpdate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
    delete:
      operationId: forticnapp_alert_rules_delete
      tags: [AlertRules]
      summary: Delete an alert routing rule. Its notifications stop.
      x-keywords: [routing, notify, remove]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Alerts:
    get:
      operationId: forticnapp_alerts_list
      tags: [Alerts]
      summary: List the cloud security alerts raised in a period, of every severity and status.
      description: Looks at the last 24 hours unless told otherwise, and at most 7 days a call.
      x-keywords: [recent, latest, today, detections, threats, incidents, findings]
      parameters:
        - {$ref: '#/components/parameters/StartTime'}
        - {$ref: '#/components/parameters/EndTime'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Alerts/search:
    post:
      operationId: forticnapp_alerts_search
      tags: [Alerts]
      summary: Find cloud security alerts by severity, status, type, category or source. For those about a user, host or IP address, use forticnapp_alerts_find.
      description: 'Fields: alertId, alertName, alertType, severity, status, startTime, alertInfo, derivedFields, policyId. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [critical, high, open, filter, detections, threats, incidents, triage, aws, azure, gcp]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/AlertsSearch'}}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Alerts/{alertId}:
    get:
      operationId: forticnapp_alerts_get
      tags: [Alerts]
      summary: 'Show one cloud alert: its details and who and what was involved, or its events, timeline, related alerts or investigation questions.'
      x-keywords: [investigate, evidence, why, happened, history, comments, story, drill into, explain]
      parameters:
        - name: alertId
          in: path
          required: true
          description: The alert's `alertId`.
          schema: {type: string}
        - name: scope
          in: query
          required: true
          description: Which part to return. Start with Details.
          schema:
            type: string
            enum: [Details, Investigation, Events, RelatedAlerts, Integrations, Timeline, ObservationTimeline]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Alerts/Entities/{alertId}:
    get:
      operationId: forticnapp_alerts_entities_get
      tags: [Alerts]
      summary: List the machines and IP addresses involved in one alert.
      x-keywords: [affected, assets, hosts, indicators]
      parameters:
        - name: alertId
          in: path
          required: true
          description: The alert's `alertId`.
          schema: {type: string}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Alerts/EntityDetails/{alertId}:
    get:
      operationId: forticnapp_alerts_entity_details_get
      tags: [Alerts]
      summary: 'Show context on one IP address or machine from an alert: reputation, location, processes, network activity and risk.'
      x-keywords: [enrich, virustotal, geolocation, malicious, threat, intel]
      parameters:
        - name: alertId
          in: path
          required: true
          description: The alert's `alertId`.
          schema: {type: string}
        - name: contextEntityType
          in: query
          required: true
          description: The kind of entity, from forticnapp_alerts_entities_get.
          schema: {type: string, enum: [IpAddress, Machine]}
        - name: entityValue
          in: query
          required: true
          description: The IP address or machine id, from forticnapp_alerts_entities_get.
          schema: {type: string}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Alerts/{alertId}/comment:
    post:
      operationId: forticnapp_alerts_comment
      tags: [Alerts]
      summary: Add a comment to a cloud alert's timeline.
      x-keywords: [note, annotate, remark, triage]
      parameters:
        - name: alertId
          in: path
          required: true
          description: The alert's `alertId`.
          schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: The comment to add.
              required: [comment]
              properties: {comment: {type: string, description: The text.}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Alerts/{alertId}/close:
    post:
      operationId: forticnapp_alerts_close
      tags: [Alerts]
      summary: Close a cloud alert with a reason, such as false positive. A closed alert cannot be reopened.
      x-keywords: [resolve, dismiss, benign, finish]
      parameters:
        - name: alertId
          in: path
          required: true
          description: The alert's `alertId`.
          schema: {type: string}
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/AlertsClose'}}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/AuditLogs:
    get:
      operationId: forticnapp_audit_logs_list
      tags: [AuditLogs]
      summary: List what people did in the FortiCNAPP console and API in a period.
      x-keywords: [admin, activity, trail, history, changes, who]
      parameters:
        - {$ref: '#/components/parameters/StartTime'}
        - {$ref: '#/components/parameters/EndTime'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/AuditLogs/search:
    post:
      operationId: forticnapp_audit_logs_search
      tags: [AuditLogs]
      summary: 'Find FortiCNAPP console audit entries by user or action: who changed a policy, setting or integration.'
      description: 'Fields: userName, userAction, eventName, eventDescription, accountName, createdTime.'
      x-keywords: [admin, activity, trail, history, filter, disabled, deleted, modified, created, configuration]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/CloudAccounts:
    get:
      operationId: forticnapp_cloud_accounts_list
      tags: [CloudAccounts]
      summary: List the AWS, Azure and Google Cloud accounts connected to FortiCNAPP, with each integration's health. Secrets are masked.
      x-keywords: [integrations, onboarded, monitored, subscriptions, projects, gcp]
      responses: {default: {$ref: '#/components/responses/Open'}}
    post:
      operationId: forticnapp_cloud_accounts_create
      tags: [CloudAccounts]
      summary: Connect an AWS, Azure or Google Cloud account to FortiCNAPP.
      x-keywords: [integration, onboard, add, monitor, gcp, subscription, project, new]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/CloudAccountsCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/CloudAccounts/{type}:
    get:
      operationId: forticnapp_cloud_accounts_by_type_get
      tags: [CloudAccounts]
      summary: List the cloud account integrations of one type, such as AwsCfg or AzureCfg.
      x-keywords: [integration, kind, cloudtrail, gcp]
      parameters:
        - name: type
          in: path
          required: true
          description: Such as AwsCfg, AwsCtSqs, AwsEksAudit, AwsSidekick, AwsUsGovCfg, AwsUsGovCtSqs, AzureCfg, AzureAlSeq, GcpCfg, GcpAtSes, GcpAlPubSub, GcpGkeAudit or OciCfg.
          schema: {type: string}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/CloudAccounts/search:
    post:
      operationId: forticnapp_cloud_accounts_search
      tags: [CloudAccounts]
      summary: Find cloud account integrations by name, type or state, such as those disabled or failing.
      description: 'Fields: intgGuid, name, type, enabled, state.ok, data.awsAccountId.'
      x-keywords: [integration, filter, broken, unhealthy]
      requestBody: {$ref: '#/components/requestBodies/Search'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/CloudAccounts/{intgGuid}:
    parameters:
      - name: intgGuid
        in: path
        required: true
        description: The integration's `intgGuid`.
        schema: {type: string}
    get:
      operationId: forticnapp_cloud_accounts_by_intg_guid_get
      tags: [CloudAccounts]
      summary: Show one cloud account integration's settings and health, by its id.
      x-keywords: [integration, details, status]
      responses: {default: {$ref: '#/components/responses/Open'}}
    put:
      operationId: forticnapp_cloud_accounts_replace
      tags: [CloudAccounts]
      summary: Overwrite a cloud account integration with a whole new definition. To change a few fields, use forticnapp_cloud_accounts_update.
      x-keywords: [integration, put]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/CloudAccountsCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
    patch:
      operationId: forticnapp_cloud_accounts_update
      tags: [CloudAccounts]
      summary: 'Change a cloud account integration: rename, enable or disable it, or rotate its credentials.'
      x-keywords: [integration, edit, pause]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/CloudAccountsUpdate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
    delete:
      operationId: forticnapp_cloud_accounts_delete
      tags: [CloudAccounts]
      summary: Disconnect a cloud account. FortiCNAPP stops monitoring it.
      x-keywords: [integration, remove, offboard, stop monitoring, unhook, closed, aws, azure, gcp, subscription, project]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/CloudActivities:
    get:
      operationId: forticnapp_cloud_activities_list
      tags: [CloudActivities]
      summary: List notable cloud control-plane activity in a period, as drawn from AWS CloudTrail.
      x-keywords: [api, calls, iam, audit]
      parameters:
        - {$ref: '#/components/parameters/StartTime'}
        - {$ref: '#/components/parameters/EndTime'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/CloudActivities/search:
    post:
      operationId: forticnapp_cloud_activities_search
      tags: [CloudActivities]
      summary: 'Find cloud control-plane (CloudTrail) activity by event type or actor: which identity called which API, from where.'
      description: 'Fields: eventType, eventId, eventModel, eventActor, eventMap.'
      x-keywords: [api, calls, iam, aws, console, filter, root account, role, assumed, access key, who created, deleted, modified, actions, unusual, region, who deleted, bucket, what a key did, console login]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Configs/ComplianceEvaluations/search:
    post:
      operationId: forticnapp_configs_compliance_evaluations_search
      tags: [Configs]
      summary: 'Find compliance check results for each resource in AWS, Azure, Google Cloud or Kubernetes: what fails which control, and why.'
      description: 'Fields: id, recommendation, status, severity, resource, reason, account, reportTime. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [misconfiguration, posture, cspm, non-compliant, violations, failing, cis, benchmark, unencrypted, public, buckets, mfa, pci, passing, gaps, insecure]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ConfigsComplianceEvaluationsSearch'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Configs/AzureSubscriptions:
    get:
      operationId: forticnapp_configs_azure_subscriptions_list
      tags: [Configs]
      summary: List the Azure tenants and subscriptions that FortiCNAPP assesses.
      x-keywords: [microsoft, ids]
      parameters:
        - {name: tenantId, in: query, description: Only this Azure tenant., schema: {type: string}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Configs/GcpProjects:
    get:
      operationId: forticnapp_configs_gcp_projects_list
      tags: [Configs]
      summary: List the Google Cloud organizations and projects that FortiCNAPP assesses.
      x-keywords: [gcp, ids]
      parameters:
        - name: orgId
          in: query
          description: Only this Google Cloud organization.
          schema: {type: string}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/ContainerRegistries:
    get:
      operationId: forticnapp_container_registries_list
      tags: [ContainerRegistries]
      summary: List the container registries that FortiCNAPP scans. Secrets are masked.
      x-keywords: [docker, ecr, gcr, ghcr, integration]
      responses: {default: {$ref: '#/components/responses/Open'}}
    post:
      operationId: forticnapp_container_registries_create
      tags: [ContainerRegistries]
      summary: Connect a container registry, or an inline or proxy scanner, for image scanning.
      x-keywords: [docker, ecr, gcr, ghcr, add, onboard]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ContainerRegistriesCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/ContainerRegistries/{type}/{subtype}:
    get:
      operationId: forticnapp_container_registries_by_type_subtype_get
      tags: [ContainerRegistries]
      summary: List the container registries of one kind, such as Amazon ECR or Docker Hub.
      x-keywords: [docker, integration]
      parameters:
        - name: type
          in: path
          required: true
          description: Always ContVulnCfg.
          schema: {type: string, enum: [ContVulnCfg]}
        - name: subtype
          in: path
          required: true
          description: The kind of registry.
          schema:
            type: string
            enum: [AWS_ECR, DOCKERHUB, GCP_GCR, GHCR, INLINE_SCANNER, PROXY_SCANNER, V2_REGISTRY, GCP_GAR]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/ContainerRegistries/search:
    post:
      operationId: forticnapp_container_registries_search
      tags: [ContainerRegistries]
      summary: Find container registry integrations by name, domain or state.
      description: 'Fields: intgGuid, name, enabled, state, data.registryType, data.registryDomain.'
      x-keywords: [docker, filter]
      requestBody: {$ref: '#/components/requestBodies/Search'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/ContainerRegistries/{intgGuid}/mapPolicies:
    post:
      operationId: forticnapp_container_registries_map_policies_create
      tags: [ContainerRegistries]
      summary: Choose which vulnerability policies apply to a container registry.
      x-keywords: [attach, assign, link, docker]
      parameters:
        - name: intgGuid
          in: path
          required: true
          description: The registry's `intgGuid`.
          schema: {type: string}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ContainerRegistriesMapPoliciesCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/ContainerRegistries/{intgGuid}:
    parameters:
      - name: intgGuid
        in: path
        required: true
        description: The registry's `intgGuid`.
        schema: {type: string}
    get:
      operationId: forticnapp_container_registries_by_intg_guid_get
      tags: [ContainerRegistries]
      summary: Show one container registry integration, by its id.
      x-keywords: [docker, details, status]
      responses: {default: {$ref: '#/components/responses/Open'}}
    patch:
      operationId: forticnapp_container_registries_update
      tags: [ContainerRegistries]
      summary: 'Change a container registry integration: its name, credentials, scan limits or state.'
      x-keywords: [docker, edit, disable, rotate]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ContainerRegistriesUpdate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
    delete:
      operationId: forticnapp_container_registries_delete
      tags: [ContainerRegistries]
      summary: Disconnect a container registry. Its images are no longer scanned.
      x-keywords: [docker, remove]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/ContractInfo:
    get:
      operationId: forticnapp_contract_info_list
      tags: [ContractInfo]
      summary: 'Show the FortiCNAPP subscription: licences bought, renewal date and data retention.'
      x-keywords: [license, billing, entitlement, expiry, seats]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/DataExportRules:
    get:
      operationId: forticnapp_data_export_rules_list
      tags: [DataExportRules]
      summary: List the rules that export FortiCNAPP's data to outside storage.
      x-keywords: [s3, bucket, archive]
      responses: {default: {$ref: '#/components/responses/Open'}}
    post:
      operationId: forticnapp_data_export_rules_create
      tags: [DataExportRules]
      summary: Start exporting FortiCNAPP's data through a channel such as an S3 bucket.
      x-keywords: [archive, new, rule]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/DataExportRulesCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/DataExportRules/search:
    post:
      operationId: forticnapp_data_export_rules_search
      tags: [DataExportRules]
      summary: Find data export rules by name or state.
      description: 'Fields: mcGuid, filters.name, filters.enabled, intgGuidList.'
      x-keywords: [s3, archive, filter]
      requestBody: {$ref: '#/components/requestBodies/Search'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/DataExportRules/{mcGuid}:
    parameters:
      - name: mcGuid
        in: path
        required: true
        description: The rule's `mcGuid`.
        schema: {type: string}
    get:
      operationId: forticnapp_data_export_rules_get
      tags: [DataExportRules]
      summary: Show one data export rule.
      x-keywords: [s3, archive, details]
      responses: {default: {$ref: '#/components/responses/Open'}}
    put:
      operationId: forticnapp_data_export_rules_replace
      tags: [DataExportRules]
      summary: Overwrite a data export rule with a whole new definition.
      x-keywords: [s3, archive, put]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/DataExportRulesCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
    patch:
      operationId: forticnapp_data_export_rules_update
      tags: [DataExportRules]
      summary: Change a data export rule, or switch it on or off.
      x-keywords: [s3, archive, edit, pause]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/DataExportRulesUpdate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
    delete:
      operationId: forticnapp_data_export_rules_delete
      tags: [DataExportRules]
      summary: Delete a data export rule. The export stops.
      x-keywords: [s3, archive, remove]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Datasources:
    get:
      operationId: forticnapp_datasources_list
      tags: [Datasources]
      summary: List the datasources (tables) that LQL queries can read.
      x-keywords: [lql, tables, schema, catalog]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Datasources/{datasource}:
    get:
      operationId: forticnapp_datasources_get
      tags: [Datasources]
      summary: Show the columns and relationships of one LQL datasource, to write a query against it.
      x-keywords: [lql, table, schema, fields]
      parameters:
        - name: datasource
          in: path
          required: true
          description: The datasource's name, such as CloudTrailRawEvents.
          schema: {type: string}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Datasources/search:
    post:
      operationId: forticnapp_datasources_search
      tags: [Datasources]
      summary: Find LQL datasources by name or description.
      description: 'Fields: name, description.'
      x-keywords: [lql, tables, schema, filter]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: The conditions. `{}` matches everything.
              properties: {filters: {$ref: '#/components/schemas/PlainFilters'}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Entities/Applications/search:
    post:
      operationId: forticnapp_entities_applications_search
      tags: [Entities]
      summary: Find the applications running on cloud hosts, with their executable and user.
      description: 'Fields: mid, appName, exePath, username, propsMachine, containerInfo. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [software, services, programs, workloads]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Entities/CommandLines/search:
    post:
      operationId: forticnapp_entities_command_lines_search
      tags: [Entities]
      summary: Find command lines that ran on cloud hosts, by text or by the cmdlineHash of a process.
      description: 'Fields: cmdline, cmdlineHash, createdTime. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [commands, executed, shell, arguments, curl, bash, hunt]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Entities/Containers/search:
    post:
      operationId: forticnapp_entities_containers_search
      tags: [Entities]
      summary: Find running containers, with their image, pod, host and privileges. A window under one hour finds nothing.
      description: 'Fields: mid, containerName, podName, imageId, propsContainer, tags. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [docker, workloads, privileged, active]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Entities/Files/search:
    post:
      operationId: forticnapp_entities_files_search
      tags: [Entities]
      summary: Find files on cloud hosts by path or SHA-256 hash.
      description: 'Fields: mid, filePath, filedataHash, size, mtime. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [binary, executable, ioc, malware, present, sha256, exists, on disk, linux, server]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Entities/Images/search:
    post:
      operationId: forticnapp_entities_images_search
      tags: [Entities]
      summary: Find the container images in use on cloud hosts.
      description: 'Fields: mid, imageId, repo, tag, size, containerType. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [docker, repository, tag, deployed]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Entities/InternalIPAddresses/search:
    post:
      operationId: forticnapp_entities_internal_ip_addresses_search
      tags: [Entities]
      summary: Find which cloud host held an internal IP address, and when.
      description: 'Fields: ipAddr, mid, startTime, endTime. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [private, owner, belongs, lookup]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Entities/K8sPods/search:
    post:
      operationId: forticnapp_entities_k8s_pods_search
      tags: [Entities]
      summary: Find Kubernetes pods, with their host, IP address and image.
      description: 'Fields: mid, podName, primaryIpAddr, propsContainer. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [k8s, cluster, eks, gke, aks, namespace, workloads]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Entities/Machines/search:
    post:
      operationId: forticnapp_entities_machines_search
      tags: [Entities]
      summary: Find cloud hosts (servers, VMs, instances) by hostname, IP address or tag. Gives the machine id, `mid`, that other searches filter by.
      description: 'Fields: mid, hostname, primaryIpAddr, machineTags. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [ec2, assets, nodes, online]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Entities/MachineDetails/search:
    post:
      operationId: forticnapp_entities_machine_details_search
      tags: [Entities]
      summary: Show the operating system, kernel and cloud instance details of hosts.
      description: 'Fields: mid, hostname, domain, os, osVersion, kernel, kernelVersion, awsInstanceId, awsZone, tags. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [os, version, distribution, linux, server]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Entities/NetworkInterfaces/search:
    post:
      operationId: forticnapp_entities_network_interfaces_search
      tags: [Entities]
      summary: Find the network interfaces of cloud hosts, with their MAC and IP addresses.
      description: 'Fields: mid, name, hwAddr, ipAddr. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [nic, adapter, hardware]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Entities/NewFileHashes/search:
    post:
      operationId: forticnapp_entities_new_file_hashes_search
      tags: [Entities]
      summary: Find file hashes seen for the first time in the environment.
      description: 'Fields: filedataHash, startTime, endTime. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [unknown, novel, binaries, sha256, never, before]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Entities/Packages/search:
    post:
      operationId: forticnapp_entities_packages_search
      tags: [Entities]
      summary: Find the software packages installed on cloud hosts, and their versions.
      description: 'Fields: mid, packageName, version, arch. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [sbom, library, rpm, deb, openssl, inventory]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Entities/Processes/search:
    post:
      operationId: forticnapp_entities_processes_search
      tags: [Entities]
      summary: Find processes that ran on cloud hosts, with their user, parent and executable.
      description: 'Fields: mid, pid, ppid, username, filePath, cmdlineHash, podName, containerId. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [running, pid, executed, spawned, hunt, miner, suspicious, binary, server, linux]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Entities/Users/search:
    post:
      operationId: forticnapp_entities_users_search
      tags: [Entities]
      summary: Find the local user accounts on cloud hosts, and their groups.
      description: 'Fields: mid, username, uid, primaryGroupName, otherGroupNames. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [linux, os, root, sudo, uid]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Events/search:
    post:
      operationId: forticnapp_events_search
      tags: [Events]
      summary: Find the raw evidence events behind cloud alerts.
      description: 'Fields: id, eventType, eventCount, srcEvent, startTime, endTime. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [observations, records, source, logs]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Exceptions:
    get:
      operationId: forticnapp_exceptions_list
      tags: [Exceptions]
      summary: 'List the exceptions of a compliance policy: the resources that it ignores.'
      x-keywords: [suppression, exemption, waiver, allowlist, excluded]
      parameters:
        - name: policyId
          in: query
          description: The policy's `policyId`, such as lacework-global-31.
          schema: {type: string}
      responses: {default: {$ref: '#/components/responses/Open'}}
    post:
      operationId: forticnapp_exceptions_create
      tags: [Exceptions]
      summary: Exempt accounts, regions or resources from a compliance policy.
      x-keywords: [suppress, exception, waiver, allowlist, exclude, ignore]
      parameters:
        - name: policyId
          in: query
          required: true
          description: The policy's `policyId`, such as lacework-global-31.
          schema: {type: string}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ExceptionsCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Exceptions/{exceptionId}:
    parameters:
      - name: exceptionId
        in: path
        required: true
        description: The exception's `exceptionId`.
        schema: {type: string}
      - name: policyId
        in: query
        required: true
        description: The policy's `policyId`, such as lacework-global-31.
        schema: {type: string}
    get:
      operationId: forticnapp_exceptions_get
      tags: [Exceptions]
      summary: Show one exception of a compliance policy.
      x-keywords: [suppression, exemption, waiver, details]
      responses: {default: {$ref: '#/components/responses/Open'}}
    patch:
      operationId: forticnapp_exceptions_update
      tags: [Exceptions]
      summary: Change what an exception of a compliance policy covers.
      x-keywords: [suppression, exemption, waiver, edit]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ExceptionsUpdate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
    delete:
      operationId: forticnapp_exceptions_delete
      tags: [Exceptions]
      summary: Delete an exception, so that the compliance policy applies again.
      x-keywords: [suppression, exemption, waiver, remove, unsuppress]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Inventory/search:
    post:
      operationId: forticnapp_inventory_search
      tags: [Inventory]
      summary: 'Find cloud resources and their configuration: buckets, instances, security groups, roles, databases. Give `csp`. Resources are collected daily, so a window shorter than a day may find nothing.'
      description: 'Fields: urn, resourceType (such as s3:bucket or ec2:instance), resourceId, resourceRegion, service, resourceConfig, resourceTags, cloudDetails.'
      x-keywords: [assets, s3, ec2, iam, aws, azure, gcp, public, rds, lambda, storage, volumes, vpc, open to the internet, encryption, region, tags, access keys]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/InventorySearch'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Inventory/scan:
    parameters:
      - name: csp
        in: query
        required: true
        description: The cloud whose resources are collected.
        schema: {type: string, enum: [AWS, GCP, Azure]}
    get:
      operationId: forticnapp_inventory_scan_list
      tags: [Inventory]
      summary: Show the progress of the resource inventory scan of a cloud provider.
      x-keywords: [status, collection, finished, running]
      responses: {default: {$ref: '#/components/responses/Open'}}
    post:
      operationId: forticnapp_inventory_scan
      tags: [Inventory]
      summary: Start a fresh scan of a cloud provider's resource inventory. The next may start an hour after it ends.
      x-keywords: [trigger, refresh, rescan, collection]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/OrganizationInfo:
    get:
      operationId: forticnapp_organization_info_list
      tags: [OrganizationInfo]
      summary: Tell whether this FortiCNAPP account belongs to an organization, and give that organization's URL.
      x-keywords: [org, parent, tenant]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Queries:
    get:
      operationId: forticnapp_queries_list
      tags: [Queries]
      summary: List the saved LQL queries, built-in and custom.
      x-keywords: [lql, library]
      responses: {default: {$ref: '#/components/responses/Open'}}
    post:
      operationId: forticnapp_queries_create
      tags: [Queries]
      summary: Save a new LQL query, to run later or to base a policy on.
      x-keywords: [lql, store, add, custom]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/QueriesCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Queries/execute:
    post:
      operationId: forticnapp_queries_execute_by_post_create
      tags: [Queries]
      summary: Run an ad hoc LQL (Lacework Query Language) query and return its rows. Changes nothing.
      x-keywords: [execute, hunt, custom, adhoc, lql]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/QueriesExecute'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Queries/{queryId}/execute:
    post:
      operationId: forticnapp_queries_execute_by_query_id_create
      tags: [Queries]
      summary: Run a saved LQL query by its id and return its rows. Changes nothing.
      x-keywords: [execute, hunt, stored, existing]
      parameters:
        - name: queryId
          in: path
          required: true
          description: The saved query's `queryId`.
          schema: {type: string}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/QueriesExecuteSaved'}}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Queries/validate:
    post:
      operationId: forticnapp_queries_validate
      tags: [Queries]
      summary: Check an LQL query for errors without running or saving it.
      x-keywords: [syntax, lint, compile, verify, valid, correct, syntactically, parse]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/QueriesValidate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Queries/search:
    post:
      operationId: forticnapp_queries_search
      tags: [Queries]
      summary: Find saved LQL queries by id, owner or text.
      description: 'Fields: queryId, queryText, owner, lastUpdateTime.'
      x-keywords: [lql, filter]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: The conditions. `{}` matches everything.
              properties: {filters: {$ref: '#/components/schemas/PlainFilters'}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Queries/{queryId}:
    parameters:
      - name: queryId
        in: path
        required: true
        description: The saved query's `queryId`.
        schema: {type: string}
    get:
      operationId: forticnapp_queries_get
      tags: [Queries]
      summary: Show the text and result columns of one saved LQL query.
      x-keywords: [lql, source, definition]
      responses: {default: {$ref: '#/components/responses/Open'}}
    patch:
      operationId: forticnapp_queries_update
      tags: [Queries]
      summary: Change the text of a saved LQL query.
      x-keywords: [lql, edit, rewrite]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/QueriesUpdate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
    delete:
      operationId: forticnapp_queries_delete
      tags: [Queries]
      summary: Delete a custom LQL query.
      x-keywords: [lql, remove]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Policies:
    get:
      operationId: forticnapp_policies_list
      tags: [Policies]
      summary: 'List all detection and compliance policies, with their severity and state. The list is long: forticnapp_policies_search narrows it.'
      x-keywords: [rules, checks, controls]
      responses: {default: {$ref: '#/components/responses/Open'}}
    post:
      operationId: forticnapp_policies_create
      tags: [Policies]
      summary: Create a custom detection policy from a saved LQL query.
      x-keywords: [rule, check, new, alert, on]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/PoliciesCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Policies/search:
    post:
      operationId: forticnapp_policies_search
      tags: [Policies]
      summary: Find detection and compliance policies by title, severity, tag or state.
      description: 'Fields: policyId, title, severity, enabled, alertEnabled, policyType, queryId, tags, owner.'
      x-keywords: [rules, checks, controls, filter, disabled, enabled, switched off, detections, cloud]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: The conditions. `{}` matches everything.
              properties: {filters: {$ref: '#/components/schemas/PlainFilters'}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Policies/Tags:
    get:
      operationId: forticnapp_policies_tags_list
      tags: [Policies]
      summary: List the tags used on policies, such as frameworks and domains.
      x-keywords: [labels, categories]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Policies/{policyId}:
    parameters:
      - name: policyId
        in: path
        required: true
        description: The policy's `policyId`, such as lacework-global-31.
        schema: {type: string}
    get:
      operationId: forticnapp_policies_get
      tags: [Policies]
      summary: 'Show one policy: what it detects, its query, and how to remediate it.'
      x-keywords: [rule, check, control, fix, details]
      responses: {default: {$ref: '#/components/responses/Open'}}
    patch:
      operationId: forticnapp_policies_update
      tags: [Policies]
      summary: 'Change a policy: enable or disable it, mute its alerts, or edit its severity or text.'
      x-keywords: [rule, check, tune, turn, off, noisy]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/PoliciesUpdate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
    delete:
      operationId: forticnapp_policies_delete
      tags: [Policies]
      summary: Delete a custom policy.
      x-keywords: [rule, check, remove]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/ReportConfigurations:
    get:
      operationId: forticnapp_report_configurations_list
      tags: [ReportConfigurations]
      summary: List the scheduled compliance reports.
      x-keywords: [recurring, schedule, emailed]
      responses: {default: {$ref: '#/components/responses/Open'}}
    post:
      operationId: forticnapp_report_configurations_create
      tags: [ReportConfigurations]
      summary: Schedule a recurring compliance report, sent to email channels.
      x-keywords: [weekly, monthly, daily, new]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ReportConfigurationsCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/ReportConfigurations/{reportConfigGuid}/generate:
    post:
      operationId: forticnapp_report_configurations_generate_create
      tags: [ReportConfigurations]
      summary: Produce a scheduled compliance report now, for a given period.
      x-keywords: [run, render, download, pdf, on, demand]
      parameters:
        - name: reportConfigGuid
          in: path
          required: true
          description: The schedule's `reportConfigGuid`.
          schema: {type: string}
        - name: startTime
          in: query
          required: true
          description: UTC, such as 2025-03-01T08:00:00Z or 2025-03-01.
          schema: {type: string}
        - name: endTime
          in: query
          required: true
          description: UTC, such as 2025-03-01T08:00:00Z or 2025-03-01.
          schema: {type: string}
        - name: format
          in: query
          required: true
          description: The file format.
          schema: {type: string, enum: [pdf, html, json]}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/ReportConfigurations/{reportConfigGuid}:
    parameters:
      - name: reportConfigGuid
        in: path
        required: true
        description: The schedule's `reportConfigGuid`.
        schema: {type: string}
    get:
      operationId: forticnapp_report_configurations_get
      tags: [ReportConfigurations]
      summary: Show one scheduled compliance report's settings.
      x-keywords: [schedule, recurring, details]
      responses: {default: {$ref: '#/components/responses/Open'}}
    patch:
      operationId: forticnapp_report_configurations_update
      tags: [ReportConfigurations]
      summary: Change a scheduled compliance report's name, frequency, recipients or scope.
      x-keywords: [schedule, recurring, edit]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ReportConfigurationsUpdate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
    delete:
      operationId: forticnapp_report_configurations_delete
      tags: [ReportConfigurations]
      summary: Delete a scheduled compliance report.
      x-keywords: [schedule, recurring, stop, remove, cancel, emailing, sending, weekly, monthly]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/ReportRules:
    get:
      operationId: forticnapp_report_rules_list
      tags: [ReportRules]
      summary: 'List report rules: which reports go to which email channels.'
      x-keywords: [routing, distribution, recipients]
      responses: {default: {$ref: '#/components/responses/Open'}}
    post:
      operationId: forticnapp_report_rules_create
      tags: [ReportRules]
      summary: Send chosen report types to email channels.
      x-keywords: [routing, distribution, recipients, new, rule]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ReportRulesCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/ReportRules/search:
    post:
      operationId: forticnapp_report_rules_search
      tags: [ReportRules]
      summary: Find report routing rules by name or state.
      description: 'Fields: mcGuid, filters.name, filters.enabled, intgGuidList.'
      x-keywords: [distribution, filter]
      requestBody: {$ref: '#/components/requestBodies/Search'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/ReportRules/{mcGuid}:
    parameters:
      - name: mcGuid
        in: path
        required: true
        description: The rule's `mcGuid`.
        schema: {type: string}
    get:
      operationId: forticnapp_report_rules_get
      tags: [ReportRules]
      summary: Show one report routing rule.
      x-keywords: [distribution, details]
      responses: {default: {$ref: '#/components/responses/Open'}}
    patch:
      operationId: forticnapp_report_rules_update
      tags: [ReportRules]
      summary: Change a report routing rule, or switch it on or off.
      x-keywords: [distribution, edit]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ReportRulesUpdate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
    delete:
      operationId: forticnapp_report_rules_delete
      tags: [ReportRules]
      summary: Delete a report routing rule.
      x-keywords: [distribution, remove]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Reports:
    get:
      operationId: forticnapp_reports_list
      tags: [Reports]
      summary: Get the latest compliance report of a cloud account against a framework such as CIS, PCI, SOC 2, HIPAA, ISO 27001 or NIST. Set `format` to json to read it; the default is a PDF file.
      x-keywords: [benchmark, audit, posture, score, download, assessment, auditor, evidence, summary, how compliant]
      parameters:
        - name: primaryQueryId
          in: query
          description: The AWS account id or Azure tenant id.
          schema: {type: string}
        - name: secondaryQueryId
          in: query
          description: The Google Cloud project id or Azure subscription id.
          schema: {type: string}
        - name: format
          in: query
          description: The file format.
          schema: {type: string, enum: [json, pdf, csv, html], default: pdf}
        - name: reportType
          in: query
          required: true
          description: The framework, such as AWS_CIS_14, AZURE_CIS_1_5, GCP_CIS13 or HIPAA.
          schema: {type: string}
        - name: severity
          in: query
          description: A comma list of critical, high, medium, low, info.
          schema: {type: string}
        - name: status
          in: query
          description: A comma list of Compliant, NonCompliant, Suppressed, CouldNotAssess, Manual.
          schema: {type: string}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/ResourceGroups:
    get:
      operationId: forticnapp_resource_groups_list
      tags: [ResourceGroups]
      summary: 'List resource groups: the named sets of cloud assets that scope alerts, reports and access.'
      x-keywords: [grouping, collections]
      responses: {default: {$ref: '#/components/responses/Open'}}
    post:
      operationId: forticnapp_resource_groups_create
      tags: [ResourceGroups]
      summary: Create a resource group from conditions on accounts, regions or tags.
      x-keywords: [grouping, scope, new, together, bundle, organise, assets]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ResourceGroupsCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/ResourceGroups/search:
    post:
      operationId: forticnapp_resource_groups_search
      tags: [ResourceGroups]
      summary: Find resource groups by name or type.
      description: 'Fields: resourceGroupGuid, name, resourceType, enabled.'
      x-keywords: [grouping, scope, filter]
      requestBody: {$ref: '#/components/requestBodies/Search'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/ResourceGroups/{resourceGuid}:
    parameters:
      - name: resourceGuid
        in: path
        required: true
        description: The group's `resourceGroupGuid`.
        schema: {type: string}
    get:
      operationId: forticnapp_resource_groups_get
      tags: [ResourceGroups]
      summary: Show one resource group and its conditions.
      x-keywords: [grouping, scope, details]
      responses: {default: {$ref: '#/components/responses/Open'}}
    patch:
      operationId: forticnapp_resource_groups_update
      tags: [ResourceGroups]
      summary: Change a resource group's name, conditions or state.
      x-keywords: [grouping, scope, edit]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ResourceGroupsUpdate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
    delete:
      operationId: forticnapp_resource_groups_delete
      tags: [ResourceGroups]
      summary: Delete a resource group.
      x-keywords: [grouping, scope, remove]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/TeamUsers:
    get:
      operationId: forticnapp_team_users_list
      tags: [TeamUsers]
      summary: List the people and service users who can sign in to FortiCNAPP, with their groups and last login.
      x-keywords: [console, members, admins, access, accounts]
      responses: {default: {$ref: '#/components/responses/Open'}}
    post:
      operationId: forticnapp_team_users_create
      tags: [TeamUsers]
      summary: Invite a person to FortiCNAPP, or add a service user.
      x-keywords: [console, member, onboard, access, account]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/TeamUsersCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/TeamUsers/{id}:
    parameters:
      - {name: id, in: path, required: true, description: The user's `userGuid`., schema: {type: string}}
    get:
      operationId: forticnapp_team_users_get
      tags: [TeamUsers]
      summary: Show one FortiCNAPP console user.
      x-keywords: [member, account, details]
      responses: {default: {$ref: '#/components/responses/Open'}}
    patch:
      operationId: forticnapp_team_users_update
      tags: [TeamUsers]
      summary: Rename, enable or disable a FortiCNAPP console user.
      x-keywords: [member, account, suspend, deactivate, edit]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/TeamUsersUpdate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
    delete:
      operationId: forticnapp_team_users_delete
      tags: [TeamUsers]
      summary: Delete a FortiCNAPP console user.
      x-keywords: [member, account, remove, offboard]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/TemplateFiles/{templateFileName}:
    get:
      operationId: forticnapp_template_files_get
      tags: [TemplateFiles]
      summary: Download the CloudFormation template that connects an AWS account.
      x-keywords: [cft, stack, onboarding, setup]
      parameters:
        - name: templateFileName
          in: path
          required: true
          description: AwsConfig, AwsCloudTrail, AwsEksAudit or AwsEksAuditSubscriptionFilter.
          schema: {type: string}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/UserGroups/{userGroupGuid}/addUsers:
    post:
      operationId: forticnapp_user_groups_add_users_create
      tags: [UserGroups]
      summary: Add console users to a user group, which grants them its role.
      x-keywords: [membership, permission, rbac, access, assign, give, admin rights, promote, privileges]
      parameters:
        - name: userGroupGuid
          in: path
          required: true
          description: The group's `userGroupGuid`, as forticnapp_team_users_list shows it.
          schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [userGuids]
              properties:
                userGuids: {type: array, description: The `userGuid` of each user., items: {type: string}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/UserGroups/{userGroupGuid}/removeUsers:
    post:
      operationId: forticnapp_user_groups_remove_users_create
      tags: [UserGroups]
      summary: Remove console users from a user group, which takes its role from them.
      x-keywords: [membership, permission, rbac, access, revoke, take away, admin rights, demote, privileges]
      parameters:
        - name: userGroupGuid
          in: path
          required: true
          description: The group's `userGroupGuid`, as forticnapp_team_users_list shows it.
          schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [userGuids]
              properties:
                userGuids: {type: array, description: The `userGuid` of each user., items: {type: string}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/UserProfile:
    get:
      operationId: forticnapp_user_profile_list
      tags: [UserProfile]
      summary: Show whom the API key belongs to, and the sub-accounts that it can reach.
      x-keywords: [whoami, me, current, identity, subaccounts]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Vulnerabilities/Containers/search:
    post:
      operationId: forticnapp_vulnerabilities_containers_search
      tags: [Vulnerabilities]
      summary: Find vulnerabilities (CVEs) in container images, scan by scan, with the package and the version that fixes it.
      description: 'Fields: vulnId, severity, status, imageId, featureKey.name, fixInfo.fix_available, fixInfo.fixed_version, evalCtx.image_info.repo, evalGuid. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [docker, cve, assessment, fixable, patch, log4j, affected, registry, critical]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Vulnerabilities/Containers/scan:
    post:
      operationId: forticnapp_vulnerabilities_containers_scan
      tags: [Vulnerabilities]
      summary: Start a vulnerability scan of one container image in a connected registry.
      x-keywords: [docker, assess, trigger, on, demand, cve, before deploying, tag]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/VulnerabilitiesContainersScan'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Vulnerabilities/Containers/scan/{requestId}:
    get:
      operationId: forticnapp_vulnerabilities_containers_scan_get
      tags: [Vulnerabilities]
      summary: Show whether a requested container image scan has finished.
      x-keywords: [docker, status, progress]
      parameters:
        - name: requestId
          in: path
          required: true
          description: The `requestId` that forticnapp_vulnerabilities_containers_scan returned.
          schema: {type: string}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Vulnerabilities/Hosts/search:
    post:
      operationId: forticnapp_vulnerabilities_hosts_search
      tags: [Vulnerabilities]
      summary: Find vulnerabilities (CVEs) on cloud hosts, scan by scan, with the package and the version that fixes it.
      description: 'Fields: vulnId, severity, status, mid, evalCtx.hostname, featureKey.name, featureKey.version_installed, fixInfo.fix_available, fixInfo.fixed_version. Looks at the last 24 hours unless told otherwise, and at most 7 days a call.'
      x-keywords: [server, vm, cve, assessment, fixable, unpatched, affected, log4j]
      requestBody: {$ref: '#/components/requestBodies/TimedSearch'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Vulnerabilities/SoftwarePackages/scan:
    post:
      operationId: forticnapp_vulnerabilities_software_packages_scan
      tags: [Vulnerabilities]
      summary: Check a list of operating system packages and versions for known CVEs. Changes nothing. At most 1,000 packages a call and 10 calls an hour.
      x-keywords: [manifest, sbom, assess, vulnerable, lookup]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/VulnerabilitiesSoftwarePackagesScan'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/VulnerabilityExceptions:
    get:
      operationId: forticnapp_vulnerability_exceptions_list
      tags: [VulnerabilityExceptions]
      summary: 'List vulnerability exceptions: the CVEs accepted as a risk or marked false positive.'
      x-keywords: [waiver, suppression, ignored]
      responses: {default: {$ref: '#/components/responses/Open'}}
    post:
      operationId: forticnapp_vulnerability_exceptions_create
      tags: [VulnerabilityExceptions]
      summary: Accept or suppress CVEs on chosen hosts or images, with a reason and an expiry.
      x-keywords: [waiver, ignore, risk, 'false', positive, exception, cannot patch, cannot fix, defer, postpone, until]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/VulnerabilityExceptionsCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/VulnerabilityExceptions/search:
    post:
      operationId: forticnapp_vulnerability_exceptions_search
      tags: [VulnerabilityExceptions]
      summary: Find vulnerability exceptions by name, reason, type or expiry.
      description: 'Fields: exceptionGuid, exceptionName, exceptionType, exceptionReason, expiryTime, state.'
      x-keywords: [waiver, suppression, cve, filter, expiring]
      requestBody: {$ref: '#/components/requestBodies/Search'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/VulnerabilityExceptions/{exceptionGuid}:
    parameters:
      - name: exceptionGuid
        in: path
        required: true
        description: The exception's `exceptionGuid`.
        schema: {type: string}
    get:
      operationId: forticnapp_vulnerability_exceptions_get
      tags: [VulnerabilityExceptions]
      summary: Show one vulnerability exception.
      x-keywords: [waiver, suppression, cve, details]
      responses: {default: {$ref: '#/components/responses/Open'}}
    patch:
      operationId: forticnapp_vulnerability_exceptions_update
      tags: [VulnerabilityExceptions]
      summary: Change a vulnerability exception's scope, reason or expiry.
      x-keywords: [waiver, suppression, cve, extend, edit]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/VulnerabilityExceptionsUpdate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
    delete:
      operationId: forticnapp_vulnerability_exceptions_delete
      tags: [VulnerabilityExceptions]
      summary: Delete a vulnerability exception, so that its CVEs count again.
      x-keywords: [waiver, suppression, remove]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/VulnerabilityObservations/Hosts/search:
    post:
      operationId: forticnapp_vulnerability_observations_hosts_search
      tags: [VulnerabilityObservations]
      summary: 'Find the current vulnerabilities of hosts with their risk context: internet exposure, public exploits, CVSS and risk score. Needs no time window.'
      x-keywords: [cve, exploitable, exposed, prioritize, riskiest, end-of-life, servers, internet-facing, vm, patch first, critical]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/VulnerabilityObservationsHostsSearch'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/VulnerabilityObservations/Images/search:
    post:
      operationId: forticnapp_vulnerability_observations_images_search
      tags: [VulnerabilityObservations]
      summary: 'Find the current vulnerabilities of container images with their risk context: running containers, internet exposure, public exploits and CVSS. Needs no time window.'
      x-keywords: [cve, exploitable, exposed, prioritize, riskiest, docker]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/VulnerabilityObservationsImagesSearch'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/VulnerabilityPolicies:
    get:
      operationId: forticnapp_vulnerability_policies_list
      tags: [VulnerabilityPolicies]
      summary: List the container vulnerability policies, which pass or fail images in scans and CI builds.
      x-keywords: [gate, admission, pipeline, docker]
      responses: {default: {$ref: '#/components/responses/Open'}}
    post:
      operationId: forticnapp_vulnerability_policies_create
      tags: [VulnerabilityPolicies]
      summary: Create a policy that fails or alerts on container images by CVE, Dockerfile, label or file.
      x-keywords: [gate, block, build, pipeline, docker, ci, prevent, deploy, admission, critical]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/VulnerabilityPoliciesCreate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/VulnerabilityPolicies/search:
    post:
      operationId: forticnapp_vulnerability_policies_search
      tags: [VulnerabilityPolicies]
      summary: Find container vulnerability policies by name, type or severity.
      description: 'Fields: policyGuid, policyName, policyType, severity, state, failOnViolation.'
      x-keywords: [gate, pipeline, filter]
      requestBody: {$ref: '#/components/requestBodies/Search'}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/VulnerabilityPolicies/{policyGuid}:
    parameters:
      - name: policyGuid
        in: path
        required: true
        description: The policy's `policyGuid`.
        schema: {type: string}
    get:
      operationId: forticnapp_vulnerability_policies_get
      tags: [VulnerabilityPolicies]
      summary: Show one container vulnerability policy.
      x-keywords: [gate, pipeline, details]
      responses: {default: {$ref: '#/components/responses/Open'}}
    patch:
      operationId: forticnapp_vulnerability_policies_update
      tags: [VulnerabilityPolicies]
      summary: Change a container vulnerability policy, or switch it on or off.
      x-keywords: [gate, pipeline, edit, threshold]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/VulnerabilityPoliciesUpdate'}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
    delete:
      operationId: forticnapp_vulnerability_policies_delete
      tags: [VulnerabilityPolicies]
      summary: Delete a container vulnerability policy.
      x-keywords: [gate, pipeline, remove]
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Webhooks/ServerTokens/{type}:
    post:
      operationId: forticnapp_webhooks_server_tokens_create
      tags: [Webhooks]
      summary: Deliver a registry's image-push notification (Azure, Docker V2 or JFrog). Registries normally call this themselves, with their own server token.
      x-keywords: [hook, event]
      parameters:
        - name: type
          in: path
          required: true
          description: The kind of registry.
          schema: {type: string, enum: [AzureCR, DockerV2, JFrog]}
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, description: The registry's notification.}}}
      responses: {default: {$ref: '#/components/responses/Open'}}
  /api/v2/Webhooks/Signatures/{type}:
    post:
      operationId: forticnapp_webhooks_signatures_create
      tags: [Webhooks]
      summary: Deliver a signed image-push notification of GitHub Container Registry. GitHub normally calls this itself.
      x-keywords: [hook, event, ghcr]
      parameters:
        - name: type
          in: path
          required: true
          description: The kind of registry.
          schema: {type: string, enum: [GithubCR]}
      responses: {default: {$ref: '#/components/responses/Open'}}
components:
  parameters:
    StartTime:
      name: startTime
      in: query
      description: 'ISO 8601 in UTC: 2025-03-01T08:00:00Z, or 2025-03-01 for its midnight. An age such as 7d is not understood. Default: 24 hours before the end.'
      schema: {type: string}
    EndTime: {name: endTime, in: query, description: 'ISO 8601 in UTC, as startTime. Default: now.', schema: {type: string}}
  requestBodies:
    Search: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Search'}}}}
    TimedSearch: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/TimedSearch'}}}}
  responses:
    Open: {description: Replies are passed on as they come.}
  schemas:
    TimeFilter:
      type: object
      description: 'The period to search. Default: the last 24 hours.'
      additionalProperties: false
      properties:
        startTime: {type: string, description: 'ISO 8601 in UTC: 2025-03-01T08:00:00Z, or 2025-03-01 for its midnight. An age such as 7d is not understood.'}
        endTime: {type: string, description: 'ISO 8601 in UTC, as startTime. Default: now.'}
    Filters:
      type: array
      description: Conditions that must all hold. in, not_in and between take `values`, the others `value`. In like and ilike, % stands for any text; rlike is a regular expression.
      items:
        type: object
        required: [field, expression]
        properties:
          field: {type: string, description: A field of the rows; dots reach nested ones.}
          expression:
            type: string
            enum: [eq, ne, gt, ge, lt, le, like, not_like, ilike, not_ilike, rlike, not_rlike, in, not_in, between]
          value: {type: string}
          values: {type: array, items: {type: string}}
    PlainFilters:
      type: array
      description: Conditions that must all hold. in, not_in and between take `values`, the others `value`. In like and ilike, % stands for any text.
      items:
        type: object
        required: [field, expression]
        properties:
          field: {type: string, description: A field of the rows; dots reach nested ones.}
          expression:
            type: string
            enum: [eq, ne, gt, ge, lt, le, like, not_like, ilike, not_ilike, in, not_in, between]
          value: {type: string}
          values: {type: array, items: {type: string}}
    AlertFilters:
      type: array
      description: Conditions that must all hold. severity is Critical, High, Medium, Low or Info; status Open or Closed; category Anomaly, Policy or Composite; source AWS, Azure, GCP, Agent or K8s.
      items:
        type: object
        required: [field, expression]
        properties:
          field: {type: string, enum: [alertId, alertType, severity, status, subCategory, category, source]}
          expression: {type: string, enum: [eq]}
          value: {type: string}
    Returns: {type: array, description: 'The top-level fields to return. Default: all.', items: {type: string}}
    Search:
      type: object
      properties: {filters: {$ref: '#/components/schemas/Filters'}, returns: {$ref: '#/components/schemas/Returns'}}
    TimedSearch:
      type: object
      properties:
        timeFilter: {$ref: '#/components/schemas/TimeFilter'}
        filters: {$ref: '#/components/schemas/Filters'}
        returns: {$ref: '#/components/schemas/Returns'}
    Condition:
      type: object
      description: A filter by name, or an operator over children of this same shape.
      properties:
        operator: {type: string, enum: [AND, OR]}
        filterName: {type: string}
        children: {type: array, items: {type: object}}
    ResourceQuery:
      type: object
      properties:
        filters:
          type: object
          description: Conditions, each under a name of your choice.
          additionalProperties:
            type: object
            required: [field, operation, values]
            properties:
              field: {type: string, description: 'Such as Account, Region or Resource Tag.'}
              operation: {type: string, enum: [STARTS_WITH, INCLUDES, ENDS_WITH, EQUALS]}
              values: {type: array, items: {type: string}}
              key: {type: string, description: The tag's name.}
        expression:
          type: object
          description: How the named conditions combine.
          properties:
            operator: {type: string, enum: [AND, OR]}
            children: {type: array, items: {$ref: '#/components/schemas/Condition'}}
    AccessTokensCreate:
      type: object
      required: [keyId, expiryTime]
      properties:
        keyId: {type: string, description: The API key's id.}
        expiryTime: {type: integer, description: Seconds until the token expires., minimum: 1, maximum: 86400}
    AgentAccessTokensCreate:
      type: object
      required: [tokenAlias, tokenEnabled]
      properties:
        props:
          type: object
          description: A description, and the operating system and subscription level that the token is for.
          properties:
            description: {type: string}
            os: {type: string}
            subscription: {type: string, enum: [standard, professional, enterprise]}
        tokenEnabled: {type: string, description: '"1" for on, "0" for off.'}
        tokenAlias: {type: string, description: A unique name for the token.}
    AgentAccessTokensUpdate:
      type: object
      properties:
        props:
          type: object
          description: A description, and the operating system and subscription level that the token is for.
          properties:
            description: {type: string}
            os: {type: string}
            subscription: {type: string, enum: [standard, professional, enterprise]}
        tokenEnabled: {type: string, description: '"1" for on, "0" for off.'}
    AlertChannelsCreate:
      type: object
      description: The channel.
      required: [type, enabled, name, data]
      properties:
        name: {type: string}
        type:
          type: string
          enum: [AwsS3, CiscoSparkWebhook, CloudwatchEb, Datadog, EmailUser, GcpPubsub, IbmQradar, Jira, MicrosoftTeams, NewRelicInsights, PagerDutyApi, ServiceNowRest, SlackChannel, SplunkHec, VictorOps, Webhook]
        enabled: {type: number, description: '1 for on, 0 for off.', minimum: 0, maximum: 1}
        cloudId: {type: string}
        cloudIdType:
          type: string
          enum: [AWS_ACCOUNT_ID, AZURE_TENANT_ID, GCP_PROJECT_ID, GCP_ORGANIZATION_ID, OCI_TENANT_ID]
        data:
          type: object
          description: Settings of that type, such as `slackUrl`, `webhookUrl` or `channelProps.recipients`. forticnapp_schemas_by_type_subtype_get lists them.
    AiAssistantsStartCreate:
      type: object
      required: [conversationContext, providerConfig]
      properties:
        assistantType: {type: string, description: Only `general` exists.}
        conversationContext:
          type: object
          description: 'The alert in question: `metaInstructions` naming it as {alertId:12345}, or `entityPayloads`.'
          properties:
            metaInstructions: {type: string}
            entityPayloads: {type: array, items: {type: object}}
            entities: {type: array, items: {type: object}}
        providerConfig:
          type: object
          description: The model provider and model to use.
          required: [provider, modelConfig]
          properties:
            provider: {type: string}
            modelConfig: {type: object, required: [type], properties: {type: {type: string}}}
    AiAssistantsReplace:
      type: object
      required: [userQuestion, conversationContext, providerConfig]
      properties:
        userQuestion: {type: string, description: The question to ask.}
        assistantType: {type: string, description: Only `general` exists.}
        conversationContext:
          type: object
          description: 'The alert in question: `metaInstructions` naming it as {alertId:12345}, or `entityPayloads`.'
          properties:
            metaInstructions: {type: string}
            entityPayloads: {type: array, items: {type: object}}
            entities: {type: array, items: {type: object}}
        providerConfig:
          type: object
          description: The model provider and model to use.
          required: [provider, modelConfig]
          properties:
            provider: {type: string}
            modelConfig: {type: object, required: [type], properties: {type: {type: string}}}
        history: {type: array, description: Earlier turns of the conversation., items: {type: object}}
    AiAssistantsRateReplace:
      type: object
      required: [responseId, rating]
      properties:
        responseId: {type: string, description: The id of the answer being rated.}
        rating: {type: string, description: '`positive` or `negative`.'}
        feedback: {type: string, description: 'Why, in words.'}
    AlertChannelsUpdate:
      type: object
      description: The fields to change, and the channel's `type`.
      properties:
        name: {type: string}
        type:
          type: string
          enum: [AwsS3, CiscoSparkWebhook, CloudwatchEb, Datadog, EmailUser, GcpPubsub, IbmQradar, Jira, MicrosoftTeams, NewRelicInsights, PagerDutyApi, ServiceNowRest, SlackChannel, SplunkHec, VictorOps, Webhook]
        enabled: {type: number, description: '1 for on, 0 for off.', minimum: 0, maximum: 1}
        cloudId: {type: string}
        cloudIdType:
          type: string
          enum: [AWS_ACCOUNT_ID, AZURE_TENANT_ID, GCP_PROJECT_ID, GCP_ORGANIZATION_ID, OCI_TENANT_ID]
        data:
          type: object
          description: Settings of that type, such as `slackUrl`, `webhookUrl` or `channelProps.recipients`. forticnapp_schemas_by_type_subtype_get lists them.
    AlertProfilesCreate:
      type: object
      required: [alertProfileId, extends, alerts]
      properties:
        alerts:
          type: array
          description: The profile's alert templates.
          items:
            type: object
            required: [name, eventName, description, subject]
            properties:
              name: {type: string, description: The name that policies refer to the template by.}
              eventName: {type: string, description: The name of the alerts raised.}
              description: {type: string, description: The text of the alerts raised.}
              subject: {type: string, description: The subject line of the alerts raised.}
        alertProfileId: {type: string, description: A unique id for the profile.}
        extends: {type: string, description: The id of the built-in profile to extend.}
    AlertProfilesUpdate:
      type: object
      properties:
        alerts:
          type: array
          description: The profile's alert templates.
          items:
            type: object
            properties:
              name: {type: string, description: The name that policies refer to the template by.}
              eventName: {type: string, description: The name of the alerts raised.}
              description: {type: string, description: The text of the alerts raised.}
              subject: {type: string, description: The subject line of the alerts raised.}
    AlertProfilesAlertTemplatesCreate:
      type: object
      required: [name, eventName, description, subject]
      properties:
        eventName: {type: string, description: The name of the alerts raised.}
        description: {type: string, description: The text of the alerts raised.}
        subject: {type: string, description: The subject line of the alerts raised.}
        name: {type: string, description: The name that policies refer to the template by.}
    AlertProfilesAlertTemplatesUpdate:
      type: object
      properties:
        eventName: {type: string, description: The name of the alerts raised.}
        description: {type: string, description: The text of the alerts raised.}
        subject: {type: string, description: The subject line of the alerts raised.}
    AlertRulesCreate:
      type: object
      required: [filters, intgGuidList, type]
      properties:
        filters:
          type: object
          description: The rule's name and state, and the alerts that it matches.
          required: [name, enabled, severity]
          properties:
            name: {type: string}
            description: {type: string}
            enabled: {type: integer, description: '1 for on, 0 for off.', enum: [0, 1]}
            resourceGroups:
              type: array
              description: The ids of the resource groups in scope.
              items: {type: string}
            laceworkAccounts: {type: array, items: {type: string}}
            eventCategory:
              type: array
              items:
                type: string
                enum: [Compliance, App, Cloud, File, Machine, User, Platform, K8sActivity, Registry, SystemCall, ThreatIntel]
            source: {type: array, items: {type: string, enum: [Agent, AWS, Azure, GCP, K8s]}}
            sources: {type: array, items: {type: string, enum: [Agent, Aws, Azure, Gcp, K8s]}}
            category: {type: array, items: {type: string, enum: [Anomaly, Policy, Composite]}}
            subCategory:
              type: array
              items:
                type: string
                enum: [Compliance, Application, Cloud Activity, File, Machine, User, Platform, Kubernetes Activity, Registry, SystemCall, Host Vulnerability, Container Vulnerability, Threat Intel]
            severity:
              type: array
              description: 1 is critical, 2 high, 3 medium, 4 low, 5 info.
              items: {type: integer, enum: [1, 2, 3, 4, 5]}
        intgGuidList:
          type: array
          description: The `intgGuid` of each alert channel to send to.
          items: {type: string}
        type: {type: string, description: Always Event., enum: [Event]}
    AlertRulesUpdate:
      type: object
      properties:
        filters:
          type: object
          description: The rule's name and state, and the alerts that it matches.
          properties:
            name: {type: string}
            description: {type: string}
            enabled: {type: integer, description: '1 for on, 0 for off.', enum: [0, 1]}
            resourceGroups:
              type: array
              description: The ids of the resource groups in scope.
              items: {type: string}
            laceworkAccounts: {type: array, items: {type: string}}
            eventCategory:
              type: array
              items:
                type: string
                enum: [Compliance, App, Cloud, File, Machine, User, Platform, K8sActivity, Registry, SystemCall, ThreatIntel]
            source: {type: array, items: {type: string, enum: [Agent, AWS, Azure, GCP, K8s]}}
            sources: {type: array, items: {type: string, enum: [Agent, Aws, Azure, Gcp, K8s]}}
            category: {type: array, items: {type: string, enum: [Anomaly, Policy, Composite]}}
            subCategory:
              type: array
              items:
                type: string
                enum: [Compliance, Application, Cloud Activity, File, Machine, User, Platform, Kubernetes Activity, Registry, SystemCall, Host Vulnerability, Container Vulnerability, Threat Intel]
            severity:
              type: array
              description: 1 is critical, 2 high, 3 medium, 4 low, 5 info.
              items: {type: integer, enum: [1, 2, 3, 4, 5]}
        intgGuidList:
          type: array
          description: The `intgGuid` of each alert channel to send to.
          items: {type: string}
    AlertsSearch:
      type: object
      properties:
        timeFilter: {$ref: '#/components/schemas/TimeFilter'}
        filters: {$ref: '#/components/schemas/AlertFilters'}
        returns: {$ref: '#/components/schemas/Returns'}
    AlertsClose:
      type: object
      description: Why the alert is being closed.
      required: [reason]
      properties:
        reason:
          type: number
          description: 0 other, 1 false positive, 2 too little information, 3 malicious and dealt with, 4 routine testing, 5 expected behaviour.
          enum: [0, 1, 2, 3, 4, 5]
        comment: {type: string, description: An explanation. Required with reason 0.}
    CloudAccountsCreate:
      type: object
      description: The integration.
      required: [type, enabled, name, data]
      properties:
        name: {type: string, description: A name to show.}
        type:
          type: string
          description: Such as AwsCfg, AwsCtSqs, AwsEksAudit, AwsSidekick, AwsUsGovCfg, AwsUsGovCtSqs, AzureCfg, AzureAlSeq, GcpCfg, GcpAtSes, GcpAlPubSub, GcpGkeAudit or OciCfg.
        enabled: {type: number, description: '1 for on, 0 for off.', minimum: 0, maximum: 1}
        cloudId: {type: string}
        cloudIdType:
          type: string
          enum: [AWS_ACCOUNT_ID, AZURE_TENANT_ID, GCP_PROJECT_ID, GCP_ORGANIZATION_ID, OCI_TENANT_ID]
        data:
          type: object
          description: Settings of that type, such as `crossAccountCredentials` (`roleArn`, `externalId`) for AwsCfg. forticnapp_schemas_by_type_subtype_get lists them.
    CloudAccountsUpdate:
      type: object
      description: The fields to change, and the integration's `type`.
      properties:
        name: {type: string, description: A name to show.}
        type:
          type: string
          description: Such as AwsCfg, AwsCtSqs, AwsEksAudit, AwsSidekick, AwsUsGovCfg, AwsUsGovCtSqs, AzureCfg, AzureAlSeq, GcpCfg, GcpAtSes, GcpAlPubSub, GcpGkeAudit or OciCfg.
        enabled: {type: number, description: '1 for on, 0 for off.', minimum: 0, maximum: 1}
        cloudId: {type: string}
        cloudIdType:
          type: string
          enum: [AWS_ACCOUNT_ID, AZURE_TENANT_ID, GCP_PROJECT_ID, GCP_ORGANIZATION_ID, OCI_TENANT_ID]
        data:
          type: object
          description: Settings of that type, such as `crossAccountCredentials` (`roleArn`, `externalId`) for AwsCfg. forticnapp_schemas_by_type_subtype_get lists them.
    ConfigsComplianceEvaluationsSearch:
      allOf:
        - {$ref: '#/components/schemas/TimedSearch'}
        - type: object
          required: [dataset]
          properties:
            dataset:
              type: string
              description: Which platform's results to search.
              enum: [AwsCompliance, AzureCompliance, GcpCompliance, K8sCompliance]
    ContainerRegistriesCreate:
      type: object
      description: The registry.
      required: [type, enabled, name, data]
      properties:
        name: {type: string}
        type: {type: string, enum: [ContVulnCfg]}
        enabled: {type: number, description: '1 for on, 0 for off.', minimum: 0, maximum: 1}
        cloudId: {type: string}
        cloudIdType:
          type: string
          enum: [AWS_ACCOUNT_ID, AZURE_TENANT_ID, GCP_PROJECT_ID, GCP_ORGANIZATION_ID, OCI_TENANT_ID]
        data:
          type: object
          description: "`registryType`, and that type's settings, such as `registryDomain` and `credentials`. forticnapp_schemas_by_type_subtype_get lists them."
    ContainerRegistriesMapPoliciesCreate:
      type: object
      description: The policies to apply.
      properties:
        evaluate: {type: boolean, description: True to evaluate every policy.}
        policyGuids:
          type: array
          description: The `policyGuid` of each vulnerability policy.
          items: {type: string}
    ContainerRegistriesUpdate:
      type: object
      description: The fields to change, with `type` and `data.registryType`.
      properties:
        name: {type: string}
        type: {type: string, enum: [ContVulnCfg]}
        enabled: {type: number, description: '1 for on, 0 for off.', minimum: 0, maximum: 1}
        cloudId: {type: string}
        cloudIdType:
          type: string
          enum: [AWS_ACCOUNT_ID, AZURE_TENANT_ID, GCP_PROJECT_ID, GCP_ORGANIZATION_ID, OCI_TENANT_ID]
        data:
          type: object
          description: "`registryType`, and that type's settings, such as `registryDomain` and `credentials`. forticnapp_schemas_by_type_subtype_get lists them."
    DataExportRulesCreate:
      type: object
      required: [filters, intgGuidList, type]
      properties:
        filters:
          type: object
          description: The rule's name and state.
          required: [name, enabled]
          properties:
            name: {type: string}
            description: {type: string}
            enabled: {type: integer, description: '1 for on, 0 for off.', enum: [0, 1]}
            profileVersions: {type: array, items: {type: string}}
        intgGuidList:
          type: array
          description: The `intgGuid` of each alert channel to send to.
          items: {type: string}
        type: {type: string, description: Always Dataexport., enum: [Dataexport]}
    DataExportRulesUpdate:
      type: object
      properties:
        filters:
          type: object
          description: The rule's name and state.
          properties:
            name: {type: string}
            description: {type: string}
            enabled: {type: integer, description: '1 for on, 0 for off.', enum: [0, 1]}
            profileVersions: {type: array, items: {type: string}}
        intgGuidList:
          type: array
          description: The `intgGuid` of each alert channel to send to.
          items: {type: string}
    ExceptionsCreate:
      type: object
      required: [constraints]
      properties:
        description: {type: string, description: What it is for.}
        constraints:
          type: array
          description: What is exempt. The policy's `exceptionConfiguration` lists the keys that it allows.
          items:
            type: object
            properties:
              fieldKey: {type: string}
              fieldValues: {type: array, description: 'Texts, or objects with `key` and `value` for tags.', items: {}}
    ExceptionsUpdate:
      type: object
      properties:
        description: {type: string, description: What it is for.}
        constraints:
          type: array
          description: What is exempt. The policy's `exceptionConfiguration` lists the keys that it allows.
          items:
            type: object
            properties:
              fieldKey: {type: string}
              fieldValues: {type: array, description: 'Texts, or objects with `key` and `value` for tags.', items: {}}
    InventorySearch:
      allOf:
        - {$ref: '#/components/schemas/TimedSearch'}
        - type: object
          properties:
            csp: {type: string, description: 'Required: the cloud whose resources to search. One call covers one.', enum: [AWS, Azure, GCP]}
            dataset: {type: string, description: 'Deprecated: give `csp`.', enum: [AwsCompliance, GcpCompliance]}
    QueriesCreate:
      type: object
      required: [queryId, queryText]
      properties:
        queryText:
          type: string
          description: LQL, such as `{ source { CloudTrailRawEvents } filter { EVENT_NAME = 'ConsoleLogin' } return { EVENT_TIME, EVENT } }`.
        queryId: {type: string, description: A unique id to save the query under.}
    QueriesExecute:
      type: object
      description: The query's input.
      required: [query]
      properties:
        query:
          type: object
          required: [queryText]
          properties:
            queryText:
              type: string
              description: LQL, such as `{ source { CloudTrailRawEvents } filter { EVENT_NAME = 'ConsoleLogin' } return { EVENT_TIME, EVENT } }`.
        options:
          type: object
          properties: {limit: {type: integer, description: The most rows to return., minimum: 1}}
        arguments:
          type: array
          description: Give StartTimeRange and EndTimeRange to set the period, in the form 2025-03-01T08:00:00.000Z.
          items: {type: object, properties: {name: {type: string}, value: {type: string}}}
    QueriesExecuteSaved:
      type: object
      description: The query's input.
      properties:
        options:
          type: object
          properties: {limit: {type: integer, description: The most rows to return., minimum: 1}}
        arguments:
          type: array
          description: Give StartTimeRange and EndTimeRange to set the period, in the form 2025-03-01T08:00:00.000Z.
          items: {type: object, properties: {name: {type: string}, value: {type: string}}}
    QueriesValidate:
      type: object
      description: The query's input.
      required: [queryText]
      properties:
        queryText:
          type: string
          description: LQL, such as `{ source { CloudTrailRawEvents } filter { EVENT_NAME = 'ConsoleLogin' } return { EVENT_TIME, EVENT } }`.
    QueriesUpdate:
      type: object
      properties:
        queryText:
          type: string
          description: LQL, such as `{ source { CloudTrailRawEvents } filter { EVENT_NAME = 'ConsoleLogin' } return { EVENT_TIME, EVENT } }`.
    PoliciesCreate:
      type: object
      required: [title, enabled, description, queryId, remediation, severity, alertEnabled]
      properties:
        policyType: {type: string, description: The kind of policy., enum: [Violation]}
        queryId: {type: string, description: The saved query's `queryId`.}
        title: {type: string, description: The policy's title.}
        enabled: {type: boolean, description: Whether the policy is evaluated.}
        description: {type: string, description: What the policy detects.}
        remediation: {type: string, description: How to fix a violation.}
        severity:
          type: string
          description: The severity of its alerts.
          enum: [info, low, medium, high, critical]
        limit: {type: number, description: The most records that one evaluation returns., minimum: 1}
        evalFrequency: {type: string, description: How often the policy is evaluated., enum: [Hourly, Daily]}
        alertEnabled: {type: boolean, description: Whether violations raise alerts.}
        alertProfile: {type: string, description: 'The alert template to use, as PROFILE_ID.TemplateName.'}
        tags: {type: array, description: 'Tags, such as domain:AWS.', items: {type: string}}
        policyId: {type: string, description: An id for the policy. One is made if left out.}
    PoliciesUpdate:
      type: object
      properties:
        policyType: {type: string, description: The kind of policy., enum: [Violation]}
        queryId: {type: string, description: The saved query's `queryId`.}
        title: {type: string, description: The policy's title.}
        enabled: {type: boolean, description: Whether the policy is evaluated.}
        description: {type: string, description: What the policy detects.}
        remediation: {type: string, description: How to fix a violation.}
        severity:
          type: string
          description: The severity of its alerts.
          enum: [info, low, medium, high, critical]
        limit: {type: number, description: The most records that one evaluation returns., minimum: 1}
        evalFrequency: {type: string, description: How often the policy is evaluated., enum: [Hourly, Daily]}
        alertEnabled: {type: boolean, description: Whether violations raise alerts.}
        alertProfile: {type: string, description: 'The alert template to use, as PROFILE_ID.TemplateName.'}
        tags: {type: array, description: 'Tags, such as domain:AWS.', items: {type: string}}
    ReportConfigurationsCreate:
      type: object
      required: [templateGuid, name, format, type, frequency, userGroupGuid, alertChannels, resourceGroups]
      properties:
        name: {type: string, description: A name to show.}
        frequency:
          type: string
          description: How often the report is sent.
          enum: [daily, weekly, biweekly, monthly]
        alertChannels:
          type: array
          description: The `intgGuid` of each email channel to send to.
          items: {type: string}
        resourceGroups: {type: array, description: The ids of the resource groups in scope., items: {type: string}}
        filters:
          type: object
          description: Only these severities and results.
          properties:
            severities: {type: array, items: {type: string, enum: [critical, high, medium, low, info]}}
            violations:
              type: array
              items: {type: string, enum: [Compliant, NonCompliant, Suppressed, CouldNotAssess, Manual]}
        templateGuid: {type: string, description: The id of the framework to report on.}
        format: {type: string, description: The file format., enum: [pdf]}
        type: {type: string, description: Always Compliance., enum: [Compliance]}
        userGroupGuid: {type: string, description: The user group whose access the report is made with.}
    ReportConfigurationsUpdate:
      type: object
      properties:
        name: {type: string, description: A name to show.}
        frequency:
          type: string
          description: How often the report is sent.
          enum: [daily, weekly, biweekly, monthly]
        alertChannels:
          type: array
          description: The `intgGuid` of each email channel to send to.
          items: {type: string}
        resourceGroups: {type: array, description: The ids of the resource groups in scope., items: {type: string}}
        filters:
          type: object
          description: Only these severities and results.
          properties:
            severities: {type: array, items: {type: string, enum: [critical, high, medium, low, info]}}
            violations:
              type: array
              items: {type: string, enum: [Compliant, NonCompliant, Suppressed, CouldNotAssess, Manual]}
    ReportRulesCreate:
      type: object
      required: [filters, intgGuidList, type, reportNotificationTypes]
      properties:
        filters:
          type: object
          description: The rule's name, state and scope.
          required: [name, enabled]
          properties:
            name: {type: string}
            description: {type: string}
            enabled: {type: integer, description: '1 for on, 0 for off.', enum: [0, 1]}
            resourceGroups:
              type: array
              description: The ids of the resource groups in scope.
              items: {type: string}
            severity:
              type: array
              description: 1 is critical, 2 high, 3 medium, 4 low, 5 info.
              items: {type: integer, enum: [1, 2, 3, 4, 5]}
        intgGuidList:
          type: array
          description: The `intgGuid` of each alert channel to send to.
          items: {type: string}
        reportNotificationTypes:
          type: object
          description: True for each report to send, such as awsCis14, awsPciDss321, awsSoc2, azureCis, gcpCis13, hipaa, agentEvents or trendReport.
          additionalProperties: {type: boolean}
        type: {type: string, description: Always Report., enum: [Report]}
    ReportRulesUpdate:
      type: object
      properties:
        filters:
          type: object
          description: The rule's name, state and scope.
          properties:
            name: {type: string}
            description: {type: string}
            enabled: {type: integer, description: '1 for on, 0 for off.', enum: [0, 1]}
            resourceGroups:
              type: array
              description: The ids of the resource groups in scope.
              items: {type: string}
            severity:
              type: array
              description: 1 is critical, 2 high, 3 medium, 4 low, 5 info.
              items: {type: integer, enum: [1, 2, 3, 4, 5]}
        intgGuidList:
          type: array
          description: The `intgGuid` of each alert channel to send to.
          items: {type: string}
        reportNotificationTypes:
          type: object
          description: True for each report to send, such as awsCis14, awsPciDss321, awsSoc2, azureCis, gcpCis13, hipaa, agentEvents or trendReport.
          additionalProperties: {type: boolean}
    ResourceGroupsCreate:
      type: object
      description: The resource group.
      required: [resourceType, query]
      properties:
        name: {type: string}
        description: {type: string}
        resourceType: {type: string, enum: [AWS, GCP, AZURE, MACHINE, CONTAINER, OCI, KUBERNETES]}
        query: {$ref: '#/components/schemas/ResourceQuery'}
        enabled: {type: number, description: '1 for on, 0 for off.', enum: [0, 1]}
    ResourceGroupsUpdate:
      type: object
      description: The fields to change, and the group's `resourceType`.
      properties:
        name: {type: string}
        description: {type: string}
        resourceType: {type: string, enum: [AWS, GCP, AZURE, MACHINE, CONTAINER, OCI, KUBERNETES]}
        query: {$ref: '#/components/schemas/ResourceQuery'}
        enabled: {type: number, description: '1 for on, 0 for off.', enum: [0, 1]}
    TeamUsersCreate:
      type: object
      description: The user. A StandardUser is created with `company` and `email`.
      required: [type, name]
      properties:
        type: {type: string, enum: [StandardUser, ServiceUser]}
        name: {type: string}
        userEnabled: {type: number, description: '1 for on, 0 for off.', enum: [0, 1]}
        company: {type: string}
        email: {type: string}
        description: {type: string}
    TeamUsersUpdate:
      type: object
      description: The fields to change, and the user's `type`.
      properties:
        type: {type: string, enum: [StandardUser, ServiceUser]}
        name: {type: string}
        userEnabled: {type: number, description: '1 for on, 0 for off.', enum: [0, 1]}
        description: {type: string}
    VulnerabilitiesContainersScan:
      type: object
      description: The image to scan.
      required: [registry, repository, tag]
      properties:
        registry: {type: string, description: "The registry's domain, such as index.docker.io."}
        repository: {type: string}
        tag: {type: string}
    VulnerabilitiesSoftwarePackagesScan:
      type: object
      description: The packages to check.
      required: [osPkgInfoList]
      properties:
        osPkgInfoList:
          type: array
          description: 'Such as {"os": "Ubuntu", "osVer": "22.04", "pkg": "openssl", "pkgVer": "3.0.2-0ubuntu1"}.'
          maxItems: 1000
          items:
            type: object
            properties:
              os: {type: string}
              osVer: {type: string}
              pkg: {type: string}
              pkgVer: {type: string}
    VulnerabilityExceptionsCreate:
      type: object
      description: The exception.
      required: [exceptionName, exceptionType, exceptionReason, vulnerabilityCriteria, props]
      properties:
        exceptionName: {type: string}
        exceptionReason:
          type: string
          enum: [False Positive, Accepted Risk, Compensating Controls, Fix Pending, Other]
        resourceScope:
          type: object
          description: 'Where it applies: hostname, externalIp and clusterName for a Host; imageId, imageTag, registry and repository for a Container; namespace for both.'
          properties:
            imageId: {type: array, items: {type: string}}
            imageTag: {type: array, items: {type: string}}
            registry: {type: array, items: {type: string}}
            repository: {type: array, items: {type: string}}
            namespace: {type: array, items: {type: string}}
            hostname: {type: array, items: {type: string}}
            externalIp: {type: array, items: {type: string}}
            clusterName: {type: array, items: {type: string}}
        vulnerabilityCriteria:
          type: object
          properties:
            cve: {type: array, items: {type: string}}
            package: {type: array, items: {type: object}}
            severity: {type: array, items: {type: string, enum: [Info, Low, Medium, High, Critical]}}
            fixable: {type: array, items: {type: number, enum: [0, 1]}}
        expiryTime: {type: string, description: 'When the exception ends, in UTC.'}
        state: {type: number, description: 1 for on., enum: [1]}
        props:
          type: object
          properties: {description: {type: string}, createdBy: {type: string}, updatedBy: {type: string}}
        exceptionType: {type: string, enum: [Container, Host]}
    VulnerabilityExceptionsUpdate:
      type: object
      description: 'The fields to change, and the `exceptionType`: Host or Container.'
      properties:
        exceptionName: {type: string}
        exceptionReason:
          type: string
          enum: [False Positive, Accepted Risk, Compensating Controls, Fix Pending, Other]
        resourceScope:
          type: object
          description: 'Where it applies: hostname, externalIp and clusterName for a Host; imageId, imageTag, registry and repository for a Container; namespace for both.'
          properties:
            imageId: {type: array, items: {type: string}}
            imageTag: {type: array, items: {type: string}}
            registry: {type: array, items: {type: string}}
            repository: {type: array, items: {type: string}}
            namespace: {type: array, items: {type: string}}
            hostname: {type: array, items: {type: string}}
            externalIp: {type: array, items: {type: string}}
            clusterName: {type: array, items: {type: string}}
        vulnerabilityCriteria:
          type: object
          properties:
            cve: {type: array, items: {type: string}}
            package: {type: array, items: {type: object}}
            severity: {type: array, items: {type: string, enum: [Info, Low, Medium, High, Critical]}}
            fixable: {type: array, items: {type: number, enum: [0, 1]}}
        expiryTime: {type: string, description: 'When the exception ends, in UTC.'}
        state: {type: number, description: 1 for on., enum: [1]}
        props:
          type: object
          properties: {description: {type: string}, createdBy: {type: string}, updatedBy: {type: string}}
    VulnerabilityObservationsHostsSearch:
      type: object
      properties:
        filters:
          type: array
          description: Conditions that must all hold. in, not_in and between take `values`, the others `value`. In like and ilike, % stands for any text; rlike is a regular expression. Scores, counts and flags (1 or 0) take numbers.
          items:
            type: object
            required: [field, expression]
            properties:
              field:
                type: string
                enum: [accountAlias, accountId, agentLastDiscoveredTime, agentlessLastDiscoveredTime, avdEnabled, cloudProvider, coverageType, cvssAttackComplexity, cvssAttackVector, cvssAuthentication, cvssAvailability, cvssConfidentiality, cvssExploitabilityScore, cvssImpactScore, cvssIntegrity, cvssPrivilegesRequired, cvssScope, cvssScore, cvssUserInteraction, cvssVectorString, cvssVersion, externalIp, fixVersion, fixable, hostAvdEnabledLastDiscoveredTime, hostFirstDiscoveredTime, hostIpPropsLastDiscoveredTime, hostLastDiscoveredTime, hostLastEvalTime, hostMachineId, hostName, hostRiskScore, hostRiskScoreLastUpdated, internalIp, internetExposed, internetExposedLastUpdated, machineImage, machineStatus, machineStatusLastDiscoveredTime, machineTags, observationFirstDiscoveredTime, observationFixedTime, observationLastDiscoveredTime, observationStatus, observationStatusCategory, observationVulnerableSinceTime, organizationId, osEolDate, osName, osNamespace, osOutOfDate, osRebootRequired, osType, osUpdatesDisabled, osVersion, packageLastActiveTime, packageName, packageNamespace, packagePath, packageStatus, packageVersion, publicFacing, severity, vulnId, vulnLink, vulnPublicExploitAvailable, vulnPublicExploitDate, zone]
              expression:
                type: string
                enum: [eq, ne, gt, ge, lt, le, like, not_like, ilike, not_ilike, rlike, not_rlike, in, not_in, between]
              value: {anyOf: [type: string, type: number]}
              values: {type: array, items: {anyOf: [type: string, type: number]}}
        returns: {$ref: '#/components/schemas/Returns'}
    VulnerabilityObservationsImagesSearch:
      type: object
      properties:
        filters:
          type: array
          description: Conditions that must all hold. in, not_in and between take `values`, the others `value`. In like and ilike, % stands for any text; rlike is a regular expression. Scores, counts and flags (1 or 0) take numbers.
          items:
            type: object
            required: [field, expression]
            properties:
              field:
                type: string
                enum: [activeContainerCount, cvssAttackComplexity, cvssAttackVector, cvssAuthentication, cvssAvailability, cvssConfidentiality, cvssExploitabilityScore, cvssImpactScore, cvssIntegrity, cvssPrivilegesRequired, cvssScope, cvssScore, cvssUserInteraction, cvssVectorString, cvssVersion, fixVersion, fixable, hasActiveContainers, hasAvdEnabledContainers, imageCreatedTime, imageDigests, imageFirstDiscoveredTime, imageId, imageLastDiscoveredTime, imageLastScanTime, imageLatestScanSuccessful, imageLatestSuccessfulScanTime, imageNames, imageRegistries, imageRepositories, imageRequestSources, imageRiskScore, imageRiskScoreLastUpdated, imageScanErrorMessage, imageScanStatus, imageSize, imageTags, imageType, internetExposed, internetExposedLastUpdated, observationFirstDiscoveredTime, observationFixedTime, observationLastDiscoveredTime, observationStatus, observationStatusCategory, observationVulnerableSinceTime, os, packageLastActiveTime, packageName, packageNamespace, packagePath, packageStatus, packageVersion, severity, vulnId, vulnLink, vulnPublicExploitAvailable, vulnPublicExploitDate]
              expression:
                type: string
                enum: [eq, ne, gt, ge, lt, le, like, not_like, ilike, not_ilike, rlike, not_rlike, in, not_in, between]
              value: {anyOf: [type: string, type: number]}
              values: {type: array, items: {anyOf: [type: string, type: number]}}
        returns: {$ref: '#/components/schemas/Returns'}
        items: {type: object, description: 'Not a search condition: use `filters`.'}
    VulnerabilityPoliciesCreate:
      type: object
      description: The policy.
      required: [policyName, policyType, severity, filter, state, props]
      properties:
        policyType:
          type: string
          description: The kind of policy.
          enum: [DockerFile, DockerConfig, Image, File, CVE]
        policyName: {type: string}
        policyEvalType: {type: string, enum: [local]}
        severity: {type: string, enum: [Critical, High, Medium, Low, Info]}
        failOnViolation: {type: number, enum: [0, 1]}
        alertOnViolation: {type: number, enum: [0, 1]}
        state: {type: number, description: '1 for on, 0 for off.', enum: [0, 1]}
        filter:
          type: object
          description: 'What violates the policy. Its shape depends on `policyType`: forticnapp_schemas_by_type_subtype_get shows it.'
        props:
          type: object
          properties: {description: {type: string}, createdBy: {type: string}, updatedBy: {type: string}}
    VulnerabilityPoliciesUpdate:
      type: object
      description: The fields to change, and the `policyType`.
      properties:
        policyType:
          type: string
          description: The kind of policy.
          enum: [DockerFile, DockerConfig, Image, File, CVE]
        policyName: {type: string}
        policyEvalType: {type: string, enum: [local]}
        severity: {type: string, enum: [Critical, High, Medium, Low, Info]}
        failOnViolation: {type: number, enum: [0, 1]}
        alertOnViolation: {type: number, enum: [0, 1]}
        state: {type: number, description: '1 for on, 0 for off.', enum: [0, 1]}
        filter:
          type: object
          description: 'What violates the policy. Its shape depends on `policyType`: forticnapp_schemas_by_type_subtype_get shows it.'
        props:
          type: object
          properties: {description: {type: string}, createdBy: {type: string}, updatedBy: {type: string}}
