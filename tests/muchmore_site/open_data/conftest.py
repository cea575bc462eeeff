import threading
from types import SimpleNamespace

import pytest

from muchmore_site.open_data import pubmed
from tests.muchmore_site.open_data.stand_in import StandIn


@pytest.fixture(autouse=True)
def server(settings, monkeypatch):
    """Every address leads here, in every test of this folder."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with StandIn() as server:
        settings.OPEN_DATA = {
            source: {name: f"{server.url}/{name}" for name in files}
            for source, files in settings.OPEN_DATA.items()
        }
        settings.EUTILS_URL = server.url
        settings.NCBI_API_KEY = settings.CONTACT_EMAIL = ""
        settings.DOWNLOAD_PAUSE = 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The pauses between PubMed requests, on a clock that only they move."""
    pauses = []
    clock = SimpleNamespace(monotonic=lambda: sum(pauses), sleep=pauses.append)
    monkeypatch.setattr(pubmed, "time", clock)
    return pauses
