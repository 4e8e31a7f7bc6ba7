"""The bot as a GTP engine. Start with commands.py."""

from engine.go.gtp.commands import Engine, serve

__all__ = ["Engine", "serve"]
