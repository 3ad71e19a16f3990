"""Moves that are chosen for the player, from the view: travel, explore and auto-fight."""
