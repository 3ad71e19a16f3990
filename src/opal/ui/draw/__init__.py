"""Draws a view as a frame: the map, the status bar, the sidebars and the panels."""
