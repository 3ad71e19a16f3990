"""Hunt: a real-time game of hide and shoot in a maze, against bots or over ssh."""
