"""Runs the one authoritative world for its clients."""
