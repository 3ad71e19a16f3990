"""The input modes of a session. The one on top of its stack says what a key or a click means."""
