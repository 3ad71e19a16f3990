"""Values and algorithms that know nothing of any game."""
