"""All the English that the game shows: messages, descriptions and pages."""
