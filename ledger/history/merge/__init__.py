"""Bringing in what was played on a copy of the campaign."""
