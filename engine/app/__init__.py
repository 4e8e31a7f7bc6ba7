"""The title, the Learn menu, the file commands and scene switching. Start with app.py."""
