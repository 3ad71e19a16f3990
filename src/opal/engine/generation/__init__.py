"""Generates floors. `floors.add_floor` is the way in, and `floor_builder` has the stages."""
