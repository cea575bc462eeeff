import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.test import Client

from accounts.guards import rate_limit


@pytest.fixture
def clock(monkeypatch, settings):
    """A limit of three requests, twenty seconds into a minute."""
    settings.RATE_LIMIT = 3
    cache.clear()
    clock = SimpleNamespace(now=6020)
    monkeypatch.setattr(rate_limit, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


def test_an_admin_closes_the_site_and_opens_it_again(sign_in, client):
    admin = sign_in("admin")
    secret = admin.post("/api/v1/tokens/", {"name": "x"}).json()["token"]
    admin.post("/users/sign-in/", {"required": "yes"})
    assert client.get("/?q=x").url == "/login/?next=/%3Fq%3Dx"
    assert client.get("/api/v1/docs/").url.startswith("/login/")
    for address in ("/api/v1/corpora/", "/api/v1/schema/"):
        assert client.get(address).status_code == 403
        assert client.get(address, headers={"Authorization": "Other x"}).status_code == 403
    with_token = client.get("/api/v1/corpora/", headers={"Authorization": f"Bearer {secret}"})
    assert with_token.status_code == 200
    assert client.get("/login/").status_code == client.get("/static/site.css").status_code == 200
    assert "status" in client.get("/healthz").json()
    admin.post("/users/sign-in/", {"required": "no"})
    assert client.get("/api/v1/corpora/").status_code == 200


@pytest.mark.parametrize("address", ["/annotate/", "/api/v1/corpora/"])
def test_a_client_that_asks_too_often_waits_for_the_next_minute(sign_in, client, clock, address):
    assert [client.get(address).status_code for _ in range(4)] == [200, 200, 200, 429]
    assert client.get(address, headers={"X-Forwarded-For": "192.0.2.9"})["Retry-After"] == "40"
    assert client.get(address, REMOTE_ADDR="192.0.2.1").status_code == 200
    assert sign_in("clinician").get(address).status_code == 200
    assert client.get("/healthz").status_code != 429
    clock.now += 40
    assert client.get(address).status_code == 200


def test_behind_a_proxy_the_address_that_it_saw_counts(home, client, clock, settings):
    settings.HTTPS = True

    def status(forwarded):
        return client.get("/login/", headers={"X-Forwarded-For": forwarded}).status_code

    assert [status(f"192.0.2.{n}, 198.51.100.1") for n in range(4)] == [200, 200, 200, 429]
    assert status("198.51.100.2") == 200


def test_nul_characters_are_refused(home, client):
    for address in (
        "/documents/a%00/b/",
        "/api/v1/concepts/?q=%00",
        "/api/v1/search/?q=a&corpus=%00",
        "/%00",
    ):
        assert client.get(address).status_code in (400, 404)
    assert client.post("/login/", {"username": "a\0", "password": "b"}).status_code == 400
    assert client.get("/static/a%00.css").status_code == 404


def test_no_shared_cache_may_keep_a_page(sign_in, client):
    for address in ("/annotate/", "/api/v1/corpora/", "/nowhere"):
        assert "private" in client.get(address)["Cache-Control"]
        assert "no-store" in sign_in("clinician").get(address)["Cache-Control"]


def test_an_expired_form_gets_a_page_that_says_what_to_do(home):
    response = Client(enforce_csrf_checks=True).post("/login/")
    assert response.status_code == 403
    assert "reload the page" in response.text
    assert "site.css" in response.text


def test_the_deployment_check_is_clean_with_https(home):
    done = subprocess.run(
        [sys.executable, "-m", "muchmore_site", "check", "--deploy", "--fail-level", "WARNING"],
        env={**os.environ, "MUCHMORE_HTTPS": "1", "MUCHMORE_HOSTS": "portal.example"},
        capture_output=True,
        text=True,
    )
    assert "no issues (0 silenced)" in done.stdout, done.stderr
