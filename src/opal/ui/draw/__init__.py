"""A view in, and a frame out."""
