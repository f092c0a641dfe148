"""What someone can ask for. Words are parsed to a command, which is resolved to ids and then decided."""
