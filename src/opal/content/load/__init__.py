"""Reads a pack's files, and runs the stages that turn them into Content."""
