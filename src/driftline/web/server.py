"""Running the site until Ctrl-C."""

import asyncio
import gc
import os
import secrets
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from driftline.core.errors import MalformedError
from driftline.store import Store
from driftline.store.errors import StorageError
from driftline.web.app import create_app
from driftline.web.security import Hosts
from driftline.web.site import HOST_GRANT, Site
from driftline.web.tls import Tls

TOKEN_VARIABLE = "DRIFTLINE_HOST_TOKEN"
_GRACE_SECONDS = 3
# A request takes the interpreter many times, and waits this long for it each time that a bot is thinking.
_SWITCH_SECONDS = 0.0005


def host_token(store: Store, *, replace: bool = False) -> str:
    """The token of the link to print. A hash cannot be printed, so each start makes one more, and all stay good."""
    if replace:
        store.tokens.revoke(*HOST_GRANT)
    if chosen := os.environ.get(TOKEN_VARIABLE, "").strip():
        if not (chosen.isascii() and chosen.isprintable()):
            raise MalformedError(f"{TOKEN_VARIABLE} may hold only ASCII letters, digits and punctuation.")
        return chosen
    try:
        return store.tokens.issue(*HOST_GRANT)
    except StorageError:
        # On a full disk the host must still get in, to delete a game.
        return secrets.token_urlsafe(24)


class _Server(uvicorn.Server):
    def __init__(self, site: Site, hosts: Hosts, ready: Callable[[], None], tls: Tls | None) -> None:
        config = uvicorn.Config(
            create_app(site, hosts),
            log_level="warning",
            access_log=False,
            server_header=False,
            ws="none",
            timeout_keep_alive=75,
            timeout_graceful_shutdown=_GRACE_SECONDS,
            ssl_certfile=tls.certificate if tls else None,
            ssl_keyfile=tls.key if tls else None,
        )
        super().__init__(config)
        self._site, self._ready = site, ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        threading.Thread(target=self._site.table.resume, name="resume", daemon=True).start()
        self._site.timekeeper.start()
        # A full collection would otherwise walk every imported module, and hold up all games meanwhile.
        gc.freeze()
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._site.streams.close()
        self._site.timekeeper.close()
        await asyncio.gather(super().shutdown(sockets), self._hang_up())
        self._site.background.close()
        self._site.table.close()
        self._site.store.close()

    async def _hang_up(self) -> None:
        """Closing TLS waits for the other end's goodbye, which an idle browser never sends."""
        while self.config.is_ssl and self.server_state.connections:
            await asyncio.sleep(0.2)
            if not self.server_state.tasks:
                for connection in list(self.server_state.connections):
                    connection.transport.abort()
                return


def serve(
    site: Site,
    listener: socket.socket,
    hosts: Hosts,
    ready: Callable[[], None],
    tls: Tls | None = None,
    backups: int = 0,
) -> None:
    """`ready` is called once requests are being answered. `backups` is how many daily ones to keep."""
    site.store.reserve.fill()
    keep_daily = site.store.database.backups.keep_daily
    threading.Thread(target=keep_daily, args=(backups,), name="backups", daemon=True).start()
    sys.setswitchinterval(_SWITCH_SECONDS)
    with suppress(KeyboardInterrupt):
        _Server(site, hosts, ready, tls).run([listener])
