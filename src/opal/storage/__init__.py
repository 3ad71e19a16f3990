"""Saves, journals, scores and the pack cache. Nothing stored is ever run as code."""
