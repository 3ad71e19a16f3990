"""Runs the TEST entries of a pack."""
