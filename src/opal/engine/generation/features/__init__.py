"""The things added to a carved floor: tiles, stairs, keys, objects and NPCs."""
