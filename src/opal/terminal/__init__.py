"""Frames of styled cells go out to a terminal, and keys come back."""
