"""Stacks the layers of a pack, and assembles their entries into Content."""
