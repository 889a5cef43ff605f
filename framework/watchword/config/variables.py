"""The framework's own variables, declared as a manifest declares its settings."""

from ..manifest.types import SettingSpec

VARIABLES: dict[str, SettingSpec] = {
    "WATCHWORD_VENDORS": {
        "type": "list",
        "help": "The vendors to serve, as `a,b`, or `a:prod,a:staging` for several tenants of one."
        " Default: every vendor that has credentials, not counting other programs' key files.",
    },
    "WATCHWORD_VENDOR_PATH": {"help": "Folders that hold more vendor folders, separated as in PATH."},
    "WATCHWORD_ALLOWED_SAFETY": {
        "type": "list",
        "choices": ["read", "write", "destructive"],
        "help": "The tiers that may be called. Default: `read`. For a single vendor, use"
        " `<VENDOR>_ALLOWED_SAFETY`. With both, a tier must be in each.",
    },
    "WATCHWORD_TOOL_MODE": {
        "choices": ["auto", "all", "search"],
        "default": "auto",
        "help": "`search` lists a few tools and finds the rest on request; `auto` does so above 80 tools.",
    },
    "WATCHWORD_MAX_RESULT_BYTES": {
        "type": "integer",
        "minimum": 0,
        "default": 48000,
        "help": "A larger result comes in parts. 0 cuts nothing; otherwise at least 2000.",
    },
    "WATCHWORD_CALL_TIMEOUT": {
        "type": "number",
        "minimum": 0.01,
        "default": 300,
        "help": "Seconds for a whole call.",
    },
    "WATCHWORD_RETRY_WAIT": {
        "type": "number",
        "minimum": 0,
        "default": 0.5,
        "help": "Seconds before the first retry. Each later wait doubles, up to 8.",
    },
    "WATCHWORD_SQL_TIMEOUT": {
        "type": "number",
        "minimum": 0.01,
        "default": 60,
        "help": "Seconds for the query of one `run_sql`, after its sources are read.",
    },
    "WATCHWORD_SQL_MEMORY_MB": {
        "type": "integer",
        "minimum": 256,
        "default": 2048,
        "help": "The memory that the process of one `run_sql` query may take.",
    },
    "WATCHWORD_EXPORT_DIR": {
        "help": "Where `run_sql` writes exports over stdio. Default: `exports` in the user's state folder.",
    },
    "WATCHWORD_POLICY": {"help": "Which policy applies: a path, a bundled policy's name, or `database`."},
    "WATCHWORD_USER": {"help": "The caller over stdio. Default: the operating system's user name."},
    "WATCHWORD_DATABASE_URL": {
        "secret": True,
        "help": "Holds the audit trail and a shared policy: `sqlite:///PATH` or `postgresql://...`."
        " Default: a file in the user's state folder.",
    },
    "WATCHWORD_SECRET_KEY": {
        "secret": True,
        "help": "The key behind page links and admin cookies. Give every replica the same one. Default: a"
        " random key, stored in the state folder.",
    },
    "WATCHWORD_REPLICAS": {
        "type": "integer",
        "minimum": 1,
        "default": 1,
        "help": "How many servers share the tenants. They divide each vendor's rate limit.",
    },
    "WATCHWORD_PLAIN_HTTP_HOSTS": {
        "type": "list",
        "help": "Hosts that may be reached over unencrypted `http://`, as a vendor or by the bridge. Without"
        " it, only loopback may.",
    },
    "WATCHWORD_PUBLIC_URL": {
        "type": "url",
        "help": "The address at which people reach this server, for links to approvals. Default: the one that"
        " it listens on.",
    },
    "WATCHWORD_NOTIFY": {
        "secret": True,
        "help": "Apprise URLs, separated by spaces, that are told when a request waits for approval.",
    },
    "WATCHWORD_ADMIN_TOKEN": {"secret": True, "help": "The admin token that `watchword approval` sends."},
    "AUDIT_SIGNING_KEY": {"secret": True, "help": "Signs the audit trail's records."},
    "AUDIT_SIGNED_FROM": {
        "type": "integer",
        "minimum": 0,
        "default": 0,
        "help": "For an audit trail that began without a key: the number of its first signed record.",
    },
    "LOG_LEVEL": {
        "choices": ["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"],
        "default": "INFO",
        "help": "How much goes to the JSON log on stderr.",
    },
    "MCP_TRANSPORT": {
        "choices": ["stdio", "http"],
        "default": "stdio",
        "help": "The default of `--transport`.",
    },
    # The rest are read by the HTTP server or the bridge alone, so a stray one cannot stop a stdio server.
    "MCP_HTTP_HOST": {"help": "The address that HTTP listens on. Default: 127.0.0.1."},
    "MCP_HTTP_PORT": {"help": "The port that HTTP listens on. Default: 8765."},
    "MCP_HTTP_PATH": {"help": "The path of the MCP endpoint. Default: `/mcp`."},
    "MCP_BEARER_TOKENS_FILE": {"help": "The JSON file of callers' tokens, which `watchword token` edits."},
    "MCP_BEARER_TOKENS": {
        "secret": True,
        "help": 'Callers\' tokens when there is no file: `a,b`, or `{"alice": "a"}`.',
    },
    "WATCHWORD_TOKENS": {
        "choices": ["file", "database"],
        "default": "file",
        "help": "Where callers' tokens are kept. Replicas share those in the `database`.",
    },
    "WATCHWORD_OIDC_ISSUER": {"help": "Turns company sign-in on: the identity provider's issuer URL."},
    "WATCHWORD_OIDC_AUDIENCE": {
        "help": "The `aud` that an access token must have. Default: the public URL with the endpoint's path."
    },
    "WATCHWORD_OIDC_SCOPES": {
        "help": "The scopes that agents' clients are told to ask for, separated by spaces. Default: `openid`."
    },
    "WATCHWORD_OIDC_NAME_CLAIM": {"help": "The claim that names the caller. Default: `sub`."},
    "WATCHWORD_OIDC_GROUPS_CLAIM": {"help": "The claim that lists the caller's groups. Default: `groups`."},
    "WATCHWORD_OIDC_CLIENT_ID": {"help": "The admin page's client at the identity provider."},
    "WATCHWORD_OIDC_CLIENT_SECRET": {"secret": True, "help": "That client's secret."},
    "WATCHWORD_OIDC_CLIENT_SCOPES": {
        "help": "The scopes that the admin page asks for. Default: `openid profile email`."
    },
    "WATCHWORD_RATE_LIMIT": {
        "help": "HTTP requests a minute for each caller; 0 for no limit. Default: 6000."
    },
    "WATCHWORD_ALLOWED_HOSTS": {
        "help": "More names to accept in `Origin`, and in `Host` when there are no tokens; a comma list."
    },
    "MCP_URL": {"help": "The team server that `watchword bridge` connects to."},
    "MCP_BEARER": {
        "secret": True,
        "help": "The bridge's token. Without one, it signs in through the browser.",
    },
    "MCP_CLIENT_ID": {
        "help": "The bridge's client at the identity provider, where clients cannot register themselves."
    },
    "MCP_CALLBACK_PORT": {
        "help": "The loopback port to which a sign-in returns to the bridge. Default: 8766."
    },
    "MCP_CA_FILE": {"help": "A private certificate authority for the bridge to trust."},
}

