"""The two promises: what a release stored opens whole, and what it offered is still there."""

import base64
import gzip
import json
import re
import shutil
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.test import Client

from jobs.models import Job
from muchmore_site.home import prepare_home
from tests.conftest import run_command, using_home
from tests.promises import surface
from tests.promises.record import ANEMIA, PASSWORD, answer

RELEASES = sorted(Path(__file__).with_name("releases").iterdir())
# The test signs in, and a saved search's title is worded anew from its query.
NOT_STORED_FOR_GOOD = re.compile(r"users/\[0]\.last_login|saved-searches/\[\d+]\.title")
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def recorded(release):
    return json.loads(gzip.decompress((release / "recorded.json.gz").read_bytes()))


def differences(then, now, at):
    """Where `now` lacks or changes something of `then`. Further fields are welcome."""
    if isinstance(then, dict) and isinstance(now, dict):
        for name, value in then.items():
            yield from differences(value, now.get(name, "nothing"), f"{at}.{name}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for place, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{at}[{place}]")
    elif then != now:
        yield f"{at} was {then!r} and is {now!r}"


def found(client, query):
    hits = client.get("/api/v1/search/", {"q": query}).json()["results"]
    return [hit["id"] for hit in hits if hit["corpus"] == "ward"]


def assert_whole(release):
    then = recorded(release)
    admin = Client(SERVER_NAME="localhost")
    admin.force_login(
        User.objects.get(username="admin"), "django.contrib.auth.backends.ModelBackend"
    )
    lost = []
    for route, rows in then["answers"].items():
        now = answer(admin, route)
        # Opening a home may add entries to the trail, which lists the newest first.
        lost += differences(rows, now[-len(rows) :] if route == "audit/" else now, route)
    lost = [difference for difference in lost if not NOT_STORED_FOR_GOOD.match(difference)]
    assert not lost, "\n".join(lost)
    assert not Job.objects.exclude(state="done").values_list("kind", "error")

    clinician = Client(headers={"Authorization": f"Bearer {then['token']}"})
    assert found(clinician, "Zyxqitis") == ["l1"]
    assert found(Client(), "Zyxqitis") == []
    german = answer(clinician, "documents/ward/l1/")["versions"][0]["mentions"]
    assert ("Zyxqitis", ANEMIA) in [(mention["text"], mention["concept"]) for mention in german]
    text = {"text": "Blutmangel und Husten", "lang": "de"}
    [mention] = Client().post("/api/v1/annotate/", text).json()["mentions"]
    assert mention["concept"] == ANEMIA
    for name, status in (("curator", 200), ("departed", 403)):
        credentials = base64.b64encode(f"{name}:{PASSWORD}".encode()).decode()
        signed = {"Authorization": f"Basic {credentials}"}
        assert Client().get("/api/v1/tokens/", headers=signed).status_code == status


@pytest.fixture(autouse=True)
def real_passwords(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]


@pytest.mark.full
@each_release
def test_a_home_opens_whole(release, tmp_path, django_db_blocker):
    shutil.unpack_archive(release / "home.zip", tmp_path / "home")
    with using_home(tmp_path / "home", django_db_blocker):
        prepare_home()
        assert "agree" in run_command("doctor")
        assert_whole(release)


@pytest.mark.full
@each_release
def test_a_backup_restores_whole(release, cli):
    cli("restore", release / "backup.zip")
    assert_whole(release)


@each_release
def test_no_route_field_or_flag_is_gone(release, cli):
    then, schema = recorded(release), json.loads(cli("spectacular", "--format", "openapi-json"))
    assert {*then["flags"]} - surface.flags() == set()
    pages = {*surface.spelled_out(surface.page_routes())}
    assert {*surface.spelled_out(then["pages"])} - pages == set()
    offered = {*surface.offered(then["schema"])}
    assert offered - {*surface.offered(schema)} == set()
    demanded = {*surface.demanded(schema)} - {*surface.demanded(then["schema"])}
    assert {(operation, name) for operation, name in demanded if operation in offered} == set()


def test_a_lost_field_or_row_would_be_noticed():
    schema = recorded(RELEASES[0])["schema"]
    before = {*surface.offered(schema)}
    del schema["components"]["schemas"]["Corpus"]["properties"]["public"]
    gone = before - {*surface.offered(schema)}
    assert "get /api/v1/corpora/ 200 application/json.results[].public" in gone
    assert len(list(differences([{"a": 1, "b": [2]}], [{"b": [], "c": 3}], ""))) == 2
