import json
import shutil

import pytest
from django.test import Client

from jobs.queue import enqueue
from tests.conftest import run_command, using_home

TERMS = [
    ("C1", "Liver Cirrhosis", "Leberzirrhose"),
    ("C2", "Liver", "Leber"),
    ("C3", "Cirrhosis", "Zirrhose"),
    ("C4", "Ear", "Ohr"),
    ("C5", "Heart Failure", "Herzinsuffizienz"),
    ("C6", "Asthma", "Asthma"),
    ("C7", "Child", "Kind"),
    ("C8", "Amyotrophic Lateral Sclerosis", "ALS"),
    ("C9", "Hepatitis", "Hepatitis"),
    ("C10", "Hepatitis A", "Hepatitis A"),
    ("C11", "Carcinoma", "Karzinom"),
    ("C12", "Fever", "Fieber"),
    ("C13", "Urethra", "Harnröhre"),
    ("C14", "Injury", "Verletzung"),
]


@pytest.fixture(scope="session")
def terms_home(empty_home, tmp_path_factory, django_db_blocker):
    folder = tmp_path_factory.mktemp("terms")
    rows = [f"{id}\ten\t{en}\n{id}\tde\t{de}\n" for id, en, de in TERMS]
    (folder / "terms.tsv").write_text("concept\tlang\tterm\n" + "".join(rows), encoding="utf-8")
    with using_home(shutil.copytree(empty_home, folder / "home"), django_db_blocker) as home:
        run_command("import_terminology", folder / "terms.tsv")
    return home


@pytest.fixture
def terms(home):
    """The home, with TERMS as its terminology."""


@pytest.fixture
def add(home, tmp_path, work):
    """Imports documents given as id=text, or id=row."""

    def import_documents(corpus="papers", lang="de", public=True, **documents):
        rows = [
            {"id": id, "lang": lang} | (row if isinstance(row, dict) else {"text": row})
            for id, row in documents.items()
        ]
        path = tmp_path / "documents.jsonl"
        path.write_text("\n".join(map(json.dumps, rows)))
        job = enqueue("import_corpus", "Import", name=corpus, paths=[str(path)], public=public)
        work()
        job.refresh_from_db()
        assert (job.error, job.follow_up.error) == ("", "")

    return import_documents


def ask(q, client=None, **parameters):
    response = (client or Client()).get("/api/v1/search/", {"q": q, **parameters})
    assert response.status_code == 200, response.content
    return response.json()


def found(q, client=None, **parameters):
    """The ids of the full matches, in order."""
    return [hit["id"] for hit in ask(q, client, **parameters)["results"] if hit["full_match"]]


def marked(hit):
    return [hit["snippet"]["text"][m["start"] : m["end"]] for m in hit["snippet"]["marks"]]
