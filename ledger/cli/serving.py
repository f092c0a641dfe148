"""The service and its members."""
