version: 1
org: larkspur
newToolAction: enabled            # `disabled` denies all that is not in globallyEnabled
globallyDisabled: [s1_api_delete]
globallyEnabled: []               # each list is kept while the other is in force
defaultRole: Viewer               # for callers who are not under `members`
roles:
  Auditor: {disabledTools: ["vendor:forticnapp"]}
  Admin: {maxTier: destructive}
groups:
  service-desk: {allowedTools: ["vendor:tie tier:read"]}
reserved:
  - {tools: ["tier:destructive"], groups: [responders]}
members:
  olga: {orgRole: OrgAdmin}
  raj: {orgRole: Admin, groups: [responders]}
  sam: {groups: [service-desk]}
