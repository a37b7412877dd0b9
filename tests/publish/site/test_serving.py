"""`judge serve`. These tests listen and connect on loopback alone."""

import gzip
import http.client
import os
import re
import signal
import subprocess
import sys
import threading
from contextlib import closing
from unittest import mock

import pytest
import segno

from judge.publish.site import serving


@pytest.fixture(scope="module")
def port(bundled):
    with bundled.serve(0, game="shadow-dice") as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server.port
        server.shutdown()


@pytest.fixture(autouse=True)
def own_signals(monkeypatch):
    """The command is run in this process, which must keep its own handlers."""
    monkeypatch.setattr("judge.cli.site.signal", mock.Mock())


def get(port, path, headers=()):
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", path, headers=dict(headers))
        response = connection.getresponse()
        return response.status, response.read()


def test_the_site_is_served(port):
    assert b"<h1>Shadow Dice</h1>" in get(port, "/?q=roll")[1]
    assert b"Effect 15" in gzip.decompress(
        get(port, "/shadow-dice/effect/15.html", {"Accept-Encoding": "gzip"})[1]
    )


@pytest.mark.parametrize(
    "path", ["/shadow-dice/effect/", "/.judge-site", "/../site/index.html", "/%2e%2e/", "/%00"]
)
def test_nothing_else_is_served(port, path):
    status, body = get(port, path)
    assert status == 404
    assert b'<base href="/">' in body
    assert b"No such page" in body


def test_losing_the_terminal_clears_the_rendered_files_away(bundled, tmp_path):
    if not hasattr(signal, "SIGHUP"):
        pytest.skip("this system has no hang-up signal")
    command = ["serve", "--port", "0", "--game", "shadow-dice", "--db", bundled.database.path]
    with subprocess.Popen(
        [sys.executable, "-m", "judge", *command],
        stdout=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as server:
        assert re.search(rb"http://127\.0\.0\.1:\d+/", server.stdout.readline())
        rendered = list(tmp_path.iterdir())
        server.send_signal(signal.SIGHUP)
    assert rendered
    assert server.returncode == 0
    assert list(tmp_path.iterdir()) == []


def test_a_port_in_use_is_explained(port, run):
    result = run("serve", "--port", port)
    assert result.exit_code == 2
    assert "another --port" in result.stderr


@pytest.fixture
def server(monkeypatch):
    """A stand-in for the server and the network, so that nothing is opened."""
    server = mock.MagicMock()
    server.return_value.__enter__.return_value.port = 8000
    monkeypatch.setattr(serving, "SiteServer", server)
    monkeypatch.setattr(serving, "lan_address", lambda: "192.168.1.20")
    return server


def test_it_listens_on_loopback_unless_asked(server, run):
    assert "192.168" not in run("serve").stdout
    server.assert_called_once_with(("127.0.0.1", 8000), mock.ANY)


def test_lan_opens_it_to_the_room_with_a_qr_code(server, run, monkeypatch):
    monkeypatch.setattr(segno, "make_qr", mock.Mock(wraps=segno.make_qr))
    output = run("serve", "--lan").stdout
    server.assert_called_once_with(("0.0.0.0", 8000), mock.ANY)
    segno.make_qr.assert_called_once_with("http://192.168.1.20:8000/")
    assert "█" in output


def test_a_hotspot_without_a_route_still_has_an_address(monkeypatch):
    network = mock.Mock(
        **{
            "socket.side_effect": OSError,
            "gethostbyname_ex.return_value": ("", [], ["127.0.1.1", "10.0.0.2"]),
        }
    )
    monkeypatch.setattr(serving, "socket", network)
    assert serving.lan_address() == "10.0.0.2"
