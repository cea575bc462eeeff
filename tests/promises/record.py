"""Records what a release stores and offers, for the tests in this folder to hold later code to.

    cd CHECKOUT_OF_THE_RELEASE
    PYTHONPATH=. python PATH/tests/promises/record.py PATH/tests/promises/releases/NUMBER

It fills a home through the release's commands and API. All its people and texts are made up.
"""

import gzip
import io
import json
import os
import shutil
import socket
import sys
import tempfile
from pathlib import Path

PASSWORD = "a made-up password"
ANEMIA = "D000740"
LETTERS = """id,lang,title,text,year,authors
l1,de,Brief eins,"Blutarmut bei Zyxqitis, kein Fieber.",2020,Beispiel A
l1,en,Letter one,"Anemia in zyxqitis, no fever.",2020,Beispiel A
l2,de,Brief zwei,Verdacht auf MS. Asthma seit Jahren.,2021,Beispiel B
"""
LISTS = (
    *("users/", "groups/", "tokens/", "corpora/", "corpora/ward/grants/", "corrections/"),
    *("documents/?corpus=ward", "documents/?corpus=starter", "releases/", "local-terms/"),
    *("blocked-terms/", "saved-searches/", "gold-sets/", "labellings/", "evaluation/runs/"),
    *(f"proposals/?lang=de&tab={tab}" for tab in ("accepted", "rejected")),
    *("labellings/1/occurrences/", "evaluation/runs/1/", "evaluation/runs/2/", "audit/"),
    *("gold-sets/1/content/", "gold-sets/2/content/", "gold-sets/4/content/"),
)


def answer(client, route):
    """The JSON that a route gives; of a list, the rows of all pages; of JSON Lines, the lines."""
    response = client.get(f"/api/v1/{route}")
    assert response.status_code == 200, route
    text = response.getvalue().decode()
    if response["Content-Type"].partition(";")[0] != "application/json":
        return [json.loads(line) for line in text.splitlines()]
    data = json.loads(text)
    if isinstance(data, dict) and "next" in data:
        rest = data["next"] and answer(client, data["next"].partition("/api/v1/")[2])
        return data["results"] + (rest or [])
    return data


def fill(command, folder):
    """Stores one of everything. Returns the admin's client and the clinician's token."""
    from django.conf import settings
    from django.contrib.auth.models import User
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.test import Client

    def client_of(name):
        client = Client(SERVER_NAME="localhost")
        client.force_login(User.objects.get(username=name), settings.AUTHENTICATION_BACKENDS[-1])
        return client

    def send(route, data, method="post", client=None):
        as_json = {} if "files" in data else {"content_type": "application/json"}
        response = getattr(client or admin, method)(f"/api/v1/{route}/", data, **as_json)
        assert response.status_code < 300, (route, response.content)
        if response.status_code == 202:
            # A command sees the jobs ahead of its own through.
            command("load", starter)
        return response.json() if response.content else None

    starter = shutil.copytree(settings.PACKAGE / "starter", folder / "starter")
    command("load", starter)
    User.objects.create_superuser("admin", password=PASSWORD)
    admin = client_of("admin")
    command("mine", "--lang", "de")
    first, second = answer(admin, "proposals/?lang=de")[:2]
    send("proposals/decide", {"action": "accept", "ids": [first["id"]]})
    send("proposals/decide", {"action": "reject", "ids": [second["id"]]})
    group = send("groups", {"name": "Surgeons"})["id"]
    send("users", {"username": "clinician", "password": PASSWORD, "groups": [group]})
    send("users", {"username": "curator", "password": PASSWORD, "roles": ["curator"]})
    send("users", {"username": "departed", "password": PASSWORD, "active": False})
    send("corpora", {"name": "ward", "files": SimpleUploadedFile("ward.csv", LETTERS.encode())})
    send("corpora/ward/grants", {"groups": [group]}, "put")
    place = {"corpus": "ward", "document": "l1", "lang": "de", "start": 14, "end": 22}
    send("corrections", {**place, "concept": ANEMIA})
    send("local-terms", {"lang": "de", "text": "Blutmangel", "concept": ANEMIA})
    send("blocked-terms", {"lang": "de", "text": "Husten"})
    send("saved-searches", {"q": "Asthma NOT Kinder", "corpus": ["ward"]})
    send("saved-searches", {"q": f"concept:{ANEMIA}[Anämie]", "year_from": 2019})
    mention = {"start": 8, "end": 14, "concepts": [ANEMIA]}
    text = {"id": "g1", "lang": "de", "text": "Schwere Anämie", "mentions": [mention]}
    gold = SimpleUploadedFile("own.jsonl", json.dumps(text).encode())
    send("gold-sets", {"name": "own", "kind": "annotation", "origin": "made-up", "files": gold})
    send("labellings", {"name": "senses", "corpus": "starter", "lang": "de"})
    occurrence = answer(admin, "labellings/1/occurrences/")[0]
    send("labellings/1/labels", {"occurrence": occurrence["id"], "choice": "unspecified"})
    for kind in ("annotation", "senses"):
        command("evaluate", "--only", kind)
    return admin, send("tokens", {"name": "script"}, client=client_of("clinician"))["token"]


def record(target, folder):
    os.environ |= {"MUCHMORE_HOME": str(folder / "home"), "MUCHMORE_WORKERS": "1"}
    socket.gethostname = lambda: "example"
    from muchmore_site.cli import set_up

    set_up()
    from django.core.management import call_command
    from django.db import connections
    from surface import flags, page_routes

    def command(*arguments):
        call_command(*map(str, arguments), stdout=(output := io.StringIO()))
        return output.getvalue()

    admin, token = fill(command, folder)
    target.mkdir(parents=True)
    recorded = {
        "token": token,
        "answers": {route: answer(admin, route) for route in LISTS},
        "schema": json.loads(command("spectacular", "--format", "openapi-json")),
        "flags": sorted(flags()),
        "pages": sorted(page_routes()),
    }
    (target / "recorded.json.gz").write_bytes(gzip.compress(json.dumps(recorded).encode()))
    command("backup", target / "backup.zip")
    connections.close_all()
    # This word list is simplemma's, not ours to pass on.
    for path in folder.glob("home/artefacts/lexicon/*/gazetteer/everyday.marisa"):
        path.unlink()
    shutil.make_archive(str(target / "home"), "zip", folder / "home")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="muchmore-") as scratch:
        record(Path(sys.argv[1]).resolve(), Path(scratch))
