"""What can happen to an actor or an object, whoever or whatever causes it."""
