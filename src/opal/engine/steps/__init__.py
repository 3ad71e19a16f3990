"""Effects and triggers: where they land, and the steps that they are made of."""
