"""The player's view, and all that is worked out from it alone: paths, odds and forecasts."""
