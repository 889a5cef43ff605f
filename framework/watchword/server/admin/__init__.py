"""The admin page and its API."""

from typing import TYPE_CHECKING

from starlette.routing import BaseRoute

from ...calls.runtime import Runtime
from ...gate.identity.sign_ins import SignInRecorder
from ...gate.identity.tokens import TokenStore
from .api import api_routes
from .context import AdminContext
from .page import Page
from .sessions import Sessions
from .sign_in import SignIn

if TYPE_CHECKING:
    from ..oidc.verifier import Verifier


def routes(
    runtime: Runtime, tokens: TokenStore, sign_ins: SignInRecorder, verifier: "Verifier | None"
) -> list[BaseRoute]:
    oidc = verifier.settings if verifier and verifier.settings.client_id else None
    context = AdminContext(runtime, tokens, sign_ins, oidc)
    sign_in = SignIn(context, Sessions(runtime.config.secret_key))
    ways_in = sign_in.routes()
    if verifier and oidc:
        from .company_sign_in import CompanySignIn

        ways_in += CompanySignIn(context, sign_in, verifier).routes()
    return [*api_routes(context), *ways_in, *Page(context, sign_in).routes()]
