"""A typed result for each question that can be put to a campaign."""
