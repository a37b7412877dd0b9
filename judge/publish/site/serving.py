"""A small web server for a rendered site. It answers for the site's own files and nothing else."""

import gzip
import mimetypes
import socket
import socketserver
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from judge.errors import JudgeError
from judge.publish.site.request import SiteRequest
from judge.publish.site.writing import write_folder
from judge.store.database import Database

LOOPBACK = "127.0.0.1"
EVERY_NETWORK = "0.0.0.0"
# Python's own table. The module's functions also read Windows' registry, where scripts are often plain text.
_TYPES = mimetypes.MimeTypes()
# Reserved for documentation, so it is nobody's.
_FAR_AWAY = ("192.0.2.1", 9)


class SiteServer(socketserver.ThreadingTCPServer):
    """Addresses are looked up in `files` and never joined to a path, so none can lead elsewhere."""

    files: dict[str, Path]
    daemon_threads = True
    # On Windows this option would let two servers share a port.
    allow_reuse_address = sys.platform != "win32"
    # A roomful of phones may ask at once.
    request_queue_size = 128

    @property
    def port(self) -> int:
        return self.server_address[1]


class _Request(BaseHTTPRequestHandler):
    server: SiteServer
    timeout = 30

    def handle(self) -> None:
        # A phone that walks out of range is no news.
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        path = unquote(self.path.partition("?")[0])
        found = self.server.files.get(f"{path}index.html" if path.endswith("/") else path)
        file = found or self.server.files["/404.html"]
        body = file.read_bytes() if found else file.read_bytes().replace(b"<head>", b'<head><base href="/">')
        self.send_response(HTTPStatus.OK if found else HTTPStatus.NOT_FOUND)
        if "gzip" in self.headers.get("Accept-Encoding", ""):
            body = gzip.compress(body, compresslevel=6, mtime=0)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", f"{_TYPES.guess_type(file.name)[0] or 'text/plain'}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        self.wfile.write(body if self.command == "GET" else b"")

    do_HEAD = do_GET

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not logged: they would scroll the QR code away."""


@contextmanager
def served(database: Database, request: SiteRequest, port: int, lan: bool) -> Iterator[SiteServer]:
    """It listens from the start, so that a port in use is known before the site is rendered."""
    try:
        listening = SiteServer((EVERY_NETWORK if lan else LOOPBACK, port), _Request)
    except OSError as error:
        raise JudgeError(f"Cannot listen on port {port}: {error.strerror}. Give another --port.") from error
    with listening as server, TemporaryDirectory() as scratch:
        write_folder(database, folder := Path(scratch, "site"), replace(request, private=not request.public))
        files = (path for path in folder.rglob("[!.]*") if path.is_file())
        server.files = {f"/{path.relative_to(folder).as_posix()}": path for path in files}
        yield server


def lan_address() -> str | None:
    """This computer's address on the room's network. Choosing a UDP route sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_FAR_AWAY)
        return str(probe.getsockname()[0])
    # A hotspot with no way out has no route to choose.
    with suppress(OSError):
        addresses = socket.gethostbyname_ex(socket.gethostname())[2]
        return next((address for address in addresses if not address.startswith("127.")), None)
    return None
