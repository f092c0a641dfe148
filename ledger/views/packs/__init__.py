"""The rules in force, in words and as forms."""
