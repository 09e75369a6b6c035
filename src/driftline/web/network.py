"""Where the table listens, and the address that friends can reach it at."""

import errno
import os
import socket
import struct
import sys
from contextlib import suppress
from urllib.parse import urlsplit

from driftline.core.errors import MalformedError, quote
from driftline.web.security import Hosts, is_loopback

DEFAULT_PORT = 8765
_PORTS_TRIED = 100
_EVERY_ADDRESS = ("0.0.0.0", "::")
_SIOCGIFADDR = 0x8915


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket. With no port named, a busy one gives way to the next."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    ports = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]
    for number in ports:
        # Without IPPROTO_TCP asyncio leaves Nagle's delay on, and each reply waits 40 ms.
        listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        try:
            if os.name == "posix":
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind((host, number))
            listener.listen(2048)
        except (OSError, TypeError, UnicodeError) as error:
            listener.close()
            cause = getattr(error, "errno", None)
            if cause == errno.EACCES and port is not None:
                raise MalformedError(f"--port: port {port} is not open to this user. Choose one above 1023.") from None
            if cause not in (errno.EADDRINUSE, errno.EACCES):
                raise MalformedError(
                    f"--host: cannot listen on {quote(host)}: it is not an address of this machine."
                ) from None
        else:
            return listener
    if port is None:
        raise MalformedError(f"Ports {ports[0]} to {ports[-1]} are all in use. Name a free one with --port.")
    raise MalformedError(f"--port: port {port} is in use. Choose another, or leave --port out to take a free one.")


def check_public_url(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        usable = False
    if not usable or parts.path.strip("/") or parts.query or parts.fragment:
        raise MalformedError(f"--public-url: {quote(url)} must be like https://table.example.org, with no path.")
    return f"{parts.scheme}://{parts.netloc}"


def _url(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def own_url(host: str, port: int, scheme: str = "http") -> str:
    return _url(scheme, {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)


def friends_url(host: str, port: int, scheme: str = "http") -> str | None:
    """None on loopback, where nobody else can come."""
    if host in _EVERY_ADDRESS:
        found = [address for address in _own_addresses() if not is_loopback(address)] if host == "0.0.0.0" else []
        # Home routers hand out 192.168; the other private ranges are more often a container's or a tunnel's.
        best = min(found, key=lambda name: not name.startswith("192.168."), default=socket.gethostname())
        return _url(scheme, best, port)
    return None if is_loopback(host) else _url(scheme, host, port)


def hosts_for(host: str, public_url: str | None) -> Hosts:
    names = [host, urlsplit(public_url or "").hostname or host]
    if is_loopback(host):
        return Hosts(names)
    machine = socket.gethostname()
    return Hosts([*names, machine, f"{machine.partition('.')[0]}.local"], any_address=True)


def _own_addresses() -> list[str]:
    """Asks this machine, and sends nothing."""
    found = []
    if sys.platform == "linux":
        import fcntl

        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            for _, name in socket.if_nameindex():
                with suppress(OSError):
                    reply = fcntl.ioctl(probe, _SIOCGIFADDR, struct.pack("256s", name.encode()))
                    found.append(socket.inet_ntoa(reply[20:24]))
    else:
        with suppress(OSError):
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    return found
