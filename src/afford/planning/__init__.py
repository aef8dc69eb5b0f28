"""Grounding and search."""
