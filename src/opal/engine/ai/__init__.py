"""What an NPC chooses to do."""
