"""The Discord bot. `bot`, `interactions`, `poster` and `wire` talk to Discord; the rest is run in threads."""
