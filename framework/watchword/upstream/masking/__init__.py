"""Keeps secrets in a vendor's replies from the agent."""

from .masks import Masks

__all__ = ["Masks"]
