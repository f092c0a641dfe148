"""Logs of points earned and spent, as groups keep them in spreadsheets."""
