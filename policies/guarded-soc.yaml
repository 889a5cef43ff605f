# Agents respond within bounds. Copy this file, and put your people under `members`.
version: 1
defaultRole: NoAccess

roles:
  Responder: {maxTier: destructive}

groups:
  soc-analysts: {orgRole: Admin}          # read, write notes and verdicts, scan, tag and reconnect
  soc-responders: {orgRole: Responder}    # also isolate and mitigate
  soc-leads: {orgRole: Responder}         # also approve what others ask for

# Each rule covers the write tier too, or an agent could retag or move a host first.
rules:
  - name: spare-controllers
    tools: ["tier:write", "tier:destructive"]
    when: '!unbounded && targets.exists(t, t.domain_controller)'
    then: deny
    say: An agent never acts on a domain controller. Call the directory team.

  - name: no-new-access
    tools: ["tier:write", "tier:destructive"]
    when: >-
      unbounded && request.path.lowerAscii().matches(
      '/(users|service-users|teamusers|teammembers|usergroups|roles|rbac|login|sso|active-directory'
      + '|cred-groups|tunnel|site-with-admin|duplicate-site|(mssp-)?provisioning)(/|$)'
      + '|token|[-/]key(/|$)|password|passphrase|/(saml|ldap)-configuration')
      || !unbounded && targets.exists(t, t.kind == "host")
      && request.path.lowerAscii().contains('/reset-passphrase')
    then: deny
    say: An agent never makes or changes users, roles or credentials. Use the vendor's own console.

  - name: beyond-workstations
    tools: ["tier:write", "tier:destructive"]
    when: >-
      unbounded || targets.exists(t,
      t.kind != "record" && !(t.kind == "host" && t.type in ["laptop", "desktop"]))
    then: approve
    by: [soc-leads]

  # These run code on a host or hand it to somebody else, so they can reach further than that host.
  - name: beyond-containment
    tools: ["tier:destructive"]
    when: >-
      !unbounded && targets.exists(t, t.kind == "host") && request.path.lowerAscii().matches(
      '/(remote-scripts/execute|schedule/remote-script|start-remote-shell|update-software'
      + '|move-to-console|enable-hyper-automation-pna)(/|$)')
    then: approve
    by: [soc-leads]

budgets:
  - name: hosts-an-hour
    tools: ["tier:write", "tier:destructive"]
    when: unbounded || targets.exists(t, t.kind != "record")
    targets: 10
    per: 1h
    each: caller
    by: [soc-leads]

# For example:
#   ana: {groups: [soc-analysts]}
#   raj: {groups: [soc-responders]}
#   kim: {groups: [soc-leads], orgRole: OrgAdmin}
#   lou: {groups: [soc-leads]}
members: {}
