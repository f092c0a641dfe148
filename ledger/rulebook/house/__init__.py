"""House rules: a file that changes the pack that it extends."""
