"""Reads the text of a description file into entries and templates."""
