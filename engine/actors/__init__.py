"""The cat and the dog. pose.py says what can move, and acting.py decides how."""
