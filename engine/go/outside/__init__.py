"""Another program in a bot's seat. Start with player.py."""
