"""Reading a campaign's history: the log, its balances, the story and the charts."""
