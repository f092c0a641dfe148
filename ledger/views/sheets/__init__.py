"""A character or the party, at a point."""
