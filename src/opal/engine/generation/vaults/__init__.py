"""Vaults, the hand-drawn rooms: which a floor gets, where they go, and what they hold."""
