"""Description files: their grammar, their problems, and the templates that they hold."""
