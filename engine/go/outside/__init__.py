"""Another program in the cat's seat. Start with seat.py."""
