"""Other tools' own files. Each reader gives a tab, which is then read as any log is."""
