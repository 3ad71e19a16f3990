"""The message log, and the sentences that events and refusals become."""
