"""The bundled player, which chooses its commands from the view alone."""
