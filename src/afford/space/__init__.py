"""Frames, shapes and navigation."""
