"""The words by which a document shows that a change is dangerous."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Danger:
    """Each pattern is tried on singular words in lower case. `\\w*` lets it match within a word."""

    why: str
    anywhere: str
    """In the path, the `operationId` or the summary."""
    as_object: str = ""
    """As the thing that is changed, and not merely the owner of that thing."""
    in_body: str = ""
    """At the end of a field's name."""
    in_description: str = ""


CREDENTIALS = Danger(
    "it makes or changes a credential",
    anywhere=r"\w*(passw|secret|token|credential|apikey|authkey)\w*|passphrase|cred|jwt|t?otp|rekey|rotate"
    r"|regenerate|(api|access|auth|private|ssh|gpg|deploy|setup|encryption|signing) key|keypair|lease"
    r"|pre ?signed|signed ur[il]"
    r"|service account|robot|pki|unwrap|decrypt|env|envvar|environment variable",
    as_object=r"\w*key|cert|certificate|client|license|identity",
    in_body=r"password|passwd|passphrase|secret|token|credential|(api|auth|access|private|secret) ?key"
    r"|(ssh|authorized|public) key|certificate",
    in_description="password|credential|(api|private|secret) key",
)
SIGN_IN = Danger(
    "it changes how people sign in",
    anywhere=r"auth[nz]?|authenticat(e|ion|or)|authoriz\w+|o ?auth\d?|oidc|openid|saml|sso|ldap|scim|mfa"
    r"|[2t] ?fa|two factor|log ?(in|out|on|off)|sign ?(in|out|up)|session|idp|identity|impersonat\w+|run as"
    r"|kerberos|radius|federation|claim|protocol mapper|(client|oauth) scope|user ?name$",
    in_body="mfa|sso|auth|login name",
)
ACCESS = Danger(
    "it changes who may do what",
    anywhere=r"\w*(permission|privilege|admin)\w*|role|rbac|acl|iam|grant|entitlement|sudo|superuser"
    r"|collaborator|membership|invite|invitation|ownership|transfer|share|sharing|access|approv\w+|trust"
    r"|default group|accept|delegat\w+|email (alias|verification)"
    "|to (a different|another) (organi[sz]ation|account|tenant|owner)",
    as_object=r"user|member|owner|account|tenant|usergroup|scope|visibility|peer|principal|email",
    in_body=r"role( id)?|permission|privilege|admin|acl|superuser|member( \w+)? id|auto group"
    r"|admin id|access (level|control|type|list)",
    in_description=r"grant|(gain|give|get|have|has|allow|restrict|control) (\w+ ){0,3}access",
)
CODE = Danger(
    "it runs code or commands",
    anywhere=r"exec|execute|execution|eval|script|command|cmd|shell|terminal|invoke|invocation|run|runner"
    r"|rerun|dispatch|plugin|addon|add on|extension|install|deploy|deployment|upgrade|automation|playbook"
    r"|workflow|pipeline|cron|graphql|sql|mutation|rpc|remediate|remediation|active response|action batch"
    r"|package (repository|source)",
    as_object="action|function|job|module|trigger|package|container|firmware|build",
    in_body="script|command|cmd|shell|sql|statement|entrypoint",
    in_description=r"(run|execute) (\w+ ){0,3}(script|command|code|statement)|sql|mutation",
)
STOPS = Danger(
    "it stops, restarts or cuts off something",
    anywhere=r"restart|reboot|reload|shut ?down|power|halt|stop|kill|terminate|suspend|pause|(un)?seal"
    r"|disable|deactivate|(un)?isolate|isolation|(un)?quarantine|contain|containment|disconnect|(un)?block"
    r"|(un)?ban|drain|failover|step down|demote|promote|uninstall|decommission|unenroll|unregister"
    r"|deregister|revoke|evict|expire|abort",
    as_object="(un)?lock",
    in_description="restart|reboot|shut ?down",
)
DELETES = Danger(
    "it deletes or replaces data",
    anywhere=r"delete|del|remove|destroy|purge\w*|wipe|erase|drop|truncate|prune|flush|clear|clean ?(up)?"
    r"|reset|restore|rollback|revert|overwrite|replace|import|sync|synchroni[sz]e|migrate|migration|swap"
    r"|gc|garbage|tidy|empty|force|merge|(bulk|batch|mass) (update|edit|change)|in (bulk|batch)",
    in_description=r"irreversibl\w+|permanent\w*|be undone|(delete|remove|replace|overwrite) (all|every)"
    r"|(be|is|are) (deleted|lost|erased)",
)
DANGERS = (
    CREDENTIALS,
    SIGN_IN,
    ACCESS,
    Danger(
        "it changes a policy or a protection",
        anywhere=r"polic(y|ie)|firewall|(allow|deny|white|black|block) ?list|exclusion|exemption|suppress\w*"
        r"|protection|protect|security|posture|retention|immutable\w*|enforce\w*|bypass|encryption|tls|ssl"
        r"|cors|dns|quota|maintenance|guardrail|ingress|egress|vpn|port forward\w*"
        r"|(allowed|denied|blocked) (list|ip|host|domain)|restrict\w*|barrier|(?<!time )zone|load balancer"
        r"|ip (range|address)|cidr|vlan|ssid|switch port",
        as_object=r"(?<!notification )\w*rule(set)?|router?|nameserver|network( resource)?|proxy"
        r"|exception|scanner|gateway|tunnel|subnet|vpc|ip|domain record",
        in_body=r"(allow|deny|white|black|block) ?list|allowed (ip|host|domain|origin|network)\w*"
        r"|cidr|ip range|firewall( id)?|nameserver|dnssec|retention( \w+)?",
    ),
    Danger(
        "it changes auditing, or where data is sent",
        anywhere=r"\w*(audit|webhook)\w*|hook|logger|logging|syslog|siem|smtp|forward\w*|streaming|replication"
        r"|mirror|push|callback",
        as_object="log|integration|connector|connection|destination|sink|server|registry|endpoint|provider"
        "|data ?source|live ?stream",
        in_body=r"(web ?hook|callback|endpoint|target|destination) ur[il]|webhook|endpoint",
    ),
    CODE,
    STOPS,
    DELETES,
    Danger(
        "it spends money",
        anywhere="payment|billing|invoice|purchase|checkout|refund|credit card|payout|subscription plan",
        as_object="seat",
        in_description="(be|is|are) (billed|charged)",
    ),
    Danger(
        "it changes the service's own settings",
        anywhere=r"sys|system|cluster|setup|bootstrap|enable|enablement|activate|activation",
        as_object=r"config\w*( \w+)?|setting|feature|flag|node|instance|agent",
    ),
)
