"""The `eventsourcing` application that keeps campaigns. Nothing else imports that library."""
