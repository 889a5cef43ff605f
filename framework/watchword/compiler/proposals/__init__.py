"""What a document suggests for its manifest: tiers, masks, paging, auth and names."""
