"""The save file, and the snapshot of a game that saves and journals share."""
