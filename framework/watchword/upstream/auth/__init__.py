"""Signs requests. Each scheme of the manifest is an `httpx.Auth`."""
