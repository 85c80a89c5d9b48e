"""Builds a model from a script, an example or a hub, and exports it as a .pt2 archive."""
