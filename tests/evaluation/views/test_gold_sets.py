import json

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.models import AuditEntry
from corpus.models import Corpus, Document
from corpus.services import corpora
from evaluation.models import GoldSet, Labelling
from tests.browsing import visit
from tests.evaluation.core.gold.test_files import INSTANCE
from tests.evaluation.pages import evaluated, results_on, upload, written
from wsd.core.formats.export_files import FORMATS


def test_every_export_comes_back_as_gold_with_f1_1_and_stays_with_its_corpus(
    portal, sign_in, tmp_path
):
    client = sign_in("researcher")
    for format, kind in FORMATS.items():
        export = visit(client, f"/api/v1/annotations/?corpus=starter&format={format}").content
        file = written(tmp_path / f"export.{kind.suffix}", export)
        page = upload(client, "Upload annotated texts", name=format, files=file)
        assert "It belongs to the corpus starter" in page.text and "shifted" not in page.text
    evaluated(client, "Annotation")
    for format in FORMATS:
        scores = {(r.lang, r.system, r.figures["f1"].value) for r in results_on(format)}
        scores = {score for score in scores if not score[1].startswith("baseline")}
        assert scores == {(lang, m, 1) for lang in ("de", "en") for m in ("exact", "overlapping")}
    Corpus.objects.update(public=False)
    for address in ("/gold-sets/", "/evaluation/", "/evaluation/annotation/"):
        assert "bioc" not in visit(client, address).text


def test_topics_without_a_query_are_left_out_and_the_set_follows_its_corpus(
    portal, sign_in, tmp_path, monkeypatch
):
    monkeypatch.setattr("evaluation.measuring.retrieval.MODELS", ["bm25"])
    client, corpus = sign_in("researcher"), Corpus.objects.get()
    wanted = list(Document.objects.order_by("pk")[:4])
    qrels = "".join(f"{n} 0 {document} 1\n" for n, document in enumerate(wanted))
    titles = [next(v.title for v in one.versions if v.lang == "de") for one in wanted[:2]]
    form = visit(client, "/gold-sets/").follow("Upload topics")
    corpora.rename(None, corpus, "renamed")
    Corpus.objects.create(name="starter", public=True)
    page = form.submit(
        "Check and upload",
        name="mine",
        qrels=written(tmp_path / "qrels", qrels),
        topics_de=written(tmp_path / "de.tsv", f"0\t{titles[0]}\n1\t{titles[1]}"),
    )
    assert "4 topics on renamed" in page.text
    download = written(tmp_path / "mine.jsonl", page.follow("Download").content)
    upload(client, "Upload topics", name="copy", corpus_id=corpus.pk, qrels=download)
    assert GoldSet.objects.get(name="copy").digest == GoldSet.objects.get(name="mine").digest

    corpora.rename(None, corpus, "again")
    dashboard = evaluated(client, "Retrieval")
    assert "2 judged topics of “mine” have no query in de and are left out." in dashboard.text
    assert [(r.size, r.figures["map"].value) for r in results_on("mine")] == [(2, 1)] * 2
    listed = client.get("/api/v1/gold-sets/").json()["results"]
    assert {one["judged_on"] for one in listed} == {"", "again"}
    evaluated(client, "Corpus")
    corpora.rename(None, corpus, "last")
    assert "last (de)" in visit(client, "/evaluation/corpus/").text
    Corpus.objects.filter(name="last").update(public=False)
    assert "mine" not in visit(client, "/gold-sets/").text + dashboard.reload().text


def test_a_set_is_uploaded_described_and_deleted(home, sign_in, tmp_path):
    client = sign_in("researcher")
    assert "It needs a gold set of senses" in visit(client, "/evaluation/").text
    file = written(tmp_path / "s.jsonl", json.dumps(INSTANCE))
    page = upload(client, "Upload sense instances", name="Ärzte", files=file)
    twin = upload(client, "Upload sense instances", name="äRZTE", files=file)
    assert "There is already a gold set called Ärzte." in twin.text
    overview = visit(client, "/evaluation/")
    for text in (overview.text, overview.follow("Senses").text):
        assert "A run will measure: Ärzte." in text and "gold set of senses" not in text

    page.reload().submit("Save", origin="people", credit="Us").submit("Save")
    refused = page.submit("Save", origin="automatic")
    assert "Credit was “–” and is now “Us”" in refused.text
    assert GoldSet.objects.values_list("origin", "credit").get() == ("people", "Us")
    assert AuditEntry.objects.filter(action="stated origin of gold set").count() == 1
    assert "This goes: 1 instance" in refused.text
    assert "There is no gold set yet" in refused.submit("Delete").text


def test_faults_and_warnings_are_german_also_when_stored_in_english(portal, sign_in, tmp_path):
    client = sign_in("researcher")
    qrels = written(tmp_path / "qrels", "1 0 sample-01 1")
    topics = written(tmp_path / "t", "1\tAsthma\n2\tGicht")
    page = upload(client, "Upload topics", name="mine", qrels=qrels, topics_de=topics)
    client.cookies["django_language"] = "de"
    assert "t: Anfragen ohne Urteile bleiben außen vor: 2" in page.reload().text
    file = written(tmp_path / "s.jsonl", json.dumps(INSTANCE | {"gold": "D1"}))
    refused = visit(client, "/gold-sets/new/senses/").submit("hochladen", name="x", files=file)
    assert 's.jsonl, Zeile 1: "gold" muss einer der "candidates" sein' in refused.text


def test_sets_and_samples_stored_by_name_find_their_corpus_and_documents(portal):
    before = {one.name: (one.digest, one.content()) for one in GoldSet.objects.all()}
    first = ("evaluation", "0001_initial")
    old = MigrationExecutor(connection).migrate([first]).apps.get_app_config("evaluation")
    corpus, sets = Corpus.objects.get().pk, old.get_model("GoldSet").objects
    lost = {"corpus": "gone", "topics": {"de": {"1": "x"}}, "judgements": {"1": {"sample-01": 1}}}
    sets.create(name="lost", kind="retrieval", judged_on="gone", items=lost)
    row = INSTANCE | {"id": "sample-01-7", "subdomain": "", "translation": None}
    sets.create(name="colds", kind="senses", sampled_from_id=corpus, items=[row])
    labelling = old.get_model("Labelling").objects.create(
        name="colds", corpus_id=corpus, lang="en", seed=1, closed=True
    )
    labelling.occurrences.create(document="sample-01", start=0, end=1, candidates=[])
    call_command("migrate", verbosity=0)

    stored = {one.name: one for one in GoldSet.objects.all()}
    assert {name: (stored[name].digest, stored[name].content()) for name in before} == before
    judged = GoldSet.objects.get(judged_corpus=corpus)
    assert judged.entries.exists() and not judged.entries.filter(document=None)
    assert (stored["lost"].judged_on, stored["lost"].corpus) == ("gone", None)
    document, labelling = Document.objects.get(external_id="sample-01"), Labelling.objects.get()
    assert labelling.gold_set.entries.get().document == document
    assert labelling.occurrences.get().source == document
