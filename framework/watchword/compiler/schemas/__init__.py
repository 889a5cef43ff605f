"""From a document's schemas to each tool's own JSON Schema."""
