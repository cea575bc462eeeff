import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.urls import reverse

from jobs.queue import enqueue
from jobs.running import Run
from terminology import coindexing, lexicon
from terminology.models import Release
from terminology.services import concepts, local_terms
from tests.browsing import visit
from tests.terminology import files
from tests.terminology.files import FAILURE, HEART, MESH, MRCONSO, write


def test_mesh_takes_over_a_cuis_terms_and_counts_until_it_is_rolled_back(cli, tmp_path, work):
    write(tmp_path / "2026AA", "MRCONSO.RRF", MRCONSO)
    write(tmp_path / "2026AA", "MRCOC.RRF", f"{FAILURE}|A1|{HEART}|A2|MED|L|5|||\n")
    cli("import_terminology", tmp_path / "2026AA", "--languages", "en", "--sources", "MSH")
    local_terms.add_term(None, concept=FAILURE, lang="de", text="Pumpschwäche")
    umls = Release.objects.get(format="umls")
    assert (umls.version, umls.selection, umls.terms) == ("2026AA", "en, MSH", {"en": 3})
    assert coindexing.current().partners(FAILURE) == {HEART: 5}

    cli("import_terminology", write(tmp_path, "mesh.xml", MESH))
    cli("import_coindexing", write(tmp_path, "counts", files.summary_row("D006331", "D006333", 2)))
    assert lexicon.current().names.named("Heart Failure") == ["D006333"]
    assert [concept.id for concept in concepts.look_up("Pumpschwäche", "de")] == ["D006333"]
    described = concepts.describe(FAILURE, "en")
    assert (described.id, described.terms[-1].text) == ("D006333", "Pumpschwäche")
    assert coindexing.current().partners("D006333") == {"D006331": 7}

    enqueue("roll_back_release", "Roll back", release=Release.objects.get(format="mesh").pk)
    work()
    assert lexicon.current().names.named("Heart Failure") == [FAILURE]
    assert coindexing.current().partners(FAILURE) == {HEART: 7}


def test_search_answers_from_the_old_version_until_the_new_is_whole(cli, tmp_path, monkeypatch):
    def senses():
        gazetteer = lexicon.current().gazetteer
        found = (gazetteer.phrases["en"][word] for word in ("old", "new"))
        return tuple(phrase and phrase.senses[0].concept for phrase in found)

    path = write(tmp_path, "MRCONSO.RRF", files.atom(FAILURE, "old"))
    cli("import_terminology", path)
    newer = MRCONSO + files.atom(HEART, "new")
    with pytest.raises(CommandError, match="cut off"):
        cli("import_terminology", write(tmp_path, path.name, newer[: len(newer) // 2]))

    seen = []
    monkeypatch.setattr(Run, "progress", lambda _, *at: seen.append((at[-1], senses())))
    cli("import_terminology", write(tmp_path, path.name, newer))
    for step in ("Reading terminology files", "Merging terminologies", "Listing names"):
        assert {answer for at, answer in seen if at == step} == {(FAILURE, None)}
    assert senses() == (None, HEART)


def test_the_form_and_the_api_pass_on_a_selection(sign_in, work):
    def upload(url, **fields):
        file = SimpleUploadedFile("MRCONSO.RRF", MRCONSO.encode())
        return admin.post(url, {"kind": "terminology", "files": file, **fields})

    admin, page, api = sign_in("admin"), reverse("terminology-upload"), "/api/v1/releases/"
    for url in (page, api):
        refused = upload(url, languages="Elvish")
        assert (refused.status_code, b"is not a language" in refused.content) == (400, True)
    visit(admin, upload(page, languages="Deutsch").url).submit("Import")
    upload(api, sources="nci")
    work()
    assert list(Release.objects.order_by("pk").values_list("selection", "terms", "state")) == [
        ("de", {"de": 2}, "superseded"),
        ("NCI", {"en": 3}, "live"),
    ]
    assert "Only NCI" in admin.get(reverse("terminology")).text
