"""The backup file: writing it, restoring it, and saving what a damaged store still holds."""
