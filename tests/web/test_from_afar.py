"""Reaching the table over HTTPS, and from another host."""

import ctypes
import shutil
import ssl
import subprocess
import uuid
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from driftline.web.pages import qr_code
from tests.web.live import PATIENCE, Seat, Server

HOST, FRIEND = "192.168.77.1", "192.168.77.2"
DUEL = {"scenario": "duel", "seats": {"A": "human", "B": "human"}}


def run(line, folder=None):
    subprocess.run(line.split(), cwd=folder, check=True, capture_output=True)


@pytest.fixture(scope="module")
def pems(tmp_path_factory):
    folder, curve = tmp_path_factory.mktemp("pems"), "-pkeyopt ec_paramgen_curve:P-256"
    names = "-subj /CN=table -addext subjectAltName=IP:127.0.0.1"
    run(f"openssl req -x509 -newkey ec {curve} -nodes -keyout key -out cert {names}", folder)
    run(f"openssl genpkey -algorithm ec {curve} -out other", folder)
    run("openssl genpkey -algorithm ed25519 -out unlike", folder)
    run("openssl pkey -in key -aes128 -passout pass:secret -out locked", folder)
    (folder / "cut").write_bytes((folder / "cert").read_bytes()[:100])
    return folder


def follow_a_link(server, seats, origin, client, at_home=nullcontext):
    """With only B's link, and the QR code that holds it: open the page, play, and hear A."""
    friend = seats["B"]
    assert friend.url == f"{origin}/play/{friend.game_id}#{friend.token}"
    links = server.as_host("POST", f"/api/lobby/links/{friend.game_id}", json={"tokens": {"B": friend.token}})
    assert qr_code(friend.url) in links.text
    with client() as http:
        http.base_url = origin
        assert "seat.js" in http.get(friend.url).text
        friend = Seat(SimpleNamespace(http=http), friend.game_id, friend.token, friend.url)
        assert "html" in friend.request("GET", "page").json()
        friend.order().raise_for_status()
        with friend.events(f"?cursor={friend.view()['cursor']}") as events:
            with at_home():
                seats["A"].command({"kind": "say", "text": "Can you hear me?"}).raise_for_status()
            assert next(events)[1]["text"] == "Can you hear me?"


def test_with_a_certificate_it_serves_https_and_its_links_say_so(tmp_path, pems):
    trust = ssl.create_default_context(cafile=pems / "cert")
    with Server(tmp_path, "--tls", pems / "cert", pems / "key") as server:
        assert server.host_link.startswith(f"https://127.0.0.1:{server.port}/#")
        follow_a_link(server, server.new_game(**DUEL), server.url, lambda: httpx.Client(verify=trust, trust_env=False))
        server.stop()
        assert server.log.read_text() == ""


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ("absent key", "absent cannot be read: No such file"),
        ("cert .", ". cannot be read"),
        ("key cert", "swapped. Give the certificate first: --tls cert key"),
        ("key key", "key holds no certificate"),
        ("cert cert", "cert holds no private key"),
        ("cert other", "other is not the key of the certificate"),
        ("cert unlike", "unlike is not the key of the certificate"),
        ("cert locked", "locked is encrypted"),
        ("cut key", "cut and key cannot be used"),
        ("cert key --public-url http://table.example", "must then begin with https"),
    ],
)
def test_a_bad_certificate_or_key_is_refused_with_its_cause(cli, pems, monkeypatch, files, cause):
    monkeypatch.chdir(pems)
    refusal = " ".join(cli.refusal(f"play --no-browser --port 0 --tls {files}").split())
    assert "--tls" in refusal and cause in refusal


@pytest.fixture
def hosts():
    """Two network namespaces, joined to each other and to nothing else."""
    names = [f"driftline-{uuid.uuid4().hex[:8]}" for _ in range(2)]
    with ExitStack() as made:
        try:
            for name in names:
                run(f"ip netns add {name}")
                made.callback(run, f"ip netns delete {name}")
            run(f"ip -n {names[0]} link add wire type veth peer name wire netns {names[1]}")
        except (OSError, subprocess.CalledProcessError):
            pytest.skip("Network namespaces cannot be made here." if shutil.which("ip") else "This needs iproute2.")
        for name, address in zip(names, (HOST, FRIEND), strict=True):
            for step in (f"address add {address}/24 dev wire", "link set wire up", "link set lo up"):
                run(f"ip -n {name} {step}")
        yield names


@contextmanager
def inside(namespace):
    """What this thread opens or starts meanwhile is on that host, and stays there."""

    def enter(file):
        assert ctypes.CDLL(None).setns(file.fileno(), 0) == 0

    with Path("/proc/thread-self/ns/net").open("rb") as home, Path("/run/netns", namespace).open("rb") as away:
        enter(away)
        try:
            yield
        finally:
            enter(home)


def test_a_friend_on_another_host_follows_a_link_and_hears_the_stream(tmp_path, hosts):
    @contextmanager
    def from_the_other_host():
        with inside(hosts[1]), httpx.Client(timeout=PATIENCE, trust_env=False) as http:
            with pytest.raises(httpx.ConnectError):
                http.get(server.url)
            yield http

    with inside(hosts[0]), Server(tmp_path, "--host", "0.0.0.0") as server:
        origin = f"http://{HOST}:{server.port}"
        follow_a_link(server, server.new_game(**DUEL), origin, from_the_other_host, lambda: inside(hosts[0]))
