"""What a write answers: its receipt, or what stands in its way."""
