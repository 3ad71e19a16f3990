"""What the player knows, and what can be worked out from that alone."""
