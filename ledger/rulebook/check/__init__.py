"""Every problem of a pack, found in one pass."""
