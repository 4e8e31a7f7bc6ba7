"""What board games share with no window: turns, autosave, analysis, lessons and puzzles."""
