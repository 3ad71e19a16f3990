"""The subcommands for writing a pack."""
