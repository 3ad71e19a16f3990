"""What a key means at the moment."""
