"""NPC behaviour: choosing a foe, an effect, a path and a move."""
