"""The admin page and its API."""

from starlette.routing import BaseRoute

from ...calls.runtime import Runtime
from ...gate.identity.tokens import TokenStore
from .api import api_routes
from .context import AdminContext
from .page import Page
from .sessions import Sessions
from .sign_in import SignIn


def routes(runtime: Runtime, tokens: TokenStore) -> list[BaseRoute]:
    context = AdminContext(runtime, tokens)
    sign_in = SignIn(context, Sessions(runtime.config.secret_key))
    return [*api_routes(context), *sign_in.routes(), *Page(context, sign_in).routes()]
