"""An upload's preview, and what the Terminology page says of mappings and word lists."""

import pytest

from jobs.files import uploads
from jobs.models import Job
from terminology import lexicon
from terminology.models import Release
from terminology.services import previews
from tests.browsing import visit
from tests.terminology.files import GERMAN, MESH, write
from tests.terminology.vocabulary_files import sssom

WORDS = "Abkürzung;Bedeutung\nHI;Herzinsuffizienz <b>\nÖD;Ödem\nKHK;\n"


@pytest.fixture
def upload(sign_in, tmp_path):
    def upload(files, **fields):
        paths = [write(tmp_path / "up", name, content) for name, content in files.items()]
        return visit(admin, "/terminology/").submit("Upload and preview", files=paths, **fields)

    admin = sign_in("admin")
    return upload


def test_counts_and_samples_come_before_the_import(upload, work):
    mapping = sssom("ICD-10:I50.0 skos:broadMatch mesh:D006333")
    preview = upload({"words.csv": WORDS, "map.tsv": mapping})
    for shown in (
        "words.csv Word list Wordings: 1 de",
        "ÖD de Means: Ödem",
        "Rows left out: 2",
        "line 4: “KHK” has no meaning",
        "map.tsv SSSOM Mappings: 1",
        "ICD-10-GM:I50.0 Below: D006333",
        "are linked once MeSH is imported",
    ):
        assert shown in preview.text
    assert not (Job.objects.exists() or Release.objects.exists())

    job = preview.submit("Import")
    assert preview.submit("Import").address == preview.submit("Discard").address == job.address
    work()
    done = job.reload()
    assert "words.csv: 1 wording." in done.text and "map.tsv: 1 mapping." in done.text
    assert "words.csv: rows left out: 2" in done.text
    page = done.follow("See the result")
    assert "Wordings: 1 de" in page.text and "Mappings: 1" in page.text
    question = page.follow("Undo map.tsv")
    assert "links that rest on this file go too" in question.text
    assert "last terminology" not in question.text


def test_the_preview_says_what_is_known_and_what_is_replaced(imported, upload):
    preview = upload({"again.xml": MESH, "german.tsv": GERMAN.replace("Ödem", "Ödeme")})
    assert "Already imported as desc2026.xml" in preview.text
    assert "It will supersede german.tsv" in preview.text
    assert "Concepts: 2 · Terms: 2 de" in preview.text

    assert "The upload is discarded" in preview.submit("Discard").text
    assert not uploads.in_home()
    assert "already imported or discarded" in preview.submit("Import").text


def test_a_bad_file_can_only_be_discarded(upload):
    preview = upload({"cut.xml": MESH[:-40]})
    assert "cut.xml" in preview.text and "cut off" in preview.text
    assert preview.texts("//main//button") == ["Discard"]


def test_of_a_long_file_only_the_beginning_is_read(upload, monkeypatch):
    monkeypatch.setattr(previews, "_SECONDS", -1)
    monkeypatch.setattr(previews, "_SECONDS_FOR_ONE", -1)
    preview = upload({"desc.xml": MESH})
    assert "Only the beginning was read" in preview.text
    assert "Import" in preview.texts("//main//button")


def test_co_indexing_has_a_preview_too(upload):
    preview = upload({"h.tsv": "record\tconcepts\nr1\tD006333|D004487\n"}, kind="coindexing")
    assert "Co-indexed records: 1" in preview.text and "D004487" in preview.text


def test_a_formulary_is_linked_until_it_is_rolled_back(imported, upload, work):
    def brands():
        return [link.label("de") for link in lexicon.current().links.of_target("D005665")]

    job = upload({"haus.csv": "Präparat;Wirkstoff\nNassex 40 mg;Furosemid\n"}).submit("Import")
    work()
    assert brands() == ["Nassex"]
    job.reload().follow("See the result").follow("Undo haus.csv").submit("Roll back this import")
    work()
    assert brands() == []
