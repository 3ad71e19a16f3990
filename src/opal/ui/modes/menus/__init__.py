"""The menus that open over the map: of objects and skills, and of a choice."""
