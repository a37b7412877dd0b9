"""Downloads, against a server of our own on the loopback address."""

import contextlib
import gzip
import shutil
import socket
import ssl
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from judge import limits
from judge.errors import InputError
from judge.importing.download import Downloader, download

OK = b"HTTP/1.0 200 OK\r\n"
MOVED = b"HTTP/1.0 302 Found\r\nLocation: %s\r\n\r\n"
GZIP = OK + b"Content-Encoding: gzip\r\n\r\n"
ANSWERS = {
    "/page": OK + b"\r\nrules",
    "/caf%C3%A9%20rules": OK + b"\r\nrules",
    "/moved": MOVED % b"/page",
    "/packed": GZIP + gzip.compress(b"rules"),
    "/loop": MOVED % b"/loop",
    "/elsewhere": MOVED % b"made-up://127.0.0.1/rules",
    "/missing": b"HTTP/1.0 404 Not Found\r\n\r\n",
    "/large": OK + b"\r\n" + b"a" * 2000,
    "/swells": GZIP + gzip.compress(b"a" * 100_000),
    "/short": OK + b"Content-Length: 100\r\n\r\nrul",
    "/short-packed": OK + b"Content-Length: 25\r\n" + GZIP[len(OK) :] + gzip.compress(b"rules")[:-9],
    "/not-packed": GZIP + b"rules",
    "/busy": b"HTTP/1.0 503 Service Unavailable\r\n\r\n",
    "/nonsense": b"hello\r\n",
    "/drip-headers": OK,
    "/drip-body": OK + b"\r\n",
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        with contextlib.suppress(OSError):
            self.wfile.write(ANSWERS[self.path])
            for _ in range(30 if "drip" in self.path else 0):
                self.wfile.write(b"a")
                time.sleep(0.02)


@pytest.fixture(scope="module")
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(autouse=True)
def small_and_direct(monkeypatch, tmp_path):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)


@pytest.mark.parametrize("path", ["/page", "/moved", "/packed", "/café rules", "/page#top"])
def test_a_page_is_fetched(site, path):
    assert download(site + path) == b"rules"


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/loop", "redirects"),
        ("/elsewhere", "unsupported protocol"),
        ("/missing", "HTTP 404"),
        ("/large", "larger than"),
        ("/swells", "larger than"),
        ("/short", "complete message body"),
        ("/short-packed", "complete message body"),
        ("/nonsense", "Cannot download"),
        ("/not-packed", "decompressing"),
        ("/busy", "HTTP 503 .* later"),
    ],
)
def test_a_bad_answer_is_explained(site, path, cause):
    with pytest.raises(InputError, match=cause):
        download(site + path)


@pytest.mark.parametrize("path", ["/drip-headers", "/drip-body"])
def test_the_time_limit_covers_the_whole_download(site, path, monkeypatch):
    monkeypatch.setattr(limits, "DOWNLOAD_SECONDS", 0.2)
    with pytest.raises(InputError, match="took longer"):
        download(site + path)


def test_a_large_file_goes_to_disk_and_is_given_more_time(site, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DOWNLOAD_SECONDS", 0.4)
    with (tmp_path / "large").open("wb") as file:
        Downloader().save(site + "/drip-body", file, most=100 * limits.FILE_BYTES)
    assert (tmp_path / "large").read_bytes() == b"a" * 30


def test_a_refused_connection_is_said_plainly():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="refused"):
            download(f"http://127.0.0.1:{deaf.getsockname()[1]}/")


def test_only_web_addresses_are_opened(tmp_path):
    file = tmp_path / "rules.txt"
    file.write_text("rules")
    for address in (file.as_uri(), "http://", "http://["):
        with pytest.raises(InputError, match="Cannot download"):
            download(address)


@pytest.fixture
def self_signed(tmp_path):
    """A secure server's address, and the file of its certificate."""
    if not shutil.which("openssl"):
        pytest.skip("openssl makes the certificate")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test -addext"
    files = ["-keyout", key, "-out", certificate]
    subprocess.run(["openssl", *request.split(), "subjectAltName=IP:127.0.0.1", *files], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"https://127.0.0.1:{server.server_port}", certificate
        server.shutdown()


def test_a_certificate_failure_is_named(self_signed, monkeypatch):
    site, certificate = self_signed
    with pytest.raises(InputError, match=r"self.signed certificate"):
        download(site + "/page")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert download(site + "/page") == b"rules"
