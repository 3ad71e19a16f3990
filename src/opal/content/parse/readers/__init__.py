"""Readers, each of which turns the text after a field's keyword into its value."""
