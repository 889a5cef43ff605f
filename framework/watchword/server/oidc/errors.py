"""How a sign-in fails."""


class InvalidToken(Exception):
    """Its message names the check that failed, and repeats none of the token."""


class ProviderError(Exception):
    """The provider is away, or its answer cannot be used."""
