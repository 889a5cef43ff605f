"""Request signing, in the forms that vendors ask for. Each signature has a nonce, so no two are alike."""

import base64
import hmac
import json
import secrets

import httpx
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding


class Signer(httpx.Auth):
    def __init__(self, settings):
        self.settings = settings

    def proof(self, path):
        key, nonce = base64.b64decode(self.settings.require("secret"), validate=True), secrets.token_hex(4)
        return {"nonce": nonce, "mac": hmac.digest(key, f"{nonce} {path}".encode(), "sha256").hex()}


class InHeader(Signer):
    def auth_flow(self, request):
        key = serialization.load_pem_private_key(self.settings.require("private_key").encode(), None)
        signature = key.sign(request.url.raw_path, padding.PKCS1v15(), hashes.SHA256())
        request.headers["X-Proof"] = base64.b64encode(signature).decode()
        yield request


class InQuery(Signer):
    def auth_flow(self, request):
        request.url = request.url.copy_merge_params(self.proof(request.url.path))
        yield request


class InBody(Signer):
    def auth_flow(self, request):
        body = json.loads(request.content) | self.proof(request.url.path)
        yield httpx.Request(request.method, request.url, json=body)


class WithSession(Signer):
    requires_response_body = True

    def auth_flow(self, request):
        response = yield httpx.Request("POST", request.url.join("/token"), data=self.proof("/token"))
        request.headers["X-Ticket"] = response.json()["ticket"]
        yield request
