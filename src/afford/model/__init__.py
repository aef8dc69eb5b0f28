"""Immutable kinds and scenes."""
