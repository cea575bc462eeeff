import io
import json
import zipfile

import pytest
from django.core.management import CommandError
from lxml import etree

from corpus.models import Document
from jobs.queue import request_refresh
from tests.browsing import visit
from tests.wsd.conftest import highlights, write_rows
from wsd import sense_model
from wsd.models import Annotation, Correction
from wsd.services import corrections, exports

ASTHMA, HEART_FAILURE = "D001249", "D006333"


def hits(client, query):
    return client.get("/api/v1/search/", {"q": query, "corpus": "notes"}).json()["count"]


def test_a_correction_reaches_search_survives_changes_and_can_be_undone(add, sign_in, work):
    document = add("Luftnot? Asthma und eine müde Pumpe.", "--public")
    curator = sign_in("curator")
    page = visit(curator, document.get_absolute_url())
    page = page.submit("Add", words="müde Pumpe", concept="Herzinsuffizienz")
    page = page.follow("Asthma").submit("Remove the highlight")
    assert highlights(page.content.decode())[-1:] == ["müde Pumpe"]
    work()
    assert (hits(curator, "heart failure"), hits(curator, "bronchial asthma")) == (1, 0)

    Annotation.objects.all().delete()
    add("Asthma seit Jahren. Luftnot? Asthma und eine müde Pumpe.", "--public")
    [version] = curator.get(f"/api/v1{document.get_absolute_url()}").json()["versions"]
    kept = [(m["start"], m["concept"]) for m in version["mentions"]]
    assert (0, ASTHMA) in kept
    assert (29, ASTHMA) not in kept
    assert (45, HEART_FAILURE) in kept

    page.reload().submit("Undo", near="müde Pumpe")
    work()
    assert hits(curator, "heart failure") == 0


def test_only_curators_with_access_correct_and_a_bad_place_is_refused(add, sign_in, client):
    document = add("Krebs am Strand", title="Titel")

    def post(visitor, **changes):
        body = {"corpus": "notes", "document": "a/1", "lang": "de", "start": 0, "end": 5}
        body |= {"concept": ASTHMA, **changes}
        return visitor.post("/api/v1/corrections/", body, content_type="application/json")

    admin = sign_in("admin")
    visitors = client, sign_in("clinician"), sign_in("curator")
    assert [post(visitor).status_code for visitor in visitors] == [403, 403, 404]
    for bad in ({"end": 500}, {"lang": "fr"}, {"concept": "nothing"}):
        assert post(admin, **bad).status_code == 400
    assert post(admin).json()["words"] == "Krebs"
    [version] = admin.get(f"/api/v1{document.get_absolute_url()}").json()["versions"]
    assert (version["mentions"][0]["concept"], version["mentions"][0]["match"]) == (
        ASTHMA,
        "curator",
    )


def test_pasted_text_gets_explained_highlights_and_is_not_stored(portal, client):
    text = "Zebra <i>: Krebs mit Metastasen unter Chemotherapie."
    page = client.post("/annotate/", {"text": text, "lang": "de"})
    assert highlights(page.text)[0] == "Krebs"
    [card] = page.context["prepared"][0][1]
    assert card.concept.id == "D009369"
    assert card.rivals
    assert "Speaking for it" in page.text
    assert "<i>" not in page.text
    assert not any(b"Zebra" in file.read_bytes() for file in portal.rglob("*") if file.is_file())


def test_exports_point_at_the_right_characters(add, client):
    add("𝛽 <&>\x0b\r\nKein Asthma.", "--public", title="Fieber")

    def export(format):
        query = {"corpus": "notes", "id": "a/1", "format": format}
        return client.get("/api/v1/annotations/", query).getvalue()

    [mention] = json.loads(export("jsonl"))["mentions"]
    assert (mention["start"], mention["negated"]) == (13, True)

    _, abstract = etree.fromstring(export("bioc")).iter("passage")
    start = int(abstract.find("annotation/location").get("offset")) - int(
        abstract.findtext("offset")
    )
    assert abstract.findtext("text")[start:] == "Asthma."

    archive = zipfile.ZipFile(io.BytesIO(export("brat")))
    assert archive.read("a%2F1.de.txt").decode()[20:26] == "Asthma"
    assert archive.read("a%2F1.de.ann").decode().splitlines()[2:] == [
        "T2\tdisorder 20 26\tAsthma",
        f"N2\tReference T2 MuchMore:{ASTHMA}\tAsthma",
        "A2\tNegated T2",
    ]
    assert client.get("/api/v1/annotations/?corpus=notes").status_code == 403


