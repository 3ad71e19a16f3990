"""The subcommands for playing games and looking back at them."""
