"""What the keys mean: every command, declared once."""
