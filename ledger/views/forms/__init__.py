"""Commands as controls, for the pages to draw."""
