"""Undo, redo, amend and rewind: what they name, and what rests on it."""
