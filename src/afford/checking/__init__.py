"""Tries kinds against their declarations."""
