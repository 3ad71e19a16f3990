"""Hunt the Wumpus: the text game of 1972, and the grid game of the TI home computer."""
