"""A game's rules as data: the pack schema, its formulas, and how packs are found and extended."""
