"""A file for each command in `ledger.commands.table`."""