# The settings of `serve --spec`, of which a document's auth scheme picks some.
BARE_SPEC_VARIABLES: dict[str, SettingSpec] = {
    "WATCHWORD_BASE_URL": {"help": "The API's origin, in place of `--base-url`."},
    "WATCHWORD_API_KEY": {"secret": True, "help": "An API key or a bearer token."},
    "WATCHWORD_API_KEY_2": {
        "secret": True,
        "help": "A second key, where two go together. The log says which.",
    },
    "WATCHWORD_USERNAME": {"help": "For basic auth."},
    "WATCHWORD_PASSWORD": {"secret": True, "help": "For basic auth."},
    "WATCHWORD_CLIENT_ID": {"help": "For OAuth2 client credentials."},
    "WATCHWORD_CLIENT_SECRET": {"secret": True, "help": "For OAuth2 client credentials."},
    "WATCHWORD_PRIVATE_KEY": {"secret": True, "help": "In place of that secret, where the document allows."},
    "WATCHWORD_SCOPE": {"help": "The OAuth2 scopes to ask for."},
    "WATCHWORD_AUDIENCE": {"help": "The API that an OAuth2 token is for."},
    "WATCHWORD_CERTIFICATE": {"help": "A client certificate, or its file."},
    "WATCHWORD_CERTIFICATE_KEY": {"secret": True, "help": "That certificate's key, or its file."},
    "WATCHWORD_TOKEN_URL": {
        "help": "Where OAuth2 tokens are fetched. Default: the document's token path, on the API's own host."
    },
}
