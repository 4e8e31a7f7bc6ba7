"""Phases, files, settings and the thinking process. No pygame, no OpenGL."""
