"""MCP over Streamable HTTP, with health checks, metrics and the admin routes beside it."""

from .listening import serve_http
from .options import resolve_options

__all__ = ["resolve_options", "serve_http"]
