"""Reading the past and correcting it: points in time, sheets, why, diff, log, audit and undo."""
