"""`play`: start the table."""

import sys
import threading
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from driftline.catalog.overrides import Overrides, read_overrides
from driftline.cli.app import PLAY, app
from driftline.cli.options import DataFolder, Json, RulesFile
from driftline.cli.output import print_json, say
from driftline.core.errors import MalformedError, naming

Port = Annotated[int | None, typer.Option(min=0, max=65535, metavar="N", help="Default: 8765, or the next free one.")]
Host = Annotated[str, typer.Option(metavar="H", help="0.0.0.0 lets friends on your network join.")]
PublicUrl = Annotated[str | None, typer.Option(metavar="URL", help="The address in links, as behind a TLS proxy.")]
TlsFiles = Annotated[
    tuple[Path, Path] | None, typer.Option("--tls", metavar="CERT KEY", help="Serve HTTPS with these PEM files.")
]
KeptBackups = Annotated[int, typer.Option(min=0, max=1000, metavar="N", help="How many daily backups to keep.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Print the host's link without opening it.")]
Scenarios = Annotated[
    list[Path] | None, typer.Option("--scenario", metavar="FILE", help="Add a scenario of your own to the lobby.")
]
NewHostLink = Annotated[bool, typer.Option("--new-host-link", help="Stop every earlier host's link from working.")]


@app.command(rich_help_panel=PLAY)
def play(
    port: Port = None,
    host: Host = "127.0.0.1",
    public_url: PublicUrl = None,
    tls_files: TlsFiles = None,
    no_browser: NoBrowser = False,
    new_host_link: NewHostLink = False,
    scenarios: Scenarios = None,
    data: DataFolder = None,
    backups: KeptBackups = 7,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """Start the table and open it in your browser."""
    import webbrowser

    from driftline.catalog.games import kind_named
    from driftline.catalog.library import Library
    from driftline.store import Store
    from driftline.table import Table
    from driftline.web import network, server
    from driftline.web.site import Site
    from driftline.web.tls import check_tls

    overrides = _checked_overrides(rules)
    library = Library(overrides)
    for file in scenarios or ():
        library.scenario_or_file(str(file))
    public_url = None if public_url is None else network.check_public_url(public_url)
    with naming("--tls"):
        tls, scheme = (check_tls(*tls_files), "https") if tls_files else (None, "http")
        if tls and public_url and not public_url.startswith("https:"):
            raise MalformedError("--public-url must then begin with https://.")
    host = host.strip().strip("[]") or "127.0.0.1"
    with network.listen(host, port) as listener:
        port = int(listener.getsockname()[1])
        store = Store(data)
        token = server.host_token(store, replace=new_host_link)
        friends = public_url or network.friends_url(host, port, scheme)
        site = Site(Table(store, kind_named), token, overrides=overrides, public_url=friends, library=library)
        link = f"{network.own_url(host, port, scheme)}/#{quote(token, safe='')}"
        # The certificate is for the public name, so a browser would warn of this machine's own address.
        shown = f"{public_url}/#{quote(token, safe='')}" if tls and public_url else link

        def ready() -> None:
            if as_json:
                print_json({"url": link, "port": port, "public_url": friends, "data": str(store.database.path)})
            else:
                _greet(shown, friends, store.database.path)
            sys.stdout.flush()
            if not no_browser:
                threading.Thread(target=webbrowser.open, args=(shown,), daemon=True).start()

        server.serve(site, listener, network.hosts_for(host, public_url), ready, tls, backups)


def _checked_overrides(file: Path | None) -> Overrides:
    """A slip is refused now, and not by whichever page first needs the value."""
    from driftline.catalog.people import people_rules
    from driftline.catalog.voyages import rulebook

    overrides = read_overrides(file)
    if overrides.sections:
        people_rules(overrides)
        rulebook(overrides)
    return overrides


def _greet(link: str, friends: str | None, file: Path) -> None:
    say("Driftline is ready. This link is the host's, so keep it to yourself:", "", f"    {link}", "")
    if friends is None:
        say("Only this machine can join. For friends on your network, add --host 0.0.0.0.")
    else:
        warning = " This is not encrypted: use a network that you trust." if friends.startswith("http:") else ""
        say(f"Friends' links begin with {friends}.{warning}")
    say(f"Games are saved as you play, in {file}. Ctrl-C stops the table.")
