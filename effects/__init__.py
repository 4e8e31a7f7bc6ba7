"""Effects as functions from elapsed time to arrays. Lengths are in stone widths; y is up."""
