"""`afford.connect`"""

from __future__ import annotations

from afford.body.body import Body


def connect(
    link: str, *, token: str | None = None, body: str | None = None, name: str | None = None
) -> Body:
    """A body on the server that printed the link: the one named, a free one, or a new one.

    `token` overrides the link's. `name` is what others see in the list of who is here.
    """
    from afford.net.client.link import RemoteLink  # WebSockets take a while to import.

    return Body(RemoteLink(link, token, body, name))