def test_a_concept_page_counts_only_what_the_visitor_may_see(add, client, sign_in):
    url = f"/concepts/{HEART_FAILURE}/"
    before = client.get(url).context["count"]
    add("Geheime Herzinsuffizienz")
    page = client.get(url)
    assert "Herzinsuffizienz" in page.text
    assert "Heart Diseases" in page.text
    assert "Geheime" not in page.text
    assert page.context["count"] == before
    assert sign_in("admin").get(url).context["count"] == before + 1


def test_what_a_deleted_corpus_taught_goes_with_it(add, sign_in, work, monkeypatch):
    add("Die Herzinsuffizienz (HIZ) schreitet fort.", "--public")
    monkeypatch.setattr(sense_model, "SMALL_HOME", 0)
    assert "HIZ" in sense_model.current().inventory.senses
    sign_in("admin").delete("/api/v1/corpora/notes/")
    work()
    assert "HIZ" not in sense_model.current().inventory.senses


def test_one_more_document_in_a_large_home_keeps_the_model(add, work, monkeypatch):
    monkeypatch.setattr(sense_model, "SMALL_HOME", 0)
    model = sense_model.current()
    add("Asthma", "--public")
    request_refresh()
    work()
    assert sense_model.current() is model


def test_disambiguate_ignores_gold_and_names_a_bad_offset(portal, cli, tmp_path):
    row = {"id": "x", "lang": "de", "text": "Krebs und Chemotherapie", "start": 0, "end": 5}
    row |= {"candidates": ["D003445", "D009369"], "gold": "D003445"}
    answer = json.loads(cli("disambiguate", write_rows(tmp_path / "in.jsonl", row)))
    assert (answer["id"], answer["concept"]) == ("x", "D009369")
    with pytest.raises(CommandError, match=r"line 1: .start. and .end."):
        cli("disambiguate", write_rows(tmp_path / "in.jsonl", row | {"end": 99}))


def test_typed_words_mean_whole_words_and_the_curator_keeps_the_search(add, sign_in):
    document = add("Die Pumpenzeit. Die Pumpe ist\u00a0müde.", "--public")
    address = f"{document.get_absolute_url()}?q=Pumpe&page=2"
    page = visit(sign_in("curator"), address)
    for words in ("Pumpe", "ist müde"):
        page = page.submit("Add", words=words, concept=HEART_FAILURE)
        assert page.address == f"{address}&lang=de"
    assert [made.start for made in Correction.objects.order_by("pk")] == [20, 26]
    assert corrections.place_of(document, "de", "Pumpe", occurrence=0) == (4, 9)
    assert page.texts("//*[@id='in-force']//a") == ["Heart Failure"] * 2


def test_a_concept_page_lists_titles_and_flags_a_retraction(add, client):
    document = add("Mehr dazu.", "--public", title="Asthma, Asthma")
    Document.objects.filter(pk=document.pk).update(retracted=True)
    page = client.get(f"/concepts/{ASTHMA}/").text
    assert ">Asthma, Asthma</a>" in page
    assert "retracted" in page


def test_an_export_has_every_document_once_across_batches(portal, monkeypatch):
    monkeypatch.setattr(exports, "BATCH", 7)
    documents, out = Document.objects.order_by("pk"), io.BytesIO()
    exports.export(documents, "jsonl", out)
    ids = [json.loads(line)["id"] for line in out.getvalue().splitlines()]
    assert ids == [document.external_id for document in documents for _ in document.versions]
