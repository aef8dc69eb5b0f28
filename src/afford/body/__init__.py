"""The interface between a mind and its world."""
