"""What a change acts on, found by the manifest's `targets`."""
