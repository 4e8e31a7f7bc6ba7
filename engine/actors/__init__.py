"""The animals. pose.py says what can move, acting.py decides how, and host.py is a body's frame."""
