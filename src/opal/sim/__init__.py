"""The bot, and the tools that use it to measure a pack: batches, duels, tuning and the inquest."""
