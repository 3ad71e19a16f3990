"""Writes description files: in clean form, or with new dice."""
