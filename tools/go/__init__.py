"""Measuring the cat's Go: ratings, the fairness of the powers, and dead stones."""
