"""The frozen templates of a pack, and the Content that holds them."""
