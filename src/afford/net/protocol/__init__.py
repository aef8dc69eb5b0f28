"""The messages, typed once for the server, the Python client and the browser."""
