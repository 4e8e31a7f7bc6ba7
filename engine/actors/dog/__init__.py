"""The dog, a beagle puppy, built like the cat."""
