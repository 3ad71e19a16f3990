"""The ssh server through which other people join a match."""
