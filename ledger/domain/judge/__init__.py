"""Price and legality, a file for each subject. A judge turns a request into an event, or refuses."""
