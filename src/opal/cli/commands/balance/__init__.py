"""The subcommands that have the bot play, to measure and tune a pack's difficulty."""
