"""One world shared over WebSocket: the protocol, the server and the Python client."""
