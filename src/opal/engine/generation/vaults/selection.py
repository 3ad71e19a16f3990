"""TODO"""

MAX_VAULTS = 10  # That are drawn for a floor.
