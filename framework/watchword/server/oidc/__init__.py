"""Company sign-in, by OpenID Connect. A server with no issuer imports none of this."""
