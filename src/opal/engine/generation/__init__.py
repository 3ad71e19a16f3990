"""Makes floors, and puts NPCs and objects on them."""
