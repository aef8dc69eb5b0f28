"""Puts a hub on a port, and keeps its time."""

from __future__ import annotations

import asyncio
import contextlib
import socket
import time
from collections.abc import Iterable

import uvicorn

from afford.errors import AffordError
from afford.net.server.app import build_app
from afford.net.server.guard import Hosts
from afford.net.server.hub import Hub

USUAL_PORT = 8470
# A message above the hub's limit gets an error. One above this many times that ends the connection.
_MOST_BUFFERED = 16


class Server:
    """It listens from the moment that it is made, so its links work at once."""

    def __init__(
        self, hub: Hub, host: str, port: int | None, further_hosts: Iterable[str] = ()
    ) -> None:
        self._hub = hub
        self._input = asyncio.Event()
        self._socket = _listen(host, port)
        name = socket.gethostname() if host in ("0.0.0.0", "::", "") else host
        address = f"{f'[{name}]' if ':' in name else name}:{self._socket.getsockname()[1]}"
        self.links = {
            role: f"http://{address}/#token={token}" for role, token in hub.tokens.by_role.items()
        }
        config = uvicorn.Config(
            build_app(hub, Hosts(host, further_hosts), self._input.set),
            ws="websockets-sansio",
            ws_max_size=_MOST_BUFFERED * hub.limits.message_bytes,
            ws_per_message_deflate=False,
            limit_concurrency=4 * (hub.limits.seats + hub.limits.strangers),
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            log_config=None,
            log_level="critical",
            timeout_graceful_shutdown=1,
        )
        self._uvicorn = uvicorn.Server(config)

    async def run(self) -> None:
        """Until `stop`, or a signal."""
        async with asyncio.TaskGroup() as group:
            clock = group.create_task(self._keep_time())
            await self._uvicorn.serve([self._socket])
            clock.cancel()

    def stop(self) -> None:
        self._uvicorn.should_exit = True

    async def _keep_time(self) -> None:
        while True:
            self._input.clear()
            now = time.monotonic()
            seconds = self._hub.advance(now) - (time.monotonic() - now)
            if seconds > 0 and self._hub.pace.lockstep:
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(seconds):
                        await self._input.wait()
            else:
                await asyncio.sleep(max(0, seconds))


def _listen(host: str, port: int | None) -> socket.socket:
    """With no port, the usual one or else any that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        if port is None:
            return _listen(host, 0)
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise AffordError(f"cannot listen on {host}, port {port}: {reason}") from None
    # Connections inherit this. Without it, a small answer can wait 40 ms for the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
