"""Go records. docs/files.md describes the private properties."""
