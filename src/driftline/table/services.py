"""Discord, ntfy, email and the rest, through Apprise, which is imported when first needed."""

import logging
import re
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType
from typing import NamedTuple

from driftline.core.errors import MalformedError
from driftline.core.text import printable

# Chat services make a call to everyone of `@everyone`, `<@123>` or `<!channel>`. An unseen space spoils that.
_MENTION = re.compile("@|<(?=!)")


class Alert(NamedTuple):
    """It goes to somebody else's service, so it says nothing of the game but its title and the seat's name."""

    heading: str
    text: str


# Gives whether the service took the alert. It may block for any time, or raise.
Send = Callable[[str, Alert], bool]


def _apprise() -> ModuleType:
    try:
        import apprise
    except ImportError:
        raise MalformedError(
            "Alerts need Apprise: install Driftline with its extra, 'driftline[alerts]', or run "
            f"{shlex.quote(sys.executable)} -m pip install apprise"
        ) from None
    # Its complaints quote the address.
    logging.getLogger("apprise").propagate = False
    return apprise


def service_of(url: str) -> str:
    """The name of the service that an address is for. Nothing is sent."""
    apprise, service = _apprise(), None
    if url.isprintable():
        with suppress(Exception):
            service = apprise.Apprise.instantiate(url)
    if service is None:
        raise MalformedError(
            "Apprise does not know that address. Give a Discord webhook's URL, ntfy://TOPIC, "
            "mailto://USER:PASSWORD@gmail.com, or another of its kinds."
        )
    return str(service.service_name)


def send_by_apprise(url: str, alert: Alert) -> bool:
    apprise = _apprise()
    # So that it stays on this thread. Python would wait for Apprise's own threads at Ctrl-C.
    asset = apprise.AppriseAsset(async_mode=False, service_timeout=0, app_id="Driftline", app_desc="Driftline")
    sender = apprise.Apprise(apprise.Apprise.instantiate(url, asset), asset)
    text = _MENTION.sub("\\g<0>\u200b", printable(alert.text))
    return bool(sender.notify(text, f"Driftline: {alert.heading}", body_format=apprise.NotifyFormat.TEXT))
