"""Laserpaws. docs/architecture.md is the map."""
