"""Statistics of many games: totals, comparisons, confidence intervals and spawn chances."""
