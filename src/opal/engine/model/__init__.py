"""The state of a game: the world, its floors, actors and items."""
