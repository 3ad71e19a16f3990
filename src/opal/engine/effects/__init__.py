"""Effects and triggers: where they land, and how their steps are applied, described and valued."""
