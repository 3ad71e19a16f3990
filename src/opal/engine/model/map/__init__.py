"""The map of a floor: its rock, tiles, light and secrets."""
