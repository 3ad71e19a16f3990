"""Perception: what the player sees and knows, and what sleepers hear."""
