"""Whether the books are right."""
