"""How one pack differs from another: as a house file, and in words."""
