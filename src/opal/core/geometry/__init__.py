"""The grid, pathfinding, lines of sight, and caves as graphs."""
