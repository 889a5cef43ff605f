"""npm's oidc-provider, which is OpenID-certified, on a loopback port. Tests that use it are `slow`."""

import base64
import hashlib
import json
import os
import secrets
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from .team import program


class OidcProvider:
    def __init__(self, issuer):
        self.issuer, self.token_url = issuer, f"{issuer}/token"

    def follow(self, url, **parameters):
        """Signs in as a browser would, and returns the URL that the client is sent back to."""
        url = httpx.URL(url).copy_merge_params(parameters)
        with httpx.Client(trust_env=False) as browser:
            while str(url).startswith(f"{self.issuer}/"):
                response = browser.get(url)
                assert response.next_request, response.text
                url = response.next_request.url
        return url

    def tokens_for(self, account, client, **parameters):
        """The token endpoint's reply to an authorization code with PKCE. Give `resource` to get a JWT."""
        verifier = secrets.token_urlsafe(48)
        challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).rstrip(b"=").decode()
        same = {"client_id": client["client_id"], "redirect_uri": client["redirect_uris"][0]}
        asked = {"response_type": "code", "scope": "openid", "login_hint": account} | same | parameters
        back = self.follow(
            f"{self.issuer}/auth", code_challenge=challenge, code_challenge_method="S256", **asked
        )
        assert "code" in back.params, back
        form = {"grant_type": "authorization_code", "code": back.params["code"], "code_verifier": verifier}
        return self.post("/token", client, **form, **same)

    def post(self, path, client, **form):
        login = (client["client_id"], client["client_secret"]) if "client_secret" in client else None
        response = httpx.post(self.issuer + path, data=form, auth=login, trust_env=False)
        assert response.is_success, response.text
        return response.json()


@contextmanager
def oidc_provider(clients, accounts=None, scopes=("read",), **configuration):
    """`clients` is OAuth client metadata. `accounts` gives the claims of each user, or of a client."""
    # npm's programs are on the PATH, in a folder beside the packages.
    found = (Path(folder).parent / "oidc-provider/lib/index.js" for folder in os.get_exec_path())
    if not (library := next((path for path in found if path.is_file()), None)):
        pytest.skip("needs npm's oidc-provider; .ci/programs installs it")
    command = [program("node"), Path(__file__).with_suffix(".mjs"), library.as_uri()]
    settings = {"clients": clients, "accounts": accounts or {"ann": {}}, "scopes": scopes}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:
        print(json.dumps(settings | {"configuration": configuration}), file=node.stdin, flush=True)
        ready = next((line for line in node.stdout if line.startswith("ready ")), None)
        assert ready, "oidc-provider did not start"
        yield OidcProvider(ready.split()[1])
