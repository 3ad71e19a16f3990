"""Changes the HP and DAM of NPCs, until the bot wins as often as an author wants."""
