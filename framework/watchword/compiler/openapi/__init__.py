"""Reads Swagger 2.0 and OpenAPI 3 documents into one form."""
