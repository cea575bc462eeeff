"""Faults with real processes."""

import json
import random
import shutil
import time

import pytest
from django.core.files import File

from corpus.models import Document
from jobs import queue, uploads
from jobs.models import UNFINISHED, Job, State
from tests.full.conftest import program
from tests.processes import MUCHMORE, free_port, muchmore, started, wait_until

DOCUMENTS = 9000
WORDS = ["Asthma", "Fieber", "Herzinsuffizienz", "Husten", "Krebs", "Leber", "bei", "und", "ohne"]


@pytest.fixture
def corpus_file(tmp_path):
    choose = random.Random(1).choices
    rows = (
        {"id": f"d{n}", "lang": "de", "text": " ".join(choose(WORDS, k=40))}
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


def test_celery_finishes_a_job_whose_message_redis_lost(portal, corpus_file, tmp_path):
    port = free_port()
    redis = [program("redis-server"), "--port", port, "--bind", "127.0.0.1", "--save", ""]
    environment = {"REDIS_URL": f"redis://127.0.0.1:{port}", "MUCHMORE_WORKERS": "2"}
    with started([*MUCHMORE, "worker"], portal, **environment):
        with started(redis, cwd=tmp_path):
            job = upload(corpus_file)
            wait_until(Job.objects.filter(pk=job.pk).exclude(state=State.QUEUED).exists)
        with started(redis, cwd=tmp_path):
            wait_until(all_done)
    assert not Job.objects.exclude(state=State.DONE).exists()
    assert (
        Document.objects.filter(annotation__isnull=False, corpus__name="many").count() == DOCUMENTS
    )
