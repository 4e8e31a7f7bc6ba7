"""The title, the settings and scene switching."""
