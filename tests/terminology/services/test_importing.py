import gzip
import subprocess
import sys

import pytest
from django.conf import settings
from django.core.management import CommandError

from accounts.models import AuditEntry
from jobs.models import Job
from jobs.queue import enqueue, recover
from terminology import lexicon
from terminology.models import Chunk, Release
from terminology.services import releases
from tests.terminology.files import GERMAN, MESH, TERMS_HEADER, descriptor, mesh, write

KILLED_AFTER_STORING = """
import os, signal, sys, django
os.environ["DJANGO_SETTINGS_MODULE"] = "muchmore_site.settings"
django.setup()
from django.core.management import call_command
from terminology.services import importing
importing._make_live = lambda *_, **__: os.kill(os.getpid(), signal.SIGKILL)
call_command("import_terminology", sys.argv[1])
"""


def german_name():
    return lexicon.current().thesaurus.name("D006333", "de")


def last_result():
    return Job.objects.filter(kind="import_terminology").latest("pk").result


def test_files_are_merged_and_keep_their_provenance(imported):
    terms = lexicon.current().thesaurus.record("D006333").terms
    assert {(term.lang, term.source) for term in terms} == {
        ("en", "desc2026.xml"),
        ("de", "german.tsv"),
    }
    release = Release.objects.live().get(format="mesh")
    assert (release.version, release.concepts, release.terms) == ("2026", 4, {"en": 8})
    assert "National Library of Medicine" in release.licence
    assert AuditEntry.objects.filter(action="import terminology").count() == 2


def test_the_same_file_again_changes_nothing_under_any_name(imported, cli, tmp_path):
    before = lexicon.current()
    cli("import_terminology", *imported, write(tmp_path, "copy.tsv", GERMAN))
    assert lexicon.current() is before
    assert Release.objects.count() == 2
    assert "copy.tsv: already imported as german.tsv" in last_result()["summary"]


def test_a_file_cut_off_halfway_spoils_nothing_and_a_retry_works(imported, cli, tmp_path):
    before, chunks = lexicon.current(), Chunk.objects.count()
    whole = gzip.compress(mesh(*(descriptor(f"X{n}", f"Thing {n}") for n in range(30))).encode())
    sound = write(tmp_path, "new.tsv", f"{TERMS_HEADER}L1\tde\tHausbegriff\t1\n")
    cut = write(tmp_path, "cut.xml", gzip.decompress(whole)[:8000])
    with pytest.raises(CommandError, match=r"cut\.xml.*cut off"):
        cli("import_terminology", sound, cut)
    assert lexicon.current() is before
    assert (Release.objects.count(), Chunk.objects.count()) == (2, chunks)

    cli("import_terminology", sound, write(tmp_path, "cut.xml", whole))
    assert len(lexicon.current().thesaurus) == 4 + 1 + 30


def test_a_killed_import_is_resumed_and_leaves_no_debris(home, tmp_path, work):
    path = write(tmp_path, "mesh.xml", MESH)
    killed = subprocess.run(
        [sys.executable, "-c", KILLED_AFTER_STORING, path], cwd=settings.PACKAGE.parent
    )
    assert killed.returncode == -9
    assert [release.state for release in Release.objects.all()] == ["pending"]
    assert releases.in_lexicon() == []

    recover()
    work()
    assert [release.state for release in Release.objects.all()] == ["live"]
    assert Chunk.objects.count() == 1
    assert len(lexicon.current().thesaurus) == 4


def test_a_changed_file_takes_its_predecessors_place_until_rolled_back(
    imported, cli, tmp_path, work
):
    def table(name, text):
        return write(tmp_path, name, f"{TERMS_HEADER}D006333\tde\t{text}\t1\n")

    cli("import_terminology", table("later.tsv", "Pumpversagen"))
    assert german_name() == "Herzinsuffizienz"

    cli("import_terminology", table("german.tsv", "Herzschwäche"))
    assert german_name() == "Herzschwäche"
    assert "de" not in lexicon.current().thesaurus.names("D004487")
    assert "kept for rollback" in last_result()["summary"]
    assert "shorter than the file it supersedes" in last_result()["warnings"][0]

    enqueue("roll_back_release", "Roll back", release=last_result()["releases"][0])
    work()
    assert german_name() == "Herzinsuffizienz"


def test_files_of_one_import_may_share_a_name(cli, tmp_path):
    files = [write(tmp_path / id, "terms.tsv", f"{TERMS_HEADER}{id}\tde\tWort\t1\n") for id in "AB"]
    for _ in range(2):
        cli("import_terminology", *files)
        assert lexicon.current().thesaurus.ids == ("A", "B")


@pytest.mark.parametrize(("content", "cause"), [(TERMS_HEADER, "no terms"), (None, "be opened")])
def test_a_file_without_terms_is_refused(cli, tmp_path, content, cause):
    path = write(tmp_path, "terms.tsv", content) if content else tmp_path / "absent.tsv"
    with pytest.raises(CommandError, match=cause):
        cli("import_terminology", path)
    assert not Release.objects.exists()


def test_the_sample_gives_way_to_a_real_terminology(cli, tmp_path, work):
    sample = write(tmp_path / "sample", "german.tsv", f"{TERMS_HEADER}S1\tde\tMuster\t1\n")
    enqueue("import_terminology", "Sample", paths=[str(sample)], sample=True)
    work()
    assert lexicon.current().thesaurus.ids == ("S1",)

    cli("import_terminology", write(tmp_path, "german.tsv", GERMAN))
    assert lexicon.current().thesaurus.ids == ("D004487", "D006333")
    assert "sample terminology is no longer in use" in last_result()["summary"]

    releases.remove_samples()
    assert [chunk.release.sample for chunk in Chunk.objects.all()] == [False]


def test_next_years_mesh_supersedes_this_years_but_a_dated_table_adds(imported, cli, tmp_path):
    newer = write(tmp_path, "desc2027.gz", gzip.compress(mesh(descriptor("D1", "Gout")).encode()))
    cli(
        "import_terminology",
        newer,
        write(tmp_path, "german2027.tsv", f"{GERMAN}D1\tde\tGicht\t1\n"),
    )
    live = Release.objects.live().values_list("name", flat=True)
    assert sorted(live) == ["desc2027.gz", "german.tsv", "german2027.tsv"]


@pytest.mark.parametrize(
    ("command", "content", "hint"),
    [
        ("import_terminology", "record\tconcepts\n1\tD006333\n", "as co-indexing"),
        ("import_coindexing", GERMAN, "as terminology"),
        ("import_coindexing", MESH, "as terminology"),
    ],
)
def test_a_file_of_the_other_kind_is_named_as_such(cli, tmp_path, command, content, hint):
    with pytest.raises(CommandError, match=hint):
        cli(command, write(tmp_path, "upload.dat", content))
