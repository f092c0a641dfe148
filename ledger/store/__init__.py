"""Storage on the `eventsourcing` library's recorders, and the hash chain. Nothing else imports that library."""
