"""What the tests share: scenes drawn in ASCII, and a terminal to run the real program in."""
