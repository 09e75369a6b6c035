"""`driftline play`."""

import socket

import pytest

from driftline.web import network
from tests.web.live import Server, bearer


def test_every_host_link_keeps_working_until_a_new_one_is_asked_for(tmp_path):
    def opens(link):
        return server.http.get("/api/games", headers=bearer(link.partition("#")[2])).is_success

    with Server(tmp_path, host_token="") as server:
        first = server.host_link
        server.restart()
        assert opens(first) and opens(server.host_link)
        assert server.http.get("/api/games", headers={"Authorization": "Bearer"}).status_code == 401
        server.arguments = ["--new-host-link"]
        server.restart()
        assert not opens(first) and opens(server.host_link)


def test_a_busy_port_gives_way_unless_it_was_asked_for(cli, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"--port: port {port} is in use" in cli.refusal(f"play --no-browser --port {port}")
        monkeypatch.setattr(network, "DEFAULT_PORT", port)
        with network.listen("127.0.0.1", None) as listener:
            assert listener.getsockname()[1] > port


@pytest.mark.parametrize(
    "url", ["table.example", "ftp://table.example", "https://table.example/games", "http://[", "http://a:b"]
)
def test_a_public_url_is_a_scheme_and_a_host(cli, url):
    assert "--public-url" in cli.refusal(f"play --no-browser --port 0 --public-url '{url}'")


@pytest.mark.parametrize("section", ["intercept", "micro", "classic", "voyage"])
def test_a_broken_rules_file_is_refused_before_the_table_opens(cli, tmp_path, section):
    (tmp_path / "mine.toml").write_text(f"[{section}]\nmisspelt = 1")
    refusal = cli.refusal(f"play --no-browser --port 0 --rules {tmp_path}/mine.toml")
    assert "mine.toml" in refusal and "misspelt" in refusal
