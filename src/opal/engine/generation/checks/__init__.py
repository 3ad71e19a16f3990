"""The checks that a new floor must pass, or be generated again."""
