"""The frame benchmark. Start with __main__.py."""
