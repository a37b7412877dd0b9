import httpx
import pytest

from judge.importing.forum import walking
from tests.importing.forum.made_up import Site


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch, tmp_path):
    """A request to any other address fails the test before it is sent."""
    send = httpx.Client.send

    def checked(client, request, **options):
        assert request.url.host == "127.0.0.1", request.url
        return send(client, request, **options)

    # Plain HTTP needs no certificates, and the real ones are slow to load.
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(httpx.Client, "send", checked)


@pytest.fixture
def site(monkeypatch):
    with Site().serving() as site:
        monkeypatch.setattr(walking, "sleep", site.sleep)
        yield site
