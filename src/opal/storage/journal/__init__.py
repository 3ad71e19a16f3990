"""The journal: the record of a game, from which it is resumed, replayed and ranked."""
