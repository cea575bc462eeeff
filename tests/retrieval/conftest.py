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
PAIRS = [
    ("The sweat was salty", "Der Schweiß war salzig"),
    ("The sweat was cold", "Der Schweiß war kalt"),
    ("The water was salty", "Das Wasser war salzig"),
    ("The water was cold", "Das Wasser war kalt"),
    ("The sweat was warm", "Der Schweiß war warm"),
    ("Fever in a child", "Fieber bei einem Kind"),
    ("Fever in the night", "Fieber in der Nacht"),
    ("Asthma in a child", "Asthma bei einem Kind"),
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


@pytest.fixture
def more_terms(terms, cli, tmp_path):
    rows = ["C11\tde\tKrebs", "C20\tde\tKrebs", "C20\ten\tCrayfish", "ab(c)\ten\tOddity"]
    rows.append("C21\tde\tKaries")
    (tmp_path / "more.tsv").write_text("concept\tlang\tterm\n" + "\n".join(rows))
    cli("import_terminology", tmp_path / "more.tsv")


@pytest.fixture
def library(terms, add):
    add(
        a={"text": "Fieber bei Asthma", "year": 2001, "subdomain": "Der Internist"},
        b={"text": "Fieber, kein Asthma", "year": 2020, "subdomain": "Pädiatrie & Co"},
        c={"text": "Fieber", "subdomain": "Der Internist"},
    )
    add("english", "en", d={"text": "Fever", "year": 2010, "publication_types": ["Review"]})


@pytest.fixture
def parallel_text(terms, tmp_path):
    paths = [tmp_path / f"pairs.en-de.{lang}" for lang in ("en", "de")]
    for path, lines in zip(paths, zip(*PAIRS, strict=True), strict=True):
        path.write_text("\n".join(lines), encoding="utf-8")
    run_command("import_corpus", "pairs", *paths, "--public")


def ask(q, client=None, **parameters):
    response = (client or Client()).get("/api/v1/search/", {"q": q, **parameters})
    assert response.status_code == 200, response.content
    return response.json()


def found(q, client=None, **parameters):
    """The ids of the full matches, in order."""
    return [hit["id"] for hit in ask(q, client, **parameters)["results"] if hit["full_match"]]


def marked(hit):
    return [hit["snippet"]["text"][m["start"] : m["end"]] for m in hit["snippet"]["marks"]]


def items(query, **parameters):
    return [item for item in ask(query, **parameters)["query"]["items"] if item["text"]]


def counts(query, client=None, **parameters):
    facets = ask(query, client, facets="true", **parameters)["facets"]
    return {name: {o["value"]: o["count"] for o in options} for name, options in facets.items()}
