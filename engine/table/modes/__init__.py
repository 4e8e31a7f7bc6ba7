"""The uses of a table: a game, a review, a lesson, a puzzle. Each is written once for all games."""
