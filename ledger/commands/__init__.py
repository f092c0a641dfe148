"""What someone can ask for, and the words that ask for it."""
