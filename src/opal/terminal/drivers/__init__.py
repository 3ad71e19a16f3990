"""The part of a console that differs between Unix and Windows."""
