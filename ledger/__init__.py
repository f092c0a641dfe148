"""An event-sourced ledger for tabletop campaigns. Python users start at `ledger.service`."""
