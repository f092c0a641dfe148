"""Commands, events and the two aggregates. No I/O, clock or chance: those arrive with the command."""
