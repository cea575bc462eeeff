"""Faults with real processes."""

import json
import random
import shutil
import threading
import time

import psycopg
import pytest
import requests
from django.conf import settings
from django.core.files import File

from accounts.models import AuditEntry
from accounts.services import audit
from corpus.models import Document
from jobs import queue
from jobs.files import uploads
from jobs.models import UNFINISHED, Job, State
from tests import servers
from tests.processes import MUCHMORE, muchmore, serving, started, wait_until
from wsd.models import Annotation

DOCUMENTS = 6500
SEARCH = "/api/v1/search/?q="
WORDS = ["Asthma", "Fieber", "Herzinsuffizienz", "Husten", "Krebs", "Leber", "bei", "und", "ohne"]


@pytest.fixture
def corpus_file(tmp_path):
    choose = random.Random(1).choices
    rows = (
        {"id": f"d{n}", "lang": "de", "text": " ".join(choose(WORDS, k=15))}
        for n in range(DOCUMENTS)
    )
    (tmp_path / "many.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return tmp_path / "many.jsonl"


def upload(file):
    with file.open("rb") as stream:
        names = uploads.store([File(stream)])
    return queue.enqueue("import_corpus", "Import", name="many", uploads=names, public=True)


def all_done():
    return not Job.objects.filter(state__in=UNFINISHED).exists()


def ranking(home, tmp_path):
    (tmp_path / "topics.tsv").write_text("1\theart failure\n2\tfever cough\n")
    options = ["--corpus", "many", "--topics", tmp_path / "topics.tsv", "--lang", "en"]
    return muchmore(home, "search", *options).stdout


def test_a_worker_killed_at_random_points_ends_like_one_left_alone(
    portal, starter_home, corpus_file, tmp_path
):
    undisturbed = shutil.copytree(starter_home, tmp_path / "undisturbed")
    muchmore(undisturbed, "import_corpus", "many", corpus_file, "--public")
    job = upload(corpus_file)
    pause = random.Random(2)
    for kind in ("import_corpus", "annotate_batch", "annotate_batch", "refresh"):
        with started([*MUCHMORE, "worker"], portal) as worker:
            mine = Job.objects.filter(state=State.RUNNING, worker__endswith=f":{worker.pid}")
            wait_until(lambda mine=mine, kind=kind: mine.filter(kind=kind).exists() or all_done())
            time.sleep(pause.uniform(0.05, 0.4))
    with started([*MUCHMORE, "worker"], portal):
        wait_until(all_done)
    job.refresh_from_db()
    assert (job.state, job.follow_up.state) == (State.DONE, State.DONE)
    assert job.crashes + job.follow_up.crashes >= 2
    assert Document.objects.filter(corpus__name="many").count() == job.result["new"] == DOCUMENTS
    assert ranking(portal, tmp_path) == ranking(undisturbed, tmp_path) != ""


def all_hits(server):
    """On one page, since engines may order hits that nearly tie differently."""
    hits = server.json(f"{SEARCH}Herzinsuffizienz&page_size=50")["results"]
    return {(hit["id"], hit["full_match"]) for hit in hits}


def test_a_home_moves_onto_servers_and_its_jobs_outlast_their_faults(
    starter_home, corpus_file, postgresql, opensearch, tmp_path
):
    embedded = shutil.copytree(starter_home, tmp_path / "embedded")
    with serving(embedded) as server:
        password, expected = server.password, all_hits(server)
    with servers.redis() as redis:
        shared = {
            "DATABASE_URL": servers.new_database(postgresql),
            "REDIS_URL": redis.url,
            "OPENSEARCH_URL": opensearch.url,
            "MUCHMORE_STORAGE": json.dumps({"location": str(tmp_path / "shared")}),
            "MUCHMORE_WORKERS": "2",
        }
        # Each process has a home of its own, as on separate machines.
        muchmore(tmp_path / "mover", "restore", embedded, **shared)
        with (
            serving(tmp_path / "web", **shared) as server,
            requests.Session() as admin,
            psycopg.connect(shared["DATABASE_URL"], autocommit=True) as database,
        ):
            admin.trust_env, admin.auth = False, ("admin", password)
            assert all_hits(server) == expected != set()

            def running(condition):
                query = f"SELECT 1 FROM jobs_job WHERE state = 'running' AND {condition}"
                return lambda: database.execute(query).fetchone()

            with started([*MUCHMORE, "worker"], tmp_path / "first", **shared):
                redis.stop()
                job = admin.post(
                    f"{server.url}/api/v1/corpora/",
                    {"name": "many", "public": "true"},
                    files={"files": ("many.jsonl", corpus_file.read_bytes())},
                ).json()
                redis.start()
                wait_until(running("kind = 'annotate_batch'"), 300)
            opensearch.stop()
            with started([*MUCHMORE, "worker"], tmp_path / "second", **shared):
                try:
                    wait_until(running("step LIKE '%does not answer%'"), 300)
                    page = admin.get(f"{server.url}/?q=Asthma")
                    assert page.status_code == 503
                    assert "The search engine does not answer." in page.text
                finally:
                    opensearch.start()
                address = f"{server.url}/api/v1/jobs/{job['id']}/"
                wait_until(lambda: admin.get(address).json()["state"] != "running", 300)
            ended = admin.get(address).json()
            assert (ended["state"], ended["result"]["new"]) == ("done", DOCUMENTS)
            with_fever = sum("Fieber" in line for line in corpus_file.read_text().splitlines())
            assert server.json(f"{SEARCH}fever&corpus=many")["count"] == with_fever


def test_lost_artefacts_are_rebuilt_from_the_database(portal, client):
    before = client.get("/api/v1/search/?q=Herzinsuffizienz").json()
    shutil.rmtree(portal / "artefacts")
    muchmore(portal, "load", settings.PACKAGE / "starter")
    assert client.get("/api/v1/search/?q=Herzinsuffizienz").json() == before


def test_two_imports_and_a_person_write_at_once(portal, tmp_path):
    file = tmp_path / "many.jsonl"
    rows = ({"id": n, "lang": "en", "title": f"Asthma {n}"} for n in range(1500))
    file.write_text("\n".join(map(json.dumps, rows)))
    imports = [
        threading.Thread(target=muchmore, args=(portal, "import_corpus", name, file))
        for name in ("one", "two")
    ]
    for thread in imports:
        thread.start()
    saved = 0
    while any(thread.is_alive() for thread in imports):
        audit.record(None, "reviewed", saved)
        saved += 1
        imports[0].join(0.05)
        imports[1].join(0.05)
    assert AuditEntry.objects.filter(action="reviewed").count() == saved
    assert Annotation.objects.filter(document__corpus__name__in=["one", "two"]).count() == 3000
