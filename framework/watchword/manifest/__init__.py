"""Manifests, their rules, and the catalog that `watchword generate` makes of them."""
