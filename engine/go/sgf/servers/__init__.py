"""The formats of Tygem, WBaduk and Pandanet, each read into the tree that its SGF would give."""

SUFFIXES = (".gib", ".ngf", ".ugf", ".ugi")
