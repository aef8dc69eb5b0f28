"""Writes kinds and worlds as binary glTF. These modules import NumPy, so import them late."""
