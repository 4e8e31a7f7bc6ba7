"""OmegaGo. pose.py says what can move, model.py draws it, and acting.py decides."""
