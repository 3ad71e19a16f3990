"""The rules that hold for every actor: combat, damage, movement, statuses and triggers."""
