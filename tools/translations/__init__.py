"""Keeps the catalogues in data/locale complete and sound. docs/languages.md explains how."""
