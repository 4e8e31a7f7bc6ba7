"""The flat pictures on the title: the logo, and one for each game."""
