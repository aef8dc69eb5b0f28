"""A Body whose world is on a server."""
