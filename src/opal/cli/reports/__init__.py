"""Tables, progress bars and charts. A game never imports them."""
