"""Shows frames on a terminal, through curses or as ANSI text."""
