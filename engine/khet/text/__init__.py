"""The Khet record, a text file that people can read and edit. docs/files.md has the format."""
