"""The errors and warnings that are found once the files have been parsed."""
